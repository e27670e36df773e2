"""A whole picture: what every match has, around what its game draws."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, tostring

from service.games.contract import AnyGame
from service.games.pictures import plain, svg, terminal
from service.games.pictures.lettering import counted, harmless
from service.games.pictures.offers import as_json
from service.games.pictures.scene import AnyScene
from service.games.pictures.svg import Panel, Type, box, shape

_MARGIN, _GAP = 24, 14
_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_ABORTED = {
    "by_app": "Aborted by its app.",
    "by_host": "Aborted by its host.",
    "abandoned": "Aborted: the players had all gone quiet.",
}


def as_text(game: AnyGame, scene: AnyScene) -> str:
    heading = [f"{game.title}, {_whereabouts(scene)}", *terminal.paragraph(_caption(game, scene))]
    if scene.deadline:
        heading.append(f"Next deadline: in {scene.time_until(scene.deadline)}.")
    if scene.join_code:
        heading.append(f"Join code: {scene.join_code}")
    body = plain.text(scene) if scene.state is None else game.text(scene)
    return "\n".join(terminal.spaced(heading, body, _actions(game, scene))) + "\n"


def as_svg(game: AnyGame, scene: AnyScene) -> str:
    caption = _caption(game, scene)
    panels = [_heading(game.title, caption, scene)]
    if scene.join_code:
        panels.append(_join_code(scene.join_code))
    panels += plain.panels(scene) if scene.state is None else game.panels(scene)
    panels.append(_footing(scene))
    return stacked(f"{game.title}. {caption}", panels)


def stacked(title: str, panels: Sequence[Panel]) -> str:
    """Return an SVG of panels, one under another."""
    bands, y = [], float(_MARGIN)
    for panel in panels:
        bands.append(svg.at(_MARGIN, y, *panel.parts))
        y += panel.height + _GAP
    width = svg.WIDTH + 2 * _MARGIN
    picture = shape(
        "svg",
        _words("title", title),
        _words("desc", " ".join(panel.description for panel in panels)),
        box(0, 0, width, y, svg.PAPER, rx=20),
        *bands,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=y,
        viewBox=f"0 0 {width} {y:g}",
        role="img",
        font_family=_FONTS,
    )
    return tostring(picture, encoding="unicode") + "\n"


def _caption(game: AnyGame, scene: AnyScene) -> str:
    if scene.abort_reason:
        return _ABORTED[scene.abort_reason]
    if scene.status == "resolving":
        return "Play has stopped while the referee settles the ranking."
    if scene.status == "waiting":
        missing = sum(seat.open for seat in scene.seats)
        if invited := [number for number, seat in enumerate(scene.seats) if seat.invited]:
            more = f", and for {counted(missing, 'more player')}" if missing else ""
            return f"Waiting for {scene.named(invited)} to accept{more}."
        return f"Waiting for {counted(missing, 'more player') if missing else 'the start'}."
    return f"{scene.goal} {game.caption(scene)}".lstrip()


def _whereabouts(scene: AnyScene) -> str:
    return f"match {scene.match_id}, version {scene.version}"


def _actions(game: AnyGame, scene: AnyScene) -> list[str]:
    if not scene.actions:
        return ["Actions: none, as a spectator." if scene.you is None else "Actions: none."]
    lines = ["Actions, ready to post:"]
    for action, variations in game.offers(scene):
        lines.append(as_json(action))
        if variations:
            lines += terminal.paragraph(variations, "    ")
    return lines


def _words(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = harmless(text)
    return element


def _heading(title: str, caption: str, scene: AnyScene) -> Panel:
    style, status = Type(17), Type(12, svg.CARD, True, "middle")
    lines = style.lines(0, 56, caption, svg.WIDTH, most=3)
    parts = [
        Type(28, svg.ACCENT, True).line(0, 26, title, 540, font_family="Georgia, serif"),
        box(
            svg.WIDTH - 104, 4, 104, 26, svg.ACCENT if scene.status == "active" else svg.INK, rx=13
        ),
        status.line(svg.WIDTH - 52, 21.5, scene.status.upper()),
    ]
    return Panel(40 + len(lines) * style.leading, parts + lines)


def _join_code(code: str) -> Panel:
    middle = svg.WIDTH / 2
    parts = [
        box(0, 0, svg.WIDTH, 96, svg.PALE_GOLD, stroke=svg.GOLD),
        Type(13, svg.FAINT, True, "middle").line(middle, 28, "JOIN CODE"),
        Type(42, svg.INK, True, "middle").line(middle, 74, code, letter_spacing="5"),
    ]
    return Panel(96, parts, f"Join code: {code}.")


def _footing(scene: AnyScene) -> Panel:
    parts = [Type(11, svg.FAINT).line(0, 10, f"Parlour {_whereabouts(scene)}")]
    if scene.deadline:
        # A picture in a chat is read later, when a countdown would be wrong.
        due = f"Next deadline: {scene.deadline[:19].replace('T', ' ')} UTC"
        parts.append(Type(11, svg.FAINT, anchor="end").line(svg.WIDTH, 10, due))
    return Panel(14, parts)
