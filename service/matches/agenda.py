"""What a match is owed: the jobs that it waits for, and when its clock must next be looked at."""

from service.matches.record import AnyMatch
from service.settings import Settings
from service.store.due import Errand


def jobs(match: AnyMatch) -> list[Errand]:
    if match.table.status == "resolving":
        return [Errand("resolve", match.id)]
    if match.table.bots_to_play:
        return [Errand("seeded_bot" if match.seeded else "bot", match.id)]
    return []


def expiry(match: AnyMatch, settings: Settings) -> int | None:
    """When the match is to be removed, unless something happens in it first."""
    if match.table.over:
        seconds = settings.finished_seconds
    elif match.table.status == "waiting":
        seconds = settings.waiting_seconds
    elif match.alarm is None:
        seconds = settings.idle_seconds
    else:
        return None
    return match.touched + int(seconds * 1000)


def next_look(match: AnyMatch, settings: Settings) -> int:
    return match.alarm or expiry(match, settings) or 0
