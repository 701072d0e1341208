"""Walks from place to place before the game starts, as `lower/runtime/walks.py` does in play.

`ways` is the board's: for each place, each neighbour followed by the link to it, or by 0.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TypeAlias

Ways: TypeAlias = Sequence[Sequence[int]]
Places: TypeAlias = tuple[int, ...]


def _spread(
    ways: Ways, start: int, places: Collection[int], links: Collection[int] | None, most: int
) -> dict[int, Places]:
    """A shortest way to each place that is reached. With no `links`, all are open."""
    paths: dict[int, Places] = {start: (start,)}
    queue = [start]
    for here in queue:
        pairs = zip(ways[here][::2], ways[here][1::2], strict=True)
        for there, link in pairs if len(paths[here]) <= most else ():
            if there in places and there not in paths and (links is None or link in links):
                paths[there] = (*paths[here], there)
                queue.append(there)
    return paths


def group(ways: Ways, start: int, places: Places, most: int, links: Places | None = None) -> Places:
    through = set(places)
    reached = _spread(ways, start, through, links, most) if start else ()
    return tuple(sorted(through.intersection(reached)))


def groups(ways: Ways, places: Places) -> tuple[Places, ...]:
    found, left = [], set(places) - {0}
    while left:
        found.append(group(ways, min(left), tuple(left), len(ways)))
        left.difference_update(found[-1])
    return tuple(found)


def way(ways: Ways, start: int, goal: int, places: Places, links: Places | None = None) -> Places:
    return _spread(ways, start, {*places, goal}, links, len(ways)).get(goal, ()) if start else ()


def around(ways: Ways, places: Places) -> Places:
    return tuple(sorted({one for place in places for one in ways[place][::2]}.difference(places)))
