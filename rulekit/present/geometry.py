"""Where each cell of the board is drawn. No front end works that out from a cell's name."""

from __future__ import annotations

from functools import lru_cache

from rulekit.check.model import Rules
from rulekit.game.words import Json


@lru_cache(maxsize=4)
def geometry(rules: Rules) -> Json | None:
    """`x` counts from the left and `y` from the top, from 0. `regions` are indexes."""
    grid = rules.grid
    if not grid.size:
        return None
    columns, rows = range(1, grid.columns + 1), range(grid.rows, 0, -1)
    regions = [set(region.cells) for region in rules.regions]

    def place(column: int, row: int) -> tuple[str, Json]:
        name = grid.cell_name(cell := grid.cell(column, row))
        return name, {
            "x": column - 1,
            "y": grid.rows - row,
            "keys": [f"cell:{name}", f"column:{grid.column_name(column)}"],
            "regions": [index for index, cells in enumerate(regions) if cell in cells],
        }

    return {
        "column_names": [*map(grid.column_name, columns)],
        "row_names": [*map(str, rows)],
        "adjacent": grid.adjacent,
        "cells": dict(place(column, row) for row in rows for column in columns),
    }
