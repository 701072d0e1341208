"""Plans the patterns of cells that the learner looks up: the rules' lines, and small blocks."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from attrs import frozen

from rulekit.bots.learning.tables import Tables
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.board import FORWARDS, Board
from rulekit.check.model import Rules
from rulekit.check.terms import Lookup, Op, Term, Value
from rulekit.check.uses import terms_in_play

_USUAL_LENGTHS = (3, 4)
_MOST_READINGS = 20_000  # of one pattern
_MOST_LOCAL = 150_000  # weights, for the local tables of one shape


@frozen
class _Shape:
    """Its placements read their cells in an order that turning the shape keeps."""

    placements: Sequence[tuple[int, tuple[int, ...]]]  # each with which way it lies
    mirrors: Sequence[tuple[int, ...]]  # the orders of its cells in its mirror images


def _lengths_of(kinds: Term) -> set[int]:
    """The lengths that a list of entries may have, as far as they are fixed."""
    if isinstance(kinds, Op) and kinds.op == "list":
        return {len(kinds.args)}
    if isinstance(kinds, Lookup):
        return {len(one) for one in kinds.table.values() if isinstance(one, tuple)}
    is_fixed = isinstance(kinds, Value) and isinstance(kinds.value, tuple)
    return {len(Evaluator().value(kinds, {}))} if is_fixed else set()


def _lines_in(rules: Rules) -> dict[int, set[int]]:
    """For each length of line that the rules look for, the directions that they look in."""
    found: dict[int, set[int]] = {}
    for term in terms_in_play(rules):
        if isinstance(term, Op) and term.op == "lines":
            found.setdefault(Evaluator().value(term.args[0], {}), set()).update(FORWARDS)
        elif isinstance(term, Op) and term.op == "runs":
            for length in _lengths_of(term.args[0]):
                found.setdefault(length, set()).update(set(FORWARDS) & set(rules.board.directions))
    found = {length: ways for length, ways in found.items() if length > 1}
    return found or {length: set(FORWARDS) for length in _USUAL_LENGTHS}


def _line(board: Board, length: int, ways: set[int]) -> _Shape:
    lines = ((way, board.line(cell, way, length)) for way in sorted(ways) for cell in board.cells)
    return _Shape([pair for pair in lines if pair[1]], [tuple(range(length))[::-1]])


def _block(board: Board, length: int) -> _Shape:
    """Two cells wide."""
    spots = list(product(range(2), range(length)))
    placements = []
    for is_upright, cell in product(range(1 + (length > 2)), board.cells):
        part, found = board.part_of(cell), board.cell_at(cell)
        if not part or not found or not found.point:
            continue
        x, y = found.point
        offsets = spots if is_upright else [spot[::-1] for spot in spots]
        cells = tuple(part.points.get((x + across, y + up), 0) for across, up in offsets)
        placements += [(is_upright, cells)] * all(cells)
    mirrors = [
        tuple(spots.index((abs(flip - a), abs(back - b))) for a, b in spots)
        for flip, back in ((1, 0), (0, length - 1), (1, length - 1))
    ]
    return _Shape(placements, mirrors)


def _shapes(rules: Rules, codes: int) -> Iterator[_Shape]:
    longest = max(length for length in range(1, 9) if codes**length <= _MOST_READINGS)
    lines: dict[int, set[int]] = {}
    for length, ways in sorted(_lines_in(rules).items()):
        lines.setdefault(min(length, longest), set()).update(ways)
    yield from (_line(rules.board, length, ways) for length, ways in lines.items())
    yield _block(rules.board, 3 if longest >= 6 else 2)


def _images(shape: _Shape, codes: int) -> Iterator[int]:
    for digits in product(range(codes), repeat=len(shape.mirrors[0])):
        least = min(digits, *(tuple(digits[index] for index in order) for order in shape.mirrors))
        yield sum(digit * codes**power for power, digit in enumerate(reversed(least)))


def _localities(rules: Rules, shape: _Shape, table_size: int) -> Sequence[Hashable]:
    """Placements with the same one share a local table: as few as there is room for."""

    def regions(cells: tuple[int, ...]) -> Hashable:
        return tuple(cells[len(cells) // 2] in region.cells for region in rules.regions)

    finest: list[Sequence[Hashable]] = [
        shape.placements,
        [(way, regions(cells)) for way, cells in shape.placements],
    ]
    fitting = (one for one in finest if len(set(one)) * table_size <= _MOST_LOCAL)
    return next(fitting, [way for way, _ in shape.placements])


def plan_patterns(rules: Rules, pieces: int, tables: Tables, first: int) -> int:
    """`pieces` is how many sorts a cell may hold. Weights start at `first`; gives their end."""
    codes, seats, end = pieces + 1, len(rules.players), first
    patterns: list[dict[str, int]] = []
    through: list[list[int]] = [[] for _ in range(rules.board.size + 1)]
    for shape in _shapes(rules, codes) if rules.board.size and pieces else ():
        if not shape.placements:
            continue
        size = 2 * codes ** len(shape.mirrors[0])
        images, shared = tables.add(_images(shape, codes)), end
        end += size
        copies = seats if 2 * seats * size <= _MOST_LOCAL else 1
        starts: dict[Hashable, int] = {}
        localities = _localities(rules, shape, copies * size)
        for locality, (_, cells) in zip(localities, shape.placements, strict=True):
            local = starts.setdefault(locality, end + len(starts) * copies * size)
            for power, cell in enumerate(reversed(cells)):
                through[cell] += len(patterns), codes**power
            patterns.append(
                {
                    "cells": tables.add_list(cells),
                    "images": images,
                    "shared": shared,
                    "local": local,
                    "seat_stride": size * (copies > 1),
                }
            )
        end += len(starts) * copies * size
    tables.links |= {
        "PATTERNS": tables.add_records("Pattern", patterns),
        "PATTERN_COUNT": len(patterns),
        "CELL_CODES": codes,
        "THROUGH": tables.add(tables.add_list(pairs) for pairs in through),
    }
    return end
