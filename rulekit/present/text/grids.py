"""Draws boards of squares and of hexes in characters."""

from __future__ import annotations

import math

from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.colors import WHITE, mixed
from rulekit.present.text.canvas import NARROW, TALL, Brush, Canvas, Look, fitted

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


def squares(brush: Brush, board: Json, room: int) -> list[Text]:
    width, margin = (3, 2) if room == NARROW else (5, 4)
    looks, canvas = _looks(brush, board, width - 1), Canvas()
    is_tall = room == TALL and brush.has_color and bool(brush.symbol("▄▀", ""))
    left, top = (edge + 0.5 for edge in board["box"][:2])

    def spot(x: float, y: float) -> tuple[int, int]:
        return round(x - left) * width, round(y - top) * (1 + is_tall)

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


def hexes(brush: Brush, board: Json, room: int) -> list[Text]:
    """With room, each has its outline. Otherwise they lie like bricks."""
    width, height, canvas = 2 if room == NARROW else 4, 1 + (room == TALL), Canvas()
    looks = _looks(brush, board, max(width - 1, 2), is_shaded=room != TALL)
    ground = brush.ground * (room == TALL and brush.has_color)

    def spot(x: float, y: float) -> tuple[int, int]:
        return round(x * width), round(y / _ROW_OF_HEXES * height)

    for name, cell in board["cells"].items():
        (x, y), look = spot(cell["x"], cell["y"]), looks[name]
        if room == TALL:
            canvas.put(x - 1, y, fitted(look.body, 3, look.ground))
            _outline(brush, canvas, x, y, look)
        else:
            body = fitted(look.body, 2, look.ground) if room == NARROW else _starred(look, width)
            canvas.put(x - 2 * (room != NARROW), y, body)
    for edge in board["edges"]:
        canvas.put(*spot(*edge["beyond"]), brush.edges[edge["region"]])
    for axis in board["axes"]:
        across, down = axis["out"]
        label = Text(axis["text"], brush.faint(ground, 0.55) if ground else "dim")
        for steps in (1, 1.5, 2) if down and room == TALL else (1, 2, 3):
            x, y = spot(axis["x"] + steps * across, axis["y"] + steps * down)
            x -= label.cell_len - 1 + (room == NARROW and not down)
            if canvas.is_free(x - 1, y, label.cell_len + 1) and canvas.put(x, y, label):
                break
    return canvas.lines(ground)


def _outline(brush: Brush, canvas: Canvas, x: int, y: int, look: Look) -> None:
    style = brush.faint(brush.ground, 0.5)
    for across, down, stroke in (
        (-2, 0, "|"), (2, 0, "|"),
        (-1, -1, "/"), (0, -1, " "), (1, -1, "\\"),
        (-1, 1, "\\"), (0, 1, " "), (1, 1, "/"),
    ):  # fmt: skip
        canvas.sketch(x + across, y + down, stroke, style)
    if look.star:
        canvas.put(x - 2, y, fitted(look.star, 1, brush.ground))
