"""Parsing YAML and TOML into the same values as JSON."""

import re
import tomllib

import yaml

from service.games.decks.findings import BadDeck, Findings
from service.games.decks.literals import MAX_NESTING, Members

_TOML = re.compile(r"^\[\[[\w.]++\]\]|^\w++ *+= *+\[", re.MULTILINE)
# "Indoors:" over bullets is YAML too, but is better read as the outline that its author meant.
_YAML = re.compile(
    r"^[a-z_]++: *+\n\s*+(?:- |[\w\"' ]++:)|^[\w ]++: *+\["
    r"|^- (?:- .*+\n  - |\[\"|[a-z_]++: .*+\n  \w++:)"
    r"|\A(?:---\n)?(?:- [a-z_]++: .*+\n){2}",
    re.MULTILINE,
)


def parse_config(text: str, findings: Findings) -> object | None:
    """The document, if the text is TOML or YAML."""
    try:
        if _TOML.search(text):
            return _with_members(tomllib.loads(text))
        return _yaml(text, findings) if _YAML.search(text) else None
    except BadDeck:
        raise
    except (ValueError, RecursionError, yaml.YAMLError) as fault:
        if re.search(r"^(?:\[\[\w++\]\]|cards: *+)$", text, re.MULTILINE):
            lines = re.findall(r"line \d+", str(fault))
            kind = "YAML" if isinstance(fault, yaml.YAMLError) else "TOML"
            findings.refuse(
                lines[-1] if lines else "file",
                f"This is not valid {kind}. Check its quotes, brackets and indents.",
            )
        return None


def _with_members(value: object) -> object:
    if isinstance(value, dict):
        return Members((key, _with_members(each)) for key, each in value.items())
    return [_with_members(each) for each in value] if isinstance(value, list) else value


def _yaml(text: str, findings: Findings) -> object:
    """Build the document from events, so that "No" stays a text and no alias multiplies it."""
    stack: list[list[object]] = [[]]
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.AliasEvent):
            raise yaml.YAMLError("Aliases are not read.")
        if isinstance(event, yaml.ScalarEvent):
            stack[-1].append(event.value or None)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > MAX_NESTING:
                findings.refuse("file", "The YAML is nested far deeper than a deck.")
        elif isinstance(event, yaml.SequenceEndEvent):
            stack[-2].append(_rejoined(stack.pop()))
        elif isinstance(event, yaml.MappingEndEvent):
            flat = stack.pop()
            stack[-1].append(Members(zip(map(str, flat[::2]), flat[1::2], strict=True)))
    return stack[0][0] if len(stack[0]) == 1 else stack[0]


def _rejoined(items: list[object]) -> list[object]:
    """Among texts, an unquoted "Films: comedies" is a text too, and not an object."""

    def text(item: object) -> object:
        if isinstance(item, Members) and len(item) == 1 and isinstance(item[0][1], str):
            return item if item[0][0].islower() else f"{item[0][0]}: {item[0][1]}"
        return item

    return [text(item) for item in items] if any(isinstance(i, str) for i in items) else items
