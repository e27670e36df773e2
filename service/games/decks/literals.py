"""Lists and objects as programs write them: any quotes, bare keys, comments and spare commas."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

MAX_NESTING = 16
# With fewer texts, a list in a program is an argument or an import.
_FEWEST_TEXTS = 3
_TOKEN = re.compile(
    r"(?P<comment>(?://|\#).*+|/\*(?s:.*?)(?:\*/|\Z))"
    r"""|(?P<text>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`[^`\n]*+`|“[^“”\n]*+”)"""
    r"""|(?P<word>[-\w.$]++)|(?P<unclosed>["'`].*+)|=>|\S"""
)
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CONSTANT = re.compile(r"(-?\d+\.?\d*)|true|false|null|none|undefined", re.IGNORECASE)
_DECLARATION = re.compile(r"(\w+)\s*+(?::[^=\n]*+)?=[^=]*+\Z")


class Members(tuple[tuple[str, object], ...]):
    """The members of an object, repeated keys included."""

    __slots__ = ()


class BrokenLiteral(Exception):
    def __init__(self, position: int) -> None:
        self.position = position


class _Word(str):
    """A value with no quotes: a key, a constant, or a variable."""

    __slots__ = ()


@dataclass
class _Open:
    """A bracket that has not closed yet, and what it holds so far."""

    closing: str
    values: list[object] = field(default_factory=list)
    keys: dict[int, str] = field(default_factory=dict)
    """By the position of their values."""
    parted: bool = True

    def add(self, value: object) -> None:
        self.values.append(value)
        self.parted = False

    def name_next(self) -> bool:
        """Make the last value the key of the next, if it can be one."""
        if self.parted or len(self.values) - 1 in self.keys or not isinstance(self.values[-1], str):
            return False
        key = str(self.values.pop())
        self.keys[len(self.values)], self.parted = key, True
        return True

    def closed(self) -> object | None:
        if not self.keys:
            names = [v for v in self.values if isinstance(v, _Word) and not _CONSTANT.fullmatch(v)]
            return None if names else [_value(each) for each in self.values]
        if self.keys.keys() != set(range(len(self.values))):
            return None
        return Members(zip(self.keys.values(), map(_value, self.values), strict=True))


def literals(text: str, *, only: bool) -> Iterator[tuple[str, object]]:
    """Yield each outermost list or object with its variable's name. Raises BrokenLiteral.

    With `only`, the text may hold nothing else. Otherwise the code between them is passed over.
    """
    stack: list[_Open] = []
    texts = start = last_end = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "comment":
            continue
        if not stack:
            texts, start = 0, token.start()
        new_line = text.find("\n", last_end, token.start()) >= 0
        last_end, mark = token.end(), token[0]
        texts += token.lastgroup == "text"
        if stack and mark == stack[-1].closing and (value := stack.pop().closed()) is not None:
            if stack:
                stack[-1].add(value)
            elif only or texts >= _FEWEST_TEXTS:
                named = _DECLARATION.search(text[max(0, start - 100) : start].rpartition("\n")[2])
                yield named[1] if named else "list", value
        elif not _take(token, stack, new_line):
            if (only and (stack or mark not in ",;")) or texts >= _FEWEST_TEXTS:
                raise BrokenLiteral(token.start())
            stack[:] = [_Open(_CLOSING[mark])] if mark in _CLOSING else []
            texts, start = 0, token.start()
    if stack and (only or texts >= _FEWEST_TEXTS):
        raise BrokenLiteral(start)


def _take(token: re.Match[str], stack: list[_Open], new_line: bool) -> bool:
    """Add a token to the innermost open bracket, or open one. False if it does not fit there."""
    mark = token[0]
    # People forget the comma at a line's end.
    fits = not stack or stack[-1].parted or new_line
    if mark in _CLOSING and fits and len(stack) < MAX_NESTING:
        stack.append(_Open(_CLOSING[mark]))
    elif not stack:
        return False
    elif mark == ",":
        stack[-1].parted = True
    elif mark in (":", "=>"):
        return stack[-1].name_next()
    elif token.lastgroup in ("text", "word") and fits:
        stack[-1].add(_unquoted(mark) if token.lastgroup == "text" else _Word(mark))
    else:
        return False
    return True


def _unquoted(quoted: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        with suppress(ValueError):
            return str(json.loads(f'"{escape[0]}"'))
        return escape[0][1:]

    return re.sub(r"(?:\\u[0-9a-fA-F]{4})++|\\.", unescaped, quoted[1:-1])


def _value(value: object) -> object:
    if not isinstance(value, _Word):
        return value
    constant = _CONSTANT.fullmatch(value)
    return float(constant[1]) if constant and constant[1] else None
