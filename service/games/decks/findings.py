"""What reading a deck has to tell its author: errors and notices, each with its place."""

from collections.abc import Sequence
from typing import NoReturn

MAX_ERRORS = 50
MAX_NOTICES = 50
_PLACES_SHOWN = 5
_CHARACTERS_SHOWN = 40


class BadDeck(ValueError):
    """A file that gives no deck. `errors` lists the causes by place, such as "row 12"."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        place, causes = next(iter(self.errors.items()))
        others = sum(map(len, self.errors.values())) - 1
        rest = f" (and {others} more)" if others else ""
        return f"The deck was refused: {place}: {causes[0].removesuffix('.')}{rest}."


class Findings:
    """Gathers the errors of a file, so that one reading tells of them all, and its notices."""

    def __init__(self) -> None:
        self._errors: dict[str, list[str]] = {}
        self._error_count = 0
        self._notices: dict[str, dict[str, None]] = {}

    def error(self, place: str, cause: str) -> None:
        if self._error_count == MAX_ERRORS:
            place, cause = "file", f"Reading stopped after {MAX_ERRORS} errors; there are more."
        self._errors.setdefault(place, []).append(cause)
        self._error_count += 1
        if self._error_count > MAX_ERRORS:
            raise BadDeck(self._errors)

    def refuse(self, place: str, cause: str) -> NoReturn:
        """Record an error past which nothing can be read."""
        self.error(place, cause)
        raise BadDeck(self._errors)

    def stop_if_errors(self) -> None:
        if self._errors:
            raise BadDeck(self._errors)

    def notice(self, message: str, place: str | None = None) -> None:
        """Record something skipped or assumed. One message gathers all its places."""
        places = self._notices.setdefault(message, {})
        if place:
            places[place] = None

    def notices(self) -> tuple[str, ...]:
        told = [
            f"{listed(list(places))}: {message}" if places else message
            for message, places in self._notices.items()
        ]
        if len(told) > MAX_NOTICES:
            told[MAX_NOTICES:] = [f"There are {len(told) - MAX_NOTICES} more notices."]
        return tuple(told)


def listed(places: Sequence[str]) -> str:
    hidden = len(places) - _PLACES_SHOWN
    return ", ".join(places[:_PLACES_SHOWN]) + (f" and {hidden} more" if hidden > 0 else "")


def shown(text: str) -> str:
    """The start of an author's text, safe for a terminal, a log or a JSON encoder."""
    start = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_CHARACTERS_SHOWN])
    return start + "..." * (len(text) > _CHARACTERS_SHOWN)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
