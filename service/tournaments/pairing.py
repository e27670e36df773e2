"""Who meets whom in a round. Pure.

A Swiss round has the least cost that can be found. In order of weight, it counts second meetings,
second byes, squared differences of score, and imbalance in who goes first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from service.tournaments.scoring import POINT, Played, scores

Table = tuple[int, ...]
"""Entrants in seat order. One alone has a bye."""

MAX_SWISS_ROUNDS = 20

# In a block this large, each is yet to meet at least half of it, so by Dirac's theorem it can be
# paired with no second meeting. Matching blocks of neighbours keeps a round's cost linear.
_BLOCK = 2 * MAX_SWISS_ROUNDS + 24
_MOST_SEARCHED_WHOLE = 10
_SWAP_REACH, _SWAP_PASSES = 4, 6

_A_GAP = 10**7
_A_SECOND_BYE = _A_GAP * 10**5 * (MAX_SWISS_ROUNDS * POINT) ** 2
_A_SECOND_MEETING = _A_SECOND_BYE * 10**3


class History:
    """What earlier rounds mean for the next."""

    def __init__(self, entrants: Sequence[int], played: Sequence[Played]) -> None:
        self.points = scores(played)
        self.met, self.byes = Counter[tuple[int, int]](), Counter[int]()
        self.lead = Counter[int]()
        """How far each is ahead of their share of going first."""
        self._last_first = Counter[int]()
        for when, (table, _) in enumerate(played, 1):
            self.byes.update(table * (len(table) == 1))
            self.met.update(combinations(sorted(table), 2))
            self.lead.subtract(table)
            self.lead[table[0]] += len(table)
            if len(table) > 1:
                self._last_first[table[0]] = when
        self.order = sorted(entrants, key=lambda each: (-self.points[each], each))
        self._lowest = self.points[self.order[-1]]

    def seated(self, table: Sequence[int]) -> Table:
        return tuple(
            sorted(table, key=lambda each: (self.lead[each], self._last_first[each], each))
        )

    def cost(self, table: Sequence[int]) -> int:
        """A bye counts as meeting somebody with the lowest score."""
        points, size = self.points, len(table)
        if size == 1:
            gap = points[table[0]] - self._lowest
            return _A_SECOND_BYE * self.byes[table[0]] + _A_GAP * gap**2
        cost = sum(
            _A_SECOND_MEETING * self.met[one, other] + _A_GAP * (points[one] - points[other]) ** 2
            for one, other in combinations(sorted(table), 2)
        )
        # What the table adds to the sum of squared leads.
        leads = [self.lead[each] for each in table]
        return cost + size * (size - 1) + 2 * (size * min(leads) - sum(leads))


def swiss(entrants: Sequence[int], played: Sequence[Played], seats: int) -> list[Table]:
    """Pair a round, highest scores first. Those whom whole tables leave over get byes."""
    history = History(entrants, played)
    if seats == 2:
        found = [table for block in _blocks(history.order) for table in _matched(block, history)]
    elif len(entrants) <= _MOST_SEARCHED_WHOLE:
        found = _best_of_all(history, seats)
    else:
        found = _improved(_greedy(history, seats), history)
    tables = map(history.seated, found)
    return sorted(tables, key=lambda t: (len(t) == 1, -sum(history.points[e] for e in t), min(t)))


def _blocks(order: list[int]) -> Iterator[list[int]]:
    """Cut the standings into even blocks. The last takes what is left, and any bye."""
    starts = range(0, max(len(order) - _BLOCK, 0) + 1, _BLOCK)
    return (order[start:end] for start, end in pairwise([*starts, len(order)]))


def _matched(block: list[int], history: History) -> list[Table]:
    import rustworkx  # Only a worker pays for loading it.

    graph: rustworkx.PyGraph[None, Table] = rustworkx.PyGraph()
    nodes = graph.add_nodes_from([None] * (len(block) + len(block) % 2))
    graph.add_edges_from([(a, b, (block[a], *block[b : b + 1])) for a, b in combinations(nodes, 2)])
    ceiling = _A_SECOND_MEETING * 2 * MAX_SWISS_ROUNDS
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda table: ceiling - history.cost(table)
    )
    return [graph.get_edge_data(a, b) for a, b in sorted(matching)]


def _best_of_all(history: History, seats: int) -> list[Table]:
    @cache
    def best(left: Table) -> tuple[int, tuple[Table, ...]]:
        if not left:
            return 0, ()
        tables = [(left[0], *others) for others in combinations(left[1:], seats - 1)]
        options = []
        for table in tables + [left[:1]] * (len(left) % seats > 0):
            cost, rest = best(tuple(each for each in left if each not in table))
            options.append((cost + history.cost(table), (table, *rest)))
        return min(options)

    return list(best(tuple(history.order))[1])


def _greedy(history: History, seats: int) -> list[list[int]]:
    """Fill tables from the top, each seat with whoever adds least among the next in line."""
    line = history.order
    lowest_first = sorted(line, key=lambda each: (history.byes[each], history.points[each], -each))
    byes = lowest_first[: len(line) % seats]
    line, tables = [each for each in line if each not in byes], []

    def added(entrant: int, table: list[int]) -> int:
        return sum(history.cost((entrant, other)) for other in table)

    while line:
        tables.append(table := [line.pop(0)])
        while len(table) < seats:
            costs = [added(each, table) for each in line[: _SWAP_REACH * seats]]
            table.append(line.pop(costs.index(min(costs))))
    return tables + [[each] for each in byes]


def _improved(tables: list[list[int]], history: History) -> list[Table]:
    """Swap two entrants for as long as that helps. One who would meet again may go anywhere."""

    @cache
    def between(one: int, other: int) -> int:
        gap = history.points[one] - history.points[other]
        return _A_SECOND_MEETING * history.met[min(one, other), max(one, other)] + _A_GAP * gap**2

    def burden(entrant: int, table: list[int], seat: int) -> int:
        if len(table) == 1:
            return history.cost((entrant,))
        return sum(between(entrant, other) for n, other in enumerate(table) if n != seat)

    def swap_one(table: list[int], seat: int, others: list[list[int]]) -> bool:
        entrant, now = table[seat], burden(table[seat], table, seat)
        for other in (each for each in others if each is not table) if now else ():
            for place, rival in enumerate(other):
                after = burden(rival, table, seat) + burden(entrant, other, place)
                if after < now + burden(rival, other, place):
                    table[seat], other[place] = rival, entrant
                    return True
        return False

    for _ in range(_SWAP_PASSES):
        swapped = False
        for at, table in enumerate(tables):
            for seat in range(len(table)):
                meets_again = burden(table[seat], table, seat) >= _A_SECOND_MEETING
                reach = 3 * _SWAP_REACH if meets_again else 1
                swapped |= swap_one(table, seat, tables[max(at - reach, 0) : at + reach + 1])
        if not swapped:
            break
    return [tuple(table) for table in tables]


def round_robin_length(count: int) -> int:
    return count - 1 + count % 2


def round_robin(entrants: Sequence[int], number: int) -> list[Table]:
    """Pair a round, numbered from 0, by the circle method. Each goes first half the time."""
    length = round_robin_length(len(entrants))
    tables: list[Table] = []
    for step in range(1, length // 2 + 1):
        table = entrants[(number + step) % length], entrants[(number - step) % length]
        tables.append(table if step % 2 else table[::-1])
    last = (entrants[number], *entrants[length:])
    return [*tables, last if number % 2 else last[::-1]]
