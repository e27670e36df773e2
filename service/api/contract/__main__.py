"""Prints the contract. `make contract` saves it as `openapi/openapi.json`."""

import sys

from service.api.app import build

sys.stdout.buffer.write(build()[1].text.encode())
