"""One recorded match a game, so that a change to the rules shows as a diff.

To record them again: python -m tests.rules.test_playthroughs
"""

import json
from pathlib import Path

import pytest

from service.games.registry import GAMES
from tests.rules.random_moves import make, random_moves
from tests.rules.subjects import SUBJECTS
from tests.support.engine import Table

RECORDS = Path(__file__).parent / "playthroughs"
SEED = "recorded"


def _words(fields):
    """An event or an action on one line: its type, then its fields."""
    pairs = (
        f"{name}={json.dumps(value, ensure_ascii=False)}"
        for name, value in fields.items()
        if name != "type"
    )
    return " ".join((fields["type"], *pairs))


def playthrough(game):
    table = Table(game, **SUBJECTS[game.id].setups[0], seed=SEED)
    lines = [f"    {_words(event)}" for event in table.told()]
    for move in random_moves(table, SEED):
        if move[0] == "act":
            lines.append(f"seat {move[1]}, of {len(table.legal(move[1]))}: {_words(move[2])}")
        else:
            lines.append(" ".join(move))
        known = len(table.events)
        make(table, move)
        lines += [f"    {_words(event)}" for event in table.told()[known:]]
    return [*lines, _words({"type": "result", **table.result})]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_recorded_match_plays_the_same(game):
    recorded = (RECORDS / f"{game.id}.txt").read_text(encoding="utf-8")
    assert playthrough(game) == recorded.splitlines()


if __name__ == "__main__":
    for game in GAMES.values():
        text = "\n".join(playthrough(game)) + "\n"
        (RECORDS / f"{game.id}.txt").write_text(text, encoding="utf-8")
