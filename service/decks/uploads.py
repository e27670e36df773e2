"""Reading an uploaded deck: the raw body, or the one file of a multipart form."""

from io import BytesIO

from marshmallow import ValidationError
from werkzeug.formparser import MultiPartParser

from service.errors import Refusal, invalid
from service.games.decks.deck import MAX_DECK_BYTES, DeckUpload
from service.http import context, problems
from service.http.fields import RequestSchema, optional
from service.http.parser import read_body
from service.http.routing import JSON, struct

_FORM, _FORM_BYTES = "multipart/form-data", 16 * 1024


class DeckQuery(RequestSchema):
    name = optional("What players call the deck.")
    language = optional("A language tag, such as `en` or `fr-CA`.")
    letters = optional("The faces of the die, such as `ABCDEF`, `A-Z` or `A, B, IJ`.")


_FILE = {"type": "string", "format": "binary"}
_FORM_SCHEMA = {
    "description": "The deck as its one file. The other fields are as in the query.",
    "type": "object",
    "properties": {"file": _FILE, **{name: {"type": "string"} for name in DeckQuery().fields}},
    "required": ["file"],
    "additionalProperties": False,
}
REQUEST_BODY = {
    "required": True,
    "content": {
        JSON: {"schema": struct(DeckUpload)},
        "application/octet-stream": {"schema": _FILE},
        _FORM: {"schema": _FORM_SCHEMA},
    },
}


def read(query: dict[str, str | None]) -> tuple[bytes, dict[str, str | None]]:
    """Return the file, and the settings of the query together with those of a form."""
    state = context.state()
    request = state.request
    if request.mimetype != _FORM:
        return read_body(state, MAX_DECK_BYTES), query
    data = read_body(state, MAX_DECK_BYTES + _FORM_BYTES)
    try:
        # `request.files` would take a broken form for an empty one.
        boundary = request.mimetype_params.get("boundary", "").encode()
        form, files = MultiPartParser(max_form_parts=16).parse(BytesIO(data), boundary, len(data))
    except Exception:
        raise Refusal("unreadable", "The multipart form cannot be read.") from None
    fields = form.to_dict()
    found = [file.read() for _, file in files.items(multi=True)]
    if not found and "file" in fields:
        found = [fields.pop("file").encode()]
    if len(found) != 1:
        raise invalid("file", f"Send one file, as with `curl -F file=@deck.csv`, not {len(found)}.")
    try:
        return found[0], DeckQuery().load(
            fields | {n: v for n, v in query.items() if v is not None}
        )
    except ValidationError as error:
        raise problems.from_validation(error.messages) from None
