"""Turns a spreadsheet's table into a catalog, as it would be written in a rule file."""

from __future__ import annotations

import re
import textwrap

from attrs import evolve, frozen

from rulekit.source.diagnostics import CONTROL, Report
from rulekit.source.limits import MAX_MISTAKES
from rulekit.source.nodes import Mapping, Node, Place, Scalar, spaced
from rulekit.source.sheets.grid import NAME_HEADERS, Grid, Row, column_letter
from rulekit.source.sheets.values import damage_to
from rulekit.source.sheets.vocabulary import Vocabulary, as_name, folded, holds_prose, holds_rules

_NOTES = re.compile(r"(\w+ )?(notes?|comments?|remarks?)")
_TOTALS = ("total", "totals", "grand_total", "average")
_LEVEL = re.compile(r"(level ?[0-9]+)[ .:]+(\w.*)")
_OTHER_SPELLINGS = {"colour": "color", "keyword": "keywords", "effects": "effect"}
_HEADER_SHOWN = 60  # characters


@frozen
class Column:
    index: int
    header: str  # as typed
    keys: tuple[str, ...]  # `cost`, or `level 2` and `cost`; none if the column is left out


@frozen
class Sheet:
    catalog: Scalar
    file: str  # as messages show it
    key: str  # among the game's files
    named_in: str  # the key of the rule file that names it
    grid: Grid
    columns: tuple[Column, ...]  # those that give keys
    rows: dict[str, Row]  # by the entry's name
    entries: Mapping


_DASHES = ("-", "--", "\N{EN DASH}", "\N{EM DASH}")  # as people mark a cell that does not apply


def read_entries(
    catalog: Scalar, file: str, grid: Grid, words: Vocabulary, report: Report
) -> tuple[tuple[Column, ...], dict[str, Row], Mapping]:
    """The columns that give keys, each entry's row, and the catalog."""
    reader = _Reader(catalog.text, file, grid, words, report)
    pairs = tuple(filter(None, map(reader.entry, grid.rows)))
    place = Place(file, grid.header.number, 1)
    if not pairs and not reader.mistakes:
        message = f"This sheet has no entries below its headers, which are in row {place.line}."
        report.fail(place, "bad-sheet", message, "Add a row for each entry.")
    return tuple(reader.keyed), reader.rows, Mapping(pairs, place)


def _keys(header: str, words: Vocabulary) -> tuple[str, ...]:
    text = " ".join(spaced(header).lower().split()).rstrip(":")
    if level := _LEVEL.fullmatch(text):
        return level[1], *_keys(level[2], words)
    is_read = words.spelt_as_field(folded(text)) in words.members
    if text.startswith("#") or (_NOTES.fullmatch(text) and not is_read and not holds_rules(text)):
        return ()
    if not is_read and text in _OTHER_SPELLINGS:
        return (_OTHER_SPELLINGS[text],)
    if holds_rules(text):  # `when put_in_play in hand` needs its underscores
        typed = " ".join(header.split()).rstrip(":")
        return (re.sub(r"\w+", lambda word: _word_of_rule(word[0], words), typed),)
    if (unit := re.fullmatch(r"([\w ]+) \(.*\)", text)) and words.knows_header(unit[1]):
        return _keys(unit[1], words)  # as in `Cost (gold)`
    if signature := re.fullmatch(r"([\w ]*\w)(\([\w, ]+\))", text):
        return (
            words.spelt_as_field(folded(signature[1]))
            + signature[2].replace(", ", ",").replace(" ", "_"),
        )
    name = words.spelt_as_field(folded(text))
    return (spaced(name) if name.isidentifier() else f"column {spaced(name)}".strip(),)


def _word_of_rule(word: str, words: Vocabulary) -> str:
    is_fixed = word.lower() in ("when", "before", "while", "effect", "any", "in", "on")
    return word.lower() if is_fixed else words.spelt(word)


class _Reader:
    def __init__(
        self, catalog: str, file: str, grid: Grid, words: Vocabulary, report: Report
    ) -> None:
        self.catalog, self.file, self.grid, self.words, self.report = (
            catalog,
            file,
            grid,
            words,
            report,
        )
        self.mistakes = 0
        self.rows: dict[str, Row] = {}
        self._taken: dict[str, Row] = {}
        columns = {
            index: Column(index, " ".join(text.split())[:_HEADER_SHOWN], _keys(text[:200], words))
            for index, text in grid.header.cells.items()
        }
        self.first = self._name_column(columns)
        self.columns = columns | {self.first.index: self.first}
        self.keyed = self._distinct(
            [one for one in columns.values() if one.keys and one.index != self.first.index]
        )

    def _name_column(self, columns: dict[int, Column]) -> Column:
        """The first; but where its header is a key of an entry, one that is headed as names are."""
        left = min(min(row.cells) for row in (self.grid.header, *self.grid.rows[:1]))
        first = columns.get(left) or Column(left, column_letter(left), ("",))
        named = [
            one for name in NAME_HEADERS for one in columns.values() if one.header.lower() == name
        ]
        has_other_use = not first.keys or self.words.knows_header(first.header)
        return named[0] if named and has_other_use and first not in named else first

    def _distinct(self, columns: list[Column]) -> list[Column]:
        seen: dict[tuple[str, ...], Column] = {}
        for column in columns:
            other = seen.setdefault(column.keys, column)
            if other is not column:
                both = f"{column_letter(other.index)} and {column_letter(column.index)}"
                message, fix = f"Columns {both} have the same header.", "Keep one, or rename one."
                self._error(
                    self._place(self.grid.header, column, ""), "duplicate-key", message, fix
                )
        return list(seen.values())

    def _error(self, place: Place, code: str, message: str, fix: str) -> None:
        self.mistakes += 1
        if self.mistakes > MAX_MISTAKES:
            message = f"Reading stops here, after {MAX_MISTAKES} mistakes."
            self.report.fail(place, "too-many-mistakes", message, "Fix those and try again.")
        self.report.error(place, code, message, fix)

    def _place(self, row: Row, column: Column, text: str) -> Place:
        """Messages quote a cell on one line, after its header."""
        cell = f"{column.header}: " + text.replace("\n", "\u21b5")
        start = len(cell) - len(text) + 1
        return Place(self.file, row.number, start, max(len(text), 1), column.header, cell)

    def _cell(self, row: Row, column: Column) -> Scalar | None:
        text = row.cells.get(column.index, "")
        if "\n" in text:  # code of several lines keeps its indents
            text = textwrap.dedent("\n".join(map(str.rstrip, text.expandtabs(4).split("\n"))))
        text = text.replace("\t", " ").strip()
        if not text or (
            text in _DASHES and column is not self.first and "glyph" not in column.keys
        ):
            return None
        cell = Scalar(text, self._place(row, column, text))
        if found := CONTROL.search(text):
            message = f"There is a control or invisible character here (U+{ord(found[0]):04X})."
            self._error(cell.place_at(found.start()), "control-character", message, "Delete it.")
            return None
        is_shown = column is self.first or column.keys[-1] == "name" or holds_prose(column.keys[-1])
        if problem := damage_to(text, dates=is_shown):
            self._error(cell.place, "bad-cell", *problem)
            return None
        return cell

    def entry(self, row: Row) -> tuple[Scalar, Node] | None:
        typed = row.cells.get(self.first.index, "").strip()
        if self._is_passed_over(row, typed):
            return None
        for index in row.cells.keys() - self.columns.keys():
            place = self._place(row, Column(index, column_letter(index), ()), row.cells[index])
            fix = (
                "Give the column one: `Notes`, if the game should leave it out. "
                "In a file typed by hand, put quotes round a cell that holds the separator."
            )
            self._error(place, "bad-sheet", "This cell has no header above it.", fix)
        if not typed:
            fix = "Give it one. To leave the row out, put `#` in this cell."
            self._error(self._place(row, self.first, ""), "bad-sheet", "This row has no name.", fix)
        cell = self._cell(row, self.first)
        name = cell and self._name(row, cell)
        if not (cell and name):
            return None
        pairs = self._pairs(row)
        if not pairs and len(self.keyed) > 1:
            message = f"`{typed}` is an entry, though its row holds nothing else."
            fix = "If it is a heading, start it with `#`. Otherwise fill in one of its cells."
            self.report.warning(cell.place, "bare-row", message, fix)
        is_titled = any(key.text == "name" for key, _ in pairs) or name.lower() == "defaults"
        if not is_titled and spaced(typed) != spaced(name):
            pairs.insert(0, (Scalar("name", cell.place), cell))
        return Scalar(name, cell.place), Mapping(tuple(pairs), cell.place)

    def _is_passed_over(self, row: Row, typed: str) -> bool:
        """Comments, notes on a row of their own, the headers again, and totals."""
        if re.match(r"#(?![0-9]|[A-Z/0]+[!?]$|N/A$)", typed) or row.cells == self.grid.header.cells:
            return True
        given = [row.cells[one.index] for one in self.keyed if one.index in row.cells]
        if not typed:
            return not given and row.cells.keys() <= self.columns.keys()
        return folded(typed) in _TOTALS and not any(re.search("[a-df-z]", cell) for cell in given)

    def _name(self, row: Row, cell: Scalar) -> str:
        name = self.words.spelt(as_name(cell.text))
        if not name:
            message = f"`{cell.text}` has no letter or digit, so rules could not name it."
            fix = "Put a word here, and what is printed in a column headed `Name`."
            self._error(cell.place, "bad-name", message, fix)
            return ""
        if not name.isidentifier():  # it starts with a digit
            name = f"{folded(self.catalog).removesuffix('s')}_{name}"
        other = self._taken.setdefault(name.lower(), row)
        if other is not row:
            message = f"`{name}` is given twice: it is also in row {other.number}."
            self._error(cell.place, "duplicate-key", message, "Keep one, or rename one.")
            return ""
        self.rows[name] = row
        return name

    def _pairs(self, row: Row) -> list[tuple[Scalar, Node]]:
        pairs: list[tuple[Scalar, Node]] = []
        levels: dict[str, list[tuple[Scalar, Node]]] = {}
        for column in self.keyed:
            if column.index in row.cells and (cell := self._cell(row, column)):
                key = Scalar(
                    column.keys[-1], evolve(cell.place, column=1, length=len(column.header))
                )
                (levels.setdefault(column.keys[0], []) if column.keys[1:] else pairs).append(
                    (key, cell)
                )
        for level, inside in levels.items():
            place = inside[0][0].place
            pairs.append((Scalar(level, place), Mapping(tuple(inside), place)))
        return pairs
