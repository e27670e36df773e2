"""The Macaryoshka bot, as a worker uses it."""

import itertools
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import get_args

import pytest

from service.games.macaryoshka.actions import Draw, Place
from service.games.macaryoshka.board import SEATS
from service.games.shapes import Level
from tests.rules.boards import GAME, table_at
from tests.support.engine import Table
from workers.bots.contract import Effort, Sight
from workers.bots.macaryoshka.player import BOT, MacaryoshkaBot
from workers.bots.macaryoshka.skills import SKILLS, Skill

ROOT = Path(__file__).parents[2]
MIDDLE_GAME = """
    A  pm..   P(pm)  l...  ....
    B  M(mm)  ll..   mp..  p...
    C  m...   ....   ....  ....
"""
# A pink on B3 gives pink its second large, and a mint on D3 gives mint its own.
BRINK = """
    A  PINK   P(pp)  P(pp)
    B  P(pl)  P(pl)  pp..  ....
    C  MINT   M(mm)  M(mm)
    D  M(ml)  M(ml)  mm..  ....
"""


class StillCompiling(MacaryoshkaBot):
    def __init__(self):
        super().__init__()
        self.asked, self.done = threading.Event(), threading.Event()

    def warm(self):
        self.asked.set()
        self.done.wait(60)
        super().warm()


@pytest.fixture(autouse=True)
def warm():
    BOT.warm()


@pytest.fixture
def cold():
    bot = StillCompiling()
    yield bot
    bot.done.set()


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setitem(SKILLS, "hard", Skill(300, 0.0))


def sight_of(table):
    state, seat = table.state, table.state.position.turn
    legal = GAME.legal_actions(state, seat)
    return Sight(seat, table.setup.options, GAME.view(state, seat, {}), legal, state.resigned)


def play_out(table, choose):
    while not table.state.ending:
        sight = sight_of(table)
        table.state = GAME.apply(table.state, sight.seat, choose(sight), table.chance).state
    return GAME.resolve(table.state, table.chance).state.result.winners[0]


def ticking():
    """A warm bot whose clock gains a millisecond at each look, and that clock."""
    clock = (tick / 1000 for tick in itertools.count()).__next__
    bot = MacaryoshkaBot(clock)
    bot.warm()
    return bot, clock


@pytest.mark.parametrize("mode", SEATS)
@pytest.mark.parametrize("compiled", [True, False])
def test_a_ranking_lists_every_legal_action_best_first(mode, compiled, cold):
    def best(sight):
        ranked = (BOT if compiled else cold).rank(sight, Effort("hard", 1, 0.001))
        actions, chances = zip(*ranked, strict=True)
        assert sorted(actions, key=repr) == sorted(sight.legal_actions, key=repr)
        assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)
        return actions[0]

    play_out(Table(GAME, SEATS[mode], {"mode": mode}), best)


def test_a_seat_with_nothing_to_do_has_nothing_to_rank():
    sight = sight_of(Table(GAME, 2))._replace(seat=1, legal_actions=())
    assert BOT.rank(sight, Effort("hard", 1)) == []


@pytest.mark.parametrize("level", SKILLS)
@pytest.mark.parametrize("compiled", [True, False])
def test_every_level_takes_a_win_and_gives_none_away(level, compiled, cold):
    for dice in range(20):
        bot, effort = BOT if compiled else cold, Effort(level, dice, 0.001)
        assert bot.choose(sight_of(table_at(BRINK, drawn="p")), effort) == Place("pink", "B3")
        assert bot.choose(sight_of(table_at(BRINK, drawn="m")), effort) != Place("mint", "D3")


def test_a_winning_small_comes_from_the_hand_and_not_from_the_bag():
    ranked = BOT.rank(sight_of(table_at(BRINK, in_hand=1)), Effort("hard", 1))
    assert ranked[0] == (Place("pink", "B3"), 1.0)
    assert dict(ranked)[Draw()] < 1


def test_hard_does_not_set_up_a_win_from_the_next_hand():
    threat = "A MINT M(mm) M(mm)\nB M(ml) M(ml) m... ....\nC p... .... .... ...."
    table = table_at(threat, mode="duo", drawn="m", in_hand=1)
    ranked = BOT.rank(sight_of(table), Effort("hard", 1))
    assert ranked[-1] == (Place("mint", "B3"), 0.0)
    assert ranked[0][1] > 0


@pytest.mark.parametrize("level", SKILLS)
def test_without_a_time_limit_a_match_repeats(level, brief):
    def match(bot, dice):
        table = Table(GAME, 3, {"mode": "yume"})
        play_out(table, lambda sight: bot.choose(sight, Effort(level, dice)))
        return table.state

    assert match(BOT, 1) == match(MacaryoshkaBot(), 1) != match(BOT, 2)


@pytest.mark.parametrize(
    ("mode", "chance"),
    [("duo", 0.615361750125885), ("yami", 0.3925964832305908), ("yume", 0.3877359628677368)],
)
def test_a_search_comes_out_the_same_on_every_machine(mode, chance):
    """These figures change with the weights or the search, as does every seeded match."""
    sight = sight_of(table_at(MIDDLE_GAME, mode=mode, drawn="l"))
    assert BOT.rank(sight, Effort("hard", 1))[0][1] == chance


def test_searches_on_several_threads_do_not_disturb_each_other():
    sight, effort = sight_of(table_at(MIDDLE_GAME, drawn="l")), Effort("hard", 1)
    with ThreadPoolExecutor(3) as pool:
        rankings = list(pool.map(BOT.rank, [sight] * 3, [effort] * 3))
    assert rankings == [BOT.rank(sight, effort)] * 3


def test_hard_uses_its_time_and_no_more():
    bot, clock = ticking()
    bot.choose(sight_of(table_at(MIDDLE_GAME, drawn="l")), Effort("hard", 1, 0.05))
    assert 0.045 <= clock() <= 0.05


@pytest.mark.parametrize(("text", "drawn"), [("", "m"), (BRINK, "p")])
@pytest.mark.parametrize("question", ["choose", "rank"])
def test_one_distinct_move_or_a_proven_result_is_answered_at_once(text, drawn, question):
    bot, clock = ticking()
    getattr(bot, question)(sight_of(table_at(text, drawn=drawn)), Effort("hard", 1, 60))
    assert clock() < 0.01


@pytest.mark.parametrize("mode", SEATS)
def test_hard_beats_easy_even_with_no_time_at_all(mode):
    def choose(sight):
        return BOT.choose(sight, Effort("easy" if sight.seat else "hard", 1, 0.0))

    tables = (Table(GAME, SEATS[mode], {"mode": mode}, seed=str(seed)) for seed in range(20))
    assert [play_out(table, choose) for table in tables].count(0) >= 14


@pytest.mark.parametrize("mode", ["yami", "yume"])
def test_hard_expects_more_of_careless_rivals_and_a_hint_does_not(mode, brief):
    """So it sometimes parts from the hint, but never by much on the hint's own reckoning."""
    from workers.bots.macaryoshka.search import prospects, responses

    effort, gains, costs = Effort("hard", 1), [], []

    def choose(sight):
        action, hinted = BOT.choose(sight, effort), dict(BOT.rank(sight, effort))
        costs.append(max(hinted.values()) - hinted[action])
        views = responses(sight.state, [action]), prospects(sight.state, [action], (), 0)
        gains.append(views[0][0].chances[sight.seat] - views[1][0].chances[sight.seat])
        return action

    for seed in "12":
        play_out(Table(GAME, 3, {"mode": mode}, seed=seed), choose)
    assert fmean(gains) > 0.1
    assert 0 < fmean(costs) < 0.01


def test_the_ladder_has_a_skill_and_a_rising_rating_for_every_level():
    assert list(GAME.ladder) == list(SKILLS)
    assert set(SKILLS) == set(get_args(Level))
    assert list(GAME.ladder.values()) == sorted(set(GAME.ladder.values()))


@pytest.mark.parametrize("level", ["beginner", "easy", "easy-2", "easy-3"])
def test_a_weak_level_has_habits_and_not_dice(level):
    """Whatever its dice, it grows its own medium, and does not grow its rival's."""
    text = "A pp.. l... .... ....\nB mm.. .... .... ....\nC m... p... .... ...."
    for dice in range(20):
        own, rivals = (sight_of(table_at(text, mode="duo", drawn=each)) for each in "pm")
        assert BOT.choose(own, Effort(level, dice)) == Place("pink", "A1")
        assert BOT.choose(rivals, Effort(level, dice)) != Place("mint", "B1")


def test_a_resigned_seat_is_played_on_without_handing_out_the_win(brief):
    table = table_at(BRINK, drawn="m")
    table.act(0, "resign")
    sight, effort = sight_of(table), Effort("hard", 1)
    assert {chance for _, chance in BOT.rank(sight, effort)} == {0}
    assert BOT.choose(sight, effort) != Place("mint", "D3")
    assert play_out(table, lambda sight: BOT.choose(sight, effort)) != 0


def test_only_an_untimed_decision_waits_for_the_compiler(cold):
    sight = sight_of(table_at(MIDDLE_GAME, drawn="l"))
    assert cold.choose(sight, Effort("hard", 1, 0.5)) in sight.legal_actions
    assert cold.asked.wait(60)
    with ThreadPoolExecutor(1) as pool:
        untimed = pool.submit(cold.rank, sight, Effort("hard", 1))
        with pytest.raises(TimeoutError):
            untimed.result(0.3)
        cold.done.set()
    assert untimed.result() == BOT.rank(sight, Effort("hard", 1))


def python(code, folder, **environment):
    inherited = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=inherited | environment, text=True)


def test_importing_the_player_does_not_load_the_compiler():
    code = "import sys, workers.bots.macaryoshka.player; print({'numba', 'numpy'} & {*sys.modules})"
    assert python(code, ROOT) == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="/proc is Linux's")
def test_loading_the_networks_starts_no_threads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    code = "import os, workers.bots.macaryoshka.search; print(len(os.listdir('/proc/self/task')))"
    assert python(code, ROOT) == "1\n"


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME is Linux's")
def test_compiled_code_is_kept_in_the_users_cache_when_the_install_cannot_be_written(tmp_path):
    shutil.copy(ROOT / "workers/bots/macaryoshka/kernel/compiling.py", tmp_path)
    (tmp_path / "twice.py").write_text(
        "from compiling import compiled\n@compiled\ndef twice(n: int): return 2 * n"
    )
    (tmp_path / "__pycache__").touch()  # Unlike a permission, a file in the way also stops root.
    code = "from twice import twice; print(twice(4), len(twice.stats.cache_hits))"
    runs = [python(code, tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache")) for _ in range(2)]
    assert runs == ["8 0\n", "8 1\n"]
    assert python(code, tmp_path, XDG_CACHE_HOME=str(tmp_path / "twice.py")) == "8 0\n"
