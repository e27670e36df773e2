"""What a bot makes of somebody's answer. A bank is never complete, so absence proves nothing."""

from collections import Counter
from typing import Literal

from service.games.decks.built_in import built_in_decks
from workers.bots.mamie.bank import Bank, Gist, bank_of, gist_of
from workers.bots.mamie.mash import is_mash

Fit = Literal["known", "plausible", "doubtful", "misplaced", "mash"]
"""A bot challenges the last two, and votes against the last three."""

# Past this overlap good answers often stand in other categories, so that says little by itself.
_DENSE_DECK = 0.3
# A category is open-ended if the bot would challenge more than this share of its own bank.
_OPEN_ENDED = 0.08
# In a sparse deck, the shared answers that make other categories kin to this one.
_KIN_FOR_THE_SAME_ANSWER = 7
_KIN_FOR_A_NEAR_ANSWER = 1


def fit_of(text: str, category: str, bank: Bank) -> Fit:
    gist, own = gist_of(text, bank.language), bank.gists(category)
    if gist in own:
        return "known"
    if is_mash(text, bank.language, bank.words):
        return "mash"
    stems = set[str]().union(*own)
    if not own or gist <= stems:
        return "plausible"
    if bank.overlap > _DENSE_DECK:
        return _fit_in_a_dense_deck(gist, category, bank)
    if homes := bank.homes(gist):
        enough = _KIN_FOR_THE_SAME_ANSWER
    elif gist & (stems | gist_of(category, bank.language)):
        return "plausible"
    else:
        homes, enough = bank.near_homes(gist), _KIN_FOR_A_NEAR_ANSWER
    kin = _shared(bank.kinship(own), homes) + _kin_by_built_in_deck(gist, own, bank.language)
    return "misplaced" if homes and kin < enough else "plausible"


def _fit_in_a_dense_deck(gist: Gist, category: str, bank: Bank) -> Fit:
    """Doubt only an answer whose categories have not one answer in common with this one."""
    own, homes = bank.gists(category), bank.homes(gist)
    kinship = bank.kinship(own)
    if not homes or _shared(kinship, homes):
        return "plausible"
    # The bank's own answers that are the only link to every other category that has them.
    elsewhere = (bank.homes(answer) - {category} for answer in own)
    strangers = sum(0 < len(others) == _shared(kinship, others) for others in elsewhere)
    return "doubtful" if strangers > _OPEN_ENDED * len(own) else "misplaced"


def _kin_by_built_in_deck(gist: Gist, own: set[Gist], language: str) -> int:
    """General knowledge: "Hamster" suits a bank of "Cat" and "Dog", as all three are pets."""
    if language not in built_in_decks():
        return 0
    knowledge = bank_of(built_in_decks()[language])
    return _shared(knowledge.kinship(own), knowledge.homes(gist) or knowledge.near_homes(gist))


def _shared(kinship: Counter[str], categories: set[str]) -> int:
    return sum(kinship[category] for category in categories)
