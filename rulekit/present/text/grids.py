"""Draws boards of squares and of hexes in characters."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import product

from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import WHITE, legible, mixed
from rulekit.present.text.canvas import NARROW, ROOMY, TALL, Brush, Canvas, Look, fitted, lettered

_ROW_OF_HEXES = math.sqrt(3) / 2
_FEW_ROWS = 8  # a board with more has its columns named below it too


def _looks(brush: Brush, board: Json, width: int, *, is_shaded: bool = True) -> dict[str, Look]:
    # With fewer colours, a faint chequer would round to another hue.
    share = 0.06 * (is_shaded and brush.out.color_system == "truecolor")
    return {
        name: brush.look(name, cell, mixed(brush.ground, WHITE, share * cell["shade"]), width)
        for name, cell in board["cells"].items()
    }


def _starred(look: Look, width: int) -> Text:
    return fitted(Text.assemble(look.star or " ", look.body), width, look.ground)


def _walls(brush: Brush, board: Json) -> Iterator[tuple[Json, Look, list[list[float]]]]:
    """Each link with something on it, and the corners where its wall goes on to another."""
    links = board["links"]
    for name, link in links.items():
        if not (look := brush.look(name, link, brush.ground, 2)).is_blank:
            ends = [end for other in look.wall if other != name for end in links[other]["path"]]
            yield link, look, [end for end in link["path"] if end in ends]


def _stroke(brush: Brush, look: Look, fancy: str, plain: str) -> Text:
    """One character of a wall, or else of what is written on its link."""
    if not look.wall:
        return fitted(look.body, 1, look.ground)
    style = f"bold {legible(look.line or WHITE, look.ground)} on {look.ground}"
    return Text.assemble((brush.symbol(fancy, plain), style))


def squares(brush: Brush, board: Json, room: int) -> list[Text]:
    width, margin = (3, 2) if room == NARROW else (5, 4)
    has_walls = bool(board["links"])
    looks, canvas = _looks(brush, board, width - 1, is_shaded=not has_walls), Canvas()
    is_tall = room == TALL and not has_walls and brush.has_color and bool(brush.symbol("▄▀", ""))
    left, top = (edge + 0.5 for edge in board["box"][:2])

    def spot(x: float, y: float) -> tuple[int, int]:
        return round(x - left) * (width + has_walls), round(y - top) * (1 + (is_tall or has_walls))

    grounds = {}
    for name, cell in board["cells"].items():
        grounds[at := spot(cell["x"], cell["y"])] = looks[name].ground
        canvas.put(*at, _starred(looks[name], width))
    # Half blocks between the rows make the cells square.
    for (x, y), ground in grounds.items() if is_tall else ():
        over = grounds.get((x, y - 2))
        canvas.put(x, y - 1, Text("▄" * width, ground + (f" on {over}" if over else "")))
        if (x, y + 2) not in grounds:
            canvas.put(x, y + 1, Text("▀" * width, ground))
    if has_walls:
        _between_squares(brush, board, canvas, spot, width)
    last = max(y for _, y in grounds)
    outside = {
        (round(x - left), round(y - top)) for x, y in (one["beyond"] for one in board["edges"])
    }
    for edge in board["edges"]:
        x, y = spot(*edge["beyond"])
        canvas.put(
            -1 if x < 0 else x + width // 2 * (x <= max(grounds)[0]), y, brush.edges[edge["region"]]
        )
    rows = round(board["box"][3])
    above = -1 - is_tall - any(y < 0 for _, y in outside)
    below = last + 1 + is_tall + any(y >= rows for _, y in outside)
    aside = any(x < 0 for x, _ in outside)
    for axis in board["axes"]:
        x, y = spot(axis["x"], axis["y"])
        if axis["out"][0]:
            label = f"{axis['text']:>2}" if room == NARROW else f"{axis['text']:>3} "
            canvas.put(-margin - aside, y, Text(label, "dim"))
        else:
            for line in (above, below)[: 1 + (rows > _FEW_ROWS)]:
                canvas.put(x, line, Text(axis["text"].center(width), "dim"))
    return canvas.lines()


def _between_squares(
    brush: Brush, board: Json, canvas: Canvas, spot: Callable[..., tuple[int, int]], width: int
) -> None:
    """The walls, on a ground that keeps the open gaps from looking like more of them."""
    left, top, columns, rows = board["box"]
    right, bottom = spot(left + columns - 0.5, top + rows - 0.5)
    for gap in product(range(right + width), range(bottom + 1)):
        canvas.sketch(*gap, " ", f"on {brush.ground}")
    for link, look, corners in _walls(brush, board):
        is_level = link["path"][0][1] == link["path"][1][1]
        stroke = _stroke(brush, look, *(("━", "=") if is_level else ("┃", "H")))
        x, y = spot(link["x"] - 0.5 * (not is_level), link["y"] - 0.5 * is_level)
        if is_level and look.wall:
            canvas.put(x, y + 1, Text("").join([stroke] * width))
        else:
            canvas.put(x + (width // 2 if is_level else width), y + is_level, stroke)
        for across, down in corners:
            x, y = spot(across - 0.5, down - 0.5)
            canvas.put(x + width, y + 1, stroke)


def hexes(brush: Brush, board: Json, room: int) -> list[Text]:
    """With room, each has its outline, with its column's letter at the foot.

    Otherwise they lie like bricks, and each row starts with the name of its first.
    """
    room, canvas = TALL if board["links"] else room, Canvas()  # walls stand on the outlines
    looks = _looks(brush, board, 2 if room == NARROW else 4, is_shaded=room != TALL)
    is_long = room == ROOMY and any(look.body.cell_len > 3 for look in looks.values())
    width, height = 2 if room == NARROW else 4 + 2 * is_long, 1 + (room == TALL)
    ground = brush.ground * (room == TALL and brush.has_color)

    def spot(x: float, y: float) -> tuple[int, int]:
        return round(x * width), round(y / _ROW_OF_HEXES * height)

    for link, look, _ in _walls(brush, board):
        (x, y), (far_x, far_y) = link["path"]
        stroke = "┃" if abs(x - far_x) < 0.01 else "▚" if (x < far_x) == (y < far_y) else "▞"
        canvas.put(*spot(link["x"], link["y"]), _stroke(brush, look, stroke, "#"))
    for name, cell in board["cells"].items():
        x, y = spot(cell["x"], cell["y"])
        if room == TALL:
            _outlined(brush, canvas, x, y, looks[name], cell["column"])
        else:
            look = lettered(looks[name], cell)
            body = fitted(look.body, 2, look.ground) if room == NARROW else _starred(look, width)
            canvas.put(x - 2 * (room != NARROW), y, body)
    for edge in board["edges"]:
        canvas.put(*spot(*edge["beyond"]), brush.edges[edge["region"]])
    for axis in (one for one in board["axes"] if "first" in one):
        words = axis["text" if room == TALL else "first"]
        label = Text(words, brush.faint(ground, 0.55) if ground else "dim")
        for steps in (1, 2, 3):
            x, y = spot(axis["x"] - steps, axis["y"])
            x -= label.cell_len - 1 + (room == NARROW)
            if canvas.is_free(x - 1, y, label.cell_len + 1) and canvas.put(x, y, label):
                break
    return canvas.lines(ground)


def _outlined(brush: Brush, canvas: Canvas, x: int, y: int, look: Look, column: str) -> None:
    """What follows a piece's brackets goes in the top of its hex."""
    body, after, style = look.body[:3], look.body[3:], brush.faint(brush.ground, 0.5)
    canvas.put(x - 1, y, fitted(body, max(body.cell_len, 3), look.ground))
    if after:
        canvas.put(x, y - 1, fitted(after, 1, brush.ground))
    if look.star:
        canvas.put(x - 2, y, fitted(look.star, 1, brush.ground))
    canvas.put(x + 1 - len(column), y + 1, Text.assemble((column, brush.faint(brush.ground, 0.8))))
    for across, down, stroke in (
        (-2, 0, "|"), (2, 0, "|"), (-1, -1, "/"), (1, -1, "\\"), (-1, 1, "\\"), (1, 1, "/"),
    ):  # fmt: skip
        canvas.sketch(x + across, y + down, stroke, style)
