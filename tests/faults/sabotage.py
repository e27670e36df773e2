"""Commits that are broken on purpose, in a copy of the package, to show that the checker fails."""

import shutil
from pathlib import Path

import service

_GUARD = "if redis.call('LLEN', KEYS[1]) ~= version then"
_WRITE = "  try(ARGV[at + 1], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))"
_THIRD_ACTION = "string.find(table.concat(KEYS), ':receipts') and redis.call('INCR', 'acts') == 3"

BREAKS = {
    "version": (_GUARD, "if false then"),
    "receipt": (_WRITE, f"  if not string.find(KEYS[key], ':receipts$') then {_WRITE} end"),
    "write": (_GUARD, f"if {_THIRD_ACTION} then return 1 end\n{_GUARD}"),
}
"""No check of the version; no receipt for an action; one action that is answered and not made."""


def broken_copy(folder, name):
    """A folder to put first on the Python path."""
    copy = folder / "broken"
    shutil.copytree(Path(service.__file__).parent, copy / "service")
    script, (sound, broken) = copy / "service/storage/commit.lua", BREAKS[name]
    assert script.read_text().count(sound) == 1, f"The commit no longer has: {sound}"
    script.write_text(script.read_text().replace(sound, broken))
    return copy
