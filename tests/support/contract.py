"""Checks an answer against the OpenAPI document that its server gives."""

import functools
import re

import jsonschema_rs
import requests


class Contract:
    def __init__(self, document):
        self.document = document
        self._paths = {
            path: re.compile(re.sub(r"\{\w+\}", "[^/]+", path)) for path in document["paths"]
        }
        self._validators = {}

    def check(self, response):
        request = response.request
        path, method = request.path_url.partition("?")[0], request.method.lower()
        known = (
            self.document["paths"][p] for p, form in self._paths.items() if form.fullmatch(path)
        )
        operation = next((each[method] for each in known if method in each), None)
        if operation is None:
            return
        told = f"{operation['operationId']} answered {response.status_code}"
        described = operation["responses"].get(str(response.status_code))
        assert described, f"{told}, which is not in the contract: {response.text}"
        for name in described.get("headers", ()):
            assert name in response.headers, f"{told} with no {name}."
        media = response.headers.get("Content-Type", "").partition(";")[0]
        assert media in described.get("content", [""]), f"{told} as {media}."
        if media.endswith("json"):
            self.check_value(described["content"][media]["schema"]["$ref"], response.json())
        if response.status_code >= 400:
            assert f"`{response.json()['code']}`" in described["description"], response.text

    def check_value(self, ref, value):
        if ref not in self._validators:
            schema = {"$ref": ref, "components": self.document["components"]}
            self._validators[ref] = jsonschema_rs.Draft202012Validator(schema)
        self._validators[ref].validate(value)


@functools.cache
def contract_at(url):
    return Contract(requests.get(f"{url}/openapi.json", timeout=60).json())
