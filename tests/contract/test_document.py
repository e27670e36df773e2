"""The contract is valid, current, typed and described, and its examples are real."""

import json
import re
from pathlib import Path

import jsonschema_rs
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from service.api.app import build
from service.api.contract import examples
from service.api.contract.links import LINKS
from service.api.contract.nodes import mapped, named_in, reached
from service.refusals import CODES
from tests.contract.breaks import operations
from tests.contract.capture import capture

COMMITTED = Path(__file__).parents[2] / "openapi/openapi.json"
TEXT = build()[1].text
DOCUMENT = json.loads(TEXT)
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {each["operationId"]: each for each in operations(DOCUMENT).values()}
RECAPTURE = "Run `python -m tests.contract.capture`, then `make contract`."


def contents(operation):
    for holder in (operation.get("requestBody", {}), *operation["responses"].values()):
        yield from holder.get("content", {}).values()


def every_schema():
    found = []
    for operation in OPERATIONS.values():
        for holder in (*contents(operation), *operation["parameters"]):
            mapped(holder["schema"], lambda node: found.append(node) or node)
    for schema in SCHEMAS.values():
        mapped(schema, lambda node: found.append(node) or node)
    return found


def validator(schema):
    whole = schema | {"components": DOCUMENT["components"]}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


def test_the_committed_contract_is_current():
    is_current = COMMITTED.read_text("utf-8") == TEXT
    assert is_current, "Run `make contract`."


def test_a_server_gives_the_same_contract(api):
    assert api.get("/openapi.json").content == TEXT.encode()


def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["openapi"].startswith("3.1.")
    assert [error.message for error in OpenAPIV31SpecValidator(DOCUMENT).iter_errors()] == []


def test_nothing_is_untyped_and_no_object_is_bare():
    for node in every_schema():
        assert node.keys() & {"type", "$ref", "oneOf", "anyOf"}, node
        if node.get("type") == "object":
            assert node.get("properties") or node.get("additionalProperties"), node
        if node.get("type") == "array":
            assert node.get("items") or node.get("prefixItems"), node


def test_every_schema_is_used_and_every_reference_leads_somewhere():
    assert reached(named_in(list(OPERATIONS.values())), SCHEMAS) == set(SCHEMAS)


def test_every_operation_has_an_id_of_its_own():
    assert len(OPERATIONS) == len(operations(DOCUMENT))
    assert all(re.fullmatch("[a-z_]+", name) for name in OPERATIONS)


def test_everything_is_described():
    assert [name for name, schema in SCHEMAS.items() if not schema.get("description")] == []
    for name, operation in OPERATIONS.items():
        assert operation["summary"] and operation["description"] and operation["tags"], name
        for part in (*operation["parameters"], *operation["responses"].values()):
            assert part.get("description"), (name, part)


def test_every_error_code_is_explained_where_it_can_occur():
    told = "".join(a["description"] for op in OPERATIONS.values() for a in op["responses"].values())
    for code, kind in CODES.items():
        assert f"| {kind.status} | `{code}` | {kind.meaning} |" in DOCUMENT["info"]["description"]
        assert f"`{code}`: {kind.meaning}" in told or code == "method_not_allowed"


def test_requests_are_closed_and_answers_are_open():
    calls = [each for name, each in OPERATIONS.items() if not name.startswith("receive_")]
    sent = reached(named_in([each.get("requestBody") for each in calls]), SCHEMAS)
    objects = {name: schema for name, schema in SCHEMAS.items() if "properties" in schema}
    closed = {name for name, each in objects.items() if each.get("additionalProperties") is False}
    assert closed == sent & objects.keys()
    received = reached(named_in([each["responses"] for each in calls]), SCHEMAS)
    assert closed & received == set(named_in(SCHEMAS["Action"]))


@pytest.mark.parametrize(("kind", "fits"), [("teleported", True), ("placed", False)])
def test_a_broken_event_cannot_pass_for_an_unknown_one(kind, fits):
    event = {"type": kind, "id": 1, "at": "2026-01-01T00:00:00.000Z", "waiting_for": []}
    assert validator(SCHEMAS["Event"]).is_valid(event) == fits


def test_every_link_names_a_real_operation_its_parameters_and_a_field_of_the_answer():
    for source, links in LINKS.items():
        (answer,) = (each for each in OPERATIONS[source]["responses"].values() if "links" in each)
        held = reached(named_in(answer["content"]), SCHEMAS)
        fields = {field for name in held for field in SCHEMAS[name].get("properties", ())}
        for link in links.values():
            taken = {each["name"] for each in OPERATIONS[link["operationId"]]["parameters"]}
            assert {name.rpartition(".")[2] for name in link.get("parameters", ())} <= taken
            for pointer in re.findall(r"body#/([\w/]+)", json.dumps(link)):
                assert set(pointer.split("/")) - {"0"} <= fields


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_example_fits_its_schema(name):
    for content in contents(OPERATIONS[name]):
        fits = validator(content["schema"]).is_valid
        unfit = [n for n, each in content.get("examples", {}).items() if not fits(each["value"])]
        assert not unfit, RECAPTURE
    operation = OPERATIONS[name]
    answers = (each for status, each in operation["responses"].items() if status < "300")
    for holder in (operation.get("requestBody", {}), *answers):
        if content := holder.get("content", {}).get("application/json"):
            assert content.get("examples"), "Add a scene to tests/contract/capture.py."


def test_the_examples_are_what_a_server_answers_today(app):
    def outline(text):
        return {
            (operation, name): (each.get("status"), isinstance(answer, dict) and list(answer))
            for operation, named in json.loads(text).items()
            for name, each in named.items()
            for answer in [each.get("answer")]
        }

    assert outline(capture(app)) == outline(examples.FILE.read_text("utf-8")), RECAPTURE
