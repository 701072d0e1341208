"""Draws each board as itself, shaded by how many pieces are put on each cell and link."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from rulekit.game.words import Json

_FAINT = "#8a96a0"
_RADII = {"round": 0.42, "dot": 0.1}
_MOST_AXES = 16  # names of rows, or of columns; a larger board has every other


def heat_map(figure: Figure, heat: Json, inches: float) -> ScalarMappable:
    """Gives its scale. Boards with no piece on them are left out."""
    put: Mapping[str, float] = heat["put"]
    boards = [one for one in heat["boards"] if any(map(put.get, one["cells"] | one["links"]))]
    columns = min(len(boards), 2)
    rows = math.ceil(len(boards) / columns)
    slope = max((board["box"][3] + 1) / (board["box"][2] + 1) for board in boards)
    each = 0.85 * inches / columns
    figure.set_size_inches(
        inches, 0.4 + rows * (min(max(each * slope, 1.1), 4.4) + 0.2 * (columns > 1))
    )
    scale = ScalarMappable(Normalize(0, max(put.values())), "Blues")
    for index, board in enumerate(boards, 1):
        axes = figure.add_subplot(rows, columns, index)
        unit = 72 * min(each / (board["box"][2] + 1), 4.4 / (board["box"][3] + 1))  # in points
        _shade(axes, board, put, scale, unit)
        _name(axes, board, unit)
    places = (
        "cell and link" if any(put[name] for one in boards for name in one["links"]) else "cell"
    )
    figure.suptitle(
        f"Pieces put on each {places} in a game", x=0, ha="left", size=10, weight="bold"
    )
    return scale


def _shade(
    axes: Axes, board: Json, put: Mapping[str, float], scale: ScalarMappable, unit: float
) -> None:
    def colors(names: Mapping[str, Json]) -> Any:
        return scale.to_rgba(np.array([put[name] for name in names]))

    if links := board["links"]:
        paths, is_used = [link["path"] for link in links.values()], any(map(put.get, links))
        width = 0.2 * unit * is_used
        layer = 4 if board["is_tiled"] else 1  # walls stand on the cells' sides
        axes.add_collection(
            LineCollection(paths, colors=_FAINT, linewidths=width + 0.9, zorder=layer)
        )
        if is_used:
            axes.add_collection(
                LineCollection(paths, colors=colors(links), linewidths=width, zorder=layer)
            )
        heads = [link["arrow"] for link in links.values() if link["arrow"]]
        axes.add_collection(PolyCollection(heads, facecolors="#22303c", zorder=2))
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    outline = board["corners"] or _RADII[board["cell"]] * np.stack(
        [np.cos(turns), np.sin(turns)], 1
    )
    cells = [np.add(outline, (cell["x"], cell["y"])) for cell in board["cells"].values()]
    edge = "white" if board["is_tiled"] else _FAINT
    faces = colors(board["cells"])
    axes.add_collection(
        PolyCollection(
            cells, facecolors=faces, edgecolors=edge, linewidths=min(unit / 20, 1), zorder=3
        )
    )
    axes.add_collection(LineCollection(board["rim"], colors=_FAINT, linewidths=0.6, zorder=4))


def _name(axes: Axes, board: Json, unit: float) -> None:
    left, top, width, height = board["box"]
    centred: Any = {"ha": "center", "va": "center", "zorder": 5}
    for is_row in (False, True):
        names = [axis for axis in board["axes"] if (axis["out"][1] == 0) == is_row]
        for axis in names[:: 1 + (len(names) > _MOST_AXES)]:
            x, y = np.add((axis["x"], axis["y"]), np.multiply(axis["out"], 0.55 + 7 / unit))
            axes.text(x, y, axis["text"], size=min(max(0.7 * unit, 5), 9), **centred)
    for cell in board["cells"].values():
        if cell["label"]:
            across, down = cell["label_side"]
            axes.text(
                cell["x"] + 0.5 * across,
                cell["y"] + 0.5 * down,
                cell["label"],
                size=min(max(0.45 * unit, 4.5), 9),
                ha=("right", "center", "left")[across + 1],
                va=("bottom", "center", "top")[down + 1],
            )
    axes.set(
        xlim=(left - 0.1, left + width + 0.1), ylim=(top + height + 0.1, top - 0.1), aspect="equal"
    )
    axes.set_title(board["title"], weight="normal", size=9, pad=14)
    axes.set_axis_off()
