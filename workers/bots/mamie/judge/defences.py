"""Whether a defence says anything: a sense of the answer that suits the category."""

import re
from functools import cache

from service.games.mamie.answers.gists import Gist, gist_of
from service.games.mamie.answers.word_lists import word_list
from workers.bots.mamie.judge.fit import Judge
from workers.bots.mamie.mash import is_mash

_MOST_WORDS = 12


def persuades(judge: Judge, answer: str, category: str, defence: str) -> bool:
    """Whether a defence saves an answer. Only a doubtful one can be saved."""
    if judge.fit(answer, category) != "doubtful":
        return False
    language = judge.bank.language
    about = gist_of(category, language)
    said_already = gist_of(answer, language) | about | _insistence(language)
    words = [w for w in re.findall(r"[^\W\d]{3,}", defence) if w.lower() not in _small(language)]
    new = [w for w in words if not gist_of(w, language) <= said_already][:_MOST_WORDS]
    new = [word for word in new if not is_mash(word, language)]
    if not new:
        return False
    # "A wading bird" names the category and adds to it. "It is like a heron" names an example.
    senses = [" ".join(w for w in words if w in new or gist_of(w, language) <= about), *new]
    return judge.fit(senses[0], category) in ("known", "plausible") or any(
        judge.fit(word, category) == "known" for word in senses[1:]
    )


@cache
def _insistence(language: str) -> Gist:
    return frozenset().union(*(gist_of(w, language) for w in word_list(language, "insistence")))


@cache
def _small(language: str) -> frozenset[str]:
    names = (
        "articles",
        "pronouns",
        "prepositions",
        "links",
        "intensifiers",
        "framing",
        "framing-place",
    )
    return frozenset(word for name in names for word in word_list(language, name))
