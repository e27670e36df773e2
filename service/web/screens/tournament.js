// One tournament: entering it, running it, and following its rounds and standings.

import { catalogue } from "../client/catalogue.js";
import { browser } from "../client/memory.js";
import { player, signIn } from "../client/player.js";
import { request } from "../client/requests.js";
import { followTournament, isLive, ownEntry, ownTable } from "../client/tournaments.js";
import { h } from "../dom.js";
import { GAMES } from "../games.js";
import { form, heading, nameField, unfolding } from "../parts/controls.js";
import { invitation } from "../parts/links.js";
import { loaded } from "../parts/loading.js";
import { linkedRow } from "../parts/match-list.js";
import { gameTitle, holderName } from "../parts/names.js";
import { TaskRunner } from "../parts/notice.js";
import { optionList } from "../parts/options.js";
import { ranking } from "../parts/ranking.js";
import { language, listed, t } from "../words/words.js";

const LEVELS = ["easy", "medium", "hard"];
const REFUSALS = { cannot_start: "tournament.tooFew", limit_reached: "tournament.full" };

export function tournamentScreen(id) {
  const tasks = new TaskRunner();
  const followed = followTournament(id);
  let name = browser.get("name") ?? "";
  let ownMatch;

  /** A table's clock starts at once, so whoever is waiting here is taken to it. */
  function leadToNewTable(tournament) {
    const before = ownMatch;
    ownMatch = ownTable(tournament)?.match_id ?? null;
    if (ownMatch && before !== undefined && before !== ownMatch) {
      location.hash = `#/match/${ownMatch}`;
    }
  }

  function change(method, path, body, token = () => player()?.token) {
    const work = async () => {
      await request(method, `/tournaments/${id}${path}`, { body, token: await token() });
      followed.refresh();
    };
    return () => tasks.run(work, { special: REFUSALS });
  }

  function nextStep(tournament) {
    const [entry, table] = [ownEntry(tournament), ownTable(tournament)];
    const { status, system, rounds, total_rounds } = tournament;
    const hasRoundsLeft = status === "active" && system === "swiss" && rounds.length < total_rounds;
    if (table) {
      const go = h("a.button.primary.big", { href: `#/match/${table.match_id}` }, t("toTable"));
      return h("div.next", {}, go);
    }
    if ((status === "waiting" || hasRoundsLeft) && (!entry || entry.withdrawn)) {
      return form(
        "form.inline",
        change("POST", "/entrants", undefined, () => signIn(name.trim())),
        nameField(name, (typed) => (name = typed)),
        h("button.primary", { "aria-busy": tasks.busy }, t("tournament.enter")),
      );
    }
    return null;
  }

  function hosting({ rated }) {
    const bot = (level) =>
      h("button", { onclick: change("POST", "/entrants", { bot: level }) }, t(`level.${level}`));
    const start = { onclick: change("POST", "/start"), "aria-busy": tasks.busy };
    return [
      !rated && h("fieldset.fill", {}, h("legend", {}, t("tournament.addBot")), LEVELS.map(bot)),
      h("div.next", {}, h("button.primary.big", start, t("tournament.start"))),
    ];
  }

  function leaving(tournament, isHost) {
    const entry = ownEntry(tournament);
    const confirmed = (key, onclick) =>
      unfolding(t(key), h("button", { onclick }, t(`${key}.confirm`)));
    return [
      entry &&
        !entry.withdrawn &&
        confirmed("tournament.withdraw", change("DELETE", `/entrants/${entry.entrant_id}`)),
      isHost && confirmed("tournament.cancel", change("POST", "/cancel")),
    ];
  }

  function content(_, tournament) {
    const { game, host, options, rated, status, system } = tournament;
    leadToNewTable(tournament);
    const isHost = Boolean(host) && host === player()?.handle;
    const about = [gameTitle(game), t(`system.${system}`), rated && t("rated.short")];
    return h(
      "div.pair.tournament",
      {},
      h(
        "section.card.stack",
        {},
        heading(tournament.name),
        h("p.lead", {}, about.filter(Boolean).join(" · ")),
        h("p.situation", { role: "status" }, situation(tournament)),
        nextStep(tournament),
        isLive(tournament) && ownEntry(tournament) && h("small", {}, t("tournament.clock")),
        status === "waiting" && invitation(t("lobby.invite"), `tournament/${id}`),
        standings(tournament),
        isHost && status === "waiting" && hosting(tournament),
      ),
      h(
        "div.card.stack",
        {},
        tournament.rounds.map((round, index) => tables(tournament, round, index + 1)).toReversed(),
        h(
          "div",
          {},
          GAMES[game] && optionList(game, options),
          isLive(tournament) && leaving(tournament, isHost),
        ),
      ),
    );
  }

  return {
    draw: () => loaded([catalogue, followed], content, "tournament.missing"),
    title: () => followed.value && (ownTable(followed.value) ? t("toTable") : followed.value.name),
    close: () => followed.close(),
  };
}

function situation(tournament) {
  const { rounds, standings, status, total_rounds } = tournament;
  const winners = standings.filter(({ rank }) => rank === 1).map(holderName);
  if (status === "finished") return t("wins", { n: winners.length, names: listed(winners) });
  if (status !== "active") return t(`tournament.${status}`);
  if (!rounds.length) return t("tournament.pairing");
  const round = t("tournament.round", { n: rounds.length, of: total_rounds });
  const hasBye = rounds.at(-1).byes.includes(ownEntry(tournament)?.entrant_id);
  return hasBye ? `${round}. ${t("tournament.ownBye")}` : round;
}

const figure = (number) => number.toLocaleString(language(), { maximumFractionDigits: 2 });

function standings({ standings }) {
  const columns = {
    "ranking.points": ({ points }) => figure(points),
    "ranking.tiebreak": ({ tiebreak }) => figure(tiebreak),
  };
  const note = ({ withdrawn }) => withdrawn && t("tournament.withdrawn");
  return standings.length > 0 && ranking(standings, columns, note);
}

function tables(tournament, round, number) {
  const name = (id) =>
    holderName(tournament.standings.find((each) => each.entrant_id === id) ?? {});
  const row = ({ match_id, entrants, points }) =>
    linkedRow(`#/match/${match_id}`, {
      title: entrants.map(name).join(" – "),
      tag: points ? points.map(figure).join(" – ") : t("list.active"),
    });
  return h(
    "section",
    { key: number },
    h("h2", {}, t("tournament.round", { n: number, of: tournament.total_rounds })),
    h("ul.rows", {}, round.tables.map(row)),
    round.byes.length > 0 &&
      h("small", {}, t("tournament.byes", { names: listed(round.byes.map(name)) })),
  );
}
