"""Lays a table's boards side by side, each as large as the screen allows."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from rulekit.game.words import Json
from rulekit.present.text.canvas import NARROW, ROOMY, TALL, Brush
from rulekit.present.text.grids import hexes, squares
from rulekit.present.text.layout import side_by_side
from rulekit.present.text.maps import network

_LINES_BELOW = 12  # what must still fit on the screen
_FEW_LINES = 20  # boards that take more, one under another, are better narrow and side by side


def draw_boards(brush: Brush, boards: Sequence[Json], most: int = TALL) -> tuple[list[Text], int]:
    """The lines, and how much room they were given."""

    def block(board: Json, room: int) -> list[Text]:
        draw = hexes if board["kind"] == "hexes" else squares
        lines = (draw if board["is_tiled"] else network)(brush, board, room)
        return [Text(board["title"], "bold")] * bool(board["title"]) + lines

    fitting, lines = [], list[Text]()
    for room in range(most, NARROW + 1):
        blocks = [block(board, room) for board in boards]
        lines = side_by_side(blocks, brush.out.width)
        if max(line.cell_len for line in lines) <= brush.out.width:
            is_scattered = len(lines) > max(_FEW_LINES, *map(len, blocks))
            if len(lines) + _LINES_BELOW <= brush.out.height and not is_scattered:
                return lines, room
            fitting.append((lines, room))
    return min(
        fitting, key=lambda pair: (len(pair[0]), abs(pair[1] - ROOMY)), default=(lines, NARROW)
    )
