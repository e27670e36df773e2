"""The changes to a contract that would break a client of the old one.

What a client sends must still be accepted. What it receives must still be what it was promised.
Whatever a generator turns into a name must keep its name.
"""

SENT, RECEIVED = "sent", "received"

# These gain variants with each game, and a client meets those only in a match of that game.
# Each game's own are compared where its match refers to them.
GROW_WITH_GAMES = ("Action", "CreatedMatch", "Result")

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old, new):
    return list(dict.fromkeys(_Comparison(old, new).document()))


def operations(document):
    """Each with its path's parameters, by method and path. A webhook's path is its name."""
    return {
        f"{method.upper()} {path}": each
        | {"parameters": [*methods.get("parameters", ()), *each.get("parameters", ())]}
        for path, methods in (document["paths"] | document["webhooks"]).items()
        for method, each in methods.items()
        if method != "parameters"
    }


class _Comparison:
    def __init__(self, old, new):
        self.documents = old, new
        self.old, self.new = (each["components"]["schemas"] for each in (old, new))
        self.compared = set()

    def document(self):
        yield from (f"{name}: the schema is gone" for name in self.old if name not in self.new)
        old, new = map(operations, self.documents)
        for route in old:
            if route not in new:
                yield f"{route}: the operation is gone"
            elif " /" in route:
                yield from self._call(route, old[route], new[route])
            else:
                yield from self._webhook(route, old[route], new[route])

    def _call(self, route, old, new):
        for key in ("operationId", "tags"):
            if old[key] != new[key]:
                yield f"{route}: its {key} changed"
        accepted = new["security"] or [{}]
        if any(each not in accepted for each in old["security"] or [{}]):
            yield f"{route}: a credential is no longer enough"
        yield from self._schema(route, _as_object(old), _as_object(new), SENT)
        was, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{route}: a body is now required"
        yield from self._content(f"{route} body", was, now, SENT)
        was, now = old["responses"], new["responses"]
        for status in sorted(was.keys() | now.keys()):
            if status in was and status in now:
                yield from self._response(f"{route} {status}", was[status], now[status])
            elif status < "400":
                yield f"{route}: the answer {status} is {'gone' if status in was else 'new'}"

    def _webhook(self, route, old, new):
        yield from self._schema(route, _as_object(old), _as_object(new), RECEIVED)
        yield from self._content(route, old["requestBody"], new["requestBody"], RECEIVED)

    def _response(self, place, old, new):
        headers = (_fields(each.get("headers", {})) for each in (old, new))
        yield from self._schema(place, *headers, RECEIVED)
        yield from self._content(place, old, new, RECEIVED)

    def _content(self, place, old, new, way):
        for media, was in old.get("content", {}).items():
            now = new.get("content", {}).get(media)
            if now is None:
                yield f"{place}: {media} is gone"
                continue
            yield from self._schema(place, was["schema"], now["schema"], way)
            messages = ({"properties": each.get("x-messages", {})} for each in (was, now))
            yield from self._schema(place, *messages, way)

    def _schema(self, place, old, new, way):
        was, now = _choices(old), _choices(new)
        if len(now) == 1 and (name := next(iter(now))) in self.new.keys() - self.old.keys():
            now = _choices(self.new[name])  # Giving a schema a name changes nothing on the wire.
        if way == SENT:
            yield from (f"{place}: {kind} is no longer accepted" for kind in was if kind not in now)
        elif not (f"Unknown{place}" in was or place in GROW_WITH_GAMES):
            yield from (f"{place}: it can now be {kind}" for kind in now if kind not in was)
        if old.get("discriminator", {}).get("mapping", {}).items() - (
            new.get("discriminator", {}).get("mapping", {}).items()
        ):
            yield f"{place}: a variant is gone, or has another tag"
        for kind in (kind for kind in was if kind in now):
            if "$ref" not in was[kind]:
                yield from self._value(place, was[kind], now[kind], way)
            elif (kind, way) not in self.compared:
                self.compared.add((kind, way))
                yield from self._schema(kind, self.old[kind], self.new[kind], way)

    def _value(self, place, old, new, way):
        wide, narrow = (_values(each) for each in ((new, old) if way == SENT else (old, new)))
        if wide is not None and (narrow is None or narrow - wide):
            yield f"{place}: {'fewer values are accepted' if way == SENT else 'it has new values'}"
        if old.get("format") != new.get("format"):
            yield f"{place}: its format changed"
        if way == SENT:
            yield from _tightened(place, old, new)
        was, now = old.get("properties", {}), new.get("properties", {})
        for name in was:
            if name in now:
                yield from self._schema(f"{place}.{name}", was[name], now[name], way)
            else:
                yield f"{place}.{name}: it is gone"
        needed, promised = (each.get("required", ()) for each in (new, old))
        if way == SENT:
            yield from (f"{place}.{n}: it is now required" for n in needed if n not in promised)
        else:
            missing = (name for name in promised if name in now and name not in needed)
            yield from (f"{place}.{name}: it can now be missing" for name in missing)
        for key in ("items", "additionalProperties", "propertyNames"):
            inner = [each[key] if isinstance(each.get(key), dict) else {} for each in (old, new)]
            if any(inner) and old.get("additionalProperties") is not False:
                yield from self._schema(f"{place}[]", *inner, way)


def _tightened(place, old, new):
    for key in new:
        if (
            (key in _FLOORS and new[key] > old.get(key, float("-inf")))
            or (key in _CEILINGS and new[key] < old.get(key, float("inf")))
            or (key in ("pattern", "multipleOf", "uniqueItems") and new[key] != old.get(key))
            or (key == "additionalProperties" and new[key] is False and old.get(key) is not False)
        ):
            yield f"{place}: its {key} is stricter"
    if "default" in old and old["default"] != new.get("default"):
        yield f"{place}: its default changed"


def _choices(schema):
    """A union's variants, or the schema itself, by component name or by type."""
    if "if" in schema and "type" not in schema:
        return _choices(schema["if"])
    if variants := schema.get("oneOf") or schema.get("anyOf") or schema.get("x-kinds"):
        return {kind: each for variant in variants for kind, each in _choices(variant).items()}
    kinds = schema.get("$ref", "").rpartition("/")[2] or schema.get("type", "anything")
    return dict.fromkeys(kinds if isinstance(kinds, list) else [kinds], schema)


def _values(schema):
    if "const" in schema:
        return {schema["const"]}
    return set(schema["enum"]) if "enum" in schema else None


def _as_object(operation):
    return _fields({each["name"]: each for each in operation["parameters"]})


def _fields(named):
    """Parameters and headers break in the same ways as an object's fields."""
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }
