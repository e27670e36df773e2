"""Mine the puzzles from self-play: `python -m workers.bots.macaryoshka.mining`."""

import hashlib
from collections.abc import Collection, Iterator
from itertools import compress
from pathlib import Path
from typing import Annotated, Any

import click
import msgspec
import numba
import numpy as np
from msgspec.structs import replace

from service.games.chance import Chance
from service.games.contract import Setup
from service.games.macaryoshka import legality, placement
from service.games.macaryoshka.actions import Place
from service.games.macaryoshka.board import COLOURS, Position
from service.games.macaryoshka.game import Macaryoshka
from service.games.macaryoshka.options import MacaryoshkaOptions
from service.puzzles import repository
from service.puzzles.repository import SolvedPuzzle
from service.puzzles.schemas import MOST_TURNS, Difficulty, Puzzle
from workers.bots.contract import Effort, Sight
from workers.bots.macaryoshka.kernel.branches import BRANCH, Branches, branch_out, room_for_lists
from workers.bots.macaryoshka.kernel.compiling import compiled
from workers.bots.macaryoshka.kernel.forcing import winning_moves
from workers.bots.macaryoshka.kernel.moves import likeness
from workers.bots.macaryoshka.kernel.network import Network
from workers.bots.macaryoshka.kernel.play import play
from workers.bots.macaryoshka.kernel.table import (
    DRAW,
    DRAWING,
    LONGEST_GAME,
    MOST_MOVES,
    OVER,
    PLACING,
    TABLE,
    Moves,
    Table,
    Tables,
    counts_in,
    move_of,
    table_of,
)
from workers.bots.macaryoshka.kernel.tree import key_of
from workers.bots.macaryoshka.player import BOT, MacaryoshkaSight
from workers.bots.macaryoshka.search import NETWORKS

Rolls = Annotated[Any, numba.float64[::1]]

_GAME = Macaryoshka()
_OPTIONS = _GAME.settle(Setup(MacaryoshkaOptions("duo"), 2))
_OPENING = _GAME.start(Setup(_OPTIONS, 2), Chance("")).state
_MOST_SOLUTIONS, _FEWEST_CHOICES = 2, 6
_TRIES, _TO_PASS = 5, 4
_SLIPS = 0.15  # A player who makes none seldom allows a forced win.
_PROMISING = 0.7  # Below this win chance, a proof is too unlikely to be worth its time.


@compiled
def _play(
    network: Network, tables: Tables, rolls: Rolls, moves: Moves, room: Branches, lists: Moves
) -> int:
    """Play on from `tables[0]`, one move ahead, and return the number of moves.

    The move from a table that may be a puzzle is written as its complement, and so is negative.
    """
    count = 0
    while tables[count].phase != OVER:
        table, roll = tables[count], rolls[count]
        branches = room[: branch_out(network, table, room, lists)]
        best = 0
        for index in range(len(branches)):
            if branches[index].chances[table.turn] > branches[best].chances[table.turn]:
                best = index
        taken = int(roll / _SLIPS * len(branches)) if roll < _SLIPS else best
        if table.phase == DRAWING:
            taken, piece = 0, int(roll * table.bag.sum())
            while piece >= branches[taken].ways:
                piece -= branches[taken].ways
                taken += 1
        is_late = table.larges_on_board.any() or table.mediums_in_hand.min() <= 1
        has_choices = table.phase == PLACING and len(branches) >= _FEWEST_CHOICES
        may_do = is_late and has_choices and branches[best].chances[table.turn] > _PROMISING
        moves[count] = ~branches[taken].move if may_do else branches[taken].move
        count += 1
        tables[count] = table
        play(tables[count], branches[taken].move)
    return count


def _position_after(tables: Tables, moves: list[int]) -> Position:
    """Repeat a game's moves on the readable rules, and turn the table so that seat 0 is to move."""
    drawing = [table["phase"] == DRAWING for table in tables[: len(moves)]]
    draws = [COLOURS[counts_in(heap).index(1)] for heap in compress(moves, drawing)]
    state = replace(_OPENING, scripted=tuple(draws))
    for move, is_the_bags in zip(moves, drawing, strict=True):
        if not is_the_bags:
            position = state.position
            legal = legality.legal_actions(position)
            action = next(each for each in legal if move_of(position, each) == move)
            state = _GAME.apply(state, position.turn, action, Chance("")).state
    position, turn = state.position, state.position.turn
    colours = (position.colours[turn], position.colours[1 - turn], position.colours[2])
    return replace(position, colours=colours, first=position.first ^ turn, turn=0)


def _turns_to_win(table: Table) -> int:
    """Return how many of its turns the mover needs, or 0 if it has no win that is hard to find."""
    seat = int(table["turn"])
    for turns in range(1, MOST_TURNS + 1):
        if moves := winning_moves(table, seat, 2 * turns):
            # A win that needed the other's next move would make `turns` depend on how one counts.
            is_clear = moves == winning_moves(table, seat, 2 * turns - 1)
            return turns * (is_clear and len(moves) <= _MOST_SOLUTIONS and DRAW not in moves)
    return 0


def _puzzle(position: Position, turns: int) -> SolvedPuzzle | None:
    table, legal = table_of(position), legality.legal_actions(position)
    kinds = {likeness(table, move) for move in winning_moves(table, 0, 2 * turns)}
    solution = tuple(
        action
        for action in legal
        if isinstance(action, Place) and likeness(table, move_of(position, action)) in kinds
    )
    # An attempt looks up the first turn of a long puzzle in its solution, which lists no nest.
    nests = any(placement.place(position, action, []).position.growing for action in solution)
    if len(solution) > _MOST_SOLUTIONS or (nests and turns == MOST_TURNS):
        return None
    # The key is the same however the colours and the areas are named, and so is the id.
    name = hashlib.sha256(b"%d" % key_of(table)).hexdigest()[:10]
    difficulty = _difficulty(Sight(0, _OPTIONS, position, legal), solution)
    return SolvedPuzzle(Puzzle(name, position, turns, difficulty), solution)


def _difficulty(sight: MacaryoshkaSight, solution: tuple[Place, ...]) -> Difficulty:
    grades: tuple[Difficulty, ...] = ("easy", "medium")
    for level in grades:
        choices = (BOT.choose(sight, Effort(level, dice)) for dice in range(_TRIES))
        if sum(choice in solution for choice in choices) >= _TO_PASS:
            return level
    return "hard"


def mined(each: int, lengths: Collection[int]) -> Iterator[SolvedPuzzle]:
    """Yield so many puzzles of each length. A game gives one at most: its longest."""
    wanted, ids, dice = dict.fromkeys(lengths, each), set(), np.random.default_rng(0)
    tables, marked = np.zeros(LONGEST_GAME, TABLE), np.zeros(LONGEST_GAME, np.int64)
    room, lists = np.zeros(MOST_MOVES, BRANCH), room_for_lists()
    tables[0] = table_of(_OPENING.position)
    while any(wanted.values()):
        count = _play(NETWORKS["duo"], tables, dice.random(LONGEST_GAME), marked, room, lists)
        found = [(_turns_to_win(tables[n]), n) for n in np.flatnonzero(marked[:count] < 0)]
        for turns, made in sorted(found, reverse=True):
            if not wanted.get(turns):
                continue
            moves = np.maximum(marked, ~marked)[:made].tolist()
            solved = _puzzle(_position_after(tables, moves), turns)
            if solved and solved.puzzle.id not in ids:
                wanted[turns] -= 1
                ids.add(solved.puzzle.id)
                yield solved
                break


@click.command()
@click.option("--each", type=click.IntRange(1), default=170, help="Puzzles of each length.")
@click.option("--out", type=click.Path(path_type=Path), help="By default, the shipped file.")
def mine(each: int, out: Path | None) -> None:
    """Mine puzzles from self-play. The same bots always give the same ones."""
    with click.progressbar(mined(each, range(1, MOST_TURNS + 1)), each * MOST_TURNS) as found:
        puzzles = sorted(found, key=lambda one: one.puzzle.id)
    (out or repository.PATH).write_bytes(msgspec.json.Encoder().encode_lines(puzzles))


if __name__ == "__main__":
    mine()
