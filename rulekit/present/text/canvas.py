"""A sheet of characters to draw a board on, and what is written at each of its places."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from attrs import evolve, frozen
from rich.console import Console
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import WHITE, mixed

TALL, ROOMY, NARROW = range(3)  # how much room a board is given


@frozen
class Look:
    """One cell or link."""

    body: Text
    ground: str
    star: Text | None = None  # it marks the last move
    line: str | None = None  # a link's colour, if not the usual
    is_blank: bool = False  # nothing is written there
    note: str = ""  # words to write on a link
    wall: tuple[str, ...] = ()  # all the links that are covered by the wall on this one


@frozen
class Brush:
    """How one table's boards are filled in."""

    out: Console
    ground: str
    look: Callable[[str, Json, str, int], Look]  # of a name and its place, on a ground, so wide
    edges: Mapping[int, Text]  # by region: what stands along a player's edge

    @property
    def has_color(self) -> bool:
        return self.out.color_system is not None

    def symbol(self, fancy: str, plain: str) -> str:
        return plain if self.out.options.ascii_only else fancy

    def faint(self, ground: str, share: float = 0.3) -> str:
        has_shades = self.out.color_system in ("256", "truecolor")
        return f"{mixed(ground, WHITE, share if has_shades else 0.7)} on {ground}"


class Canvas:
    """It grows to hold what is put on it. Only single characters can be written over."""

    def __init__(self) -> None:
        self._texts: dict[tuple[int, int], Text] = {}
        self._solid: set[tuple[int, int]] = set()

    def sketch(self, x: int, y: int, character: str, style: str) -> None:
        if (x, y) not in self._solid:
            self._texts[x, y] = Text.assemble((character, style))

    def is_free(self, x: int, y: int, width: int) -> bool:
        return all((along, y) not in self._solid for along in range(x, x + width))

    def sketched(self, x: int, y: int, width: int) -> int:
        """How many characters of a line would be written over here."""
        return sum((along, y) in self._texts for along in range(x, x + width))

    def put(self, x: int, y: int, text: Text) -> bool:
        """Says whether there was room."""
        if not self.is_free(x, y, text.cell_len):
            return False
        for along in range(x, x + text.cell_len):
            self._texts.pop((along, y), None)
            self._solid.add((along, y))
        self._texts[x, y] = text
        return True

    def lines(self, ground: str = "") -> list[Text]:
        """With a `ground`, they make a whole rectangle of that colour."""
        left = min(x for x, _ in self._texts)
        right = max(x + text.cell_len for (x, _), text in self._texts.items())
        top, bottom = (pick(y for _, y in self._texts) for pick in (min, max))
        lines, ends = [Text() for _ in range(top, bottom + 1)], [left] * (bottom + 1 - top)
        blank = ground and f"on {ground}"
        for (x, y), text in sorted(self._texts.items(), key=lambda pair: pair[0]):
            lines[y - top].append(" " * (x - ends[y - top]), blank).append_text(text)
            ends[y - top] = x + text.cell_len
        if ground:
            edge = (" ", blank)
            pads = ((" " * (right - end), blank) for end in ends)
            return [Text.assemble(edge, *pair, edge) for pair in zip(lines, pads, strict=True)]
        return lines


def lettered(look: Look, cell: Json) -> Look:
    """An empty hex bears its column's letter, since columns of hexes slant or zigzag."""
    if not look.is_blank or look.body.plain.strip() not in "·.":
        return look
    gap = look.body.plain[: -1 if len(cell["column"]) == 1 else 0]
    return evolve(look, body=Text(gap + cell["column"], look.body.style))


def fitted(text: Text, width: int, ground: str) -> Text:
    """Cut or padded to this width."""
    whole = Text.assemble(text, style=f"on {ground}")
    whole.truncate(width, overflow="crop", pad=True)
    return whole
