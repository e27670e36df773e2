"""The operations page, as its tests read it. Running this brings its settings up to date."""

import re
from pathlib import Path

from service.settings import described

PATH = Path(__file__).parents[2] / "docs/operations.md"


def section(heading):
    return re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", PATH.read_text(), re.M | re.S)[1]


def commands(heading):
    return re.findall(r"^```sh\n(.*?)^```", section(heading), re.M | re.S)


def table(heading):
    rows = re.findall(r"^\| `(.+?)` \| (.*) \|$", section(heading), re.M)
    return [(name, *rest.split(" | ")) for name, rest in rows]


if __name__ == "__main__":
    rows = "".join("| `{}` | {} | {} |\n".format(*row) for row in described())
    old = section("Settings")
    PATH.write_text(PATH.read_text().replace(old, re.sub(r"(^\| `.*\n)+", rows, old, flags=re.M)))
