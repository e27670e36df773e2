"""Parsing JSON, strictly if it can be, and else as people and JavaScript write it."""

import json
import re
from typing import NoReturn

from service.games.decks.findings import Findings, shown
from service.games.decks.literals import BrokenLiteral, Members, literals

# Broken JSON must be refused as JSON, while "[Blank] is my hero" is a line of plain text.
_LOOKS_LIKE_JSON = re.compile(
    r"""\A(?!\s*+\[\[[a-z][\w.]*+\]\])(?:\s*+(?://.*+|/\*[^*]*+\*/))*+\s*+"""
    r"""(?:\{\s*+(?:["'“}/]|\w++\s*+:|\Z)|\[\s*+(?:[\[\]{"“]|'[^'\n]*+'\s*+,|//|\Z))"""
)
_CARDS_FIELD = re.compile(r'"cards"\s*+:\s*+\[')
_SOURCE_CODE = re.compile(
    r"^[ \t]*+(?:export default|(?:[\w.$<>\[\],:]++ ?){1,8}= ?(?:[\w.<>\[\]]++ ?){0,2}?)\s?[\[{(]"
    r"""\s*+["'`\[{/#\w]""",
    re.MULTILINE,
)
_STATEMENT = re.compile(r"(?:[)\]}];|[)=>] ?\{|^[ \t]*+\}) *+$", re.MULTILINE)


def is_json(text: str) -> bool:
    return bool(
        _LOOKS_LIKE_JSON.match(text)
        or (_CARDS_FIELD.search(text) and not _SOURCE_CODE.search(text))
    )


def parse_json(text: str, findings: Findings) -> object:
    """The document, whose objects are `Members`. Several, as in JSON Lines, are a list."""
    try:
        # No number in a deck is large, and a float of any length is quick to read.
        return json.loads(text, object_pairs_hook=Members, parse_int=float, strict=False)
    except RecursionError:
        findings.refuse("file", "The JSON is nested far deeper than a deck.")
    except json.JSONDecodeError as error:
        fault = error
    try:
        found = [value for _, value in literals(text, only=True)]
    except BrokenLiteral:
        found = []
    if not found:
        _refuse(text, fault, findings)
    findings.notice(
        f"This is not strict JSON, and was read leniently: {fault.msg.removesuffix(' at')}.",
        f"line {fault.lineno}",
    )
    return found[0] if len(found) == 1 else found


def _refuse(text: str, fault: json.JSONDecodeError, findings: Findings) -> NoReturn:
    near = text[fault.pos :].partition("\n")[0].strip()
    findings.refuse(
        f"line {fault.lineno}",
        f"This is not valid JSON: {fault.msg.removesuffix(' at')} at column {fault.colno}, "
        + (f'before "{shown(near)}".' if near else "where the text ends.")
        + " Look for a missing bracket or double quote.",
    )


def parse_source(text: str, findings: Findings) -> object | None:
    """The lists that a program's source holds, if the text is one. Nothing in it is run."""
    is_program = len(_STATEMENT.findall(text)) > 2 + text.count("\n") / 4
    if not (is_program or _SOURCE_CODE.search(text)):
        return None
    try:
        found = Members(literals(text, only=False))
    except BrokenLiteral as broken:
        line = text.count("\n", 0, broken.position) + 1
        near = shown(text[broken.position :].partition("\n")[0])
        findings.refuse(
            f"line {line}",
            f'This is source code, and its list cannot be read past "{near}". Leave only texts in '
            "quotes in the list, and close its brackets.",
        )
    if not found and is_program:
        findings.refuse("file", "This is source code, with no list of texts in it. Send the list.")
    if not found:
        return None
    findings.notice("This is source code: its lists were read, and the rest was skipped.")
    return found[0][1] if len(found) == 1 else found
