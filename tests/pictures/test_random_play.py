"""What the pictures of every game keep to, whatever is played."""

from collections import Counter

import msgspec
import pytest

from service.games.pictures import frames
from tests.pictures import scenes
from tests.rules.random_moves import make, random_moves
from tests.rules.subjects import ALL_GAMES, SUBJECTS
from tests.support.engine import Table


def positions(game, seeds):
    for number, setup in enumerate(SUBJECTS[game.id].setups * seeds):
        table = Table(game, **setup, seed=str(number))
        yield table
        for move in random_moves(table, number):
            make(table, move)
            yield table


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_every_position_has_both_pictures_whatever_the_names(game):
    statuses = set()
    for number, table in enumerate(positions(game, seeds=1)):
        seat = [None, *range(table.seats)][number % (table.seats + 1)]
        names = (scenes.AWKWARD * 2)[number % 12 :]
        scenes.text(table, seat, names)
        scenes.svg(table, seat, names)
        statuses.add(scenes.scene(table).status)
    assert statuses >= {"active", "finished"}


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_the_text_offers_each_legal_action_once_and_no_other(game):
    def tally(actions):
        return Counter(msgspec.json.encode(each) for each in actions if each["type"] != "write")

    for table in positions(game, seeds=2):
        for seat in table.waiting_for[:1]:
            offered = scenes.offered(frames.as_text(game, scenes.scene(table, seat)))
            assert tally(offered) == tally(table.legal(seat))
