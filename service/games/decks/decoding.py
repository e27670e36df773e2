"""From the bytes of a file to its text, whatever program saved it."""

import codecs
import re
from contextlib import suppress

from service.games.decks.findings import Findings

_SAVE = 'Save it as "CSV UTF-8", .xlsx, plain text or JSON, and send that.'
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0\xa1\xb1": "an older Office file (.xls, .doc), or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (.rtf)",
    b"\x1f\x8b": "compressed (.gz)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write in western Europe.
_WESTERN = ("Windows-1252", "Mac-Roman", "CP850")
_CODE_PAGES = {
    language: code_page
    for code_page, languages in {
        "Windows-1250": "bs cs hr hu pl ro sk sl sq",
        "Windows-1251": "be bg mk ru uk",
        "Windows-1253": "el",
        "Windows-1254": "az tr",
        "Windows-1255": "he",
        "Windows-1256": "ar fa ur",
        "Windows-1257": "et lt lv",
        "Windows-1258": "vi",
        "CP874": "th",
        "CP932": "ja",
        "CP949": "ko",
    }.items()
    for language in languages.split()
}
_UNLIKELY_IN_WESTERN_TEXT = re.compile(
    r"[^\x00-\x7f\xa0À-ÖØ-öø-ÿŒœ‘’“”«»–—…€£°¿¡•]|[ÐðÞþ]|(?<=[a-zà-ÿ])[À-ÖØ-Þ]|(?<=[a-z])[…“•](?=[a-z])"
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_UTF8_ACCENT = re.compile("[\xa0-ſ‘-…]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes, language: str | None, findings: Findings) -> str:
    """The file's text. `language` is a primary tag, and picks the code page of an older file."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            findings.refuse("file", f"This file is {kind}. {_SAVE}")
    # Ctrl-Z ends the files of some DOS programs.
    return _text(data, language, findings).lstrip("\ufeff").removesuffix("\x1a")


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _text(data: bytes, language: str | None, findings: Findings) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not marked and (wide := _unmarked_wide_text(data, findings)):
        return wide
    if not marked and len(data) - len(data.translate(None, bytes(range(9)))) > 4 + len(data) / 100:
        findings.refuse("file", f"This file is binary, not text. {_SAVE}")
    encoding = marked or "UTF-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as fault:
        place = _row_after(data[: fault.start].decode(encoding))
    if marked or _is_partly_utf8(data, language):
        findings.refuse(
            place, f"The file is {encoding}, but a character here is not: type it again. {_SAVE}"
        )
    return _legacy_text(data, language, place, findings)


def _unmarked_wide_text(data: bytes, findings: Findings) -> str | None:
    """UTF-16 or UTF-32 with no mark shows in the zero bytes of its spaces and line ends."""
    if data.count(0) < 4:
        return None
    readings = []
    for encoding in ("UTF-16-LE", "UTF-16-BE", "UTF-32-LE", "UTF-32-BE"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                readings.append((len(text.encode("ascii", "ignore")), encoding, text))
    ascii_count, encoding, text = max(readings, default=(0, "", ""))
    if ascii_count <= len(text) / 25:
        return None
    findings.notice(f"The file has no byte order mark, and was read as {encoding}.")
    return text


def _is_partly_utf8(data: bytes, language: str | None) -> bool:
    """Whether reading a code page would garble characters that are sound UTF-8."""
    text = data.decode("utf-8", "surrogateescape")
    stray = len(_STRAY_BYTE.findall(text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    # Other scripts' code pages give a few sound sequences by chance.
    return sound > stray or (language not in _CODE_PAGES and bool(_UTF8_ACCENT.search(text)))


def _legacy_text(data: bytes, language: str | None, place: str, findings: Findings) -> str:
    known = _CODE_PAGES.get(language or "")
    readings = {}
    for encoding in (known,) if known else _WESTERN:
        with suppress(UnicodeDecodeError):
            readings[encoding] = data.decode(encoding)
    # Letters of another script come out of a western code page as runs of accents.
    if not readings or (not known and len(re.findall(rb"[\x80-\xff]{4}", data)) > len(data) / 100):
        findings.refuse(place, f"The file is not UTF-8, and its encoding cannot be told. {_SAVE}")
    encoding = min(readings, key=lambda e: len(_UNLIKELY_IN_WESTERN_TEXT.findall(readings[e])))
    findings.notice(f"The file is not UTF-8, and was read as {encoding}: check its accents.")
    return readings[encoding]


def _row_after(text: str) -> str:
    return f"row {len(_LINE_END.findall(text)) + 1}"
