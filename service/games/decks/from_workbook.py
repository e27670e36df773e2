"""Decks as a workbook, .xlsx or .ods: each sheet that holds categories, in order."""

import re
from io import BytesIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from service.games.decks.archive import DAMAGED, checked_archive
from service.games.decks.deck import CARD_SIZE
from service.games.decks.draft import MAX_ROWS, TOO_MANY_ROWS, Lists
from service.games.decks.findings import Findings, shown
from service.games.decks.from_sheet import read_sheet
from service.games.decks.header import header_index
from service.games.decks.labels import plain
from service.games.decks.rows import Row
from service.games.decks.wording import tidy

MAX_SHEETS = 1000
_ASIDE = re.compile(
    r"notes?|notizen|readme|about|info|help|aide|instructions?|anleitung|rules|regles|regeln"
    r"|scores?|points|punkte|players|joueurs|letters|lettres|settings|summary|credits|howtoplay"
)


def read_workbook(data: bytes, language: str | None, findings: Findings) -> Lists:
    sheets = _sheets(checked_archive(data, findings), findings)
    if not sheets:
        findings.refuse("file", "The workbook is empty.")
    headed = {name for name, rows in sheets.items() if header_index(rows) is not None}
    asides = {name for name in sheets if _ASIDE.fullmatch(plain(name))} - headed
    lists: Lists = []
    for name, rows in sheets.items():
        unlike = headed and name not in headed and len(rows) < CARD_SIZE
        scrap = sum(len(row.cells) for row in rows) < 3
        if len(sheets) > 1 and (unlike or scrap or (name in asides and len(asides) < len(sheets))):
            findings.notice(f'Skipped the sheet "{shown(name)}", as no list of categories.')
        else:
            placed = [row._replace(sheet=shown(name)) for row in rows] if len(sheets) > 1 else rows
            lists += read_sheet(placed, language, findings)
    return lists


def _sheets(archive: bytes, findings: Findings) -> dict[str, list[Row]]:
    """The rows of each sheet that is neither hidden nor empty."""
    sheets, count = {}, 0
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(archive))
        if len(workbook.sheet_names) > MAX_SHEETS:
            findings.refuse("file", f"The workbook has more than {MAX_SHEETS} sheets.")
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                findings.notice(f'Skipped the hidden sheet "{shown(sheet.name)}".')
            elif rows := _rows(workbook.get_sheet_by_name(sheet.name)):
                sheets[sheet.name], count = rows, count + len(rows)
            if count > MAX_ROWS:
                findings.refuse("file", TOO_MANY_ROWS)
    except CalamineError:
        findings.refuse("file", DAMAGED)
    return sheets


def _rows(sheet: CalamineSheet) -> list[Row]:
    rows = []
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if values.count("") == len(values):
            continue
        cells = [_text(value) for value in values]
        while cells and not tidy(cells[-1]):
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS:
            break
    return rows


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
