"""The shipped puzzles: one a line, in the order of their ids."""

from functools import cache
from pathlib import Path

import msgspec

import seeds
from service.games.macaryoshka.actions import Place
from service.games.shapes import Shape
from service.puzzles.schemas import Puzzle

PATH = Path(seeds.__file__).parent / "macaryoshka" / "puzzles.jsonl"


class SolvedPuzzle(Shape, frozen=True):
    puzzle: Puzzle
    solution: tuple[Place, ...]


@cache
def by_id() -> dict[str, SolvedPuzzle]:
    found = msgspec.json.Decoder(SolvedPuzzle).decode_lines(PATH.read_bytes())
    return {each.puzzle.id: each for each in found}
