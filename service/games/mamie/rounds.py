"""Dealing the cards, opening a round, and closing it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from service.games.chance import Chance
from service.games.contract import Happening
from service.games.mamie.events import RoundClosed, RoundOpened
from service.games.mamie.options import MamieSandbox, MamieSetup, dealable_cards
from service.games.mamie.state import Card, FinishedRound, Round, Slate, State
from service.games.seating import choose_first


def set_up(setup: MamieSetup, chance: Chance, events: list[Happening]) -> State:
    options, sandbox, deck = setup.options, setup.sandbox or MamieSandbox(), setup.deck
    assert deck
    first = choose_first(options.first, setup.seats, chance)
    cards = [Card(None, categories) for categories in sandbox.cards[: options.rounds + 1]]
    for number in chance.deal(dealable_cards(setup), options.rounds + 1 - len(cards)):  # R2
        cards.append(Card(number, tuple(category.text for category in deck.cards[number - 1])))
    everybody = tuple(range(setup.seats))
    events.append(RoundOpened(1, False, first, everybody))
    return State(
        options=options,
        seats=setup.seats,
        people=setup.people,
        language=deck.primary_language,
        die=deck.letters,
        faces=deck.faces,
        first=first,
        round=_round(1, first, cards[0], everybody, setup.seats),
        phase="ready",
        round_wins=(0,) * setup.seats,
        cards=tuple(cards[1:]),
        scripted_letters=sandbox.faces,
    )


def _round(number: int, keeper: int, card: Card, writers: Sequence[int], seats: int) -> Round:
    return Round(number, keeper, card, dict.fromkeys(writers, Slate()), (0,) * seats, {})


def next_keeper(state: State) -> int:
    """One seat up, past any that has resigned."""
    return min(state.players, key=lambda seat: (seat - state.round.keeper - 1) % state.seats)


def open_next(state: State, writers: Sequence[int], events: list[Happening]) -> State:
    following = _round(
        state.round.number + 1, next_keeper(state), state.cards[0], writers, state.seats
    )
    state = replace(state, round=following, phase="ready", cards=state.cards[1:])
    events.append(RoundOpened(following.number, state.final, following.keeper, tuple(writers)))
    return state


def close(state: State, events: list[Happening]) -> State:
    """The most points win the round. Players who tie all win it, at zero points too."""
    current = state.round
    assert current.letter
    winners = leading_writers(state)
    events.append(RoundClosed(current.number, current.points, winners))
    slates = [current.slates.get(seat) for seat in range(state.seats)]
    finished = FinishedRound(
        round=current.number,
        final=state.final,
        keeper=current.keeper,
        card=current.card.number,
        letter=current.letter,
        categories=current.card.categories,
        slates=tuple(slate.answers if slate else None for slate in slates),
        verdicts=tuple(sorted(current.verdicts, key=lambda verdict: verdict.category)),
        points=current.points,
        winners=winners,
    )
    counted = () if state.final else winners
    return replace(
        state,
        round=replace(current, verdicts=(), objecting=False),
        round_wins=tuple(wins + (seat in counted) for seat, wins in enumerate(state.round_wins)),
        sealed_rounds=state.rounds.plus(finished).data,
        silent_rounds=0 if current.attended else state.silent_rounds + 1,
    )


def leading_writers(state: State) -> tuple[int, ...]:
    return leaders({seat: state.round.points[seat] for seat in state.writers})


def leaders(scores: Mapping[int, int]) -> tuple[int, ...]:
    best = max(scores.values())
    return tuple(seat for seat, score in scores.items() if score == best)
