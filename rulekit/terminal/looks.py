"""How players and pieces look: colours that show on any terminal, and marks that need none."""

from __future__ import annotations

from functools import cache

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.console import Console
from rich.text import Text

from rulekit.check.model import Entry, Rules
from rulekit.game.words import Json
from rulekit.source.nodes import spaced

_WHITE, _BLACK = "#ffffff", "#000000"
_SLATE, _FELT = "#292c33", "#57875f"  # black pieces need the lighter ground
_BRACKETS = ("()", "[]", "{}", "<>", "//", "||", "\\\\", "==")
_LEGIBLE = 3  # as a contrast ratio


@cache
def mixed(color: str, other: str, share: float) -> str:
    """`color`, with this share of `other`."""
    first, second = (Color.parse(one).get_truecolor() for one in (color, other))
    return blend_rgb(first, second, share).hex


def contrast(one: str, other: str) -> float:
    """From 1 for the same brightness to 21 for black on white."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@cache
def _luminance(color: str) -> float:
    red, green, blue = (part**2.2 for part in Color.parse(color).get_truecolor().normalized)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _is_blackish(color: str) -> bool:
    return max(Color.parse(color).get_truecolor()) < 64


@cache
def _legible(color: str, ground: str) -> str:
    """The nearest shade that can be read on this ground."""
    toward = _BLACK if _is_blackish(color) else _WHITE
    shades = (mixed(color, toward, step / 10) for step in range(7))
    return next(
        (one for one in shades if contrast(one, ground) >= _LEGIBLE), mixed(color, toward, 0.6)
    )


class Looks:
    """One game on one console."""

    def __init__(self, rules: Rules, out: Console) -> None:
        self.rules, self.out = rules, out
        self.has_color = out.color_system is not None
        self.entries = {entry.name: entry for entry in rules.entries}
        self.colors = [one.color for one in rules.players]
        used = [*self.colors, *(entry.color for entry in rules.entries if entry.color)]
        self.has_shades = out.color_system in ("256", "truecolor")
        dark = _SLATE if self.has_shades else _BLACK
        self.ground = _FELT if any(map(_is_blackish, used)) else dark

    def symbol(self, fancy: str, plain: str) -> str:
        """`plain` where the console cannot be trusted with more than ASCII."""
        return fancy if fancy.isascii() or not self.out.options.ascii_only else plain

    def name(self, seat: int) -> Text:
        """On a patch of the player's colour, which no terminal's own background can hide."""
        name, color = self.rules.players[seat].name, self.colors[seat]
        ink = max(_BLACK, _WHITE, key=lambda one: contrast(one, color))
        return Text.assemble((f" {name} " if self.has_color else name, f"bold {ink} on {color}"))

    def glyph(self, entry: Entry, owner: int | None = None) -> str:
        initial = entry.name[0].upper()
        glyph = entry.glyph or (owner is not None and self.rules.players[owner].glyph) or initial
        return self.symbol(glyph, initial) if 0 < cell_len(glyph) <= 2 else initial

    def brackets(self, entry: Entry | None, owner: int | None) -> str:
        """What goes round a glyph to say whose it is, unless the glyph itself does."""
        if owner is None:
            return "  "
        glyphs = {self.glyph(entry, seat) for seat in range(len(self.colors))} if entry else ()
        return "  " if len(glyphs) == len(self.colors) else _BRACKETS[owner]

    def ink(self, color: str | None, ground: str) -> str:
        return f"bold {_legible(color or '#d8d8d8', ground)} on {ground}"

    def token(
        self, entry: Entry, owner: int | None = None, ground: str = "", *, narrow: bool = False
    ) -> Text:
        """A piece, on a ground of its own. A narrow one has its seat's number for brackets."""
        ground, theirs = ground or self.ground, None if owner is None else self.colors[owner]
        glyph = self.glyph(entry, owner), self.ink(entry.color or theirs, ground)
        edge = self.ink(theirs, ground)
        if narrow:
            if owner is not None and cell_len(glyph[0]) > 1:  # no room for a wide one
                glyph = entry.name[0].upper(), glyph[1]
            return Text.assemble(glyph, ("" if owner is None else str(owner + 1), edge))
        left, right = ((side, edge) for side in self.brackets(entry, owner))
        return Text.assemble(left, glyph, right)

    def piece(self, piece: Json, holder: int | None = None) -> Text:
        """A seen piece off the board, by name. Its owner is named unless that is `holder`."""
        entry, owner = self.entries[piece["kind"]], piece["owner"]
        whose = "" if owner in (None, holder) else f"{self.rules.players[owner].name}'s "
        return self.beside_glyph(entry, whose + spaced(piece["label"]))

    def beside_glyph(self, entry: Entry, words: str) -> Text:
        if not entry.glyph or not self.symbol(entry.glyph, ""):
            return Text(words)
        color = entry.color
        # Neither very dark nor very light, since the terminal's background may be either.
        style = _legible(color, _BLACK) if color and not _is_blackish(color) else ""
        if style and contrast(style, _WHITE) < 2:
            style = mixed(style, _BLACK, 0.3)
        return Text.assemble((entry.glyph, style), " ", words)
