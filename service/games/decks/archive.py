"""Measuring a workbook before it is opened, since a few bytes can declare billions of cells.

calamine fills the whole rectangle that a sheet's cells span, and copies a text for each cell that
repeats or shares it. It has no limits of its own, and ends the process if memory runs out.
"""

import re
import zipfile
import zlib
from collections import Counter
from io import BytesIO
from xml.parsers import expat

from service.games.decks.deck import MAX_DECK_BYTES
from service.games.decks.findings import BadDeck, Findings

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_CELLS = 2_000_000
MAX_PARTS = 2000
DAMAGED = 'The workbook is damaged or has a password. Save it again, or as "CSV UTF-8".'

_NOT_A_WORKBOOK = (
    "This file is a document or an archive (.docx, .odt, .numbers, .zip), and no workbook. "
    'Save it as .xlsx, .ods, "CSV UTF-8" or plain text, and send that.'
)
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_CELL_NAME = re.compile(r"([A-Za-z]+)(\d+)")
_ODS_CELLS = ("table-cell", "covered-table-cell")


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def checked_archive(data: bytes, findings: Findings) -> bytes:
    """A copy of the workbook with only the parts that were measured, so that none can hide."""
    parts = _unpacked(data, findings)
    is_ods = parts.get("mimetype", b"").startswith(_ODS)
    if not is_ods and not any(name.lower().endswith("workbook.xml") for name in parts):
        findings.refuse("file", _NOT_A_WORKBOOK)
    size, copy = _Size(findings), BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, part in parts.items():
            if name == "mimetype" or size.add(part):
                archive.writestr(name, part)
    size.check_text()
    if size.errors:
        findings.notice(
            f"Read {size.errors} of the cells as empty: they show an error, like #REF!."
        )
    return copy.getvalue()


def _unpacked(data: bytes, findings: Findings) -> dict[str, bytes]:
    parts, room = {}, MAX_UNPACKED_BYTES
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            for member in members[:MAX_PARTS]:
                # Only these two can be unpacked a piece at a time.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(member) as part:
                    parts[member.filename] = part.read(room + 1)
                if (room := room - len(parts[member.filename])) < 0:
                    break
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        findings.refuse("file", DAMAGED)
    if room < 0 or len(members) > MAX_PARTS:
        limit = f"{MAX_UNPACKED_BYTES // 2**20} MiB" if room < 0 else f"{MAX_PARTS} parts"
        findings.refuse("file", f"Once unpacked, the file is over the limit of {limit}.")
    return {name: part for name, part in parts.items() if name}


class _Size:
    """Counts the cells and the text that a workbook's XML stands for, in either format."""

    def __init__(self, findings: Findings) -> None:
        self.errors = 0
        self._findings = findings
        self._cells = self._characters = 0
        self._shared: list[int] = []
        self._uses: Counter[int] = Counter()
        self._start_sheet()

    def add(self, part: bytes) -> bool:
        """Measure a part. False if it is not XML, as a picture is not."""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = lambda *_: self._findings.refuse("file", DAMAGED)
        try:
            parser.Parse(part, True)
        except BadDeck:
            raise
        except (expat.ExpatError, LookupError, ValueError):
            return False
        finally:
            self._end_sheet()
        return True

    def check_text(self) -> None:
        shared = sum(length * self._uses[index] for index, length in enumerate(self._shared))
        if self._characters + shared > MAX_DECK_BYTES:
            self._findings.refuse(
                "file",
                f"Once unpacked, its text is over the limit of {MAX_DECK_BYTES // 2**20} MiB.",
            )

    def _start_sheet(self) -> None:
        self._row = self._column = self._height = self._width = self._length = 0
        self._rows_repeated = self._repeated = 1
        self._filled = self._is_shared = False
        self._value: list[str] = []

    def _end_sheet(self) -> None:
        self._cells += self._height * self._width
        self._start_sheet()

    def _open(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        attributes = {key.rpartition(":")[2]: value for key, value in given.items()}
        if tag in ("row", "table-row"):
            self._rows_repeated = self._count(attributes.get("number-rows-repeated"), 1)
            self._row = self._count(attributes.get("r"), self._row + 1) - 1 + self._rows_repeated
            self._column = 0
        elif tag == "c" or tag in _ODS_CELLS:
            self._open_cell(attributes)
        elif tag == "si":
            self._length = 0
        elif tag == "s":
            self._length += self._count(attributes.get("c"), 1)
            self._characters += self._count(attributes.get("c"), 1) - 1
        elif tag == "sst" and self._count(attributes.get("uniqueCount"), 0) > MAX_CELLS:
            self._findings.refuse("file", DAMAGED)
        self._filled |= tag in ("v", "is", "f", "p")

    def _open_cell(self, attributes: dict[str, str]) -> None:
        self._repeated = self._count(attributes.get("number-columns-repeated"), 1)
        self._column += self._repeated
        if name := _CELL_NAME.fullmatch(attributes.get("r", "")):
            self._row, self._column = self._count(name[2], 1), 0
            for letter in name[1][:9].upper():
                self._column = 26 * self._column + ord(letter) - ord("A") + 1
        elif "r" in attributes:
            self._findings.refuse("file", DAMAGED)
        values = [v for key, v in attributes.items() if "value" in key or key == "formula"]
        self._filled, self._value = bool(values), []
        self._length = len(attributes.get("string-value", "") + attributes.get("formula", ""))
        self._is_shared = attributes.get("t") == "s"
        self.errors += attributes.get("t") == "e"

    def _text(self, text: str) -> None:
        self._length += len(text)
        if self._is_shared:
            self._value.append(text)

    def _close(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "si":
            self._shared.append(self._length)
        elif tag == "table":
            self._end_sheet()
        elif (tag == "c" or tag in _ODS_CELLS) and self._filled:
            self._close_cell()

    def _close_cell(self) -> None:
        if self._is_shared:
            self._uses[self._count("".join(self._value), 0)] += 1
        else:
            self._characters += self._length * self._repeated * self._rows_repeated
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._is_shared = False
        if self._cells + self._height * self._width > MAX_CELLS:
            self._findings.refuse(
                "file",
                f"The workbook spans more than {MAX_CELLS} cells: one is filled in "
                f"row {self._row}, column {self._column}. Clear whatever is far from the deck.",
            )

    def _count(self, typed: str | None, default: int) -> int:
        if typed is None or not typed.strip():
            return default
        if not re.fullmatch(r"\s*[0-9]{1,18}\s*", typed):
            self._findings.refuse("file", DAMAGED)
        return int(typed)
