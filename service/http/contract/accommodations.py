"""Changes of form, and none of meaning, without which openapi-generator's code does not compile."""

from typing import Any

from service.http.contract.nodes import Schemas, held_to, ref, without

ALIASED = {"NewDeck": "DeckRequest", "NewSeat": "SeatRequest", "NewWebhook": "WebhookRequest"}
"""In Go, `NewDeck` is the constructor of `Deck`. So it only refers to a schema of another name."""


def make(schemas: Schemas, operations: list[dict[str, Any]]) -> None:
    for alias, name in ALIASED.items():
        schemas[name] = without(schemas[alias], "title")
        schemas[alias] = ref(name)  # With a description, it would be generated as a type.
    # Java's would make an enumeration of a constant boolean, and then assign `true` to it.
    seat = schemas["OpenSeat"]["properties"]
    seat["open"] = without(seat["open"], "const") | held_to({"type": "boolean", "const": True})
    # Java's class for a union refuses a null unless the union itself allows one.
    schemas["Command"]["x-nullable"] = True
    # typescript-fetch imports a form's schema, but writes it only if a JSON body names it too.
    (upload,) = (each for each in operations if each.get("operationId") == "upload_deck")
    form = upload["requestBody"]["content"]["multipart/form-data"]
    schemas["UploadDeckFilesBody"], form["schema"] = form["schema"], ref("UploadDeckFilesBody")
    schemas["DeckRequest"]["not"] = form["schema"]
