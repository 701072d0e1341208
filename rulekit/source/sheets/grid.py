"""Finds the table in a spreadsheet's text: its tab, its separator, its header and its rows."""

from __future__ import annotations

import csv
import io
import json
import re
from typing import Any

from attrs import frozen

from rulekit.source.diagnostics import Report, refuse
from rulekit.source.limits import (
    MAX_FILE_BYTES,
    MAX_SPREADSHEET_CELLS,
    MAX_SPREADSHEET_COLUMNS,
    MAX_SPREADSHEET_ROWS,
)
from rulekit.source.nodes import Place
from rulekit.source.parsing.text import tidy
from rulekit.source.sheets.vocabulary import Vocabulary, folded
from rulekit.source.sheets.workbook import WORKBOOK

SUFFIXES = (".csv", ".tsv", WORKBOOK)
NAME_HEADERS = ("key", "id", "card", "name")  # in the order in which they make the better key
_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?\n', re.IGNORECASE)
_SEARCHED = 200  # rows, for the header
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?")
_FENCE = re.compile(r"```\w*")


@frozen
class Row:
    number: int  # as the spreadsheet counts
    cells: dict[int, str]  # those that are not blank, by their column, from 0
    lines: range  # of the file, from 0


@frozen
class Grid:
    header: Row
    rows: tuple[Row, ...]  # those below it
    dialect: dict[str, Any]  # for `csv.reader`
    tab: str = ""


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def read_grid(file: str, text: str, catalog: str, words: Vocabulary, report: Report) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    tab = ""
    if file.lower().endswith(WORKBOOK):
        tab, text = _tab(file, text, catalog, words, report)
    text = tidy(text)
    separator = "," if tab else _separator(text, words)
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True, "strict": True}
    rows, failed = _rows(text, dialect)
    if failed and separator == "\t":  # many programs write tabs, and leave quotes as they are
        dialect["quoting"] = csv.QUOTE_NONE
        rows, failed = _rows(text, dialect)
    if failed:
        message = f"In row {failed}, a cell starts with a quote that does not close at its end."
        fix = 'Put it all in quotes, and write each quote inside twice: `"""Run!"" he said."`.'
        report.fail(Place(file, failed, 1), "unclosed-quote", message, fix)
    _check_size(file, rows, report)
    if not rows:
        fix = "Give it a row of headers, and below that a row for each entry."
        report.fail(Place(file, 1, 1), "bad-sheet", "This sheet is empty.", fix)
    at = _header_index(rows, words)
    _check_top(file, rows[:at], rows[at], words, report)
    return Grid(rows[at], tuple(rows[at + 1 :]), dialect, tab)


def _rows(
    text: str, dialect: dict[str, Any], most: int = MAX_SPREADSHEET_ROWS
) -> tuple[list[Row], int]:
    """The rows that are not empty, up to one past `most`; and the number of a broken one, or 0."""
    stated = _SEPARATOR_LINE.match(text)
    skipped = 1 if stated else 0  # a spreadsheet does not show that line
    reader = csv.reader(io.StringIO(text[stated.end() if stated else 0 :]), **dialect)
    rows: list[Row] = []
    number = start = 0
    try:
        for number, record in enumerate(reader, 1):
            cells = {index: cell for index, cell in enumerate(record) if cell.strip()}
            if cells and not (len(cells) == 1 and _FENCE.fullmatch(record[0])):
                rows.append(Row(number, cells, range(skipped + start, skipped + reader.line_num)))
            if len(rows) > most:
                break
            start = reader.line_num
    except csv.Error:
        return rows, number + 1
    return rows, 0


def _score(row: Row, words: Vocabulary) -> int:
    """How many of a row's cells read as headers."""
    cells = {cell.strip().lower() for cell in row.cells.values() if len(cell) < 100}
    if len(cells) > MAX_SPREADSHEET_COLUMNS:
        return 0
    return sum(cell in NAME_HEADERS or words.knows_header(cell) for cell in cells)


def _header_index(rows: list[Row], words: Vocabulary) -> int:
    """The first of the rows that read most as headers, of those that are wider than a title."""
    top = rows[:_SEARCHED]
    widest = max(len(row.cells) for row in top)
    ranks = [
        (len(row.cells) > 1 or widest == 1, _score(row, words), 2 * len(row.cells) > widest)
        for row in top
    ]
    return ranks.index(max(ranks))


def _likeness(text: str, separator: str, words: Vocabulary) -> tuple[int, int]:
    """How much a text reads as a table: by its known headers, and by how many rows have several."""
    rows, _ = _rows(text, {"delimiter": separator, "skipinitialspace": True}, _SEARCHED)
    if not rows:
        return 0, 0
    header = rows[_header_index(rows, words)]
    known = _score(header, words) if len(header.cells) > 1 else 0
    return known, sum(len(row.cells) > 1 for row in rows)


def _separator(text: str, words: Vocabulary) -> str:
    if stated := _SEPARATOR_LINE.match(text):
        return stated[1]
    present = [one for one in _SEPARATORS if one in text] or [","]
    return max(present, key=lambda separator: _likeness(text, separator, words))


def _tab(file: str, text: str, catalog: str, words: Vocabulary, report: Report) -> tuple[str, str]:
    """The tab with the catalog's name, or else the only one that can be meant."""
    try:
        tabs: dict[str, str] = {name: cells + "" for name, cells in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        refuse(file, "bad-bundle", "The saved rules are damaged.", "Use another copy of the file.")
    filled = [name for name, cells in tabs.items() if cells.strip()]
    named = [name for name in tabs if folded(name) == folded(catalog)]
    tables = named or [name for name in filled if _likeness(tabs[name], ",", words)[0]] or filled
    if len(tables) > 1:
        listed = ", ".join(f"`{name}`" for name in tables)
        message = f"Several tabs of this workbook could hold the catalog `{catalog}`: {listed}."
        report.fail(Place(file, 1, 1), "bad-sheet", message, f"Name the right one `{catalog}`.")
    return (tables[0], tabs[tables[0]]) if tables else ("", "")


def _check_size(file: str, rows: list[Row], report: Report) -> None:
    cells = 0
    for count, row in enumerate(rows, 1):
        cells += len(row.cells)
        for size, limit, what in (
            (count, MAX_SPREADSHEET_ROWS, "rows"),
            (max(row.cells) + 1, MAX_SPREADSHEET_COLUMNS, "columns"),
            (cells, MAX_SPREADSHEET_CELLS, "filled cells"),
        ):
            if size > limit:
                message = f"This sheet has more than the limit of {limit:,} {what}."
                fix = "Delete those that the game does not need."
                report.fail(Place(file, row.number, 1), "too-large", message, fix)


def _check_top(file: str, above: list[Row], header: Row, words: Vocabulary, report: Report) -> None:
    """What is above the header is passed over, so it must not be an entry."""
    for cell in header.cells.values():
        if _NUMBER.fullmatch(cell.strip()) and not _score(header, words):
            message = f"Row {header.number} was taken for the headers, but holds `{cell.strip()}`."
            fix = "Put a row of headers above the entries, such as `Name`, `Cost` and `Text`."
            report.fail(Place(file, header.number, 1), "bad-sheet", message, fix)
    for row in above:
        is_wide = len(row.cells) >= max(len(header.cells), 3)
        is_marked = next(iter(row.cells.values())).lstrip().startswith("#")
        is_entry = min(header.cells) in row.cells and (
            is_wide or (_numbers(row) and len(row.cells) > 2)
        )
        if is_entry and not is_marked:
            message = (
                f"Row {row.number} looks like an entry, but the headers are in row {header.number}."
            )
            fix = "Move it below them. If it is a title, start it with `#`."
            report.error(Place(file, row.number, 1), "bad-sheet", message, fix)


def _numbers(row: Row) -> int:
    return sum(bool(_NUMBER.fullmatch(cell.strip())) for cell in row.cells.values())
