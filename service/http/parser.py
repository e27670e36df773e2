"""How `@blp.arguments` reads a request: strictly, and within limits."""

from functools import cache
from typing import Any
from urllib.parse import unquote_to_bytes

import msgspec
from flask import Request
from marshmallow import RAISE, Schema
from webargs.flaskparser import FlaskParser

from service.decoding import MAX_DEPTH, decode_json, is_too_deep
from service.errors import Refusal, invalid
from service.http import context

MAX_JSON_BYTES = 256 * 1024


class StrictParser(FlaskParser):
    """Takes JSON under any content type, as curl sends it. Refuses unknown query parameters."""

    def parse(self, argmap: Any, req: Request | None = None, **options: Any) -> Any:
        """Parse as usual, but load a schema's defaults only once for requests with no query."""
        no_query = options["location"] == "query" and not context.state().request.query_string
        if no_query and isinstance(argmap, Schema) and (defaults := _defaults(argmap)):
            return dict(defaults)
        return super().parse(argmap, req, **options)

    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        state = context.state()
        state.json = _as_json(read_body(state, MAX_JSON_BYTES))
        return state.json

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, str]:
        try:
            for text in (req.query_string, unquote_to_bytes(req.query_string)):
                text.decode()
        except UnicodeError:
            raise Refusal("unreadable", "Write the query string in UTF-8.") from None
        for name, values in req.args.lists():
            if len(values) > 1:
                raise invalid(name[:200], "Give this parameter once.")
        return req.args.to_dict()


@cache
def _defaults(schema: Schema) -> Any:
    constant = not any(callable(field.load_default) for field in schema.fields.values())
    return schema.load({}) if constant and not schema.validate({}) else None


PARSER = StrictParser(unknown=RAISE)


def read_body(state: context.RequestState, limit: int) -> bytes:
    """Return the body, or refuse it. No more than the limit is held, whatever length it claims."""
    request, declared = state.request, state.request.content_length
    if declared is None:
        # Werkzeug cuts a chunked body at its limit without a word, so one more byte is let in.
        request.max_content_length = limit + 1
    elif declared > limit:
        raise _too_large(limit)
    try:
        data = state.capacity.wait_for(request.get_data)
    except Exception:
        raise Refusal("unreadable", "The body was cut short or badly chunked.") from None
    if len(data) > limit:
        raise _too_large(limit)
    if len(data) < (declared or 0):
        raise Refusal("unreadable", "The body is shorter than its `Content-Length`.")
    return data


def _too_large(limit: int) -> Refusal:
    return Refusal("too_large", f"The body is over this route's limit of {limit // 1024} KiB.")


def _as_json(data: bytes) -> dict[str, Any]:
    """Decode a JSON object. No body at all counts as an empty one."""
    too_deep = f"The JSON is nested more than {MAX_DEPTH} deep."
    try:
        value = decode_json(data.removeprefix(b"\xef\xbb\xbf")) if data.strip() else {}
    except RecursionError:
        raise Refusal("unreadable", too_deep) from None
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise Refusal("unreadable", f"Send the body as JSON, in UTF-8. {error}.") from None
    if data.count(b"[") + data.count(b"{") > MAX_DEPTH and is_too_deep(value):
        raise Refusal("unreadable", too_deep)
    if not isinstance(value, dict):
        raise invalid("body", "Send a JSON object.")
    return value
