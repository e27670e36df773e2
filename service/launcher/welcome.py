"""What `parlour serve` says once it answers."""

import http.client
from contextlib import closing

from service.settings import Settings

_FIRST_MATCH = '{"game": "macaryoshka", "seats": [{"name": "Ada"}, {"bot": "hard"}]}'


def greet_if_ready(settings: Settings) -> bool:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    try:
        with closing(http.client.HTTPConnection(host, settings.port, timeout=1)) as connection:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
    except (OSError, http.client.HTTPException):
        return False
    url = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
    key = "" if settings.is_open else ' -H "Authorization: Bearer $KEY"'
    lines = [
        "Parlour is ready. Ctrl-C stops it.",
        f"  Play  {url}/",
        f"  Docs  {url}/docs",
        *(["  Key   parlour apps create NAME"] if key else []),
        f"  Try   curl {url}/v1/matches{key} -d '{_FIRST_MATCH}'",
    ]
    print("\n".join(lines), flush=True)
    return True
