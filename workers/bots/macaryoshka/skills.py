"""What each level of the ladder sees, and how it errs."""

from typing import NamedTuple

from service.games.shapes import Level
from workers.bots.macaryoshka.glance import FAIR, Worth


class Skill(NamedTuple):
    simulations: int
    """With 0 it looks one move ahead. Given a time limit, `hard` fills that instead."""
    blur: float = 0.0
    """The most by which it misjudges a move's win chance."""
    counting: float = 0.0
    """How far it goes by counting pieces, and not by the network."""
    worth: Worth = FAIR


# Each of the weakest has one bad habit fewer than the last. None of them saves its hand or plans a
# pair of mediums. `easy` also makes pairs of smalls for its rival to finish or spoil, and
# `beginner` spreads its pieces out as well.
_GRABS = Worth(medium_pair=0, small_pair=0, in_hand=0)
_PAIRS = _GRABS._replace(small_pair=0.02)
_SPREADS = _PAIRS._replace(company=-0.0005)

SKILLS: dict[Level, Skill] = {
    "beginner": Skill(0, counting=1, worth=_SPREADS),
    "easy": Skill(0, counting=1, worth=_PAIRS),
    "easy-2": Skill(0, counting=1, worth=_GRABS),
    "easy-3": Skill(0, counting=0.99),
    "medium": Skill(16, blur=0.15),
    "medium-2": Skill(16, blur=0.1),
    "medium-3": Skill(16, blur=0.045),
    "hard": Skill(40_000),
}
