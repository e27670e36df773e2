// The app key, which a service that is not in open mode wants for a new match or deck.

import { catalogue, reloadDecks } from "../client/catalogue.js";
import { tab } from "../client/memory.js";
import { h, redraw } from "../dom.js";
import { t } from "../words/words.js";
import { field, textInput } from "./controls.js";
import { showRefusal } from "./notice.js";

export const KEY_REFUSALS = { invalid_token: "appKey.wrong", forbidden: "appKey.wrong" };

export const appKey = () => tab.get("appKey") ?? "";

export function appKeyField() {
  if (catalogue.value.open_mode && !appKey()) return null;
  const change = (typed) => tab.set("appKey", typed.replace(/[^!-~]/g, ""));
  const onchange = () => reloadDecks().then(redraw, showRefusal);
  const props = { type: "password", required: true, onchange, "aria-describedby": "why" };
  return h(
    "div.app-key",
    {},
    field(t("appKey"), textInput(appKey(), change, props)),
    h("small", { id: "why" }, t("appKey.why")),
  );
}
