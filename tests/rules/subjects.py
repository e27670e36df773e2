"""What random play needs to know about each game. A game that is registered must be added here."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from service.games.macaryoshka.possibility import stock_faults
from service.games.mamie.state import Card, Slate
from service.games.registry import GAMES
from tests.rules.slates import deck
from tests.support.toy import PEBBLES, Toy

ALL_GAMES = GAMES | {Toy.id: Toy()}
ANSWERS = [None] * 8 + ["Map", "maps", "Moth", "My bat", "Bruno Mars", "Bat", "Owl", "?"]


class Subject(NamedTuple):
    setups: list[dict]
    """Arguments for `Table`. The first is that of the recorded playthrough."""
    check_pieces: Callable
    disguise: Callable
    """The state, with everything that a seat may not know changed."""
    templates: tuple[str, ...] = ()
    fill_in: Callable = lambda action, dice: action


def _check_macarons(table):
    assert list(stock_faults(table.state.position, table.setup.options.mediums)) == []


def _check_answers(table):
    """Every answer gets one verdict, the points are theirs, and no card is dealt twice."""
    state = table.state
    for played in state.rounds:
        written = [
            (seat, category)
            for seat, answers in enumerate(played.slates)
            for category, text in enumerate(answers or (), 1)
            if text not in (None, "?")
        ]
        judged = [(seat, each.category) for each in played.verdicts for seat in each.authors]
        assert sorted(judged) == written
        assert played.points == tuple(
            sum(each.points for each in played.verdicts if seat in each.authors)
            for seat in range(state.seats)
        )
    cards = {played.card for played in state.rounds}
    cards |= {card.number for card in (state.round.card, *state.cards)}
    assert len(cards) == state.options.rounds + 1


def _disguise_slates(state, seat):
    current, other_card = state.round, Card(99, ("Disguised",) * 8)
    heard = [each.category for each in (*current.hearings, *current.verdicts)]
    shown = max(heard, default=0)
    slates = {
        writer: Slate(slate.answers[:shown] + ("Disguised",) * (8 - shown), {1: 99}, slate.locked)
        for writer, slate in current.slates.items()
        if writer != seat
    }

    def recast(ballots, change):
        return {voter: cast if voter == seat else change(cast) for voter, cast in ballots.items()}

    hearings = tuple(
        replace(
            hearing,
            votes=tuple(
                replace(vote, ballots=recast(vote.ballots, lambda accept: not accept))
                for vote in hearing.votes
            ),
        )
        for hearing in current.hearings
    )
    card = current.card if current.letter else other_card
    creativity = state.creativity and replace(
        state.creativity, ballots=recast(state.creativity.ballots, lambda candidate: candidate + 1)
    )
    return replace(
        state,
        round=replace(current, card=card, slates=current.slates | slates, hearings=hearings),
        cards=(other_card,) * len(state.cards),
        scripted_letters=("Z",) * 11,
        creativity=creativity,
    )


def _write_something(action, dice):
    if action["type"] == "write":
        return action | {"answers": [dice.pick(ANSWERS) for _ in range(8)]}
    return action | {"text": "Everybody says so"}


def _check_pebbles(table):
    assert table.state.heap + sum(table.state.dealt + table.state.taken) == PEBBLES


def _disguise_pebbles(state, seat):
    dealt = tuple(count + (each != seat) for each, count in enumerate(state.dealt))
    return replace(state, dealt=dealt)


def _word_table(seats, bots=(), **options):
    return {"seats": seats, "options": options, "bots": bots, "deck": deck(answers=("Map",))}


SUBJECTS = {
    "macaryoshka": Subject(
        [
            {"seats": 3, "options": {"mode": "yume"}},
            {"seats": 3, "options": {"mode": "yami", "turn_seconds": 9, "on_timeout": "forfeit"}},
            {"seats": 2, "options": {"first": "random", "turn_seconds": 9}, "bots": (1,)},
            {"seats": 2, "options": {"mediums": 5, "colours": ["lemon", "pink"]}},
        ],
        _check_macarons,
        disguise=lambda state, seat: replace(state, scripted=("lemon",)),
    ),
    "mamie-moule-maki": Subject(
        [
            _word_table(3, rounds=2, rules_revision=1),
            _word_table(3, rounds=2, hearing=True, repeat_letters=False, forfeit_after=1),
            _word_table(3, rounds=1, umpire="app"),
            _word_table(2, rounds=1, umpire="server"),
            _word_table(2, rounds=2, deliberation="all_at_once"),
            _word_table(4, rounds=1, deliberation="all_at_once", first="random"),
            _word_table(5, bots=(0, 3), rounds=1, people_start=True),
        ],
        _check_answers,
        _disguise_slates,
        templates=("write", "defend"),
        fill_in=_write_something,
    ),
    Toy.id: Subject(
        [{"seats": 2}, {"seats": 4, "options": {"first": "random"}}],
        _check_pebbles,
        _disguise_pebbles,
    ),
}
