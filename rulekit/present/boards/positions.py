"""Finds where the places of a map go, when the file does not say."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise
from statistics import median
from typing import Any, TypeAlias

from rulekit.check.board import Part

Positions: TypeAlias = dict[int, complex]

_GAP, _LINK = 1.7, 2.6  # the least between two places, and a usual link, in widths of a place
_WIDEST = 90.0  # a map is no larger, however close two of its places are
_TRIES, _TRYING = 8, 320  # layouts at most, and the places in all of them


def positions(part: Part) -> Positions:
    """Of a map's places, far enough apart for their names. They are the same every time."""
    given = {n: complex(cell.at[0], -cell.at[1]) for n, cell in part.cells.items() if cell.at}
    pairs = [(link.start, link.end) for link in part.links]
    found = given if len(given) == len(part.cells) else _laid_out(list(part.cells), pairs, given)
    if len(found) == 1:
        return dict.fromkeys(found, 0j)
    least = min(abs(a - b) for a, b in combinations(found.values(), 2)) or 1e-9
    usual = median([abs(found[a] - found[b]) for a, b in pairs] or [least])
    extent = max(abs(a - b) for a, b in combinations(found.values(), 2))
    scale = min(max(_GAP / least, _LINK / usual), _WIDEST / extent)
    return {place: found[place] * scale for place in part.cells}


def gap_to(point: complex, start: complex, end: complex) -> float:
    """How far a point is from the straight line between two others."""
    share = min(max(((point - start) / (end - start)).real, 0), 1) if end != start else 0
    return abs(point - start - share * (end - start))


def _laid_out(
    places: Sequence[int], pairs: Sequence[tuple[int, int]], given: Positions
) -> Positions:
    import networkx as nx

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(places)
    graph.add_edges_from(pairs)
    if len(places) < 2:
        return dict.fromkeys(places, 0j)
    islands = [sorted(island) for island in nx.connected_components(graph)]
    graph.add_edges_from((one[-1], other[0]) for one, other in pairwise(islands))  # keeps them near
    tries = range(min(_TRYING // len(places), _TRIES))
    starts: list[Any] = [
        nx.circular_layout(graph),
        *(nx.random_layout(graph, seed=seed) for seed in tries),
    ]
    layouts = [_points(nx.kamada_kawai_layout(graph, pos=start)) for start in starts]
    best = min(layouts, key=lambda one: _tangles(one, pairs)) if tries else layouts[0]
    if len(given) < 2:
        return _spread(_levelled(best), pairs, ())
    return _spread(_fitted(best, given) | given, pairs, given)


def _points(layout: Mapping[int, Collection[float]]) -> Positions:
    return {place: complex(*map(float, point)) for place, point in layout.items()}


def _tangles(at: Positions, pairs: Sequence[tuple[int, int]]) -> int:
    """How many links cross, or run over a place."""

    def splits(line: tuple[int, int], ends: tuple[int, int]) -> bool:
        start, along = at[line[0]], (at[line[1]] - at[line[0]]).conjugate()
        return math.prod(((at[end] - start) * along).imag for end in ends) < -1e-12

    crossed = sum(splits(one, two) and splits(two, one) for one, two in combinations(pairs, 2))
    return crossed + 2 * sum(
        gap_to(point, at[a], at[b]) < abs(at[a] - at[b]) / 6
        for a, b in pairs
        for place, point in at.items()
        if place not in (a, b)
    )


def _levelled(at: Positions) -> Positions:
    """Turned to be as wide as it can, with the first place towards the top left."""
    middle = sum(at.values()) / len(at)
    spread = sum((point - middle) ** 2 for point in at.values())
    first = next(iter(at.values())) - middle
    # A ring is as wide one way as another, so it starts at the top.
    turn = cmath.phase(spread) / 2 if abs(spread) > 0.01 else cmath.phase(first * 1j)
    turned = {place: (point - middle) * cmath.rect(1, -turn) for place, point in at.items()}
    first = next(iter(turned.values()))
    across, down = (-1 if part > 1e-3 else 1 for part in (first.real, first.imag))
    return {place: complex(across * one.real, down * one.imag) for place, one in turned.items()}


def _fitted(at: Positions, given: Positions) -> Positions:
    """Moved, turned, sized and perhaps mirrored, to agree with the places that have positions."""
    goal = sum(given.values()) / len(given)

    def fit(points: Positions) -> Positions:
        middle = sum(points[place] for place in given) / len(given)
        offsets = {place: point - middle for place, point in points.items()}
        size = sum(abs(offsets[place]) ** 2 for place in given) or 1
        turn = sum((given[one] - goal) * offsets[one].conjugate() for one in given) / size
        return {place: goal + offset * (turn or 1) for place, offset in offsets.items()}

    fits = map(fit, (at, {place: point.conjugate() for place, point in at.items()}))
    return min(fits, key=lambda one: round(sum(abs(one[n] - given[n]) for n in given), 3))


def _spread(at: Positions, pairs: Sequence[tuple[int, int]], fixed: Collection[int]) -> Positions:
    """Nudges apart the places that a layout has left too close for their names."""
    at = dict(at)
    least = median([abs(at[a] - at[b]) for a, b in pairs] or [0.0]) * _GAP / _LINK
    for _ in range(12):
        close = [(a, b) for a, b in combinations(at, 2) if abs(at[a] - at[b]) < 0.95 * least]
        for a, b in close:
            gap, angle = cmath.polar(at[b] - at[a] or cmath.rect(1e-9, a + b))
            push = cmath.rect(max(least - gap, 0) / 2, angle)
            at[a] -= push * (a not in fixed)
            at[b] += push * (b not in fixed)
        if not close:
            break
    return at
