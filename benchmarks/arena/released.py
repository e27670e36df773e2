"""The first release's `hard`, from git, under a package name of its own so that both can load."""

import shutil
import sys
from importlib import import_module

from benchmarks.arena.games import CLOCK
from tests.support.release import FIRST, source_of
from workers.bots.contract import Effort

_PACKAGE = "released_bot"


def released_hard(seconds):
    source = source_of(FIRST)
    copy = source.with_name(f"{FIRST}-bot") / _PACKAGE
    if not copy.exists():
        shutil.copytree(source / "workers/bots/macaryoshka", copy)
        shutil.copytree(source / "seeds", copy / "seeds")
        for path in copy.rglob("*.py"):
            text = path.read_text().replace("workers.bots.macaryoshka", _PACKAGE)
            path.write_text(text.replace("import seeds", f"from {_PACKAGE} import seeds"))
    sys.path.append(str(copy.parent))
    bot = import_module(f"{_PACKAGE}.player").MacaryoshkaBot(CLOCK)
    bot.warm()
    return lambda sight, dice: bot.choose(sight, Effort("hard", dice, seconds))
