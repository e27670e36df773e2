"""Whether an answer fits its category."""

from functools import cached_property, lru_cache
from typing import Literal

from service.games.decks.deck import Deck
from service.games.mamie.answers.gists import gist_of
from service.games.mamie.answers.word_lists import LANGUAGES
from workers.bots.mamie.bank import Bank, bank_of
from workers.bots.mamie.judge import evidence
from workers.bots.mamie.judge.embeddings import WITH_A_MODEL, Embedder, Vectors, embedder
from workers.bots.mamie.judge.lexicon import Lexicon, lexicon_of
from workers.bots.mamie.judge.readings import Reading, reading_of
from workers.bots.mamie.judge.topics import Topic, TopicVectors, sample
from workers.bots.mamie.judge.weights import Setting, weights_of
from workers.bots.mamie.mash import is_mash

Fit = Literal["known", "plausible", "doubtful", "misplaced", "mash"]
"""The last three are struck. A defence can save a doubtful answer, and no other."""

_DOUBTFUL_WITHIN, _AGAINST_ANOTHER_KIND = 1.0, 2.0  # In log odds.
_OTHER_ANSWERS = 400
_TOPICS_KEPT = 48
# With no lexicon: the shared answers that make two of a deck's categories kin.
_KIN = 3


class Judge:
    """Judges the answers to one deck. With no lexicon it has only the deck's own banks."""

    def __init__(self, bank: Bank, lexicon: Lexicon | None, model: Embedder | None) -> None:
        self.bank, self.lexicon, self.model = bank, lexicon, model
        self.fit = lru_cache(512)(self._fit)
        self.topic = lru_cache(_TOPICS_KEPT)(self._topic)
        self._vectors = lru_cache(_TOPICS_KEPT)(self._topic_vectors)

    def _fit(self, text: str, category: str) -> Fit:
        bank = self.bank
        if gist_of(text, bank.language) in bank.gists(category):
            return "known"
        reading = self.lexicon and reading_of(text, self.lexicon)
        if not (reading and reading.whole) and is_mash(text, bank.language, bank.words):
            return "mash"
        if not reading:
            return self._fit_by_banks_alone(text, category)
        topic = self.topic(category)
        if (settled := settled_fit(reading, topic)) is not None:
            return settled
        is_of_another_kind = _is_of_another_kind(reading, topic)
        if is_of_another_kind and topic.known and topic.known.scope == "closed":
            return "misplaced"  # The list of capitals is whole, so another city is not one.
        weights = weights_of(bank.language, self.model is not None)
        margin = weights.margin(self.evidence(reading, topic), setting_of(topic))
        if is_of_another_kind:
            margin -= _AGAINST_ANOTHER_KIND
        if margin >= 0:
            return "plausible"
        return "doubtful" if margin > -_DOUBTFUL_WITHIN or not reading.whole else "misplaced"

    def evidence(self, reading: Reading, topic: Topic) -> list[float]:
        found = evidence.from_the_lexicon(reading, topic)
        found += evidence.from_the_deck(reading, topic, self.bank)
        if self.model:
            vector, vectors = self.model.embed([reading.text])[0], self._vectors(topic.text)
            found += evidence.from_the_vectors(vector, vectors, self._other_answers)
        return found

    def _topic(self, category: str) -> Topic:
        assert self.lexicon
        known = self.lexicon.categories.get(self.bank.known_as(category) or "")
        return Topic(category, self.bank.own_answers(category), known, self.lexicon)

    def _topic_vectors(self, category: str) -> TopicVectors:
        assert self.model
        return TopicVectors(self.topic(category), self.model, self._other_answers)

    @cached_property
    def _other_answers(self) -> Vectors:
        """A sample of the deck's answers, filled up from the lexicon."""
        assert self.model and self.lexicon
        answers = sample(self.bank.every_answer(), _OTHER_ANSWERS)
        words = [word for each in self.lexicon.categories.values() for word in each.answers]
        return self.model.embed(answers + sample(words, _OTHER_ANSWERS - len(answers)))

    def _fit_by_banks_alone(self, text: str, category: str) -> Fit:
        """Strike only an answer of the deck's unrelated categories. Absence proves nothing."""
        gist, own = gist_of(text, self.bank.language), self.bank.gists(category)
        homes, kinship = self.bank.homes(gist), self.bank.kinship(own)
        is_elsewhere = own and homes and sum(kinship[home] for home in homes) < _KIN
        return "misplaced" if is_elsewhere else "plausible"


def settled_fit(reading: Reading, topic: Topic) -> Fit | None:
    """Return the fit of an answer that needs no weighing. One sense that fits is enough."""
    if not topic.own.isdisjoint(reading.whole):
        return "known"
    is_open = topic.known.scope == "anything" if topic.known else not topic.examples
    return "plausible" if is_open else None


def _is_of_another_kind(reading: Reading, topic: Topic) -> bool:
    """Whether a word is listed as, say, a fish, and the category is the kind "bird".

    The network learns from unrelated categories, so it takes such neighbours for members.
    """
    if not (topic.known and topic.known.kinds and topic.known.scope in ("closed", "class")):
        return False
    has_a_kind = any(home < len(topic.lexicon.kinds) for home in reading.whole)
    return has_a_kind and topic.some_of.isdisjoint(reading.whole)


def setting_of(topic: Topic) -> Setting:
    if not topic.known:
        return "bank"
    return "playful" if topic.known.scope == "playful" else "plain"


def judge_of(deck: Deck) -> Judge:
    language = deck.primary_language
    return _judge_of(bank_of(deck), embedder() if language in WITH_A_MODEL else None)


@lru_cache(maxsize=8)
def _judge_of(bank: Bank, model: Embedder | None) -> Judge:
    return Judge(bank, lexicon_of(bank.language) if bank.language in LANGUAGES else None, model)
