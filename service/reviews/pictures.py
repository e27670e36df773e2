"""A Macaryoshka review as text for a terminal, and as a graph of the win chances."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from service.games.macaryoshka.board import Colour
from service.games.macaryoshka.pictures.macarons import FLAVOURS, token
from service.games.pictures import frames, svg, terminal
from service.games.pictures.lettering import harmless
from service.games.pictures.svg import Panel, Type, box, disc, shape, stroke
from service.reviews.arithmetic import LEAST_LOSSES, Chances
from service.reviews.schemas import Review, ReviewSeat, ReviewStep

Names = Sequence[str | None]

_TITLE = "Macaryoshka review"
_PENDING = "The review is being made. Ask again in a moment."
_LEFT, _HEIGHT = 44, 240


def as_text(review: Review, names: Names, colours: Sequence[Colour]) -> str:
    if review.steps is None or review.seats is None:
        return f"{_PENDING}\n"
    totals = [
        (str(seat.seat), _name(names, seat.seat), colours[seat.seat], *_figures(seat).values())
        for seat in review.seats
    ]
    errors = [
        (
            str(step.version),
            colours[step.seat],
            _said(step.action),
            _said(step.best),
            f"{100 * step.loss:.0f}",
            step.verdict + ", missed a win" * step.missed_win,
        )
        for step in review.steps
        if step.verdict in LEAST_LOSSES
    ]
    turning = [
        line
        for number, text in enumerate(_turning_points(review, colours), 1)
        for line in terminal.paragraph(text, f"{number}. ")
    ]
    lines = terminal.spaced(
        [f"{_TITLE}. Figures are points of win chance."],
        terminal.table([("Seat", "Name", "Colour", *_figures(review.seats[0])), *totals], 1),
        ["Turning points", *turning] if turning else [],
        terminal.table([("Version", "Mover", "Played", "Best", "Loss", "Verdict"), *errors], 2)
        if errors
        else ["Nobody made an inaccuracy."],
    )
    return "\n".join(lines) + "\n"


def as_svg(review: Review, names: Names, colours: Sequence[Colour]) -> str:
    title = Type(28, svg.ACCENT, True).line(0, 26, _TITLE, font_family="Georgia, serif")
    panels = [Panel(36, [title])]
    if review.seats is None:
        return frames.stacked(_TITLE, [*panels, Panel(24, [Type(17).line(0, 16, _PENDING)])])
    panels.append(_graph(review, colours))
    panels += [_totals(seat, _name(names, seat.seat), colours[seat.seat]) for seat in review.seats]
    for number, text in enumerate(_turning_points(review, colours), 1):
        style = Type(14)
        lines = style.lines(30, 14, text, svg.WIDTH - 30, most=2)
        panels.append(Panel(len(lines) * style.leading, [*_badge(10, 9, number), *lines], text))
    return frames.stacked(_TITLE, panels)


def _graph(review: Review, colours: Sequence[Colour]) -> Panel:
    """Stack each seat's chance as a band of its colour, from the first action to the last."""
    steps, start = review.steps or (), review.win_chances_at_start or ()
    chances: list[Chances] = [start, *([step.win_chances for step in steps] or [start])]
    xs = [_LEFT + (svg.WIDTH - _LEFT) * n / (len(chances) - 1) for n in range(len(chances))]
    tops = [[_HEIGHT * (1 - total) for total in accumulate(each)] for each in chances]
    parts = []
    for seat in reversed(range(len(start))):
        line = "L".join(f"{x:.1f} {top[seat]:.1f}" for x, top in zip(xs, tops, strict=True))
        flavour = FLAVOURS[colours[seat]]
        parts.append(shape("path", d=f"M{line}V{_HEIGHT}H{_LEFT}Z", fill=flavour.shell))
        if seat < len(start) - 1:
            parts.append(stroke(f"M{line}", svg.INK, 1.5, stroke_linejoin="round"))
    label = Type(12, svg.FAINT, anchor="end")
    for percent in (0, 50, 100):
        y = _HEIGHT * (1 - percent / 100)
        parts.append(label.line(_LEFT - 8, y + 4, f"{percent}%"))
        parts.append(stroke(f"M{_LEFT} {y:g}H{svg.WIDTH}", svg.INK, 0.5, opacity=0.5))
    places = {step.version: x for step, x in zip(steps, xs[1:], strict=False)}
    for number, version in enumerate(review.turning_points or (), 1):
        x = places[version]
        parts.append(stroke(f"M{x:.1f} 0V{_HEIGHT}", svg.INK, 1, stroke_dasharray="3 4"))
        parts += _badge(x, 24 * number - 8, number)
    parts.append(label.line(svg.WIDTH, _HEIGHT + 18, "Each colour's win chance, action by action"))
    return Panel(_HEIGHT + 22, parts, "A graph of each seat's win chance.")


def _totals(seat: ReviewSeat, name: str, colour: Colour) -> Panel:
    figures = _figures(seat)
    parts = [
        box(0, 0, svg.WIDTH, 48, svg.CARD, stroke=svg.RULE),
        token(26, 24, 13, colour),
        Type(16, bold=True).line(50, 30, name, 240),
    ]
    for column, (label, figure) in enumerate(figures.items()):
        x = 330 + 74 * column
        parts.append(Type(11, svg.FAINT, anchor="middle").line(x, 17, label))
        parts.append(Type(17, bold=True, anchor="middle").line(x, 37, figure))
    told = ", ".join(f"{label.lower()} {figure}" for label, figure in figures.items())
    return Panel(44, parts, f"{name}: {told}.")


def _badge(x: float, y: float, number: int) -> list[Element]:
    return [disc(x, y, 10, svg.INK), Type(12, svg.CARD, True, "middle").line(x, y + 4, str(number))]


def _name(names: Names, seat: int) -> str:
    return harmless(names[seat] or f"Seat {seat}")


def _figures(seat: ReviewSeat) -> dict[str, str]:
    return {
        "Accuracy": "-" if seat.accuracy is None else f"{seat.accuracy:.0%}",
        "Loss": f"{100 * seat.loss:.0f}",
        "Luck": f"{100 * seat.luck:+z.0f}",
        "Gifts": f"{100 * seat.gifts:+z.0f}",
        "Drift": f"{100 * seat.drift:+z.0f}",
    }


def _turning_points(review: Review, colours: Sequence[Colour]) -> list[str]:
    points = review.turning_points or ()
    return [_turning_point(step, colours) for step in review.steps or () if step.version in points]


def _turning_point(step: ReviewStep, colours: Sequence[Colour]) -> str:
    where, luck = f"Version {step.version}", max(step.luck)
    if luck > step.loss:
        return f"{where}: the bag gave {colours[step.luck.index(luck)]} {100 * luck:.0f} points."
    cost = f"{where}: {colours[step.seat]} lost {100 * step.loss:.0f} points"
    better = "" if step.best == step.action else f" Best was {_said(step.best)}."
    return f"{cost} with {_said(step.action)}.{better}"


def _said(action: Any) -> str:
    plain = msgspec.to_builtins(action)
    if plain["type"] == "place":
        return f"{plain['colour']} on {plain['area']}"
    pair = "+".join(plain.get("colours") or plain.get("areas") or ())
    return f"{plain['type']} {pair}".rstrip()
