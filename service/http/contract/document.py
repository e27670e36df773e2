"""The whole OpenAPI document: flask-smorest's, completed with the Structs and the webhooks."""

import json
from copy import deepcopy
from functools import cached_property
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from flask_smorest import Api

from service.errors import CODES
from service.http.contract import accommodations, examples, glossary, names, operations, sides
from service.http.contract.components import Components
from service.http.contract.flattening import without_unions
from service.http.contract.nodes import named_in, ref
from service.http.problems import Problem
from service.http.routing import STRUCT
from service.matches.schemas import SEAT_KINDS


class _WithDocstrings(MarshmallowPlugin):
    """Makes a marshmallow schema's docstring its description."""

    def schema_helper(self, name: str, definition: Any, **options: Any) -> Any:  # type: ignore[override]
        made = super().schema_helper(name, definition, **options)  # type: ignore[no-untyped-call]
        told = made and options["schema"].__doc__
        return {"description": told} | made if told else made


class ContractApi(Api):  # type: ignore[misc]
    """flask-smorest's `Api`, which an app keeps as `app.extensions["parlour.api"]`."""

    # A catch-all response would let any status pass for a documented one.
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask, url: str) -> None:
        rows = (f"| {status} | `{code}` | {meaning} |" for code, (status, meaning) in CODES.items())
        description = glossary.WORDS["document"]["description"] + "\n".join(rows)
        options = {
            "title": "Parlour",
            "version": version("parlour"),
            "openapi_version": "3.1.0",
            "marshmallow_plugin": _WithDocstrings(),
            "info": {"description": description, "license": {"name": "MIT", "identifier": "MIT"}},
            "servers": [{"url": url, "description": "The service that gave this document."}],
        }
        super().__init__(app, spec_kwargs=options)
        app.extensions["parlour.api"] = self
        self.webhooks: dict[str, Any] = {}
        """The messages that Parlour sends, as OpenAPI path items. A feature adds its own."""
        for name, meaning in glossary.WORDS["credentials"].items():
            scheme = {"type": "http", "scheme": "bearer", "description": meaning}
            self.spec.components.security_scheme(name, scheme)
        for seat in SEAT_KINDS.values():
            self.spec.components.schema(type(seat).__name__, schema=seat)

    @cached_property
    def text(self) -> str:
        return json.dumps(self._document(), indent=1, ensure_ascii=False) + "\n"

    @cached_property
    def flat_text(self) -> str:
        """The same contract, for a generator that cannot read a union."""
        return (
            json.dumps(without_unions(json.loads(self.text)), indent=1, ensure_ascii=False) + "\n"
        )

    def _document(self) -> dict[str, Any]:
        draft, hooks = deepcopy(self.spec.to_dict()), deepcopy(self.webhooks)
        served = [op for path in draft["paths"].items() for op in operations.complete(*path)]
        components = Components([Problem, *_resolve_structs([served, hooks])])
        for parameter in (each for op in served for each in op.get("parameters", ())):
            if "schema" in parameter:
                schema = components.tidied(parameter["schema"])
                parameter["schema"] = {k: v for k, v in schema.items() if v is not None}
        sent = set(named_in([[op.get("requestBody"), op.get("parameters")] for op in served]))
        received = set(named_in([hooks, *(op["responses"] for op in served)]))
        made = components.schemas(draft["components"]["schemas"])
        made = sides.separated(made, sent, received, components.always_written)
        examples.add([*served, *(hook["post"] for hook in hooks.values())])
        draft["components"].pop("responses", None)  # flask-smorest's errors, which are not ours.
        schemas = {name: glossary.explained(name, made[name]) for name in made}
        accommodations.make(schemas, served)
        tags = [tag for tag in draft["tags"] if any(tag["name"] in op["tags"] for op in served)]
        tags += [{"name": "receivers", "description": glossary.WORDS["document"]["receivers"]}]
        return {
            **{part: draft[part] for part in ("openapi", "info", "servers")},
            "tags": tags,
            "paths": draft["paths"],
            "webhooks": hooks,
            "components": draft["components"] | {"schemas": dict(sorted(schemas.items()))},
        }


def _resolve_structs(part: Any) -> list[type]:
    """Replace each mention of a Struct with a reference to its schema, and return the Structs."""
    if isinstance(part, dict) and STRUCT in part:
        shape = resolve_name(part.pop(STRUCT))
        part |= ref(names.of_shape(shape))
        return [shape]
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return [shape for each in inner for shape in _resolve_structs(each)]
