"""Seeded random moves for any game: actions, timeouts, resignations, and a worker's part."""

from service.games.chance import Chance
from service.games.contract import Resolving, Waiting
from tests.rules.subjects import SUBJECTS

MOST_MOVES = 2000


def random_moves(table, seed):
    """Moves until the match ends, each of which the caller makes before asking for the next."""
    dice = Chance(f"moves {seed}")
    for _ in range(MOST_MOVES):
        if isinstance(table.status, Resolving):
            yield ("resolve",)
        elif isinstance(table.status, Waiting):
            yield _choose(table, dice)
        else:
            return
    raise AssertionError(f"The match has not ended after {MOST_MOVES} moves.")


def _choose(table, dice):
    if table.timers and dice.below(25) == 0:
        return "expire", dice.pick(list(table.timers))
    if dice.below(150) == 0:
        gone = {event["seat"] for event in table.told(type="resigned")}
        return "act", dice.pick(sorted(set(range(table.seats)) - gone)), {"type": "resign"}
    if (referrals := table.status.referrals) and (not table.waiting_for or dice.below(3) == 0):
        return "rule", dice.pick(referrals).entry, dice.below(2) == 0
    open_to = {seat: legal for seat in range(table.seats) if (legal := table.legal(seat))}
    seat = dice.pick(list(open_to))
    # By type first, or the many placements and merges would crowd out every draw and pass.
    kind = dice.pick(sorted({action["type"] for action in open_to[seat]}))
    action = dice.pick([action for action in open_to[seat] if action["type"] == kind])
    subject = SUBJECTS[table.game.id]
    return "act", seat, subject.fill_in(action, dice) if kind in subject.templates else action


def make(table, move):
    match move:
        case "act", seat, action:
            table.act(seat, **action)
        case "expire", question:
            table.expire(question)
        case "rule", entry, accept:
            table.rule(entry, accept)
        case _:
            table.resolve()
