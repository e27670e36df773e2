"""The contract is valid, current, typed and described, and its examples are real."""

import json
import re
from pathlib import Path

import jsonschema_rs
import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from service.errors import CODES
from service.http.contract import examples
from service.http.contract.accommodations import ALIASED
from service.http.contract.links import LINKS
from service.http.contract.nodes import NULL, named_in, reached
from tests.contract.breaks import operations
from tests.contract.capture import capture
from tests.support.app import contract_text

COMMITTED = Path(__file__).parents[2] / "openapi/openapi.json"
TEXT = contract_text()
DOCUMENT = json.loads(TEXT)
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {each["operationId"]: each for each in operations(DOCUMENT).values()}
TYPED = {"type", "$ref", "oneOf", "anyOf"}
RECAPTURE = "Run `python -m tests.contract.capture`, then `make contract`."


def contents(operation):
    for holder in (operation.get("requestBody", {}), *operation["responses"].values()):
        yield from holder.get("content", {}).values()


def every_schema():
    """As a generator sees them: without the conditions that only a validator reads."""
    found = []

    def visit(node):
        found.append(node)
        inner = [*node.get("properties", {}).values(), *node.get("anyOf", ())]
        for each in (*inner, node.get("items"), node.get("additionalProperties")):
            if isinstance(each, dict):
                visit(each)

    for operation in OPERATIONS.values():
        for holder in (*contents(operation), *operation["parameters"]):
            visit(holder["schema"])
    for schema in SCHEMAS.values():
        visit(schema)
    return found


def validator(schema, document=DOCUMENT):
    whole = schema | {"components": document["components"]}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


def test_the_committed_contract_is_current():
    is_current = COMMITTED.read_text("utf-8") == TEXT
    assert is_current, "Run `make contract`."


def test_a_server_gives_the_same_contract(api):
    assert api.get("/openapi.json").content == TEXT.encode()


def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["openapi"].startswith("3.1.")
    assert [error.message for error in OpenAPIV31SpecValidator(DOCUMENT).iter_errors()] == []


def test_no_union_lacks_a_tag_and_only_the_released_fields_vary_in_type():
    for node in every_schema():
        variants = [each for each in node.get("oneOf") or node.get("anyOf") or () if each != NULL]
        assert len(variants) < 2 or "discriminator" in node, node
    varying = {
        name
        for schema in SCHEMAS.values()
        for name, field in schema.get("properties", {}).items()
        if not field.keys() & TYPED
    }
    assert varying == {"answers", "default", "first", "letters"}


def test_nothing_is_unchecked_and_no_object_is_bare():
    for node in every_schema():
        assert node.keys() & {*TYPED, "if"}, node
        if node.get("type") == "object":
            assert node.get("properties") or node.get("additionalProperties"), node
        if node.get("type") == "array":
            assert node.get("items") or node.get("prefixItems"), node


def test_the_flat_contract_is_valid_has_no_union_and_fits_every_example(api):
    flat = api.get("/openapi-flat.json").json()
    assert list(OpenAPIV31SpecValidator(flat).iter_errors()) == []
    assert flat["paths"] == DOCUMENT["paths"] and "discriminator" not in json.dumps(flat)
    for content in (each for operation in OPERATIONS.values() for each in contents(operation)):
        for example in content.get("examples", {}).values():
            validator(content["schema"], flat).validate(example["value"])


def test_every_schema_is_used_and_every_reference_leads_somewhere():
    assert reached(named_in(list(OPERATIONS.values())), SCHEMAS) == set(SCHEMAS)


def test_every_operation_has_an_id_of_its_own():
    assert len(OPERATIONS) == len(operations(DOCUMENT))
    assert all(re.fullmatch("[a-z_]+", name) for name in OPERATIONS)


def test_everything_is_described():
    assert {name for name, each in SCHEMAS.items() if not each.get("description")} == set(ALIASED)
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
    actions = {name for name, each in objects.items() if "propertyNames" in each}
    assert not closed & actions
    closed |= actions
    assert closed == sent & objects.keys()
    received = reached(named_in([each["responses"] for each in calls]), SCHEMAS)
    assert closed & received == actions == set(named_in(SCHEMAS["Action"]))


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


def test_a_body_that_may_be_empty_may_be_left_out():
    wanting_any_field = {"void_matches", "upload_deck"}
    for name, operation in OPERATIONS.items():
        body = operation.get("requestBody", {})
        if body.get("required") and name not in wanting_any_field:
            schema = body["content"]["application/json"]["schema"]
            validator = jsonschema_rs.validator_for(schema | {"components": DOCUMENT["components"]})
            assert not validator.is_valid({}), name
