"""What `parlour serve` says once it answers."""

import http.client
import shlex
import sys
from contextlib import closing
from pathlib import Path

from service.launcher import party
from service.settings import Settings

_FIRST_MATCH = '{"game": "macaryoshka", "seats": [{"name": "Ada"}, {"bot": "hard"}]}'


def address(settings: Settings) -> str:
    return _joined(settings.host, settings.port)


def _joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def greet_if_ready(settings: Settings) -> bool:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    try:
        with closing(http.client.HTTPConnection(host, settings.port, timeout=1)) as connection:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
    except (OSError, http.client.HTTPException):
        return False
    party_url = settings.party_url if settings.is_open else None
    url = party_url or settings.public_url or f"http://{_joined(host, settings.port)}"
    key = "" if settings.is_open else ' -H "Authorization: Bearer $KEY"'
    lines = [
        "Parlour is ready. Ctrl-C stops it.",
        f"  Play  {url}/",
        f"  Docs  {url}/docs",
        *([f"  Key   KEY=$({_key_command(settings)})"] if key else []),
        f"  Try   curl {url}/v1/matches{key} -d '{_FIRST_MATCH}'",
    ]
    if party_url:
        lines += ["", party.invitation(f"{party_url}/", sys.stdout.encoding)]
    print("\n".join(lines), flush=True)
    return True


def _key_command(settings: Settings) -> str:
    """Whole, since another terminal may have neither this PATH nor this working folder."""
    words = [str(Path(sys.argv[0]).absolute()), "apps", "create", "my-app"]
    if not settings.redis_url:
        words += ["--data-dir", str(settings.data_dir.resolve())]
    return shlex.join(words)
