"""Walks from place to place, and finds where a shape is matched.

`ways` is the board's: for each place, a list of each neighbour followed by the link to it, or by 0.
A walk marks places with a number of its own, so that no marks need clearing.
"""

from rulekit.core.prelude import Ints, ints
from rulekit.lower.runtime.links import (
    CAME_FROM,
    CELLS,
    IS_OPEN,
    IS_REACHED,
    PIECE_AT,
    PLACES,
    QUEUE,
    STEPS_TO,
    Piece,
    work,
)
from rulekit.lower.runtime.lists import allocate, gather, seal
from rulekit.lower.runtime.pieces import contents, record

ALL_LINKS = -1  # in place of a list of those that are open


def open_places(places: Ints) -> None:
    for index in range(1, places[0] + 1):
        IS_OPEN[places[index]] = work.walks
    IS_OPEN[0] = 0


def begin_walk(places: Ints, links: Ints) -> None:
    work.walks += 1
    open_places(places)
    if int(links) != ALL_LINKS:
        open_places(links)


def walk_from(ways: Ints, start: int, goal: int, most: int, by_any_link: bool) -> int:
    """Queues the open places that are reached, nearest first, and gives how many there are."""
    walk = work.walks
    IS_REACHED[start] = walk
    STEPS_TO[start] = 0
    QUEUE[0] = start
    count = 1
    done = 0
    while done < count and QUEUE[done] != goal and STEPS_TO[QUEUE[done]] < most:
        here = QUEUE[done]
        done += 1
        onwards = ints(ways[here + 1])
        for index in range(1, onwards[0], 2):
            there = onwards[index]
            is_new = IS_OPEN[there] == walk and IS_REACHED[there] != walk
            if is_new and (by_any_link or IS_OPEN[onwards[index + 1]] == walk):
                IS_REACHED[there] = walk
                CAME_FROM[there] = here
                STEPS_TO[there] = STEPS_TO[here] + 1
                QUEUE[count] = there
                count += 1
    return count


def take_queued(count: int, site: int) -> Ints:
    """The open places in the queue, in rising order. They are open no longer."""
    low = high = QUEUE[0]
    for index in range(count):
        low = min(low, QUEUE[index])
        high = max(high, QUEUE[index])
    start = work.gathered
    for place in range(low, high + 1):
        if IS_REACHED[place] == work.walks and IS_OPEN[place] == work.walks:
            IS_OPEN[place] = 0
            gather(place, site)
    return seal(start, site)


def find_group(ways: Ints, start: int, places: Ints, most: int, links: Ints, site: int) -> Ints:
    begin_walk(places, links)
    return take_queued(walk_from(ways, start, 0, most, int(links) == ALL_LINKS), site)


def find_groups(ways: Ints, places: Ints, site: int) -> Ints:
    begin_walk(places, ints(ALL_LINKS))
    start = work.gathered
    for place in range(1, PLACES + 1):
        if IS_OPEN[place] == work.walks:
            gather(int(take_queued(walk_from(ways, place, 0, PLACES, True), site)), site)
    return seal(start, site)


def find_way(ways: Ints, start: int, goal: int, places: Ints, links: Ints, site: int) -> Ints:
    """A shortest way, with both its ends; or none."""
    if start == 0 or goal == 0:
        return ints(0)
    begin_walk(places, links)
    IS_OPEN[goal] = work.walks
    walk_from(ways, start, goal, PLACES, int(links) == ALL_LINKS)
    if IS_REACHED[goal] != work.walks:
        return ints(0)
    found = allocate(STEPS_TO[goal] + 2, site)
    found[0] = STEPS_TO[goal] + 1
    for index in range(found[0], 0, -1):
        found[index] = goal
        goal = CAME_FROM[goal]
    return found


def find_around(ways: Ints, places: Ints, site: int) -> Ints:
    work.walks += 1
    count = 0
    for index in range(1, places[0] + 1):
        onwards = ints(ways[places[index] + 1])
        for position in range(1, onwards[0], 2):
            there = onwards[position]
            if IS_REACHED[there] != work.walks:
                IS_REACHED[there] = IS_OPEN[there] = work.walks
                QUEUE[count] = there
                count += 1
    for index in range(1, places[0] + 1):
        IS_OPEN[places[index]] = 0
    return take_queued(count, site) if count else ints(0)


def top_kind(place: int, past: int) -> int:
    """`past` moves the world's addresses, to read it as it was."""
    if place <= CELLS:
        piece = PIECE_AT[place + past]
    else:
        pile = contents(place) + past
        piece = pile[pile[0]]
    return Piece(int(record(piece)) + past).kind


def is_match(cells: Ints, wants: Ints, past: int) -> bool:
    for index in range(1, cells[0] + 1):
        kind = top_kind(cells[index], past)
        if kind != wants[index] and (wants[index] >= 0 or kind == 0):
            return False
    return True


def find_matches(layings: Ints, wants: Ints, past: int, site: int) -> Ints:
    """For each set of cells, the first of its ways that holds what the shape wants."""
    start = work.gathered
    for index in range(1, layings[0] + 1):
        ways = ints(layings[index])
        for position in range(1, ways[0] + 1):
            if is_match(ints(ways[position]), wants, past):
                gather(ways[position], site)
                break
    return seal(start, site)
