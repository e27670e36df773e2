// Taking a seat with a join code. A link names the match too, for those who come late or return.

import { browser, keepSeat, tokenFor } from "../client/memory.js";
import { request } from "../client/requests.js";
import { h } from "../dom.js";
import { macaron } from "../macaryoshka/macaron.js";
import { form, heading, nameField } from "../parts/controls.js";
import { Errands } from "../parts/notice.js";
import { t } from "../words/words.js";

export function joinScreen(code, id) {
  const errands = new Errands();
  let name = browser.get("name") ?? "";

  async function join() {
    const match = await request("POST", "/joins", { body: { code, name: name.trim() } });
    browser.set("name", name.trim());
    keepSeat(match, match.token);
    location.replace(`#/match/${match.id}`);
  }

  const draw = () =>
    form(
      "form.card.narrow",
      () => errands.run(join, { special: { not_found: "join.unknown" } }),
      h(
        "div.trio",
        {},
        ["pink", "mint", "lemon"].map((colour) => macaron(colour, "medium")),
      ),
      heading(t("join.title")),
      h("p.code", {}, code.toUpperCase()),
      nameField(name, (typed) => (name = typed)),
      h("button.primary.big", { "aria-busy": errands.busy }, t("join.sit")),
      id && h("a", { href: `#/match/${id}` }, t(tokenFor(id) ? "join.return" : "join.watch")),
    );
  return { draw, title: () => t("join.title") };
}
