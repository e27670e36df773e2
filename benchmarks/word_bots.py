"""How the word bots judge and write, measured in matches on the rules' own engine.

    python benchmarks/word_bots.py PROTOQA.tsv [--seeds 1-5] [--matches 200]

Judging: a person writes the answers under test and never argues, and two bots do the rest. An
answer is rejected if it is challenged and voted down. Writing: the levels play one another.
"""

import argparse
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

from service.games.chance import Chance
from service.games.contract import Finished, Resolving, Setup, Waiting
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import CARD_SIZE, Category, Deck
from service.games.mamie.actions import Defend, Pass, Write
from service.games.mamie.answers.form import initial, is_blank
from service.games.mamie.game import MamieMouleMaki
from service.games.mamie.options import MamieOptions, MamieSandbox
from service.games.mamie.state import State
from service.games.shapes import Action, Level
from workers.bots.contract import Effort, Sight
from workers.bots.mamie.player import BOT

GAME = MamieMouleMaki()
ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
Banks = dict[str, list[str]]


def play(
    deck: Deck,
    levels: Sequence[Level | None],
    seed: str,
    options: MamieOptions,
    sandbox: MamieSandbox | None = None,
    answer: str | None = None,
) -> Iterator[State]:
    """Each state of a match. A seat with no level is the person, who writes `answer` first."""
    chance, bots = Chance(seed), tuple(seat for seat, level in enumerate(levels) if level)
    state = GAME.start(
        Setup(options, len(levels), bots, sandbox, deck, has_bank=True), chance
    ).state
    while not isinstance(status := GAME.status(state), Finished):
        if isinstance(status, Resolving):
            state = GAME.resolve(state, chance).state
        else:
            assert isinstance(status, Waiting)
            seat = next(seat for question in status.questions for seat in question.seats)
            legal = GAME.legal_actions(state, seat)
            if level := levels[seat]:
                view = GAME.view(state, seat, defaultdict(str))
                effort = Effort(level, Chance(seed, 1000 + seat).below(2**63))
                action = BOT.choose(Sight(seat, options, view, legal, deck=deck), effort)
            else:
                action = person(state, seat, legal, answer)
            state = GAME.apply(state, seat, action, chance).state
        yield state


def person(state: State, seat: int, legal: Sequence[Action], answer: str | None) -> Action:
    if state.phase == "inspiration" and not state.round.slates[seat].answers[0]:
        return Write({"1": answer})
    return next((action for action in legal if isinstance(action, Defend | Pass)), legal[0])


def is_rejected(deck: Deck, category: str, answer: str) -> bool:
    """On the letter with which the answer stands, so that only the bots can reject it."""
    card = (category, *(f"Empty {line}" for line in range(1, CARD_SIZE)))
    sandbox = MamieSandbox(letters=(initial(answer, deck.primary_language),), cards=(card,))
    states = play(deck, (None, "medium", "medium"), answer, MamieOptions(rounds=1), sandbox, answer)
    played = next(state for state in states if state.rounds).rounds[0]
    return next(v for v in played.verdicts if 0 in v.authors).status == "rejected"


def deck_of(banks: Banks, language: str) -> Deck:
    lines = [Category(text, tuple(answers)) for text, answers in banks.items()]
    lines += [Category(f"Filler {n}") for n in range(-len(lines) % CARD_SIZE)]
    cards = tuple(tuple(lines[at : at + CARD_SIZE]) for at in range(0, len(lines), CARD_SIZE))
    return Deck("Measured", language, string.ascii_uppercase, cards)


def split(banks: Banks, share: float, dice: Random) -> tuple[Banks, Banks]:
    kept, held = {}, {}
    for question, answers in banks.items():
        shuffled, cut = dice.sample(answers, len(answers)), int(len(answers) * share)
        kept[question], held[question] = shuffled[:cut], shuffled[cut:]
    return kept, held


def neighbours(dice: Random, length: int) -> str:
    row, column, keys = dice.randrange(3), dice.randrange(7), ""
    for _ in range(length):
        row = min(2, max(0, row + dice.choice((-1, 0, 0, 1))))
        column = min(len(ROWS[row]) - 1, max(0, column + dice.choice((-1, 0, 1))))
        keys += ROWS[row][column]
    return keys


def any_of(keys: str) -> Callable[[Random, int], str]:
    return lambda dice, length: "".join(dice.choices(keys, k=length))


MASH: dict[str, Callable[[Random, int], str]] = {
    "any letters": any_of(string.ascii_lowercase),
    "home row": any_of(ROWS[1]),
    "top row": any_of(ROWS[0]),
    "consonants": any_of("bcdfghjklmnpqrstvwxz"),
    "letters and digits": any_of(string.ascii_lowercase + string.digits),
    "neighbouring keys": neighbours,
    "a run along a row": lambda dice, length: dice.choice(ROWS)[dice.randrange(3) :][:length],
    "a few keys repeated": lambda dice, length: "".join(
        islice(cycle(dice.sample(string.ascii_lowercase, dice.randint(1, 3))), length)
    ),
    "two bursts": lambda dice, length: " ".join(
        any_of(keys)(dice, length // 2 + 1) for keys in (ROWS[1], string.ascii_lowercase)
    ),
}


def judge(banks: Banks, language: str, share: float, seed: int) -> dict[str, list[bool]]:
    """For each kind of answer, whether each one was rejected."""
    dice = Random(seed)
    kept, held = split(banks, share, dice)
    deck, trials = deck_of(kept, language), defaultdict(list)
    pairs = [(question, answer) for question in banks for answer in held[question]]
    for question, answer in dice.sample(pairs, min(len(pairs), 600)):
        other = dice.choice([other for other in banks if other != question])
        trials["good, not in the bank's half"].append((question, answer))
        trials["of another question"].append((question, dice.choice(banks[other])))
        trials["of another question, held out"].append((question, dice.choice(held[other])))
    for kind, mash in MASH.items():
        for _ in range(40):
            text = dice.choice("ABCDEFGHILMNOPRSTW") + mash(dice, dice.randint(4, 11))
            trials[f"mash: {kind}"].append((dice.choice(list(banks)), text))
    return {kind: [is_rejected(deck, *pair) for pair in each] for kind, each in trials.items()}


def report_judging(name: str, banks: Banks, language: str, share: float, seeds: range) -> None:
    banks = {q: [a for a in banks[q] if initial(a, language).isalpha()] for q in banks}
    runs = [judge(banks, language, share, seed) for seed in seeds]
    for run in runs:
        run["mash: all"] = [each for kind in MASH for each in run[f"mash: {kind}"]]
    print(f"{name}: rejected, mean (range over seeds)")
    for kind in runs[0]:
        rates = [sum(run[kind]) / len(run[kind]) for run in runs]
        print(f"  {kind:<32}{sum(rates) / len(rates):6.1%} ({min(rates):.1%}-{max(rates):.1%})")


def report_levels(deck: Deck, stronger: Level, weaker: Level, matches: int) -> None:
    options, wins, points = MamieOptions(deliberation="all_at_once"), 0.0, Counter[Level]()
    for number in range(matches):
        levels = (stronger, weaker) if number % 2 else (weaker, stronger)
        *_, last = play(deck, levels, f"match {number}", options)
        assert last.result
        wins += (levels.index(stronger) in last.result.winners) / len(last.result.winners)
        for standing in last.result.standings:
            points[levels[standing.seat]] += standing.points
    a_round = " to ".join(f"{points[v] / matches / options.rounds:.1f}" for v in (stronger, weaker))
    print(f"{deck.language}: {stronger} beats {weaker} in {wins / matches:.1%}, {a_round} a round")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("protoqa", type=Path)
    parser.add_argument("--seeds", default="1-5")
    parser.add_argument("--matches", type=int, default=200)
    arguments = parser.parse_args()
    first, _, last = arguments.seeds.partition("-")
    seeds = range(int(first), int(last or first) + 1)
    protoqa: Banks = defaultdict(list)
    for row in arguments.protoqa.read_text(encoding="utf-8").splitlines():
        question, _, answer = row.partition("\t")
        if not is_blank(answer):
            protoqa[question].append(answer)
    report_judging("ProtoQA, half as the bank", protoqa, "en", 0.5, seeds)
    for language, deck in built_in_decks().items():
        banks = {line.text: list(line.answers) for card in deck.cards for line in card}
        report_judging(f"Deck {language}, 85% as the bank", banks, language, 0.85, seeds[:2])
        report_levels(deck, "medium", "easy", arguments.matches)
        report_levels(deck, "hard", "medium", arguments.matches)


if __name__ == "__main__":
    main()
