// Links to hand to other people.

import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { field } from "./controls.js";

let copied = null;

export function sharedLink(label, fragment) {
  const link = `${location.origin}${location.pathname}#/${fragment}`;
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
  return h(
    "div.inline",
    {},
    field(label, h("input", { type: "url", readonly: true, value: link, onfocus })),
    h("button", { onclick: copy, "aria-live": "polite" }, t(copied === link ? "copied" : "copy")),
  );
}

export const watchLink = (view) => sharedLink(t("watchLink"), `watch/${view.id}`);
