"""Measure the judge on answers that it neither learned from nor was tuned on.

    python -m benchmarks.judge [--protoqa FILE.tsv] [--people FILE.tsv] [--wordings FILE.txt]

An answer is struck if bots would challenge it and vote it down, with no defence.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.judge import answers
from benchmarks.judge.answers import Banks
from benchmarks.judge.mash import mashes
from service.games.decks.built_in import built_in_decks
from service.games.mamie.answers.gists import gist_of
from service.games.mamie.known_categories import known_as
from workers.bots.mamie.judge.embeddings import embedder
from workers.bots.mamie.judge.fit import Judge, judge_of

Pairs = list[tuple[str, str]]


def struck(judge: Judge, pairs: Iterable[tuple[str, str]]) -> float:
    """The share of these categories' answers that are struck."""
    return fmean(
        judge.fit(text, category) not in ("known", "plausible") for category, text in sorted(pairs)
    )


def trials(banks: Banks, pool: Banks, dice: Random) -> tuple[Pairs, Pairs]:
    """The honest answers, and as many that are put under another category."""
    honest = [(category, text) for category, texts in banks.items() for text in texts]
    cheats = [
        (c, t) for c, texts in banks.items() for t in answers.misplaced(pool, c, len(texts), dice)
    ]
    return honest, cheats


def built_in(language: str) -> dict[str, float]:
    judge, dice = judge_of(built_in_decks()[language]), Random(1)
    banks = answers.read(f"test-{language}")
    honest, cheats = trials(banks, banks, dice)
    unbanked = [(c, t) for c, t in honest if gist_of(t, language) not in judge.bank.gists(c)]
    playful = {c for c in banks if judge.topic(c).known.scope in ("playful", "anything")}
    figures = {
        "honest answers that stand": 1 - struck(judge, honest),
        "honest answers not in their bank": len(unbanked) / len(honest),
        "  of those, that stand": 1 - struck(judge, unbanked),
        "cheats struck": struck(judge, cheats),
        "mash struck": struck(judge, ((dice.choice([*banks]), text) for text in mashes(dice, 60))),
    }
    for name, is_playful in (("plain", False), ("playful", True)):
        own, others = (
            [p for p in each if (p[0] in playful) == is_playful] for each in (honest, cheats)
        )
        figures |= {
            f"{name}: stand": 1 - struck(judge, own),
            f"{name}: struck": struck(judge, others),
        }
    return figures


def protoqa(file: Path, seeds: range) -> dict[str, float]:
    """Half of each question's answers are an uploaded deck's bank, and half are judged."""
    banks: Banks = defaultdict(list)
    for row in file.read_text(encoding="utf-8").splitlines():
        question, _, answer = row.partition("\t")
        banks[question] += [answer] if answer.strip() else []
    runs = []
    for seed in seeds:
        dice = Random(seed)
        kept, held = answers.split(banks, 0.5, dice)
        judge = judge_of(answers.deck_of(kept, "en"))
        honest, cheats = trials(held, banks, dice)
        unseen = trials(held, held, dice)[1]
        runs.append((1 - struck(judge, honest), struck(judge, cheats), struck(judge, unseen)))
    names = "accepted", "other questions' answers rejected", "  those in no bank"
    return dict(zip(names, map(fmean, zip(*runs, strict=True)), strict=True))


def people(file: Path) -> dict[str, float]:
    """People's answers to categories in their own wording, as an uploaded deck with no bank."""
    banks = {c: texts for c, texts in answers.read_file(file).items() if known_as(c, "en")}
    judge = judge_of(answers.deck_of({category: [] for category in banks}, "en"))
    honest, cheats = trials(banks, banks, Random(1))
    print(f"{len(honest)} answers to {len(banks)} known categories")
    return {"stand": 1 - struck(judge, honest), "cheats struck": struck(judge, cheats)}


def show(title: str, figures: dict[str, float]) -> None:
    print(title, *(f"  {name:<40}{share:6.1%}" for name, share in figures.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--protoqa", type=Path, help="a question, a tab and an answer on each line")
    parser.add_argument(
        "--people", type=Path, help="in English, in the form of this folder's files"
    )
    parser.add_argument("--wordings", type=Path, nargs="*", default=(), help="NAME-LANGUAGE.txt")
    asked = parser.parse_args()
    embedder(wait=True)
    for language in built_in_decks():
        show(f"The deck {language}", built_in(language))
    if asked.protoqa:
        show("ProtoQA", protoqa(asked.protoqa, range(101, 106)))
    if asked.people:
        show("People", people(asked.people))
    for file in asked.wordings:
        found = [known_as(line, file.stem[-2:]) for line in file.read_text("utf-8").splitlines()]
        show(file.name, {"categories that borrow a bank": fmean(map(bool, found))})


if __name__ == "__main__":
    main()
