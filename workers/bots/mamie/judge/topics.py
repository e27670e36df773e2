"""A category as the judge sees it: its examples, the lists that they share, and their vectors."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np

from service.games.mamie.answers.gists import gist_of, stems_of
from workers.bots.mamie.judge.embeddings import Embedder, Vectors, unit
from workers.bots.mamie.judge.lexicon import KnownCategory, Lexicon, key_of

MOST_EMBEDDED = 160
_MOST_EXAMPLES = 600


def sample(texts: Sequence[str], most: int) -> list[str]:
    """The same sample each time, so that the judge is the same in every process."""
    return Random(0).sample(texts, most) if len(texts) > most else list(texts)


class Topic:
    def __init__(
        self, text: str, bank: Sequence[str], known: KnownCategory | None, lexicon: Lexicon
    ) -> None:
        self.text, self.known, self.lexicon = text, known, lexicon
        language, numbers = lexicon.language, lexicon.numbers
        self.own: set[int] = set()
        """The lists of which every word fits."""
        self.some_of: set[int] = set()
        examples = list(bank)
        if known:
            self.own = {numbers[name] for name in (known.text, *known.kinds)}
            self.some_of = {numbers[name] for name in known.some_of}
            of_kinds = [word for kind in known.kinds for word in lexicon.kinds[kind]]
            examples += [*known.answers, *known.also, *sample(of_kinds, MOST_EMBEDDED)]
        self.examples = sample(list(dict.fromkeys(examples)), _MOST_EXAMPLES)
        stems = [stems_of(example, language) for example in self.examples]
        self.stems = Counter(stem for each in stems for stem in each)
        self.prefixes = {stem[:5] for stem in self.stems}
        self.text_stems = gist_of(text, language)
        self.shared = Counter(home for each in stems for home in self._homes(each))
        """For each list of the lexicon, how many of the examples it has."""

    def _homes(self, stems: list[str]) -> set[int]:
        whole = self.lexicon.homes(key_of(stems))
        return set(whole or (home for stem in stems for home in self.lexicon.homes(stem)))


class TopicVectors:
    """A topic's vectors, and how near its own examples and other answers come to them."""

    def __init__(self, topic: Topic, embedder: Embedder, others: Vectors) -> None:
        vectors = embedder.embed([topic.text, *sample(topic.examples, MOST_EMBEDDED)])
        self.text, self._examples = vectors[0], vectors[1:].astype(np.float16)
        self.centre = unit(vectors[1:].mean(0))
        self._others = others

    def nearness(self, vectors: Vectors, skip: int = 0) -> Vectors:
        """For each vector: its likeness to the text, the centre, and the nearest 1, 3 and 10."""
        alike = -np.sort(-vectors @ self._examples.T.astype(np.float32), axis=1)
        alike = alike[:, skip:] if alike.shape[1] > skip else alike
        nearest = [alike[:, :count].mean(1) for count in (1, 3, 10)]
        return np.stack([vectors @ self.text, vectors @ self.centre, *nearest], axis=1)

    @cached_property
    def yardsticks(self) -> tuple[Vectors, Vectors, Vectors]:
        """The mean nearness of its own examples; and of other answers, with its deviation."""
        others = self.nearness(self._others)
        own = self.nearness(self._examples.astype(np.float32), skip=1)
        return own.mean(0), others.mean(0), others.std(0) + 0.01
