"""Where each cell of the board is drawn. No front end works that out from a cell's name."""

from __future__ import annotations

from functools import lru_cache

from rulekit.check.board import column_name
from rulekit.check.model import Rules
from rulekit.game.words import Json


@lru_cache(maxsize=4)
def geometry(rules: Rules) -> Json | None:
    """`x` counts from the left and `y` from the top, from 0. `regions` are indexes."""
    board = rules.board
    if not board.size:
        return None
    part = board.parts[0]
    regions = [set(region.cells) for region in rules.regions]

    def place(cell: int) -> tuple[str, Json]:
        name, column = board.cell_name(cell), board.column_of(cell)
        return name, {
            "x": column - 1,
            "y": part.rows - board.row_of(cell),
            "keys": [f"cell:{name}", f"column:{column_name(column)}"],
            "regions": [index for index, cells in enumerate(regions) if cell in cells],
        }

    return {
        "column_names": [*map(column_name, range(1, part.columns + 1))],
        "row_names": [*map(str, range(part.rows, 0, -1))],
        "adjacent": part.adjacent,
        "cells": dict(map(place, sorted(board.cells, key=lambda cell: -board.row_of(cell)))),
    }
