"""Real requests and answers, as `python -m tests.contract.capture` saved them."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from service.http.routing import JSON

FILE = files(__package__) / "examples.json"


def add(operations: Iterable[dict[str, Any]]) -> None:
    """Put each example in its operation. One that no longer fits is skipped until it is renewed."""
    captured = json.loads(FILE.read_text("utf-8"))
    for operation in operations:
        for name, example in captured.get(operation.get("operationId"), {}).items():
            if "request" in example:
                _show(operation.get("requestBody", {}), JSON, name, example["request"])
            if "answer" in example:
                response = operation["responses"].get(str(example["status"]), {})
                _show(response, example["media"], name, example["answer"])


def _show(holder: dict[str, Any], media: str, name: str, value: Any) -> None:
    if media in holder.get("content", ()):
        holder["content"][media].setdefault("examples", {})[name] = {"value": value}
