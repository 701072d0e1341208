"""The small shapes of cells that the learner looks at, on each kind of board.

They are the lines and shapes that the rules look for, and a few that cover a cell's surroundings.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeAlias

from attrs import evolve, frozen

from rulekit.check import shapes
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.analysis.possible import Possible
from rulekit.check.board import FORWARDS, Board, Part, Point
from rulekit.check.model import Rules
from rulekit.check.terms import Lookup, Op, Term, Value
from rulekit.check.uses import terms_in_play

Laid: TypeAlias = tuple[int, tuple[int, ...]]  # which way a shape lies, and its cells

_USUAL_LENGTHS = (3, 4)
_MOST_READINGS = 20_000  # of one pattern
_MOST_PLACEMENTS = 1_500  # of all the rules' own shapes, and of each shape on a map
_RING = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # round a hex


@frozen
class Shape:
    """Its placements read their cells in an order that turning the shape keeps."""

    placements: Sequence[Laid]
    mirrors: Sequence[tuple[int, ...]] = ()  # the orders of its cells in its mirror images

    @property
    def size(self) -> int:
        return len(self.placements[0][1])


def shapes_of(rules: Rules, codes: int) -> list[Shape]:
    """Those that fit somewhere. `codes` is how many things a cell may hold, nothing included."""
    board = rules.board
    longest = max(length for length in range(1, 9) if codes**length <= _MOST_READINGS)
    lines: dict[int, set[int]] = {}
    for length, ways in sorted(_lines_in(rules).items()):
        lines.setdefault(min(length, longest), set()).update(ways)
    found = [
        *(_line(board, length, ways) for length, ways in lines.items()),
        _block(board, 3 if longest >= 6 else 2),
        _diamond(board),
        *[_flower(board)] * (longest > len(_RING)),
        *_along_links(rules),
        *_drawn(rules, longest),
    ]
    return [shape for shape in found if shape.placements]


def _lengths_of(kinds: Term) -> set[int]:
    """The lengths that a list of entries may have, as far as they are fixed."""
    if isinstance(kinds, Op) and kinds.op == "list":
        return {len(kinds.args)}
    if isinstance(kinds, Lookup):
        return {len(one) for one in kinds.table.values() if isinstance(one, tuple)}
    is_fixed = isinstance(kinds, Value) and isinstance(kinds.value, tuple)
    return {len(Evaluator().value(kinds, {}))} if is_fixed else set()


def _lines_in(rules: Rules) -> dict[int, set[int]]:
    """For each length of line that the rules look for, the directions that they look in.

    Rules that look for no line and no shape get some usual ones.
    """
    found: dict[int, set[int]] = {}
    for term in terms_in_play(rules):
        if isinstance(term, Op) and term.op == "lines":
            found.setdefault(Evaluator().value(term.args[0], {}), set()).update(FORWARDS)
        elif isinstance(term, Op) and term.op == "runs":
            for length in _lengths_of(term.args[0]):
                found.setdefault(length, set()).update(set(FORWARDS) & set(rules.board.directions))
    found = {length: ways for length, ways in found.items() if length > 1}
    return found or {length: set(FORWARDS) for length in _USUAL_LENGTHS if not rules.shapes}


def _line(board: Board, length: int, ways: set[int]) -> Shape:
    lines = ((way, board.line(cell, way, length)) for way in sorted(ways) for cell in board.cells)
    return Shape([pair for pair in lines if pair[1]], [tuple(range(length))[::-1]])


def _laid(board: Board, kind: str, ways: Iterable[Sequence[Point]]) -> Iterator[Laid]:
    """Every placement on the grids of this kind, of each way of lying."""
    for (way, offsets), part in product(enumerate(ways), board.parts):
        for x, y in part.points if part.kind == kind else ():
            cells = tuple(part.points.get((x + across, y + up), 0) for across, up in offsets)
            if all(cells):
                yield way, cells


def _block(board: Board, length: int) -> Shape:
    """Two squares wide."""
    spots = [(a, b) for a in range(2) for b in range(length)]
    ways = [[(b, a) for a, b in spots], spots][: 1 + (length > 2)]
    mirrors = [
        tuple(spots.index((abs(flip - a), abs(back - b))) for a, b in spots)
        for flip, back in ((1, 0), (0, length - 1), (1, length - 1))
    ]
    return Shape(list(_laid(board, "squares", ways)), mirrors)


def _diamond(board: Board) -> Shape:
    """Two hexes side by side, and the two that touch both."""
    ways = [((0, 0), _RING[turn], _RING[turn - 1], _RING[turn + 1]) for turn in range(3)]
    return Shape(list(_laid(board, "hexes", ways)), [(1, 0, 2, 3), (0, 1, 3, 2), (1, 0, 3, 2)])


def _flower(board: Board) -> Shape:
    """A hex and the six around it."""
    mirrors = [
        (0, *(1 + (turn + sense * petal) % 6 for petal in range(6)))
        for turn, sense in product(range(6), (1, -1))
    ]
    return Shape(list(_laid(board, "hexes", [((0, 0), *_RING)])), mirrors)


def _along_links(rules: Rules) -> Iterator[Shape]:
    """Two places with the link between them, and a place with two of its links or neighbours."""
    board = rules.board
    if not board.links:
        return
    if set(Possible(rules).kinds_at(board.links)) - {0}:
        for is_one_way in (False, True):
            links = [pair for pair in board.links.items() if pair[1].is_one_way == is_one_way]
            yield _chain([(one.start, number, one.end) for number, one in links], not is_one_way)
        forks = ((cell, board.links_at(cell)) for cell in board.cells)
    else:
        maps = [part for part in board.parts if part.kind == "map"]
        forks = ((cell, board.neighbours(cell)) for part in maps for cell in part.cells)
    yield _chain([(a, cell, b) for cell, near in forks for a, b in combinations(near, 2)], True)


def _chain(triples: Sequence[tuple[int, ...]], is_reversible: bool) -> Shape:
    placements = [(0, cells) for cells in triples[:_MOST_PLACEMENTS]]
    return Shape(placements, [(2, 1, 0)] * is_reversible)


def _drawn(rules: Rules, longest: int) -> Iterator[Shape]:
    """The rules' own shapes, smallest first, as far as there is room."""
    room = _MOST_PLACEMENTS
    distinct = dict.fromkeys(evolve(shape, name="") for shape in rules.shapes)
    for drawn in sorted(distinct, key=lambda one: len(one.spots)):
        if 1 < len(drawn.spots) <= longest:
            shape = _as_drawn(drawn, rules.board.parts)
            if len(shape.placements) <= room:
                room -= len(shape.placements)
                yield shape


def _as_drawn(drawn: shapes.Shape, parts: Sequence[Part]) -> Shape:
    """Its mirror images are those that the file allows, and that want the same of each cell."""
    wants = [spot.wants for spot in drawn.spots]
    numbered = tuple(evolve(spot, wants=index) for index, spot in enumerate(drawn.spots))
    first = next(iter(evolve(drawn, spots=numbered).layings(parts)), [])
    orders = (tuple(map(first[0].index, cells)) for cells in first)
    mirrors = [order for order in orders if [wants[index] for index in order] == wants]
    return Shape([(0, cells) for ways in drawn.layings(parts) for cells in ways], mirrors)
