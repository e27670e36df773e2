"""docs/clients.md, whose commands the tests run."""

import os
import re
import subprocess
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/clients.md").read_text("utf-8")
_NPM = {"audit": "false", "fund": "false", "update_notifier": "false", "prefer_offline": "true"}


def blocks(section, url):
    text = PAGE.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", text.replace("http://127.0.0.1:8000", url), re.DOTALL)


def shell(script, folder, *programs, **variables):
    """What it prints, warnings included."""
    path = os.pathsep.join([*map(str, programs), os.environ["PATH"]])
    npm = {f"npm_config_{name}": value for name, value in _NPM.items()}
    ran = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder,
        env=os.environ | npm | {"PATH": path, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )
    assert ran.returncode == 0, ran.stdout[-6000:]
    return ran.stdout
