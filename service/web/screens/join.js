// Taking a seat with a join code. A link names the match too, for those who come late or return.

import { catalogue } from "../client/catalogue.js";
import { myMatches } from "../client/matches.js";
import { browser, keepSeat } from "../client/memory.js";
import { player, signIn } from "../client/player.js";
import { newKey, request } from "../client/requests.js";
import { orElse, Resource } from "../client/resource.js";
import { h, redraw } from "../dom.js";
import { GAMES } from "../games.js";
import { codeBox } from "../parts/code-box.js";
import { form, heading, nameField } from "../parts/controls.js";
import { deadEnd, loaded } from "../parts/loading.js";
import { gameTitle, holderName } from "../parts/names.js";
import { TaskRunner } from "../parts/notice.js";
import { optionList } from "../parts/options.js";
import { listed, t } from "../words/words.js";

const REFUSALS = { not_found: "join.unknown", forbidden: "join.byApp" };

export function joinScreen(typedCode, id) {
  const code = typedCode.replace(/[^a-z0-9]/gi, "").toUpperCase();
  const tasks = new TaskRunner();
  let name = browser.get("name") ?? "";
  /** Whether the seat is for somebody else, who shares this browser. */
  let isSecond = false;

  const found = new Resource(async (get) => {
    const begun = browser.get("joining");
    if (begun?.code === code && (await sendJoin(begun).catch(orElse(false)))) return undefined;
    const [preview, matches] = await Promise.all([
      get(`/joins/${code}`).catch(orElse(null)),
      myMatches(get),
    ]);
    return { preview, own: matches.find((match) => match.id === id || match.join_code === code) };
  });

  async function join() {
    const begun = browser.get("joining");
    if (begun?.code === code) return sendJoin(begun);
    const attempt = { code, name: name.trim(), isSecond, key: newKey() };
    const token = isSecond ? undefined : await signIn(attempt.name);
    return sendJoin({ ...attempt, asPlayer: Boolean(token) }).catch((refusal) => {
      // The match may be another app's, at which this player can sit only as a plain guest.
      if (token && refusal.code === "not_found") return sendJoin(attempt);
      throw refusal;
    });
  }

  function seated({ preview, own }) {
    const onclick = () => {
      [isSecond, name] = [true, ""];
      redraw();
    };
    return h(
      "section.card.narrow",
      {},
      heading(t("join.seated")),
      h("p.lead", {}, gameTitle(own.game)),
      h("a.button.primary.big", { href: `#/match/${own.id}` }, t("join.return")),
      preview?.has_room && h("button.quiet", { onclick }, t("join.second")),
    );
  }

  function content(_, { preview, own }) {
    const watch = id && h("a", { href: `#/watch/${id}` }, t("join.watch"));
    if (own && !isSecond) return seated({ preview, own });
    if (!preview) return deadEnd(t("join.unknown"), id ? watch : codeBox());
    if (!preview.has_room) return deadEnd(t("refusal.seat_taken"), watch);
    if (!GAMES[preview.game]) return deadEnd(t("unknownGame"));
    const { game, host, options, seats, status } = preview;
    const present = seats.filter((seat) => !seat.open).map(holderName);
    return form(
      "form.card.narrow",
      () => tasks.run(join, { special: REFUSALS }),
      h("div.art.banner", { "aria-hidden": true }, GAMES[game].cover()),
      heading(
        host === null
          ? gameTitle(game)
          : t("join.by", { name: holderName(seats[host]), game: gameTitle(game) }),
      ),
      present.length > 0 && h("p.lead", {}, t("join.present", { names: listed(present) })),
      status !== "waiting" && h("p.caution", {}, t("join.late")),
      nameField(name, (typed) => (name = typed)),
      h("div.next", {}, h("button.primary.big", { "aria-busy": tasks.busy }, t("join.sit"))),
      optionList(game, options),
      watch,
    );
  }

  return {
    draw: () => loaded([catalogue, found], content),
    title: () => t("join"),
    close: () => found.close(),
  };
}

/**
 * The attempt is stored until it has an answer. After a reload it is sent again with the same key,
 * which gives the same seat, and not a second one.
 */
async function sendJoin(attempt) {
  const { code, name, isSecond, asPlayer, key } = attempt;
  const token = asPlayer ? player()?.token : undefined;
  browser.set("joining", attempt);
  try {
    const match = await request("POST", "/joins", { body: { code, name }, token, key });
    keepSeat(match, match.token, isSecond);
    browser.set("joining", null);
    location.replace(`#/match/${match.id}`);
    return true;
  } catch (refusal) {
    if (!refusal.isPassing) browser.set("joining", null);
    throw refusal;
  }
}
