"""What the lobby's commands do to a table's seats. Pure, as the host is."""

from msgspec.structs import replace

from service.games.contract import AnySetup, Step
from service.games.shapes import MAX_SEATS
from service.matches import commands, events
from service.matches.record import AnyTable, Seat
from service.refusals import MatchOver, Refusal


def with_seats(setup: AnySetup, seats: tuple[Seat, ...]) -> AnySetup:
    bots = tuple(number for number, seat in enumerate(seats) if seat.bot)
    return replace(setup, seats=len(seats), bots=bots)


def seated(table: AnyTable, number: int, seat: Seat) -> AnyTable:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))


def next_guest(table: AnyTable) -> int:
    """Those seated at creation are numbered by their seats. No number is used twice."""
    return MAX_SEATS + table.version


def join(table: AnyTable) -> Step[AnyTable]:
    if table.status != "waiting":
        raise Refusal("seat_taken", "No seat is open in this match any more. Find another.")
    number = next(number for number, seat in enumerate(table.seats) if seat.open)
    table = seated(table, number, Seat(guest=next_guest(table)))
    return Step(table, [events.SeatTaken(number, None)])


def vacate(table: AnyTable, vacated: commands.Vacate) -> Step[AnyTable]:
    _check_waiting(table)
    opened = events.SeatOpened(vacated.seat, vacated.kicked)
    return Step(seated(table, vacated.seat, Seat()), [opened])


def fill(table: AnyTable, start: commands.Start) -> Step[AnyTable]:
    _check_waiting(table)
    told = []
    for number, seat in enumerate(table.seats):
        if seat.open and start.bots:
            table = seated(table, number, Seat(bot=start.bots))
            told.append(events.SeatTaken(number, start.bots))
    return Step(table, told)


def _check_waiting(table: AnyTable) -> None:
    if table.over:
        raise MatchOver
    if table.status != "waiting":
        raise Refusal("match_started", "The match has started. A player can still resign.")
