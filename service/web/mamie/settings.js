// The options that the page offers for Mamie Moule Maki. Its defaults are those of a fair game.

import { catalogue, deckNamed } from "../client/catalogue.js";
import { duration, language, t } from "../words/words.js";

const SECONDS_FOR_EIGHT_CATEGORIES = 120;

function settings({ game, chosen, isPaired }) {
  const option = (name) => game.options.find((each) => each.name === name);
  const setting = (name, values, usual = option(name).default) => ({ name, values, usual });
  const flag = (name, usual) => setting(name, [true, false], usual);
  const decks = catalogue.value.decks.map(({ id }) => id);
  // A final takes a card too.
  const cards = deckNamed(chosen.deck)?.card_count ?? Infinity;
  const most = Math.min(option("rounds").maximum, cards - 1);
  const rounds = Array.from({ length: most }, (_, n) => n + 1);
  const toObject = chosen.deliberation === "all_at_once" ? SECONDS_FOR_EIGHT_CATEGORIES : undefined;
  const shared = [
    setting("deck", decks, language()),
    setting("rounds", rounds, Math.min(option("rounds").default, most)),
    setting("write_seconds", [60, 90, 120, 180, 300]),
    setting("challenge_seconds", [15, 30, 60, 120, 300], toObject),
    setting("vote_seconds", [15, 30, 60, 120]),
    setting(
      "deliberation",
      game.modes.map(({ id }) => id),
    ),
    flag("hearing", true),
    flag("repeat_letters", false),
    flag("people_start", true),
  ];
  if (isPaired) return shared;
  // The umpire rules only where there are too few to vote, so it suits a table of any size.
  const umpire = setting("umpire", ["server", "none"], "server");
  return [...shared, umpire, flag("late_joins", true), flag("host_controls", true)];
}

const yesOrNo = (flag) => t(flag ? "yes" : "no");

const labels = {
  deck: (id) => deckNamed(id)?.name ?? t("deck.other"),
  rounds: String,
  write_seconds: duration,
  challenge_seconds: duration,
  vote_seconds: duration,
  deliberation: (mode) => t(`mode.${mode}`),
  hearing: yesOrNo,
  repeat_letters: yesOrNo,
  umpire: (umpire) => yesOrNo(umpire !== "none"),
  people_start: yesOrNo,
  late_joins: yesOrNo,
  host_controls: yesOrNo,
};

const headline = ({ deck, rounds, write_seconds }) => [
  labels.deck(deck),
  t("headline.rounds", { n: rounds }),
  t("headline.write", { time: duration(write_seconds) }),
];

export default { settings, labels, headline };
