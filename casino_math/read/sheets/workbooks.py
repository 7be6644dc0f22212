"""The visible worksheets of xlsx, xls and ods files.

A value alone is not enough: 1 may be shown as 100% or as $1, and an error or an uncalculated
formula must not pass for an empty cell. So these readers give number formats and errors too, which
rules out python-calamine: it reads all three kinds of file, but gives neither.
"""

import datetime
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from ...errors import InputError, Place
from .cells import HAS_NO_VALUE, IS_AN_ERROR, MOST_COLUMNS, WAS_A_DATE, WAS_A_TIME, Worksheet

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_SPANNED = 100_000
"""Cells under merges and links, each of which the xlsx library builds."""
_SPAN = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?\bref\s*=\s*["']([^"']*)""")
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_ODS_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


def read_xlsx(data: bytes, archive: ZipFile, source: str) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    _check_spans(parts, source)
    # A program that writes formulas, and cannot work them out, stores 0 and asks for this.
    is_uncalculated = any(b'fullCalcOnLoad="1"' in part for part in parts)
    typed = values = load_workbook(io.BytesIO(data), keep_links=False)
    if any(cell.data_type == "f" for page in typed.worksheets for cell in _cells_of(page)):
        values = load_workbook(io.BytesIO(data), keep_links=False, data_only=True)
    for page, as_typed in zip(values.worksheets, typed.worksheets, strict=True):
        if page.sheet_state != "visible":
            continue
        sheet = Worksheet(source, page.title)
        for cell in _cells_of(page):
            at, formula = (cell.row - 1, cell.column - 1), as_typed.cell(cell.row, cell.column)
            is_missing = cell.value is None and cell.data_type != "str"
            if formula.data_type == "f" and (is_missing or (is_uncalculated and cell.value == 0)):
                sheet.add(*at, str(getattr(formula.value, "text", formula.value)), HAS_NO_VALUE)
            elif cell.data_type == "e":
                sheet.add(*at, str(cell.value), IS_AN_ERROR)
            elif cell.value is not None:
                _add_value(sheet, at, cell.value, cell.number_format)
        for span in page.merged_cells.ranges:
            sheet.merge(
                range(span.min_row - 1, span.max_row), range(span.min_col - 1, span.max_col)
            )
        yield sheet


def _cells_of(page: Any) -> list[Any]:
    """Only those in the file. The public iterators would build every empty cell between them."""
    return list(page._cells.values())


def _check_spans(parts: list[bytes], source: str) -> None:
    from openpyxl.worksheet.cell_range import CellRange

    spans = (CellRange(ref.decode()).size for part in parts for ref in _SPAN.findall(part))
    if sum(span["rows"] * span["columns"] for span in spans) > _MOST_SPANNED:
        raise InputError(
            f"merged and linked cells are past the limit of {_MOST_SPANNED:,}. Unmerge them.",
            Place(source),
        )


def read_xls(data: bytes, source: str) -> Iterator[Worksheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for page in book.sheets():
        if page.visibility:
            continue
        sheet = Worksheet(source, page.name)
        for row in range(page.nrows):
            for column, cell in enumerate(page.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    sheet.add(row, column, xlrd.error_text_from_code[cell.value], IS_AN_ERROR)
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    sheet.add(row, column, str(bool(cell.value)))
                elif cell.value != "":
                    shown = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
                    value = cell.value
                    if cell.ctype == xlrd.XL_CELL_DATE and "h" in shown.lower():
                        value = datetime.timedelta(days=value)
                    elif cell.ctype == xlrd.XL_CELL_DATE:
                        value = xlrd.xldate_as_datetime(value, book.datemode)
                    _add_value(sheet, (row, column), value, shown)
        for top, bottom, left, right in page.merged_cells:
            sheet.merge(range(top, bottom), range(left, right))
        yield sheet


def _add_value(sheet: Worksheet, at: tuple[int, int], value: object, number_format: str) -> None:
    if isinstance(value, datetime.timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        sheet.add(*at, f"{hours}:{minutes:02}", WAS_A_TIME)
    elif isinstance(value, datetime.time):
        sheet.add(*at, f"{value.hour}:{value.minute:02}", WAS_A_TIME)
    elif isinstance(value, datetime.date):
        sheet.add(*at, value.isoformat().removesuffix("T00:00:00"), WAS_A_DATE)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        # In "[$€-407]" the first sign is syntax, and "_$" is only a space as wide as a dollar.
        shown = re.sub(r'\[\$|_.|[\\"]', "", re.sub(r'"%"|\\%', "", number_format.split(";")[0]))
        decimals = re.search(r"\.(0+)(?![0E])", shown)
        if re.search(r'"%"|\\%', number_format):  # a sign that is only printed, and scales nothing
            value, shown = value / 100, "%"
        sheet.add_number(*at, value, shown, len(decimals[1]) if decimals else 0)
    else:
        sheet.add(*at, str(value))


def read_ods(archive: ZipFile, source: str) -> Iterator[Worksheet]:
    from xml.etree.ElementTree import fromstring

    content = fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    for table in content.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") in hidden:
            continue
        sheet, top = Worksheet(source, table.get(f"{_TABLE}name", "")), 0
        for row in table.iter(f"{_TABLE}table-row"):
            rows, left = range(top, top + _times(row, "rows-repeated")), 0
            for cell in row:
                columns = range(left, left + _times(cell, "columns-repeated"))
                if cell.tag == f"{_TABLE}table-cell":
                    _add_ods_cells(sheet, rows, columns, cell)
                left = columns.stop
            top = rows.stop
        yield sheet


def _times(element: "Element", what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", "1")), 1)


def _add_ods_cells(sheet: Worksheet, rows: range, columns: range, cell: "Element") -> None:
    """One element stands for a block of equal cells."""
    for space in (*cell.iter(f"{_TEXT}s"), *cell.iter(f"{_TEXT}line-break")):
        space.text = " "
    shown = " ".join("".join(line.itertext()) for line in cell.findall(f"{_TEXT}p"))
    kind = cell.get(_ODS_KIND) or cell.get(f"{_OFFICE}value-type")
    value, formula = cell.get(f"{_OFFICE}value"), cell.get(f"{_TABLE}formula")
    fault = {"time": WAS_A_TIME, "date": WAS_A_DATE, "error": IS_AN_ERROR}.get(kind or "", "")
    if fault and not shown:
        shown = cell.get(f"{_OFFICE}{kind}-value", "#N/A")
    elif formula and kind is None and cell.find(f"{_TEXT}p") is None:
        shown, fault = formula.removeprefix("of:"), HAS_NO_VALUE
    if not shown.strip() and value is None:
        return
    signs = {"percentage": "%", "currency": "$"}.get(kind or "", shown)
    decimals = re.search(r"(?:^-?0[.,]|[.,](?![0-9]{3}\b))([0-9]+) ?%?$", shown)
    for row in rows:
        for column in columns:
            if value is None or fault or kind == "string":
                sheet.add(row, column, shown, fault)
            else:
                sheet.add_number(
                    row, column, float(value), signs, len(decimals[1]) if decimals else 0
                )
    down, across = _times(cell, "rows-spanned"), min(_times(cell, "columns-spanned"), MOST_COLUMNS)
    if down * across > 1:
        sheet.merge(
            range(rows.start, rows.start + down), range(columns.start, columns.start + across)
        )
