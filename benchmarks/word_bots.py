"""How the word bots' levels do against one another: `python -m benchmarks.word_bots`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence

from service.games.chance import Chance
from service.games.contract import Finished, Resolving, Setup, Waiting
from service.games.decks.built_in import built_in_decks
from service.games.decks.deck import Deck
from service.games.mamie.game import MamieMouleMaki
from service.games.mamie.options import MamieOptions
from service.games.mamie.state import State
from service.games.shapes import Level
from workers.bots.contract import Effort, Sight
from workers.bots.mamie.player import BOT

GAME = MamieMouleMaki()


def play(deck: Deck, levels: Sequence[Level], seed: str, options: MamieOptions) -> State:
    """The last state of a match between bots, on the rules' own engine."""
    chance, seats = Chance(seed), len(levels)
    setup = Setup(GAME.for_new_match(options), seats, tuple(range(seats)), None, deck, True)
    state = GAME.start(setup, chance).state
    while not isinstance(status := GAME.status(state), Finished):
        if isinstance(status, Resolving):
            state = GAME.resolve(state, chance).state
            continue
        assert isinstance(status, Waiting)
        seat = next(seat for question in status.questions for seat in question.seats)
        view, legal = GAME.view(state, seat, defaultdict(str)), GAME.legal_actions(state, seat)
        effort = Effort(levels[seat], Chance(seed, 1000 + seat).below(2**63))
        action = BOT.choose(Sight(seat, options, view, legal, deck=deck), effort)
        state = GAME.apply(state, seat, action, chance).state
    return state


def report_levels(deck: Deck, stronger: Level, weaker: Level, matches: int) -> None:
    options, wins, points = MamieOptions(deliberation="all_at_once"), 0.0, Counter[Level]()
    for number in range(matches):
        levels = (stronger, weaker) if number % 2 else (weaker, stronger)
        last = play(deck, levels, f"match {number}", options)
        assert last.result
        wins += (levels.index(stronger) in last.result.winners) / len(last.result.winners)
        for standing in last.result.standings:
            points[levels[standing.seat]] += standing.points
    a_round = " to ".join(f"{points[v] / matches / options.rounds:.1f}" for v in (stronger, weaker))
    print(f"{deck.language}: {stronger} beats {weaker} in {wins / matches:.1%}, {a_round} a round")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    arguments = parser.parse_args()
    for deck in built_in_decks().values():
        report_levels(deck, "medium", "easy", arguments.matches)
        report_levels(deck, "hard", "medium", arguments.matches)


if __name__ == "__main__":
    main()
