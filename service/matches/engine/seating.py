"""What the lobby's commands do to a table's seats."""

from msgspec.structs import replace

from service.errors import MatchOver, Refusal
from service.games.contract import AnySetup, Step
from service.matches.engine import commands, events
from service.matches.engine.record import AnyTable, Seat


def bots_of(seats: tuple[Seat, ...]) -> tuple[int, ...]:
    return tuple(number for number, seat in enumerate(seats) if seat.bot)


def with_seats(setup: AnySetup, seats: tuple[Seat, ...]) -> AnySetup:
    return replace(setup, seats=len(seats), bots=bots_of(seats))


def seated(table: AnyTable, number: int, seat: Seat) -> AnyTable:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))


def next_guest(table: AnyTable) -> int:
    """Return an unused guest number. Those seated at creation are numbered by their seats."""
    return table.first_guest + table.version


def join(table: AnyTable) -> Step[AnyTable]:
    number = next((number for number, seat in enumerate(table.seats) if seat.open), None)
    if table.status != "waiting" or number is None:
        raise Refusal("seat_taken", "No seat is open in this match any more. Find another.")
    table = seated(table, number, Seat(guest=next_guest(table)))
    return Step(table, [events.SeatTaken(number, None)])


def vacate(table: AnyTable, vacated: commands.Vacate) -> Step[AnyTable]:
    check_waiting(table)
    opened = events.SeatOpened(vacated.seat, vacated.kicked)
    return Step(seated(table, vacated.seat, Seat()), [opened])


def accept(table: AnyTable, number: int) -> Step[AnyTable]:
    check_waiting(table)
    if not table.seats[number].invited:
        raise Refusal("stale_action", "This seat has no invitation to accept.")
    table = seated(table, number, replace(table.seats[number], invitation="accepted"))
    return Step(table, [events.InvitationAccepted(number)])


def invite_again(table: AnyTable, but: int | None) -> Step[AnyTable]:
    """Ask again whoever had accepted an invitation, since the options have changed."""
    check_waiting(table)
    seats = tuple(
        replace(seat, invitation="pending") if seat.invitation and number != but else seat
        for number, seat in enumerate(table.seats)
    )
    invited = tuple(number for number, seat in enumerate(seats) if seat.invited)
    return Step(replace(table, seats=seats), [events.OptionsChanged(invited)])


def take_over(table: AnyTable, number: int) -> Step[AnyTable]:
    old = table.seats[number]
    if table.status not in ("active", "resolving") or not old.bot or old.resigned:
        raise Refusal("seat_taken", "That is not the seat of a bot in play.")
    table = seated(table, number, Seat(next_guest(table), label=old.label, displaced=old.bot))
    return Step(with_bot_played_for(table, number), [events.SeatTaken(number, None)])


def hand_back(table: AnyTable, left: commands.HandBack) -> Step[AnyTable]:
    old = table.seats[left.seat]
    if table.over:
        raise MatchOver
    if not old.displaced:
        raise Refusal("match_started", "Only a latecomer's seat can go back to a bot.")
    table = seated(table, left.seat, replace(old, guest=None, bot=old.displaced, displaced=None))
    told = events.SeatOpened(left.seat, left.kicked), events.SeatTaken(left.seat, old.displaced)
    return Step(table, told)


def with_bot_played_for(table: AnyTable, number: int) -> AnyTable:
    seats = table.bot_played_for
    if seats is None or number in seats or table.seats[number].guest is None:
        return table
    return replace(table, bot_played_for=(*seats, number))


def rename(table: AnyTable, number: int) -> Step[AnyTable]:
    seat = table.seats[number]
    if seat.bot and seat.label is None:
        table = seated(table, number, replace(seat, label=next_guest(table)))
    return Step(table, [events.SeatRenamed(number)])


def fill(table: AnyTable, start: commands.Start) -> Step[AnyTable]:
    check_waiting(table)
    for number, seat in enumerate(table.seats):
        if seat.invited:
            raise Refusal("cannot_start", f"Seat {number} has yet to accept. Wait, or vacate it.")
    taken = []
    for number, seat in enumerate(table.seats):
        if seat.open and start.bots:
            table = seated(table, number, Seat(bot=start.bots))
            taken.append(events.SeatTaken(number, start.bots))
    return Step(table, taken)


def check_waiting(table: AnyTable) -> None:
    if table.over:
        raise MatchOver
    if table.status != "waiting":
        raise Refusal("match_started", "The match has started. A player can still resign.")
