"""Telling a file's format from its bytes, and handing it to that format's reader."""

import re

from service.games.decks.archive import is_archive
from service.games.decks.decoding import decode, with_plain_line_ends
from service.games.decks.draft import Draft
from service.games.decks.findings import Findings
from service.games.decks.from_config import parse_config
from service.games.decks.from_json import is_json, parse_json, parse_source
from service.games.decks.from_lines import read_lines
from service.games.decks.from_markup import is_markup, read_markup
from service.games.decks.from_table import read_table
from service.games.decks.from_tree import read_tree
from service.games.decks.from_workbook import read_workbook
from service.games.decks.header import find_header
from service.games.decks.wording import tidy

_CODE_FENCE = re.compile(r"(\s*+)```\w*+(\s.*)```", re.DOTALL)


def read_draft(data: bytes, language: str | None, findings: Findings) -> Draft:
    """What a file holds. `language` is the primary tag that the upload gave, if it gave one."""
    if is_archive(data):
        return Draft(read_workbook(data, language, findings))
    text = decode(data, language, findings)
    if not tidy(text):
        findings.refuse("file", "The file is empty. With curl, send it with --data-binary @FILE.")
    if fenced := _CODE_FENCE.fullmatch(text.rstrip()):
        findings.notice("Skipped the lines of ``` around the deck.")
        text = fenced[1] + fenced[2]
    if is_json(text):
        return read_tree(parse_json(text, findings), language, findings)
    text = with_plain_line_ends(text)
    if is_markup(text):
        return Draft(read_markup(text, language, findings))
    header = find_header(text) if "\n" in text.strip() else None
    if header and header.certain:
        return Draft(read_table(text, header, findings))
    if document := parse_config(text, findings) or parse_source(text, findings):
        return read_tree(document, language, findings)
    if header:
        return Draft(read_table(text, header, findings))
    return Draft(read_lines(text, language, findings))
