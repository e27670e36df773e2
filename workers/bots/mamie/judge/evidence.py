"""The evidence on whether an answer fits a topic, as the numbers that `weights.py` weighs."""

import math
from typing import get_args

import numpy as np

from workers.bots.mamie.bank import Bank
from workers.bots.mamie.judge.embeddings import Vectors
from workers.bots.mamie.judge.lexicon import Homes, Scope
from workers.bots.mamie.judge.readings import Reading
from workers.bots.mamie.judge.topics import Topic, TopicVectors


def from_the_lexicon(reading: Reading, topic: Topic) -> list[float]:
    stems, scope = reading.stems, topic.known and topic.known.scope
    in_examples = [topic.stems[stem] for stem in stems] or [0]
    every_way = reading.whole, reading.related, reading.head, reading.parts
    return [
        *(number for homes in every_way for number in _from_homes(homes, topic)),
        min(in_examples) > 0,
        max(in_examples) > 0,
        math.log1p(max(in_examples)),
        any(stem[:5] in topic.prefixes for stem in stems),
        not topic.text_stems.isdisjoint(stems),
        reading.is_spelt_right,
        math.log(len(stems) or 1),
        math.log1p(len(topic.examples)),
        *(scope == each for each in get_args(Scope)),
    ]


def _from_homes(homes: Homes, topic: Topic) -> list[float]:
    """How much the lists that hold an answer have in common with the topic."""
    lexicon, size = topic.lexicon, len(topic.examples) + 1
    found: list[float] = [not topic.own.isdisjoint(homes), not topic.some_of.isdisjoint(homes)]
    for of_kinds in (True, False):
        lists = [home for home in homes if lexicon.is_kind(home) == of_kinds]
        of_topic = [math.sqrt(topic.shared[home] / size) for home in lists] or [0]
        of_list = [math.sqrt(topic.shared[n] / (lexicon.sizes[n] + 20)) for n in lists] or [0]
        means = [sum(shares) / len(shares) for shares in (of_topic, of_list)]
        found += math.log1p(len(lists)), max(of_topic), max(of_list), *means
    return found


def from_the_deck(reading: Reading, topic: Topic, bank: Bank) -> list[float]:
    """Whether an uploaded deck has the answer in other banks, and how alike those are to this."""
    if topic.known:
        return [0] * 4
    gist, own = frozenset(reading.stems), bank.gists(topic.text)
    kinship, found = bank.kinship(own), []
    for homes in (bank.homes(gist), bank.near_homes(gist)):
        others = homes - {topic.text}
        kin = max((kinship[other] for other in others), default=0)
        found += [math.log1p(len(others)), math.sqrt(kin / (len(own) or 1))]
    return found


def from_the_vectors(vector: Vectors, topic: TopicVectors, others: Vectors) -> list[float]:
    """How near the answer is to the topic, beside how near it and the topic are to anything."""
    own, usual, deviation = topic.yardsticks
    near = topic.nearness(vector[None])[0]
    elsewhere = np.sort(others @ vector)[::-1]
    to_others = [elsewhere[0], elsewhere[1:4].mean(), elsewhere[1:20].mean(), elsewhere.mean()]
    return [*near, *((near - usual) / deviation), *(near - own), *(own - usual), *to_others]
