// Signing a second device in, by a link from the first.

import { keepPlayer, player } from "../client/player.js";
import { request } from "../client/requests.js";
import { Resource } from "../client/resource.js";
import { h } from "../dom.js";
import { heading } from "../parts/controls.js";
import { loaded } from "../parts/loading.js";
import { TaskRunner } from "../parts/notice.js";
import { t } from "../words/words.js";

export function deviceScreen(linkToken, linkId) {
  const tasks = new TaskRunner();
  const owner = new Resource((get) => get("/players/me", linkToken));

  /** The device gets a token of its own, so the link, which stays in chats and histories, can end. */
  async function signIn() {
    const { id, token } = await request("POST", "/players/me/tokens", { token: linkToken });
    keepPlayer({ ...owner.value, token, token_id: id });
    await request("DELETE", `/player-tokens/${linkId}`, { token });
    location.replace("#/");
  }

  function content({ name, handle }) {
    const onclick = () => tasks.run(signIn, { special: { invalid_token: "device.spent" } });
    return h(
      "section.card.narrow",
      {},
      heading(t("device.welcome", { name })),
      h("p.lead", {}, t("device.follow")),
      player() && player().handle !== handle && h("p.caution", {}, t("device.replaces")),
      h("button.primary.big", { onclick, "aria-busy": tasks.busy }, t("device.confirm")),
      h("a", { href: "#/" }, t("cancel")),
    );
  }

  return { draw: () => loaded([owner], content, "device.spent"), close: () => owner.close() };
}
