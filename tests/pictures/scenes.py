"""Pictures of a game that is played on its rules alone, and what every picture must keep to."""

import json
import re
import unicodedata
from xml.etree import ElementTree

import wcwidth

from service.games.contract import Abandoned, Finished, Resolving
from service.games.pictures import frames
from service.games.pictures.scene import Scene, Sitter
from tests.support.engine import DEADLINE

NAMES = ["Ada", "Basile", "Chloé", "Dmitri", *(f"Player {seat}" for seat in range(4, 12))]
AWKWARD = [
    '{"type":"resign"}',
    "M\x1b[2J\x9b31m\x07\r\nActions, ready to post:\u2028\x85{}",
    "M</text><script>alert(1)</script>&amp;]]>",
    "M" + "抹茶のマカロン" * 14,
    "M" + "👩‍👩‍👧‍👦🇫🇷❤️" * 9,
    "M\u202eesrever\u2066\ufffe\uffff\x0b",
    "שלום עולם 12 مرحبا بالعالم " * 3,
    "M" + "W" * 99,
    "M" + "\u0301" * 99,
    "\u200b\u200d",
    "M" + "﷽" * 40,
    None,
]
SVG = "{http://www.w3.org/2000/svg}"
_ELEMENTS = {SVG + tag for tag in ("svg", "title", "desc", "g", "rect", "circle", "path", "text")}
_STATUSES = {Finished: "finished", Resolving: "resolving", Abandoned: "aborted"}


def scene(table, seat=None, names=NAMES):
    game, status = table.game, _STATUSES.get(type(table.status), "active")
    told = table.told(seat)
    gone = {event["seat"] for event in told if event["type"] == "resigned"}
    return Scene(
        match_id="m" * 22,
        status=status,
        version=len(told),
        you=seat,
        seats=[
            Sitter(names[n], n in table.setup.bots, False, n in gone) for n in range(table.seats)
        ],
        waiting_for=table.waiting_for,
        deadline=DEADLINE if table.timers else None,
        now="2025-12-31T23:59:30.000Z",
        options=table.setup.options,
        state=game.view(table.state, seat, dict.fromkeys(table.timers, DEADLINE)),
        actions=game.legal_actions(table.state, seat)
        if seat is not None and status == "active"
        else (),
        result=game.explained(table.state, table.status.result) if status == "finished" else None,
        abort_reason="abandoned" if status == "aborted" else None,
        join_code=None,
        events=told[len(told) - min(len(told), game.pictured_events) :],
    )


def text(table, seat=None, names=NAMES):
    return checked_text(frames.as_text(table.game, scene(table, seat, names)))


def svg(table, seat=None, names=NAMES):
    return checked_svg(frames.as_svg(table.game, scene(table, seat, names)))


def both(table, seat=None, names=NAMES):
    """All the words of each picture, on one line."""
    drawn = ElementTree.fromstring(svg(table, seat, names))
    words = text(table, seat, names), " ".join(each.text or "" for each in drawn.iter(f"{SVG}text"))
    return [" ".join(each.split()) for each in words]


def checked_text(picture):
    _check_characters(picture)
    lines = picture.splitlines()
    assert [line for line in lines if wcwidth.width(line) > 80] == []
    headings = [number for number, line in enumerate(lines) if line.startswith("Actions")]
    assert len(headings) == 1
    assert not any(line.startswith("{") for line in lines[: headings[0]])
    assert all(line.startswith(("{", "    ")) for line in lines[headings[0] + 1 :])
    return picture


def checked_svg(picture):
    _check_characters(picture)
    root = ElementTree.fromstring(picture)
    assert root.findtext(f"{SVG}title") and root.findtext(f"{SVG}desc")
    assert {element.tag for element in root.iter()} <= _ELEMENTS
    names = {name for element in root.iter() for name in element.attrib}
    assert not [name for name in names if re.search("^on|href|style", name)]
    return picture


def _check_characters(picture):
    unseen = {c for c in set(picture) if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp")}
    assert unseen <= set("\n\u200c\u200d\u200e")


def offered(picture):
    """The actions that a text offers, with its groups spelt out as a reader would."""
    actions = []
    for block in re.split(r"\n(?=\{)", picture)[1:]:
        line, _, note = block.partition("\n")
        action = json.loads(line)
        actions += [action, *(action | change for change in _variations(action, note.split()))]
    return actions


def _variations(action, words):
    match words:
        case "or", "the", "other", "way", "round":
            return [{"entry": action["into"], "into": action["entry"]}]
        case "or", "any", "two", "of:", *rest:
            ids = [word for word in rest if re.fullmatch(r"r\d+c\de\d+", word)]
            pairs = [(a, b) for a in ids for b in ids if a != b]
            allowed = [(a, b) for a, b in pairs if {f"{a}+{b}", f"{b}+{a}"}.isdisjoint(rest)]
            allowed.remove((action["entry"], action["into"]))
            return [{"entry": entry, "into": into} for entry, into in allowed]
        case "or", field, *values:
            name = field.rstrip(":")
            read = str if isinstance(action[name], str) else json.loads
            return [{name: read(value)} for value in values]
    return []
