"""Cards in characters: their corners beside a name, what they say, and whole faces in boxes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.text.styles import Styles

_WIDTH = 26  # of a box: three fit in 80 columns
_LINE_STYLES = {"keywords": "bold", "text": "", "flavour": "italic dim", "fields": "dim"}
_CHANGES = {"up": ("↑", "green"), "down": ("↓", "red"), "other": ("*", "")}


def card_of(styles: Styles, kind: str, level: int = 1) -> Json:
    faces = styles.entries[kind]["faces"]
    card: Json = faces[min(level, len(faces)) - 1]["card"]
    return card


def glanced_corners(styles: Styles, piece: Json) -> list[Json]:
    """Those to put beside its name: all, if the file placed them or any is a stat."""
    card = card_of(styles, piece["kind"], piece["level"])
    is_telling = card["is_own"] or any(corner["is_stat"] for corner in card["corners"])
    return list(piece["corners"]) if is_telling else []


def in_brief(styles: Styles, corners: Sequence[Json]) -> Text:
    """Such as ` [3] 2/4`: the top corners, and then the bottom ones."""
    top, bottom = (
        Text("/").join(_value(styles, one) for one in corners if one["at"].startswith(row))
        for row in ("top", "bottom")
    )
    return Text.assemble(*((" [", top, "]") if top else ()), *((" ", bottom) if bottom else ()))


def in_a_line(styles: Styles, kind: str, level: int) -> str:
    """All that is printed on it but its title. Blank for a card that has only numbers."""
    card = card_of(styles, kind, level)
    if not any(line["style"] == "text" for line in card["lines"]) and not card["type_line"]:
        return ""
    heads = [card["type_line"], _named(styles, card["printed"]).plain]
    parts = [f"({'; '.join(filter(None, heads))})"] * any(heads)
    parts += (
        _line(line).plain + "." * (line["style"] == "keywords")
        for line in card["lines"]
        if line["style"] in ("keywords", "text")
    )
    return " ".join(parts)


def has_a_face(styles: Styles, piece: Json) -> bool:
    """Whether a box would show more than its name."""
    return "hidden" not in piece and card_of(styles, piece["kind"], piece["level"])["is_full"]


def boxes(styles: Styles, pieces: Sequence[Json]) -> Iterator[RenderableType]:
    """Rows of whole faces. Pieces that look alike get one."""
    unlike = list(
        {(one["kind"], one["level"], str(one["corners"])): one for one in pieces}.values()
    )
    across = max(styles.out.width // _WIDTH, 1)
    inside = styles.out.options.update_width(_WIDTH - 4)
    for first in range(0, len(unlike), across):
        row = [_parts(styles, piece) for piece in unlike[first : first + across]]
        heights = [len(styles.out.render_lines(Group(*parts), inside)) for parts in row]
        grid = Table.grid()
        grid.add_row(
            *(
                Panel(
                    Group(*above, *[""] * (max(heights) - height), last), box.ROUNDED, width=_WIDTH
                )
                for (*above, last), height in zip(row, heights, strict=True)
            )
        )
        yield grid


def _parts(styles: Styles, piece: Json) -> list[RenderableType]:
    """From the top down. The last is the row of the bottom corners."""
    faces = styles.entries[piece["kind"]]["faces"]
    face = faces[min(piece["level"], len(faces)) - 1]
    card = face["card"]

    def corners(row: str) -> Table:
        grid = Table.grid(expand=True)
        grid.add_column(overflow="fold")
        grid.add_column(justify="right", overflow="fold")
        places = (f"{row} left", f"{row} right")
        sides = ([one for one in piece["corners"] if one["at"] == place] for place in places)
        grid.add_row(*(_named(styles, side) for side in sides))
        return grid

    is_plain = card["title"] == styles.entries[piece["kind"]]["title"]
    title = (piece["title"] if is_plain else card["title"]) + f" {piece['level']}" * (
        piece["level"] > 1
    )
    heading = styles.beside_glyph(piece["kind"], title)
    heading.stylize("bold")
    has_top = any(one["at"].startswith("top") for one in piece["corners"])
    return [
        *[corners("top")] * has_top,
        heading,
        *[Text(card["type_line"], "italic")] * bool(card["type_line"]),
        *map(_line, card["lines"]),
        *(line for shape in face["drawings"] for line in styles.drawing(shape)),
        corners("bottom"),
    ]


def _line(line: Json) -> Text:
    label = f"{line['label']}: " * bool(line["label"])
    return Text(label + line["text"], _LINE_STYLES[line["style"]], overflow="fold")


def _named(styles: Styles, corners: Sequence[Json]) -> Text:
    return Text(", ").join(
        Text(f"{one['label']} ".lstrip()) + _value(styles, one) for one in corners
    )


def _value(styles: Styles, corner: Json) -> Text:
    """One that differs from the printed value has a mark, which needs no colour."""
    if not corner["change"]:
        return Text(corner["value"])
    mark, color = _CHANGES[corner["change"]]
    return Text(corner["value"] + styles.symbol(mark, "*"), f"bold {color}")
