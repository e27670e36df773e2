"""The least that makes an .xlsx or an .ods, written out so that a test can put anything in it."""

import io
import zipfile
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def archive(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return data.getvalue()


def xlsx(sheets, *, hidden=(), shared=(), before=""):
    """Each sheet is rows of values, or the XML of its rows."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"
        return f"<c><v>{value}</v></c>"

    def relation(n, kind, target):
        return f'<Relationship Id="r{n}" Type="{_OFFICE}/{kind}" Target="{target}"/>'

    parts, listed, relations = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        if not isinstance(rows, str):
            rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet>{before}<sheetData>{rows}</sheetData></worksheet>"
        )
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
        relations += relation(n, "worksheet", f"worksheets/{n}.xml")
    root = relation(0, "officeDocument", "xl/workbook.xml")
    strings = "".join(f"<si><t>{escape(text)}</t></si>" for text in shared)
    listed = f"<sheets>{listed}</sheets>"
    return archive(
        parts
        | {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}">{listed}</workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{relations}</Relationships>",
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        }
    )


def ods_cell(value, repeated=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeated}"'
    if value == "":
        return f"{start}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"{start} office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(sheets):
    """As LibreOffice saves it, with empty cells repeated to the sheet's far corner."""
    tables = ""
    for name, rows in sheets.items():
        if not isinstance(rows, str):
            rows = "".join(ods_row("".join(map(ods_cell, r)) + ods_cell("", 16_000)) for r in rows)
            rows += ods_row(ods_cell("", 16_384), 1_048_000)
        tables += f'<table:table table:name="{name}">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
