"""Says what stands at each place of a scene's boards, and gives the key to that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, groupby

from attrs import evolve, frozen
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import BLACK, ink_on, mixed
from rulekit.present.text.boards import draw_boards
from rulekit.present.text.canvas import NARROW, Brush, Look
from rulekit.present.text.maps import arrow, title_of
from rulekit.present.text.styles import Styles
from rulekit.source.nodes import spaced

_REGION_MARKS = "+~:^=,'\""
_GLOW, _UNOWNED = "#ffd54a", "#b0a890"
_MOST_NAMED = 4  # cells of the last move
_MOST_REPEATED = 8  # places with a stat, which the notes list though the board shows it
_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_STROKES = "■━━━┃┛┗┻┃┓┏┳┃┫┣╋", "#===H###H###H###"  # by which of those sides are joined, as bits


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
        self._screens = scene["view"].get("screens", ())
        self._counts = Counter(one["name"] for at in self._places.values() for one in unusual(at))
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
        walls = {
            held["piece"].get("kind")
            for name, held in self._places.items()
            if held["piece"] and self._is_side(name)
        }
        for seat in sorted({piece.get("owner") for piece in pieces} - {None}):
            kind = next((one["kind"] for one in seen if one["owner"] == seat), None)
            yield styles.owner_mark(kind, seat, narrow=self._is_narrow) + Text(
                f" {styles.names[seat]}"
            )
        for kind in styles.entries:
            if kind in walls:
                yield Text(f"{styles.symbol('━━', '==')} {spaced(kind)}")
            elif kind in kinds and len(styles.entries) > 1:
                yield styles.token(kind) + Text(f" {spaced(kind)}")
        if len(seen) < len(pieces):
            yield styles.token(None) + Text(" a hidden piece")
        if any(place.get("screened") for place in places):
            yield Text(f"{self._fog} not seen")
        shown = {one["name"]: one for one in map(self._shown_fact, self._places) if one}
        for name, fact in shown.items():
            if name in styles.rules["signs"]:
                yield Text(f"{self._sign(fact)} {spaced(name)}")
            elif self._counts[name] > _MOST_REPEATED:
                yield Text(f"numbers: {spaced(name)}")
        for index, area in self._areas.items():
            ground = mixed(styles.ground, area.color, self._share)
            mark = Text(f" {area.mark} ", self._brush.faint(ground))
            yield Text.assemble(mark, self._edges.get(index, ""), f" {area.name}")
        is_tight = self._is_narrow and any(board["kind"] == "hexes" for board in self._boards)
        if is_tight or any(map(self._is_side, self._changed)):
            if 0 < len(self._changed) <= _MOST_NAMED:  # there is no room for a star
                yield Text(f"last move: {' '.join(self._changed)}")
        elif self._changed:
            yield Text("* last move")

    def notes(self) -> Iterator[Text]:
        """What the places have no room for. Those that say the same are listed together."""
        styles, notes = self._styles, dict[str, list[str]]()
        for name, held in self._places.items():
            facts = [
                one["words"]
                for one in unusual(held)
                if one not in self._written(name)
                and (self._counts[one["name"]] <= _MOST_REPEATED or not self._shows(name, one))
            ]
            if (piece := held["piece"]) and held.get("is_head", True):
                facts += [f"level {piece['level']}"] if piece.get("level", 1) > 1 else []
                facts += [one["words"] for one in piece.get("facts", ())] + piece.get("known", [])
            board = self._board_of[name]
            # A wall has no glyph: only its colour tells it from another.
            if (
                piece
                and self._is_side(name)
                and not (styles.has_color and board["has_one_link_piece"])
            ):
                facts.append(piece["name"])
            for fact in facts:
                notes.setdefault(fact, []).append(name)
            if len(stack := held.get("pieces", ())) > 1:
                tokens = (styles.token(one.get("kind"), one.get("owner")) for one in stack)
                yield Text.assemble(
                    (self._together([name]), "bold"), ", from the bottom: ", *tokens
                )
            if held.get("is_head") and not (self._is_side(name) or _is_drawn_joined(board, held)):
                title = piece.get("title", "hidden")
                yield Text.assemble((title, "bold"), f": {self._together(piece['cells'])}")
        for note, names in notes.items():
            yield Text.assemble((note, "bold"), f": {self._together(names)}")
        for screen in self._screens:
            if count := len(screen["pieces"]):
                whose = "" if screen["owner"] is None else f"{styles.names[screen['owner']]}'s "
                where = whose + (spaced(screen["board"]) or "the board")
                yield Text.assemble((f"{count} unseen", "bold"), f" on {where}")

    def _together(self, names: Iterable[str]) -> str:
        """Each board is named once, before its cells."""
        found = []
        for _, group in groupby(names, lambda name: self._board_of[name]["title"]):
            board = self._board_of[(listed := list(group))[0]]
            titles = (title_of(board, name) for name in listed)
            prefix = listed[0].rpartition(" ")[0]
            found.append(f"{prefix} {(' ' if board['axes'] else ', ').join(titles)}".strip())
        return "; ".join(found)

    def _is_side(self, name: str) -> bool:
        """Whether it is a link on which a piece is a wall."""
        return bool(self._board_of[name]["is_tiled"] and name in self._board_of[name]["links"])

    def _written(self, name: str) -> list[Json]:
        """The facts of a map's link that are words, which are written on it."""
        board = self._board_of[name]
        is_roomy = name in board["links"] and not board["axes"]
        return [one for one in self._places[name]["facts"] if is_roomy and one["sort"] == "value"]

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

    def _shown_fact(self, name: str) -> Json | None:
        """The one of a place's facts that the board shows, if there is room."""
        held, signs = self._places[name], self._styles.rules["signs"]
        flags = (one for one in held["facts"] if one["name"] in signs and one["sort"] != "coming")
        number = next((one for one in held["facts"] if one["sort"] == "number"), None)
        if number and number["value"] != "0" and len(number["value"]) < 3 and not held["piece"]:
            return dict(number)
        return next(flags, None)

    def _shows(self, name: str, fact: Json) -> bool:
        """Whether this fact of a place can be read off the board."""
        if self._is_side(name):  # it has room for one character
            return False
        is_crowded = name in self._changed or self._board_of[name]["kind"] == "hexes"
        return fact == self._shown_fact(name) and not (is_crowded and self._places[name]["piece"])

    def _sign(self, fact: Json) -> str:
        signs = self._styles.rules["signs"]
        return self._styles.symbol(*signs[fact["name"]]) if fact["name"] in signs else fact["value"]

    def _look(self, name: str, place: Json, ground: str, width: int) -> Look:
        look = self._contents(name, place, ground, width)
        held, board = self._places[name], self._board_of[name]
        if name not in board["links"]:
            return look
        if self._is_side(name) and (piece := held["piece"]):
            return evolve(
                look, wall=tuple(one for one in piece.get("cells", [name]) if one in board["links"])
            )
        facts = self._written(name)
        is_single = len(self._styles.rules["stats"]["link"]) == 1
        note = ", ".join(one["value" if is_single else "words"] for one in facts)
        is_cut = self._is_side(name) and look.body.cell_len > 1
        return evolve(
            look, note=note, is_blank=look.is_blank or is_cut or held.get("is_head") is False
        )

    def _contents(self, name: str, place: Json, ground: str, width: int) -> Look:
        styles, held, board = self._styles, self._places[name], self._board_of[name]
        area = next((self._areas[n] for n in reversed(self._areas) if n in place["regions"]), None)
        tint, piece = place["color"] or (area.color if area else None), held["piece"]
        if "joins" in held and name in board["cells"]:
            tint = self._color(piece)
        if tint:
            ground = mixed(ground, tint, self._share)
        if held.get("screened"):
            ground = mixed(ground, BLACK, 0.3)
        if name in self._changed:
            ground = mixed(ground, _GLOW, 0.2)
        star = Text("*", styles.ink(_GLOW, ground)) if name in self._changed else None
        fact = self._shown_fact(name)
        sign = Text(self._sign(fact), styles.ink(None, ground)) if fact else None
        if piece:
            look = Look(self._piece(name, ground, width), ground, star or sign, self._color(piece))
            is_joined = name in board["cells"] and _is_drawn_joined(board, held)
            return self._joined(held, look, width) if is_joined else look
        if sign:
            return Look(Text(" " * (width > 2 and len(sign) < 2)) + sign, ground, star, tint)
        is_round = board["cell"] == "round"
        mark = area.mark if area else styles.symbol(*(("○", "o") if is_round else ("·", ".")))
        mark = self._fog if held.get("screened") else mark
        faint = self._brush.faint(ground, 0.3 if board["is_tiled"] else 0.7)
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
            body.append(after, styles.ink(None, ground))
        return body

    def _joined(self, held: Json, look: Look, width: int) -> Look:
        """A thick line runs through the squares of one piece, from the one that has its glyph."""
        others = [self._places[other] for other in held["joins"]]
        steps = {(one["x"] - held["x"], one["y"] - held["y"]) for one in others}
        sides = sum(1 << bit for bit, step in enumerate(_SIDES) if step in steps)
        strokes, ink = self._styles.symbol(*_STROKES), self._styles.ink(look.line, look.ground)
        left, right = (Text(strokes[3] if sides & bit else " ", ink) for bit in (1, 2))
        middle = Text.assemble(left if width > 2 else "", (strokes[sides], ink))
        body = look.body if held["is_head"] else middle
        body = Text.assemble(body, *[right] * (width - body.cell_len))
        return evolve(look, body=body, star=look.star or left)


def _is_drawn_joined(board: Json, held: Json) -> bool:
    """Whether the board itself shows which cells this one's piece covers."""
    return bool(held.get("joins")) and board["is_tiled"] and board["kind"] == "squares"


def unusual(holder: Json) -> list[Json]:
    """Its facts, less those in its label and numbers that are as they start."""
    return [one for one in holder["facts"] if not (one["is_usual"] or one["in_label"])]
