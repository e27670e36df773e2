// Links to hand to other people, as text and as QR codes.

import { catalogue } from "../client/catalogue.js";
import { request } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { field } from "./controls.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const QR_MARGIN = 4;

const qrCodes = new Map();
let copied = null;

/** A party's host may have opened the page at an address that only their own machine knows. */
function linkTo(fragment) {
  const party = LOOPBACK.test(location.hostname) && catalogue.value?.party_url;
  return `${party ? `${party}/` : location.origin + location.pathname}#/${fragment}`;
}

export function sharedLink(label, fragment) {
  const link = linkTo(fragment);
  const copy = async ({ currentTarget }) => {
    currentTarget.parentNode.querySelector("input").select();
    // There is no clipboard API over plain HTTP.
    const written = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    copied = written || document.execCommand("copy") ? link : null;
    redraw();
  };
  const onfocus = ({ target }) => target.select();
  const props = { type: "button", onclick: copy, "aria-live": "polite" };
  return h(
    "div.inline",
    {},
    field(label, h("input", { type: "url", readonly: true, value: link, onfocus })),
    h("button", props, t(copied === link ? "copied" : "copy")),
  );
}

export const watchLink = (view) => sharedLink(t("watchLink"), `watch/${view.id}`);

/** A link with its QR code or, if no other device could open it, with what to do about that. */
export function invitation(label, fragment, beside) {
  const link = linkTo(fragment);
  const isLocal = LOOPBACK.test(new URL(link).hostname);
  return h(
    "div.invitation",
    {},
    h("div.scan", {}, !isLocal && qrCode(link), beside),
    sharedLink(label, fragment),
    isLocal && catalogue.value && h("small", {}, t("link.local")),
  );
}

function qrCode(text) {
  if (!qrCodes.has(text)) {
    const make = (_, signal) =>
      request("POST", "/qr-codes", { body: { text }, signal, once: true });
    qrCodes.set(text, new Resource(make));
  }
  const rows = qrCodes.get(text).value?.rows ?? [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) => `M${index} ${y + 0.5}h${length}`),
  );
  const side = rows.length + 2 * QR_MARGIN;
  const viewBox = `${-QR_MARGIN} ${-QR_MARGIN} ${side} ${side}`;
  const props = { viewBox, role: "img", "aria-label": t("link.qr") };
  return h("svg.qr", props, h("path", { d: runs.join("") }));
}
