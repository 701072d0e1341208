"""Where everything on each board is drawn. No front end works that out from a cell's name.

A cell is 1 across. `x` and `y` are those of a middle, and count to the right and down.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from rulekit.check.analysis.possible import Possible
from rulekit.check.board import DIRECTIONS, Cell, Part, column_name
from rulekit.check.model import Rules
from rulekit.game.words import Json, seat_of
from rulekit.present.boards import outlines
from rulekit.present.boards.labels import label_boxes
from rulekit.present.boards.positions import Positions, positions
from rulekit.present.boards.words import board_note, own_stats
from rulekit.present.names import heading, owned
from rulekit.source.nodes import spaced

_LINKED = {"dot": 1.5, "square": 1.6, "hex": 1.6, "round": 1.15}  # from one cell to the next
_CELLS = {"squares": "square", "hexes": "hex", "map": "round"}
_MARGIN = 0.25 + 0.25j  # round a map with names
_BARE_TABLE = 2  # cells on each side of the middle, where nothing has been laid


def boards(rules: Rules, laid: Collection[str] = (), wanted: Collection[str] = ()) -> list[Json]:
    """Each board on the table, as JSON data that is shared, and so must not be changed.

    One that grows is cut down to the places named in `laid`, those around them, and `wanted`.

    | `cell`     | `square`, `hex`, `round`, or `dot` if nothing is ever on one. See `corners`. |
    | `is_tiled` | Its cells touch, and a link's `path` is the side between two, for a wall.    |
    |            | Otherwise its `links` are drawn, each along its `path`.                      |
    | `box`      | The left, top, width and height that hold its cells.                         |
    | `axes`     | The names of rows and columns. Each goes `out` from its `x` and `y`.         |
    |            | A row also has the name of its `first` cell.                                 |
    | `rim`      | The outer sides of its cells.                                                |
    | `edges`    | Those of them that are a player's, each with the index of its `region`.      |
    """
    found = []
    for part, whole in zip(rules.board.parts, _whole_boards(rules), strict=True):
        found.append(_cropped(rules, part, whole, laid, wanted) if part.grows else whole)
    return found


def places_of(drawn: Iterable[Json]) -> dict[str, Json]:
    """The cells of these boards, and the links that may hold pieces, by name."""
    return {
        name: one
        for board in drawn
        for key in ("cells", "links")
        for name, one in board[key].items()
    }


def plain_grid(rules: Rules) -> Json | None:
    """The board as the table's route has always given it, if it is one rectangle of squares."""
    if not rules.board.is_plain:
        return None
    [board], [part] = boards(rules), rules.board.parts
    return {
        "column_names": [*map(column_name, range(1, part.columns + 1))],
        "row_names": [*map(str, range(part.rows, 0, -1))],
        "adjacent": part.adjacent,
        "cells": {name: position_of(cell) for name, cell in board["cells"].items()},
    }


def position_of(place: Json) -> Json:
    """What a scene's view says of where a cell or a link is."""
    return {key: place[key] for key in ("x", "y", "keys", "regions")}


def track(rules: Rules) -> list[Json]:
    """Each space. One that goes by its number has no `title`."""
    spaces = rules.board.track.cells.items() if rules.board.track else ()
    return [
        {
            "name": space.name,
            "title": spaced(space.title),
            "text": space.text,
            "stats": own_stats(rules, number),
            "color": space.color,
        }
        for number, space in spaces
    ]


@lru_cache(maxsize=4)
def edge_regions(rules: Rules) -> frozenset[int]:
    """The indexes of those that are a player's edge of a board."""
    return frozenset(edge["region"] for one in _whole_boards(rules) for edge in one["edges"])


def _number(value: float) -> float:
    """Rounded, and whole if it can be."""
    return int(near) if (near := round(float(value), 3)).is_integer() else near


def _pair(point: complex) -> list[float]:
    return [_number(point.real), _number(point.imag)]


def _at(point: complex) -> Json:
    return dict(zip("xy", _pair(point), strict=True))


def _point(place: Json) -> complex:
    return complex(place["x"], place["y"])


@lru_cache(maxsize=4)
def _whole_boards(rules: Rules) -> list[Json]:
    possible = Possible(rules) if rules.board.links else None
    return [_board(rules, part, possible) for part in rules.board.parts]


def _board(rules: Rules, part: Part, possible: Possible | None) -> Json:
    is_tiled, look = part.has_walls or not part.holds_on_links, _CELLS[part.kind]
    if possible and part.kind != "map" and not is_tiled and _are_bare(rules, part, possible):
        look = "dot"
    at = _positions(part, 1 if is_tiled else _LINKED[look])
    in_order = sorted(part.cells, key=lambda cell: -part.cells[cell].row)
    seat, corners = seat_of(part.owner), outlines.corners(part.kind) * (look != "dot")
    ways, has_rim = outlines.headings(part.kind), is_tiled and not part.grows
    board = {
        "name": part.name,
        "title": owned(rules, seat, spaced(part.name)) if part.owner else heading(part.name),
        "owner": seat,
        "text": part.text,
        "note": board_note(rules, part),
        "kind": part.kind,
        "adjacent": part.adjacent,
        "grows": part.grows,
        "stacks": part.stacks,
        "is_tiled": is_tiled,
        "cell": look,
        "corners": [*map(_pair, corners)],
        "headings": {
            name: round(math.degrees(cmath.phase(ways[way])))
            for way, name in enumerate(DIRECTIONS, 1)
        },
        "cells": {rules.board.cell_name(n): _cell(rules, part, n) | _at(at[n]) for n in in_order},
        "links": dict(_links(rules, part, at)) if part.holds_on_links else {},
        "has_one_link_piece": not possible
        or len(set(possible.kinds_at(rules.board.links)) - {0}) < 2,
        "rim": [
            _side(part, at[cell], step)
            for cell in (part.cells if has_rim else ())
            for step in outlines.outer_steps(part, cell)
        ],
        # Among walls, a coloured edge would look like one more.
        "edges": list(_edges(rules, part, at)) if has_rim and not part.has_walls else [],
    }
    return _framed(rules, part, board)


def _are_bare(rules: Rules, part: Part, possible: Possible) -> bool:
    has_stats = any(stat.holder == "cell" and stat.shown for stat in rules.stats)
    return not has_stats and not set(possible.kinds_at(part.cells)) - {0}


def _positions(part: Part, pitch: float) -> Positions:
    """From the top left."""
    if _has_axes(part):
        given = {number: cell.at or (0, 0) for number, cell in part.cells.items()}
        at = {number: pitch * complex(x, -y) for number, (x, y) in given.items()}
    else:
        at = positions(part)
    corner = complex(min(one.real for one in at.values()), min(one.imag for one in at.values()))
    return {number: point - corner for number, point in at.items()}


@lru_cache(maxsize=8)
def _has_axes(part: Part) -> bool:
    """Whether its cells lie in the rows and columns that name them."""
    cells = part.cells.values()
    return part.kind != "map" or all(
        one.at == (one.column - 1, one.row - 1) and one.row for one in cells
    )


def _regions_of(rules: Rules, place: int) -> list[int]:
    return [index for index, region in enumerate(rules.regions) if place in region.cells]


def _cell(rules: Rules, part: Part, number: int) -> Json:
    """`label` is written by it, if no row and column name it. `shade` tells it from the next."""
    board, cell = rules.board, part.cells[number]
    has_column = cell.column and board.main in (part, None)
    x, y = cell.point or (0, 0)
    return {
        "own_name": cell.name,
        "column": column_name(cell.column) if cell.column else "",
        "label": "" if _has_axes(part) else spaced(cell.title),
        "keys": [f"cell:{board.cell_name(number)}"]
        + [f"column:{column_name(cell.column or 1)}"] * bool(has_column),
        "regions": _regions_of(rules, number),
        "text": cell.text,
        "stats": own_stats(rules, number),
        "color": cell.color,
        "shade": (x - y) % 3 if part.kind == "hexes" else (x + y) % 2,
    }


def _links(rules: Rules, part: Part, at: Positions) -> Iterator[tuple[str, Json]]:
    board = rules.board
    numbers = {id(link): number for number, link in board.links.items()}
    lines = outlines.walls(part, at) if part.has_walls else outlines.paths(part.links, at)
    for link, (path, spot) in zip(part.links, lines, strict=True):
        name = board.cell_name(number := numbers[id(link)])
        yield name, {
            **_at(spot),
            "own_name": board.own_name(number),
            "ends": [board.cell_name(link.start), board.cell_name(link.end)],
            "path": [*map(_pair, path)],
            "arrow": [*map(_pair, outlines.arrow(path))] * link.is_one_way,
            "keys": [f"cell:{name}"],
            "regions": _regions_of(rules, number),
            "text": link.text,
            "stats": own_stats(rules, number),
            "color": link.color,
        }  # fmt: skip


def _edges(rules: Rules, part: Part, at: Positions) -> Iterator[Json]:
    """`beyond` is where the next cell would be. On one's own board, every edge is one's own."""
    regions = {n: one.cells for n, one in enumerate(rules.regions) if one.owner and not part.owner}
    for region, cell, step in outlines.edges(part, regions):
        path = _side(part, at[cell], step)
        yield {"region": region, "path": path, "beyond": _pair(at[cell] + step)}


def _side(part: Part, middle: complex, step: complex) -> list[list[float]]:
    return [*map(_pair, outlines.side(part.kind, middle, step))]


def _framed(rules: Rules, part: Part, board: Json) -> Json:
    """With the `box` and the `axes` of its cells, or else a `label_side` for each.

    A label starts at `label_at`, from the middle of its cell, and has the `stats` under it.
    """
    corners = [complex(*one) for one in board["corners"]] or [-0.5 - 0.5j, 0.5 + 0.5j]
    points = [_point(cell) + corner for cell in board["cells"].values() for corner in corners]
    if not _has_axes(part):
        names = [(_point(one), one["label"], one["stats"]) for one in board["cells"].values()]
        ways = [
            (_point(one), one["stats"], [complex(*point) for point in one["path"]])
            for one in board["links"].values()
        ]
        labels = label_boxes(names, ways)
        for cell, (side, (middle, half)) in zip(board["cells"].values(), labels, strict=True):
            cell["label_side"], cell["label_at"] = _pair(side), _pair(side / abs(side) / 2)
            points += (middle - half, middle + half)
        points = [point + margin for point in points for margin in (-_MARGIN, _MARGIN)]
    points += (complex(*one) for link in board["links"].values() for one in link["path"])
    xs, ys = [one.real for one in points], [one.imag for one in points]
    corner, far = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    shown = {
        cell: board["cells"][name]
        for number, cell in part.cells.items()
        if (name := rules.board.cell_name(number)) in board["cells"]
    }
    axes = list(_axes(part, shown, corner)) if _has_axes(part) else []
    return board | {"box": [*_pair(corner), *_pair(far - corner)], "axes": axes}


def _axes(part: Part, shown: dict[Cell, Json], corner: complex) -> Iterator[Json]:
    """Squares are named along the top and the left, and hexes where each of their lines starts."""
    feet, lefts = dict[int, Json](), dict[int, Json]()
    for cell in sorted(shown, key=lambda cell: (-cell.row, -cell.column)):
        feet[cell.column] = lefts[cell.row] = shown[cell]
    is_hex = part.kind == "hexes"
    for column, foot in sorted(feet.items()):
        start = _point(foot) if is_hex else complex(foot["x"], corner.imag + 0.5)
        way = {"out": _pair(-_up_a_column(part) if is_hex else -1j), "keys": foot["keys"][1:]}
        yield {"text": column_name(column), **_at(start), **way}
    for row, left in sorted(lefts.items()):
        start = _point(left) if is_hex else complex(corner.real + 0.5, left["y"])
        yield {
            "text": str(row),
            **_at(start),
            "out": [-1, 0],
            "keys": [],
            "first": left["own_name"],
        }


@lru_cache(maxsize=8)
def _up_a_column(part: Part) -> complex:
    """From one row of hexes to the next, on average."""
    at = {(cell.column, cell.row): cell.at[0] for cell in part.cells.values() if cell.at}
    leans = ((at[x, y + 2] - at[x, y]) / 2 for x, y in at if (x, y + 2) in at)
    return complex(next(leans, 0), -math.sqrt(3) / 2)


def _cropped(
    rules: Rules, part: Part, whole: Json, laid: Collection[str], wanted: Collection[str]
) -> Json:
    board = rules.board

    def cells_of(names: Collection[str]) -> list[Cell]:
        ends = {end for name in names for end in whole["links"].get(name, {}).get("ends", [name])}
        return [cell for number, cell in part.cells.items() if board.cell_name(number) in ends]

    reach = 1 if (filled := cells_of(laid)) else _BARE_TABLE
    filled = filled or [part.cells[board.middle(list(part.cells))]]
    spots = [(cell.column + step, cell.row + step) for cell in filled for step in (-reach, reach)]
    columns, rows = zip(
        *spots, *((cell.column, cell.row) for cell in cells_of(wanted)), strict=True
    )
    (left, right), (bottom, top) = ((min(along), max(along)) for along in (columns, rows))
    kept = {
        board.cell_name(number)
        for number, cell in part.cells.items()
        if left <= cell.column <= right and bottom <= cell.row <= top
    }
    cells = {name: cell for name, cell in whole["cells"].items() if name in kept}
    links = {name: link for name, link in whole["links"].items() if kept.issuperset(link["ends"])}
    return _framed(rules, part, whole | {"cells": cells, "links": links})
