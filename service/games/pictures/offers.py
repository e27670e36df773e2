"""A seat's actions, grouped so that a long list stays readable."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from service.games.shapes import Action

_MOST_IN_FULL = 6

Fields = dict[str, Any]


class Offer(NamedTuple):
    """An action that is ready to post, and how it may be varied."""

    action: Action
    variations: str = ""


def as_json(value: object) -> str:
    """In ASCII, so that any text in it is inert."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def grouped(actions: Iterable[Action]) -> Iterator[Offer]:
    """Where a kind has many actions, those that differ in one field are offered together."""
    kinds: dict[tuple[str, ...], list[tuple[Action, Fields]]] = {}
    for action in actions:
        fields = msgspec.to_builtins(action)
        kinds.setdefault((fields["type"], *fields), []).append((action, fields))
    for (_, *names), alike in kinds.items():
        if len(alike) <= _MOST_IN_FULL:
            yield from (Offer(action) for action, _ in alike)
        else:
            yield from min((_varying(name, alike) for name in reversed(names)), key=len)


def _varying(name: str, alike: list[tuple[Action, Fields]]) -> list[Offer]:
    groups: dict[str, tuple[Action, list[str]]] = {}
    for action, fields in alike:
        _, values = groups.setdefault(repr(fields | {name: None}), (action, []))
        values.append(as_json(fields[name]).strip('"'))
    return [
        Offer(action, f"or {name}: {' '.join(others)}" if others else "")
        for action, (_, *others) in groups.values()
    ]
