"""The Macaryoshka vectors, and comparison that ignores what the contract leaves unordered."""

import json
from pathlib import Path

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "vectors/macaryoshka.jsonl").read_text().splitlines()
]
UNORDERED = {"holds", "drawn", "used", "areas"}


def seat_count(case):
    return 2 if case["options"]["mode"] == "duo" else 3


def _unordered(values):
    return sorted(values, key=lambda value: json.dumps(value, sort_keys=True))


def _plain(value, key=None):
    if isinstance(value, dict):
        return {name: _plain(item, name) for name, item in value.items()}
    if isinstance(value, list):
        items = [_plain(item) for item in value]
        return (
            _unordered(items) if key in UNORDERED or (key, len(items)) == ("colours", 2) else items
        )
    return value


def comparable_actions(actions):
    return _unordered(_plain(actions))


def comparable_state(state):
    meaningless = ("turn", "used") if state["phase"] == "over" else ()
    return {name: value for name, value in _plain(state).items() if name not in meaningless}
