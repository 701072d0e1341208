"""Turns an .xlsx file into text, so that it is bundled as any other file is.

The text is JSON: the name of each visible tab, with its cells as CSV.
"""

from __future__ import annotations

import csv
import datetime
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_FILE_BYTES, MAX_SPREADSHEET_CELLS, MAX_UNPACKED_BYTES
from rulekit.source.nodes import Place

WORKBOOK = ".xlsx"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of the new formats, and of the old
_MOST_WALKED = 2_000_000  # cells, with the empty ones that lie between the others
_MOST_PARTS = 2_000
_MOST_ELEMENTS = 6 * MAX_SPREADSHEET_CELLS  # of XML
_CHUNK = 2**16
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')


class _TooLarge(Exception):
    """Holds the end of a sentence that starts with "This workbook"."""


def read_workbook(data: bytes, place: Place, report: Report) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions
            text = json.dumps(_tabs(_unpacked(data)), ensure_ascii=False)
        if len(text) > MAX_FILE_BYTES:
            raise _too_much_text()
    except _TooLarge as error:
        fix = "Delete what the game does not need, or save just the one tab as CSV."
        report.fail(place, "too-large", f"This workbook {error}.", fix)
    except Exception:  # a damaged archive fails in the readers in any number of ways
        message = "This file cannot be read as an .xlsx workbook."
        fix = "Open it in a spreadsheet, and save it again as .xlsx or CSV, with no password."
        report.fail(place, "bad-sheet", message, fix)
    return text


def _too_much_text() -> _TooLarge:
    return _TooLarge(f"holds more text than the limit of {MAX_FILE_BYTES >> 20} MB")


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Each part is read in small steps, so one that lies about its size costs nothing."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise _TooLarge(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if len(members) > _MOST_PARTS:
            raise _TooLarge(f"has more than {_MOST_PARTS:,} parts")
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(member) as part:
                parts[member.filename] = b"".join(iter(lambda: part.read(_CHUNK), b""))
    return parts


def _check_size(parts: dict[str, bytes]) -> None:
    """Counting is much quicker than parsing."""
    xml = b"".join(part for name, part in parts.items() if name.endswith(".xml"))
    if xml.count(b"</v>") + xml.count(b"</is>") > MAX_SPREADSHEET_CELLS:
        raise _TooLarge(f"has more than the limit of {MAX_SPREADSHEET_CELLS:,} filled cells")
    if xml.count(b"<") - xml.count(b"</") > _MOST_ELEMENTS:
        raise _TooLarge(f"has more than {_MOST_ELEMENTS:,} cells and styles")


def _tabs(parts: dict[str, bytes]) -> dict[str, str]:
    _check_size(parts)
    from openpyxl import load_workbook

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    # Programs that write formulas without working them out store 0, and set this.
    is_stale = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    budget, tabs, formulas = _Budget(), {}, None
    book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
    for tab in book.worksheets:
        if tab.sheet_state != "visible":
            continue
        xml = parts[getattr(tab, "_worksheet_path", "")]
        cells = dict(_cells(tab, budget))
        texts = {at: budget.spend(_text(cell)) for at, cell in cells.items()}
        if _FORMULA.search(xml):
            formulas = formulas or load_workbook(packed, read_only=True, keep_links=False)
            for at, cell in _cells(formulas[tab.title], _Budget()):
                result = cells.get(at)
                if cell.data_type == "f" and (not result or (is_stale and result.value == 0)):
                    typed = str(getattr(cell.value, "text", cell.value))
                    texts[at] = budget.spend(typed)
        _fill_merged(texts, xml, budget)
        tabs[tab.title] = _as_csv(texts)
    return tabs


class _Budget:
    """A small archive can stand for a vast grid, or use one long text in every cell."""

    def __init__(self) -> None:
        self.cells = self.characters = 0

    def walk(self, cells: int) -> None:
        self.cells += cells
        if self.cells > _MOST_WALKED:
            raise _TooLarge(f"is spread over more than {_MOST_WALKED:,} cells")

    def spend(self, text: str) -> str:
        self.characters += len(text)
        if self.characters > MAX_FILE_BYTES:
            raise _too_much_text()
        return text


def _cells(tab: Any, budget: _Budget) -> Iterator[tuple[tuple[int, int], Any]]:
    """Those that hold something, by row and column. A formula's empty text is something."""
    tab.reset_dimensions()  # the size that a tab states is often wrong
    for row in tab.iter_rows():
        budget.walk(len(row) + 1)
        for cell in row:
            if cell.value is not None or cell.data_type == "str":
                yield (cell.row, cell.column), cell


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        is_share = (cell.number_format or "").endswith("%")
        text = f"{value * 100:.12g}%" if is_share else f"{value:.12g}"
        return text + "0" * bool(re.search(r"\.[0-9]{3}$", text))  # 1.125 is not in thousands
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else unescape(str(value))


def _fill_merged(texts: dict[tuple[int, int], str], xml: bytes, budget: _Budget) -> None:
    """A cell that is merged over several rows counts in each."""
    from openpyxl.worksheet.cell_range import CellRange

    for span in (CellRange(found.decode()) for found in _MERGED.findall(xml)):
        if text := texts.get((span.min_row, span.min_col)):
            for row in range(span.min_row + 1, span.max_row + 1):
                texts[row, span.min_col] = budget.spend(text)


def _as_csv(texts: dict[tuple[int, int], str]) -> str:
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in texts.items():
        if text:
            rows.setdefault(row, {})[column] = text
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_MINIMAL)
    for number in range(1, max(rows, default=0) + 1):
        cells = rows.get(number, {})
        line = [cells.get(column, "") for column in range(1, max(cells, default=0) + 1)]
        writer.writerow(text.replace("\r\n", "\n").replace("\r", "\n") for text in line)
        if out.tell() > MAX_FILE_BYTES:
            raise _too_much_text()
    return out.getvalue()
