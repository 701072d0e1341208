"""Draws the board of a view, and the key to it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import cycle

from attrs import frozen
from rich.text import Text

from rulekit.check.types import NUMBER
from rulekit.game.words import Json
from rulekit.source.nodes import spaced
from rulekit.terminal.looks import Looks, mixed

_ROOMY, _NARROW = 5, 3  # columns for a cell
_MARGIN = 4  # for the numbers of the rows
_LINES_BELOW = 14  # what must still fit on the screen, for a cell to get two lines
_REGION_MARKS = "+~:^=,'\""
_REGION_COLORS = ("#4aa3df", "#d1607a", "#8bc34a", "#a880e0")
_GLOW = "#ffd54a"


@frozen
class _Area:
    name: str
    mark: str  # of its empty cells
    ground: str


class Board:
    """`changed` are the cells to mark, by name."""

    def __init__(self, looks: Looks, board: Json, changed: Collection[str]) -> None:
        self._looks, self._cells, self._changed = looks, board["cells"], changed
        self._grid = grid = looks.rules.grid
        self._is_narrow = grid.columns * _ROOMY + _MARGIN > looks.out.width
        self._width = _NARROW if self._is_narrow else _ROOMY
        self._dot = looks.symbol("·", ".")
        self._open = _Area("", self._dot, looks.ground)
        self._areas: dict[int, _Area] = {}
        # A small region shows on top of a large one.
        regions = sorted(looks.rules.regions, key=lambda region: -len(region.cells))
        for region, mark, color in zip(regions, cycle(_REGION_MARKS), cycle(_REGION_COLORS)):
            name = spaced(region.name)
            if region.owner:
                name = f"{looks.rules.players[region.owner - 1].name}'s {name}"
                color = looks.colors[region.owner - 1]
            area = _Area(name, mark, mixed(looks.ground, color, 0.35 if looks.has_shades else 0.7))
            self._areas |= dict.fromkeys(region.cells, area)
        self._numbers = [
            stat.name
            for stat in looks.rules.stats
            if stat.holder == "cell" and stat.shown and stat.type == NUMBER
        ]

    def lines(self) -> list[Text]:
        grid, looks = self._grid, self._looks
        margin = 2 if self._is_narrow else _MARGIN
        names = (grid.column_name(column) for column in range(1, grid.columns + 1))
        letters = "".join(name.center(self._width) for name in names)
        is_tall = (
            looks.has_color
            and not self._is_narrow
            and looks.symbol("▄▀", "")
            and 2 * grid.rows + _LINES_BELOW <= looks.out.height
        )
        lines = [Text(" " * margin + letters, "dim")]
        for row in range(grid.rows, -1, -1):
            if is_tall:
                lines.append(Text(" " * margin) + self._seam(row))
            if row:
                cells = (self._cell(column, row) for column in range(1, grid.columns + 1))
                label = f"{row:>2}" if self._is_narrow else f"{row:>3} "
                lines.append(Text.assemble((label, "dim"), *cells))
        return lines + lines[:1] * (grid.rows > 8)

    def key(self) -> Iterator[Text]:
        """What the glyphs, tints and marks on the board now stand for."""
        looks = self._looks
        pieces = [cell["piece"] for cell in self._cells.values() if cell["piece"]]
        kinds = {piece["kind"] for piece in pieces}
        for seat in sorted({piece["owner"] for piece in pieces} - {None}):
            entry = looks.entries[next(one["kind"] for one in pieces if one["owner"] == seat)]
            sample = looks.token(entry, seat, narrow=self._is_narrow)
            yield sample + Text(f" {looks.rules.players[seat].name}")
        if len(looks.entries) > 1:
            for entry in looks.rules.entries:
                if entry.name in kinds:
                    yield looks.token(entry) + Text(f" {spaced(entry.name)}")
        for area in dict.fromkeys(self._areas.values()):
            yield Text.assemble((f" {area.mark} ", self._faint(area.ground)), f" {area.name}")
        if self._changed:
            yield Text("* last move")

    def _ground(self, column: int, row: int) -> str:
        cell = self._grid.cell(column, row)
        ground = self._areas.get(cell, self._open).ground
        if self._grid.cell_name(cell) in self._changed:
            return mixed(ground, _GLOW, 0.2)
        # With fewer colours, a faint chequer would round to another hue.
        is_light = (column + row) % 2 and self._looks.out.color_system == "truecolor"
        return mixed(ground, "#ffffff", 0.06) if is_light else ground

    def _seam(self, row: int) -> Text:
        """Half blocks between this row and the one above, which make the cells square."""
        seam = Text()
        for column in range(1, self._grid.columns + 1):
            if not row:
                seam.append("▀" * self._width, self._ground(column, 1))
                continue
            above = f" on {self._ground(column, row + 1)}" if row < self._grid.rows else ""
            seam.append("▄" * self._width, self._ground(column, row) + above)
        return seam

    def _faint(self, ground: str) -> str:
        return f"{mixed(ground, '#ffffff', 0.3 if self._looks.has_shades else 0.7)} on {ground}"

    def _cell(self, column: int, row: int) -> Text:
        looks, number = self._looks, self._grid.cell(column, row)
        name, ground = self._grid.cell_name(number), self._ground(column, row)
        cell, pad = self._cells[name], "" if self._is_narrow else " "
        piece, value = cell["piece"], self._numbers and cell["stats"][self._numbers[0]]
        if piece:
            entry = looks.entries[piece["kind"]]
            body = looks.token(entry, piece["owner"], ground, narrow=self._is_narrow)
            if piece["level"] > 1 and not self._is_narrow:
                body.append(str(piece["level"]), looks.ink(None, ground))
        elif value and len(str(value)) < self._width:
            body = Text(f"{value}" if self._is_narrow else f"{value:^3}", looks.ink(None, ground))
        else:
            mark = self._areas.get(number, self._open).mark
            body = Text(f"{pad}{mark}", self._faint(ground))
        star = Text("*" if name in self._changed else " ", looks.ink(_GLOW, ground))
        text = Text.assemble(star, body, style=f"on {ground}")
        text.truncate(self._width, overflow="crop", pad=True)
        return text
