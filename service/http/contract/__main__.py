"""Prints the contract. `make contract` saves it as `openapi/openapi.json`."""

import sys

from service.app import create_app, create_runtime

sys.stdout.buffer.write(create_app(create_runtime()).extensions["parlour.api"].text.encode())
