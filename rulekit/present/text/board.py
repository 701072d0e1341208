"""Draws the board of a scene, and the key to it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle

from attrs import frozen
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import WHITE, mixed
from rulekit.present.text.styles import Styles
from rulekit.source.nodes import spaced

_ROOMY, _NARROW = 5, 3  # columns for a cell
_MARGIN = 4  # for the numbers of the rows
_LINES_BELOW = 14  # what must still fit on the screen, for a cell to get two lines
_REGION_MARKS = "+~:^=,'\""
_GLOW = "#ffd54a"


@frozen
class _Area:
    name: str
    mark: str  # of its empty cells
    ground: str


class Board:
    def __init__(self, styles: Styles, scene: Json) -> None:
        self._styles, cells = styles, scene["view"]["board"]["cells"]
        self._columns, self._rows = (
            styles.rules["board"][key] for key in ("column_names", "row_names")
        )
        changed = {
            *scene["changed"],
            *scene["left"],
            *(one for line in scene["lines"] for one in line),
        }
        self._cells = {(cell["x"], cell["y"]): cell for cell in cells.values()}
        self._changed = {(cells[name]["x"], cells[name]["y"]) for name in changed}
        self._is_narrow = len(self._columns) * _ROOMY + _MARGIN > styles.out.width
        self._width = _NARROW if self._is_narrow else _ROOMY
        self._open = _Area("", styles.symbol("·", "."), styles.ground)
        # A small region shows on top of a large one.
        regions = sorted(
            enumerate(styles.rules["regions"]), key=lambda pair: -len(pair[1]["cells"])
        )
        share = 0.35 if styles.has_shades else 0.7
        self._areas = {
            index: _Area(region["title"], mark, mixed(styles.ground, region["color"], share))
            for (index, region), mark in zip(regions, cycle(_REGION_MARKS))
        }

    def lines(self) -> list[Text]:
        styles, margin = self._styles, 2 if self._is_narrow else _MARGIN
        letters = "".join(name.center(self._width) for name in self._columns)
        is_tall = (
            styles.has_color
            and not self._is_narrow
            and styles.symbol("▄▀", "")
            and 2 * len(self._rows) + _LINES_BELOW <= styles.out.height
        )
        lines = [Text(" " * margin + letters, "dim")]
        for y, name in enumerate([*self._rows, None]):
            if is_tall:
                lines.append(Text(" " * margin) + self._seam(y))
            if name:
                cells = (self._cell(x, y) for x in range(len(self._columns)))
                label = f"{name:>2}" if self._is_narrow else f"{name:>3} "
                lines.append(Text.assemble((label, "dim"), *cells))
        return lines + lines[:1] * (len(self._rows) > 8)

    def key(self) -> Iterator[Text]:
        """What the glyphs, tints and marks on the board now stand for."""
        styles = self._styles
        pieces = [cell["piece"] for cell in self._cells.values() if cell["piece"]]
        kinds = {piece["kind"] for piece in pieces}
        for seat in sorted({piece["owner"] for piece in pieces} - {None}):
            kind = next(one["kind"] for one in pieces if one["owner"] == seat)
            yield styles.token(kind, seat, narrow=self._is_narrow) + Text(f" {styles.names[seat]}")
        for kind in styles.entries if len(styles.entries) > 1 else ():
            if kind in kinds:
                yield styles.token(kind) + Text(f" {spaced(kind)}")
        for area in self._areas.values():
            yield Text.assemble((f" {area.mark} ", self._faint(area.ground)), f" {area.name}")
        if self._changed:
            yield Text("* last move")

    def _area(self, x: int, y: int) -> _Area:
        regions = self._cells[x, y]["regions"]
        return next(
            (self._areas[one] for one in reversed(self._areas) if one in regions), self._open
        )

    def _ground(self, x: int, y: int) -> str:
        ground = self._area(x, y).ground
        if (x, y) in self._changed:
            return mixed(ground, _GLOW, 0.2)
        # With fewer colours, a faint chequer would round to another hue.
        is_light = (
            x + y + len(self._rows)
        ) % 2 == 0 and self._styles.out.color_system == "truecolor"
        return mixed(ground, WHITE, 0.06) if is_light else ground

    def _seam(self, y: int) -> Text:
        """Half blocks between this row and the one above, which make the cells square."""
        seam = Text()
        for x in range(len(self._columns)):
            if y == len(self._rows):
                seam.append("▀" * self._width, self._ground(x, y - 1))
            else:
                above = f" on {self._ground(x, y - 1)}" if y else ""
                seam.append("▄" * self._width, self._ground(x, y) + above)
        return seam

    def _faint(self, ground: str) -> str:
        return f"{mixed(ground, WHITE, 0.3 if self._styles.has_shades else 0.7)} on {ground}"

    def _cell(self, x: int, y: int) -> Text:
        styles, cell, ground = self._styles, self._cells[x, y], self._ground(x, y)
        value = next((one["value"] for one in cell["facts"] if one["sort"] == "number"), "0")
        if piece := cell["piece"]:
            body = styles.token(piece["kind"], piece["owner"], ground, narrow=self._is_narrow)
            if piece["level"] > 1 and not self._is_narrow:
                body.append(str(piece["level"]), styles.ink(None, ground))
        elif value != "0" and len(value) < self._width:
            body = Text(value if self._is_narrow else f"{value:^3}", styles.ink(None, ground))
        else:
            body = Text(" " * (not self._is_narrow) + self._area(x, y).mark, self._faint(ground))
        star = Text("*" if (x, y) in self._changed else " ", styles.ink(_GLOW, ground))
        text = Text.assemble(star, body, style=f"on {ground}")
        text.truncate(self._width, overflow="crop", pad=True)
        return text
