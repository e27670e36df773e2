"""Settings that are allowed, but may not be what was meant."""

import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from service.settings import Settings, described, is_loopback

_PREFIX = "PARLOUR_"
# It sets these for each service, whose name may well begin with ours.
_KUBERNETES = re.compile(r"_SERVICE_|_PORT_\d")


def warnings(settings: Settings, names: Iterable[str] = os.environ) -> Iterator[str]:
    if settings.is_open and not is_loopback(settings.host):
        yield f"Open mode is on: anyone who can reach {settings.host} can create matches and decks."
    known = {name.removeprefix(_PREFIX): name for name, _, _ in described()}
    for name in names:
        if name.startswith(_PREFIX) and name not in known.values() and not _KUBERNETES.search(name):
            for near in get_close_matches(name.removeprefix(_PREFIX), known, n=1, cutoff=0.75):
                yield f"{name} is not a setting, and is ignored. Did you mean {known[near]}?"
