"""How players and pieces look: colours that show on any terminal, and marks that need none."""

from __future__ import annotations

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.colors import BLACK, WHITE, contrast, ink_on, is_blackish, legible, mixed
from rulekit.present.reference import reference

_SLATE, _FELT = "#292c33", "#57875f"  # black pieces need the lighter ground
_BRACKETS = ("()", "[]", "{}", "<>", "//", "||", "\\\\", "==")


class Styles:
    """One game on one console. A `kind` is the name of an entry, or None if that is hidden."""

    def __init__(self, game: Game, out: Console) -> None:
        self.rules, self.names, self.out = reference(game), game.players, out
        self.titles = game.wording.titles
        self.entries: dict[str, Json] = self.rules["entries"]
        self.colors: list[str] = [one["color"] for one in self.rules["players"]]
        self.has_color = out.color_system is not None
        self.has_shades = out.color_system in ("256", "truecolor")
        used = [*self.colors, *(one["color"] for one in self.entries.values() if one["color"])]
        dark = _SLATE if self.has_shades else BLACK
        self.ground = _FELT if any(map(is_blackish, used)) else dark

    def symbol(self, fancy: str, plain: str) -> str:
        """`plain` where the console cannot be trusted with more than ASCII."""
        return fancy if fancy.isascii() or not self.out.options.ascii_only else plain

    def name(self, seat: int) -> Text:
        """On a patch of the player's colour, which no terminal's own background can hide."""
        name, color = self.names[seat], self.colors[seat]
        style = f"bold {ink_on(color)} on {color}"
        return Text.assemble((f" {name} " if self.has_color else name, style))

    def glyph(self, kind: str | None, owner: int | None = None) -> str:
        if kind is None:
            return "?"
        initial = kind[0].upper()
        theirs = owner is not None and self.rules["players"][owner]["glyph"]
        glyph = self.entries[kind]["glyph"] or theirs or initial
        return self.symbol(glyph, initial) if 0 < cell_len(glyph) <= 2 else initial

    def brackets(self, kind: str | None, owner: int | None) -> str:
        """What goes round a glyph to say whose it is, unless the glyph itself does."""
        glyphs = {self.glyph(kind, seat) for seat in range(len(self.colors))}
        return "  " if owner is None or len(glyphs) == len(self.colors) else _BRACKETS[owner]

    def ink(self, color: str | None, ground: str) -> str:
        return f"bold {legible(color or '#d8d8d8', ground)} on {ground}"

    def token(
        self, kind: str | None, owner: int | None = None, ground: str = "", *, narrow: bool = False
    ) -> Text:
        """A piece, on a ground of its own. A narrow one has its seat's number for brackets."""
        ground, theirs = ground or self.ground, None if owner is None else self.colors[owner]
        color = (kind and self.entries[kind]["color"]) or theirs
        glyph = self.glyph(kind, owner), self.ink(color, ground)
        edge = self.ink(theirs, ground)
        if narrow:
            if kind and owner is not None and cell_len(glyph[0]) > 1:  # no room for a wide one
                glyph = kind[0].upper(), glyph[1]
            return Text.assemble(glyph, ("" if owner is None else str(owner + 1), edge))
        left, right = ((side, edge) for side in self.brackets(kind, owner))
        return Text.assemble(left, glyph, right)

    def owner_mark(self, kind: str | None, owner: int, *, narrow: bool) -> Text:
        """What tells this seat's pieces from others'. A glyph that tells their kind is left out."""
        token = self.token(kind, owner, narrow=narrow)
        if kind and (len(self.entries) == 1 or not self.brackets(kind, owner).strip()):
            return token
        gap = Text(" ", f"on {self.ground}")
        return token[-1:] if narrow else Text.assemble(token[:1], gap, token[-1:])

    def label(self, piece: Json, holder: int | None = None) -> str:
        """A seen piece as moves name it. Its owner is named unless that is `holder`."""
        whose = "" if piece["owner"] in (None, holder) else f"{self.names[piece['owner']]}'s "
        return whose + self.titles.shown(piece["label"])

    def beside_glyph(self, kind: str, words: str) -> Text:
        glyph, color = self.entries[kind]["glyph"], self.entries[kind]["color"]
        if not glyph or not self.symbol(glyph, ""):
            return Text(words)
        # Neither very dark nor very light, since the terminal's background may be either.
        style = legible(color, BLACK) if color and not is_blackish(color) else ""
        if style and contrast(style, WHITE) < 2:
            style = mixed(style, BLACK, 0.3)
        return Text.assemble((glyph, style), " ", words)

    def pattern(self, kinds: list[str | None]) -> Text:
        """A row of entries: their glyphs, if they all have one."""
        named = [kind for kind in kinds if kind]
        if all(self.symbol(self.entries[kind]["glyph"] or "", "") for kind in named):
            gap = Text(" ", f"on {self.ground}")
            return gap.join(self.token(kind, narrow=True) for kind in named)
        return Text(self.titles.shown(", ".join(named)))

    def drawing(self, shape: Json) -> list[Text]:
        """A shape, a line for each of its rows. Entries are glyphs if they all have one."""
        kinds = [spot["kind"] for spot in shape["spots"] if spot["kind"]]
        has_glyphs = all(self.symbol(self.entries[kind]["glyph"] or "", "") for kind in kinds)
        half = max(
            [1, *(cell_len(self.glyph(one) if has_glyphs else one) // 2 + 1 for one in kinds)]
        )
        lines = [Text() for _ in range(max(spot["row"] for spot in shape["spots"]) + 1)]
        for spot in shape["spots"]:
            if kind := spot["kind"]:
                mark = self.token(kind, narrow=True) if has_glyphs else Text(kind)
            else:
                mark = Text(self.symbol("■", "#") if spot["wants"] == "any" else "_")
            line = lines[spot["row"]]
            line.append(" " * (spot["half"] * half - line.cell_len)).append_text(mark)
        return lines
