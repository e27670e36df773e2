"""Train the judge, and choose its thresholds: `python -m benchmarks.judge.train [en] [fr]`.

It learns from the tuning answers, as judged with the whole lexicon and with parts of it hidden,
which stand for what the lexicon lacks. Thresholds come from cross-validation by category.
"""

import sys
import warnings
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple, get_args

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.judge import answers
from benchmarks.judge.answers import Banks
from service.games.mamie.answers.gists import gist_of
from workers.bots.mamie.bank import Bank
from workers.bots.mamie.judge import embeddings, lexicon
from workers.bots.mamie.judge.fit import Judge, setting_of, settled_fit
from workers.bots.mamie.judge.lexicon import Lexicon
from workers.bots.mamie.judge.readings import reading_of
from workers.bots.mamie.judge.weights import Setting, Weights, file_name

SEEDS = Path(__file__).parents[2] / "seeds" / "judge"
HONEST_THAT_STAND = {"plain": 0.988, "playful": 0.98, "bank": 0.94}
HIDDEN_SHARES = (0.1, 0.3, 0.5)
"""Thresholds are chosen with the first: people's answers stray further than a model's."""
FOLDS, NETWORKS, VECTOR_EVIDENCE = 3, 3, 24


class Case(NamedTuple):
    category: str
    setting: Setting
    honest: bool
    for_thresholds: bool
    evidence: list[float] | None
    """None if the answer stands with no weighing."""


class Remembering:
    """An embedder that embeds each text once."""

    def __init__(self, model: embeddings.Embedder) -> None:
        self.model, self.vectors = model, {}

    def embed(self, texts: Sequence[str]) -> embeddings.Vectors:
        new = [text for text in dict.fromkeys(texts) if text not in self.vectors]
        self.vectors.update(zip(new, self.model.embed(new), strict=True))
        return np.array([self.vectors[text] for text in texts])


class Unrecognised(Bank):
    """An uploaded deck, none of whose categories is known."""

    def known_as(self, category: str) -> None:
        return None


def thinned(language: str, share: float, without: Sequence[str] = ()) -> Lexicon:
    """The lexicon with a share of each list hidden, and a third of that share from every list."""
    kinds, categories = lexicon.read(language)
    closed = {kind for each in categories if each.scope == "closed" for kind in each.kinds}

    def keep(words: Sequence[str], name: str) -> list[str]:
        def luck(text: str) -> float:
            return zlib.crc32(f"{share} {text}".lower().encode()) / 2**32

        return [w for w in words if luck(w) > share / 3 and luck(name + w) > 2 * share / 3]

    kinds = {name: words if name in closed else keep(words, name) for name, words in kinds.items()}
    kept = [
        each._replace(answers=keep(each.answers, each.text), also=keep(each.also, each.text))
        for each in categories
        if each.text not in without
    ]
    return Lexicon(language, kinds, kept)


def cases_of(
    judge: Judge, honest: Banks, pool: Banks, counts: bool, dice: Random
) -> Iterator[Case]:
    reading = cache(lambda text: reading_of(text, judge.lexicon))
    for category, texts in honest.items():
        topic, banked = judge.topic(category), judge.bank.gists(category)
        cheats = answers.misplaced(pool, category, len(texts), dice)
        for number, text in enumerate([*texts, *cheats]):
            stands = gist_of(text, judge.bank.language) in banked
            stands = stands or settled_fit(reading(text), topic)
            evidence = None if stands else judge.evidence(reading(text), topic)
            yield Case(category, setting_of(topic), number < len(texts), counts, evidence)


def all_cases(language: str, model: Remembering | None) -> Iterator[Case]:
    dice, tuning = Random(1), answers.read(f"tuning-{language}")
    for share in HIDDEN_SHARES:
        known = thinned(language, share)
        banks = {text: list(known.categories[text].answers) for text in tuning}
        judge = Judge(Bank(answers.deck_of(banks, language)), known, model)
        yield from cases_of(judge, tuning, tuning, share == HIDDEN_SHARES[0], dice)

    # Uploaded decks: the built-in categories with small banks, as if they were unknown.
    whole, texts = lexicon.lexicon_of(language), dice.sample(list(tuning), len(tuning))
    for size, part in zip((4, 10, 22, 40), (texts[n::4] for n in range(4)), strict=True):
        of_part = {text: whole.categories[text].answers for text in part}
        banks = {text: dice.sample(bank, min(size, len(bank))) for text, bank in of_part.items()}
        bank = Unrecognised(answers.deck_of(banks, language))
        honest = {text: tuning[text] for text in part}
        pool = {text: tuning[text] + banks[text] for text in part}
        judge = Judge(bank, thinned(language, 0, part), model)
        yield from cases_of(judge, honest, pool, language != "en", dice)
    if language == "en":
        survey = answers.read("survey-en")
        for half in [list(survey)[n % 2 :: 2] for n in range(6)]:
            pool = {question: survey[question] for question in half}
            kept, held = answers.split(pool, 0.5, dice)
            judge = Judge(Unrecognised(answers.deck_of(kept, language)), whole, model)
            yield from cases_of(judge, held, pool, True, dice)


def fitted(evidence: np.ndarray, honest: np.ndarray) -> Weights:
    """Several small networks as one wide one, which takes its evidence unscaled."""
    mean, scale = evidence.mean(0), evidence.std(0) + 0.05
    networks = [
        MLPClassifier(32, alpha=0.3, max_iter=25, learning_rate_init=0.003, random_state=seed)
        for seed in range(NETWORKS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for network in networks:
            network.fit((evidence - mean) / scale, honest)
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scale[:, None]
    bias = np.hstack([network.intercepts_[0] for network in networks]) - mean @ hidden
    output = np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS
    return Weights(*(each.astype(np.float32) for each in (hidden, bias, output, np.zeros(3))))


def train(cases: list[Case], width: int | None) -> Weights:
    weighed = np.array([case.evidence is not None for case in cases])
    honest = np.array([case.honest for case in cases])
    rows = np.array([case.evidence[:width] for case in cases if case.evidence], np.float32)
    evidence = np.zeros((len(cases), rows.shape[1]), np.float32)
    evidence[weighed] = rows
    folds = np.array([zlib.crc32(case.category.encode()) % FOLDS for case in cases])
    odds = np.full(len(cases), 1e6)
    for fold in range(FOLDS):
        learnt, left_out = weighed & (folds != fold), weighed & (folds == fold)
        odds[left_out] = fitted(evidence[learnt], honest[learnt]).log_odds(evidence[left_out])
    thresholds = []
    for setting in get_args(Setting):
        among = np.array([case.for_thresholds and case.setting == setting for case in cases])
        for share in (0.92, 0.94, 0.96, 0.97, 0.99, HONEST_THAT_STAND[setting]):
            threshold = np.quantile(odds[among & honest], 1 - share)
            struck = (odds[among & ~honest] < threshold).mean()
            print(f"  {share:.1%}/{struck:.1%}", end="")
        print(f"  stand/struck, {setting}")
        thresholds.append(threshold)
    return fitted(rows, honest[weighed])._replace(thresholds=np.array(thresholds, np.float32))


def main() -> None:
    for language in sys.argv[1:] or ("en", "fr"):
        model = Remembering(embeddings.load("hub")) if language in embeddings.WITH_A_MODEL else None
        cases = list(all_cases(language, model))
        for with_vectors in (True, False) if model else (False,):
            print(language, "with the model" if with_vectors else "by the lexicon alone")
            weights = train(cases, -VECTOR_EVIDENCE if model and not with_vectors else None)
            np.savez(SEEDS / language / file_name(with_vectors), **weights._asdict())


if __name__ == "__main__":
    main()
