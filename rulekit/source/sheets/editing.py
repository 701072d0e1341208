"""Finds the cell that holds an entry's value, and changes it in a CSV file's text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from attrs import frozen

from rulekit.source.nodes import Mapping, node_at, spaced
from rulekit.source.parsing.text import LINE_END
from rulekit.source.sheets.entries import Column, Sheet
from rulekit.source.sheets.grid import Row, column_letter


@frozen
class Cell:
    sheet: Sheet
    entry: str
    row: Row
    column: Column

    def instruction(self, value: str) -> str:
        """What a person is to do, where the file cannot be written for them."""
        old = self.row.cells.get(self.column.index, "").strip()
        return (
            f"{self.sheet.file}, tab {self.sheet.grid.tab}, "
            f"cell {column_letter(self.column.index)}{self.row.number} "
            f"(row {self.row.number}, `{self.column.header}` of {self.entry}): "
            f"change {old or 'the blank'} to {value}"
        )


def cell_for(root: Mapping, sheets: Iterable[Sheet], keys: list[str]) -> Cell | None:
    """The cell that these keys lead to, unless a rule file gives the value over it."""
    node, path = node_at(root, keys), [*map(spaced, keys)]
    if len(keys) < 4 or (node is not None and not node.place.header):
        return None
    for sheet in sheets:
        if path[:2] == ["catalogs", spaced(sheet.catalog.text)] and keys[2] in sheet.rows:
            for column in sheet.columns:
                if [*map(spaced, column.keys)] == path[3:]:
                    return Cell(sheet, keys[2], sheet.rows[keys[2]], column)
    return None


def with_cell(text: str, cell: Cell, value: str) -> str:
    """The file's text with only that cell's value changed; unchanged, if there is no way.

    The reader does not say where a cell lies, so each place that could be it is tried.
    """
    dialect, index, lines = cell.sheet.grid.dialect, cell.column.index, cell.row.lines
    breaks = list(LINE_END.finditer(text))
    start = breaks[lines[0] - 1].end()
    end = breaks[lines[-1]].start() if lines[-1] < len(breaks) else len(text)

    def read(record: str) -> list[str]:
        try:
            return [one.strip() for one in next(csv.reader(io.StringIO(record, None), **dialect))]
        except csv.Error:
            return []

    record = text[start:end]
    record += dialect["delimiter"] * (index + 1 - len(read(record)))  # a row may stop short
    wanted = read(record)
    old, wanted[index] = wanted[index], value
    for found in re.finditer(rf"(?<!\w)(?={re.escape(old)})", record):
        changed: str = record[: found.start()] + value + record[found.start() + len(old) :]
        if read(changed) == wanted:
            return text[:start] + changed + text[end:]
    return text
