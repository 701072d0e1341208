"""Plans the patterns of cells that the learner looks up, and which of them share their weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from rulekit.bots.learning.shapes import Shape, shapes_of
from rulekit.bots.learning.tables import Tables
from rulekit.check.model import Rules

_MOST_LOCAL = 150_000  # weights, for the local tables of one shape


def _images(shape: Shape, codes: int) -> Iterator[int]:
    for digits in product(range(codes), repeat=shape.size):
        least = min([digits, *(tuple(digits[at] for at in order) for order in shape.mirrors)])
        yield sum(digit * codes**power for power, digit in enumerate(reversed(least)))


def _localities(rules: Rules, shape: Shape, table_size: int) -> Sequence[Hashable]:
    """Placements with the same one share a local table: as few as there is room for."""

    def regions(cells: tuple[int, ...]) -> Hashable:
        return tuple(cells[len(cells) // 2] in region.cells for region in rules.regions)

    ways = [(way, rules.board.part_of(cells[0])) for way, cells in shape.placements]
    finest: list[Sequence[Hashable]] = [
        shape.placements,
        [(way, regions(cells)) for way, (_, cells) in zip(ways, shape.placements, strict=True)],
    ]
    return next((one for one in finest if len(set(one)) * table_size <= _MOST_LOCAL), ways)


def plan_patterns(rules: Rules, pieces: int, tables: Tables, first: int) -> int:
    """`pieces` is how many sorts a cell may hold. Weights start at `first`; gives their end."""
    codes, seats, end = pieces + 1, len(rules.players), first
    patterns: list[dict[str, int]] = []
    through: list[list[int]] = [[] for _ in range(rules.board.size + 1)]
    for shape in shapes_of(rules, codes) if rules.board.size and pieces else ():
        size = 2 * codes**shape.size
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
