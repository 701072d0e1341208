"""A selection that is under way, and the lists that are tried in search of a way to finish it.

A search is its stride, and then three lists that far apart: the list being tried, that list with
all that may yet join it, and the positions in the rest of the items that have been added.
"""

from rulekit.core.prelude import Ints, copy, fail, ints
from rulekit.lower.runtime.links import HAS_SELECTIONS, PICKING, STAT_LIST_TOO_LONG, game
from rulekit.lower.runtime.lists import allocate, holds_word

WITH_HEAD = 2


def is_picking() -> bool:
    return HAS_SELECTIONS and PICKING[game.decision] != 0


def picks_so_far() -> Ints:
    return ints(ints(game.asked)[1])


def is_part_way() -> bool:
    """Whether the decider has picked some things, and has yet to finish."""
    return is_picking() and picks_so_far()[0] != 0


def has_just_begun() -> bool:
    """Whether the decider has made a move whose first pick is still to come."""
    return is_picking() and PICKING[game.decision] == WITH_HEAD and picks_so_far()[0] == 0


def add_pick(picks: Ints, room: int, item: int, site: int) -> None:
    if picks[0] == room:
        fail(site, STAT_LIST_TOO_LONG)
    picks[0] += 1
    picks[picks[0]] = item


def forget_picks() -> None:
    picks = picks_so_far()
    for index in range(picks[0], -1, -1):
        picks[index] = 0


def tried_list(search: Ints) -> Ints:
    return search + 1


def tried_pool(search: Ints) -> Ints:
    return search + (1 + search[0])


def tried_path(search: Ints) -> Ints:
    return search + (1 + 2 * search[0])


def fill_pool(search: Ints, rest: Ints, first: int) -> None:
    pool = tried_pool(search)
    path = tried_path(search)
    copy(pool, tried_list(search), tried_list(search)[0] + 1)
    for index in range(first, rest[0] + 1):
        if first > 1 or not holds_word(path + 1, path[0], index):
            pool[0] += 1
            pool[pool[0]] = rest[index]


def begin_trying(picks: Ints, rest: Ints, site: int) -> Ints:
    stride = picks[0] + rest[0] + 1
    search = allocate(1 + 3 * stride, site)
    search[0] = stride
    copy(tried_list(search), picks, picks[0] + 1)
    tried_path(search)[0] = 0
    fill_pool(search, rest, 1)
    return search


def try_next(search: Ints, rest: Ints, goes_on: bool, in_order: bool) -> bool:
    """Moves to a longer list if `goes_on`, and else to the next that does not begin with this."""
    tried = tried_list(search)
    path = tried_path(search)
    index = rest[0] if not goes_on else 0 if in_order else path[path[0]]
    while True:
        index += 1
        if index > rest[0]:
            if path[0] == 0:
                return False
            index = path[path[0]]
            path[0] -= 1
            tried[0] -= 1
        elif not (in_order and holds_word(path + 1, path[0], index)):
            path[0] += 1
            path[path[0]] = index
            tried[0] += 1
            tried[tried[0]] = rest[index]
            fill_pool(search, rest, 1 if in_order else index + 1)
            return True
