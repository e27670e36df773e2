"""A macaron, seen from the side. Its colour is also told by its lightness and by an emblem."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from service.games.macaryoshka.board import Colour, Medium
from service.games.pictures.svg import CARD, at, box, disc, shape, stroke


class Flavour(NamedTuple):
    shell: str
    edge: str
    wash: str
    emblem: str
    emblem_colour: str


_HEART = "M0 10C-19-2-9-15 0-6C9-15 19-2 0 10Z"
_LEAF = "M-13 9C-14-6-2-11 14-10C13 5 3 12-9 8L4-3L-11 5Z"
_STAR = "M0-12L3.5-4L12-3.2L5.6 2.6L7.4 11L0 6.6L-7.4 11L-5.6 2.6L-12-3.2L-3.5-4Z"
FLAVOURS: dict[Colour, Flavour] = {
    "pink": Flavour("#e8588f", "#9c2455", "#fbdde8", _HEART, CARD),
    "mint": Flavour("#74cfae", "#22765a", "#d9f3e8", _LEAF, "#14523d"),
    "lemon": Flavour("#ffec8a", "#a67c00", "#fff7cf", _STAR, "#8a6500"),
}

_TOP = "M-48-7C-50-29-36-35 0-35S50-29 48-7Z"
_BOTTOM = "M-48 17C-49 31-36 35 0 35S49 31 48 17Z"
_TOP_FOOT = "M-47-8H47a3 3 0 0 1-2 6" + "q-3.75 3-7.5 0" * 12 + "a3 3 0 0 1-2-6Z"
_BOTTOM_FOOT = "M-47 19H47a3 3 0 0 0-2-6" + "q-3.75-3-7.5 0" * 12 + "a3 3 0 0 0-2 6Z"


def macaron(x: float, y: float, width: float, colour: Colour) -> Element:
    """Centred on the point, and seven tenths as high as it is wide."""
    flavour, scale = FLAVOURS[colour], round(width / 100, 3)
    shells = shape(
        "g",
        box(-45, -4, 90, 19, flavour.wash, rx=9),
        *(shape("path", d=path) for path in (_BOTTOM, _BOTTOM_FOOT, _TOP, _TOP_FOOT)),
        fill=flavour.shell,
        stroke=flavour.edge,
        stroke_width=round(0.8 + 0.8 / scale, 1),
        stroke_linejoin="round",
    )
    shine = stroke("M-39-18Q-36-26-24-28", CARD, 3.5, opacity=0.65)
    return at(x, y, shells, shine, at(0, -21, _emblem(colour), scale=0.98), scale=scale)


def token(x: float, y: float, radius: float, colour: Colour) -> Element:
    """A small seen from above, where one from the side would be too little to read."""
    flavour = FLAVOURS[colour]
    face = disc(0, 0, 18, flavour.shell, stroke=flavour.edge, stroke_width=2)
    return at(x, y, face, _emblem(colour), scale=round(radius / 18, 3))


def filled(x: float, y: float, width: float, medium: Medium) -> list[Element]:
    """A medium, with the smalls inside it shown at its side."""
    inside = [
        token(x + width / 2 + 3, y + offset, 10, colour)
        for offset, colour in zip((-12, 12), medium.holds, strict=True)
    ]
    return [macaron(x - 13, y, width, medium.colour), *inside]


def _emblem(colour: Colour) -> Element:
    return shape("path", d=FLAVOURS[colour].emblem, fill=FLAVOURS[colour].emblem_colour)
