"""Says what stands at each place of a scene's boards, and gives the key to that."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle

from attrs import frozen
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import BLACK, ink_on, mixed
from rulekit.present.text.boards import draw_boards
from rulekit.present.text.canvas import NARROW, Brush, Look
from rulekit.present.text.maps import arrow
from rulekit.present.text.styles import Styles
from rulekit.source.nodes import spaced

_REGION_MARKS = "+~:^=,'\""
_GLOW, _UNOWNED = "#ffd54a", "#b0a890"
_MOST_NAMED = 4  # cells of the last move


@frozen
class _Area:
    name: str
    mark: str  # of its empty cells
    color: str


class Board:
    def __init__(self, styles: Styles, scene: Json) -> None:
        self._styles, self._boards, table = styles, scene["boards"], scene["view"]["board"]
        self._places: dict[str, Json] = table["cells"] | table.get("links", {})
        self._board_of = {name: one for one in self._boards for name in one["cells"] | one["links"]}
        marked = (*scene["changed"], *scene["left"], *(n for line in scene["lines"] for n in line))
        self._changed = dict.fromkeys(name for name in marked if name in self._places)
        # A small region shows on top of a large one.
        regions = sorted(
            enumerate(styles.rules["regions"]), key=lambda pair: -len(pair[1]["cells"])
        )
        self._share = 0.35 if styles.has_shades else 0.7
        self._areas = {
            index: _Area(region["title"], mark, region["color"])
            for (index, region), mark in zip(regions, cycle(_REGION_MARKS))
        }
        edges = {edge["region"] for board in self._boards for edge in board["edges"]}
        self._edges = {index: self._edge(index) for index in sorted(edges)}
        self._brush = Brush(styles.out, styles.ground, self._look, self._edges)
        self.lines, room = draw_boards(self._brush, self._boards)
        self._is_narrow = room == NARROW

    def key(self) -> Iterator[Text]:
        """What the glyphs, tints and marks on the boards now stand for."""
        styles, places = self._styles, self._places.values()
        pieces = [place["piece"] for place in places if place["piece"]]
        seen = [piece for piece in pieces if "hidden" not in piece]
        kinds = {piece["kind"] for piece in seen}
        for seat in sorted({piece.get("owner") for piece in pieces} - {None}):
            kind = next((one["kind"] for one in seen if one["owner"] == seat), None)
            yield styles.token(kind, seat, narrow=self._is_narrow) + Text(f" {styles.names[seat]}")
        for kind in styles.entries if len(styles.entries) > 1 else ():
            if kind in kinds:
                yield styles.token(kind) + Text(f" {spaced(kind)}")
        if len(seen) < len(pieces):
            yield styles.token(None) + Text(" a hidden piece")
        if any(place.get("screened") for place in places):
            yield Text(f"{self._fog} not seen")
        for index, area in self._areas.items():
            ground = mixed(styles.ground, area.color, self._share)
            mark = Text(f" {area.mark} ", self._brush.faint(ground))
            yield Text.assemble(mark, self._edges.get(index, ""), f" {area.name}")
        if self._is_narrow and any(board["kind"] == "hexes" for board in self._boards):
            if 0 < len(self._changed) <= _MOST_NAMED:  # there is no room for a star
                yield Text(f"last move: {' '.join(self._changed)}")
        elif self._changed:
            yield Text("* last move")

    @property
    def _fog(self) -> str:
        return self._styles.symbol("░", "%")

    def _edge(self, region: int) -> Text:
        """Its owner's initial, or their number if others have the same."""
        seat, initials = self._styles.rules["regions"][region]["owner"], [
            name[0] for name in self._styles.names
        ]  # fmt: skip
        is_clear = len(set(initials)) == len(initials) and "".join(initials).isascii()
        color = self._styles.colors[seat]
        mark = initials[seat] if is_clear else str(seat + 1)
        return Text(mark, f"bold {ink_on(color)} on {color}")

    def _color(self, piece: Json) -> str:
        if piece.get("owner") is not None:
            return str(self._styles.colors[piece["owner"]])
        return ("kind" in piece and self._styles.entries[piece["kind"]]["color"]) or _UNOWNED

    def _look(self, name: str, place: Json, ground: str, width: int) -> Look:
        styles, held = self._styles, self._places[name]
        area = next((self._areas[n] for n in reversed(self._areas) if n in place["regions"]), None)
        tint, piece = place["color"] or (area.color if area else None), held["piece"]
        if "joins" in held:
            tint = self._color(piece)
        if tint:
            ground = mixed(ground, tint, self._share)
        if held.get("screened"):
            ground = mixed(ground, BLACK, 0.3)
        if name in self._changed:
            ground = mixed(ground, _GLOW, 0.2)
        star = Text("*", styles.ink(_GLOW, ground)) if name in self._changed else None
        value = next((one["value"] for one in held["facts"] if one["sort"] == "number"), "0")
        if piece:
            return Look(self._piece(name, ground, width), ground, star, self._color(piece))
        if value != "0" and len(value) <= width:
            body = Text(value if width < 3 else f"{value:^3}", styles.ink(None, ground))
            return Look(body, ground, star, tint)
        is_round = self._board_of[name]["cell"] == "round"
        mark = area.mark if area else styles.symbol(*(("○", "o") if is_round else ("·", ".")))
        mark = self._fog if held.get("screened") else mark
        faint = self._brush.faint(ground, 0.3 if self._board_of[name]["is_tiled"] else 0.7)
        return Look(Text(" " * (width > 2) + mark, faint), ground, star, tint, is_blank=True)

    def _piece(self, name: str, ground: str, width: int) -> Text:
        """With room, it is followed by the way that it faces, its stack's height or its level."""
        styles, held = self._styles, self._places[name]
        piece, height = held["piece"], len(held.get("pieces", ()))
        body = styles.token(piece.get("kind"), piece.get("owner"), ground, narrow=width < 3)
        number = height if height > 1 else piece.get("level", 1)
        after = "" if number < 2 else str(number) if number < 10 else "+"
        if "facing" in piece and held.get("is_head", True):
            after = arrow(self._brush, self._board_of[name]["headings"][piece["facing"]])
        if after and width > 2:
            body = body[:-1] if width == 3 else body
            body.append(after, styles.ink(None, ground))
        return body
