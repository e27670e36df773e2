"""Reading a request's body, within limits."""

from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

import msgspec
from werkzeug.formparser import MultiPartParser
from werkzeug.http import parse_options_header

from service.matches.reading import MAX_DEPTH, decode_json, is_too_deep
from service.refusals import Refusal, invalid

MAX_JSON_BYTES = 256 * 1024


def read(environ: WSGIEnvironment, limit: int) -> bytes:
    """No more than the limit is ever held, whether or not a length was declared."""
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    try:
        data: bytes = b"" if declared > limit else environ["wsgi.input"].read(limit + 1)
    except Exception:
        raise Refusal("unreadable", "The body was cut short or badly chunked.") from None
    if max(declared, len(data)) > limit:
        raise Refusal("too_large", f"The body is over this route's limit of {limit // 1024} KiB.")
    if len(data) < declared:
        raise Refusal("unreadable", "The body is shorter than its `Content-Length`.")
    return data


def as_json(data: bytes) -> dict[str, Any]:
    """Whatever its content type. No body at all counts as an empty object."""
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


def as_upload(data: bytes, content_type: str) -> tuple[bytes, dict[str, str]]:
    """The file in a raw or multipart body, and the form's other fields."""
    kind, options = parse_options_header(content_type)
    if kind.lower() != "multipart/form-data":
        return data, {}
    try:
        boundary = options.get("boundary", "").encode()
        form, files = MultiPartParser(max_form_parts=16).parse(BytesIO(data), boundary, len(data))
    except Exception:
        raise Refusal("unreadable", "The multipart form cannot be read.") from None
    fields = form.to_dict()
    found = [file.read() for _, file in files.items(multi=True)]
    if not found and "file" in fields:
        found = [fields.pop("file").encode()]
    if len(found) != 1:
        raise invalid("file", f"Send one file, as with `curl -F file=@deck.csv`, not {len(found)}.")
    return found[0], fields
