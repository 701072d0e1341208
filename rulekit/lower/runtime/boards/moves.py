"""Puts a piece on several cells, and swaps two pieces wherever they are."""

from rulekit.core.prelude import Ints, fail
from rulekit.lower.runtime.boards.cells import (
    is_stack,
    is_wide,
    list_cells,
    next_cell,
    pile_in,
    spread_over,
    stack_up,
    surface,
)
from rulekit.lower.runtime.boards.links import (
    BAD_FOOTPRINT,
    FIRST_LINK,
    LEFT_CELLS,
    NOWHERE,
    OTHER_CELLS,
)
from rulekit.lower.runtime.boards.sight import is_screened
from rulekit.lower.runtime.links import (
    DRAWN_COUNT,
    EVERYONE,
    HAS_COVERS,
    HAS_FACTS,
    HIDDEN,
    ON_TOP,
    ORDERED,
    PROBLEM_KINDS,
    SHUFFLED,
    UNDER,
    work,
)
from rulekit.lower.runtime.pieces import (
    TRACKS,
    contents,
    drop,
    is_cell,
    is_everyone,
    note_arrival,
    note_placed,
    place_viewers,
    record,
    require_may_leave,
    require_room,
    room_in,
    set_unseen,
    take_off,
    watch_landing,
    watch_move,
)
from rulekit.lower.runtime.secrets.facts import forget_facts


def may_spread_on(cell: int) -> bool:
    """Samples can lay a piece out again only on a grid."""
    is_on_grid = surface(cell).turns[0] != 0 and cell < FIRST_LINK
    return not is_stack(cell) and (is_on_grid or not is_screened(cell))


def changes_cover(piece: int, cells: Ints) -> bool:
    """Whether a piece would cover other cells than it does: these, or with none just its first."""
    it = record(piece)
    if cells[0] == 0:
        return is_wide(it)
    cell = it.place
    for index in range(1, cells[0] + 1):
        if cell == 0 or cell != cells[index]:
            return True
        cell = next_cell(cell)
    return cell != 0


def put_on_cells(piece: int, cells: Ints, under: bool, site: int) -> None:
    first = cells[1]
    for index in range(1, cells[0] + 1):
        cell = cells[index]
        if cell == 0:
            fail(site, NOWHERE)
        require_room(piece, cell, site)
        is_apart = surface(cell).first != surface(first).first
        if cell != first and (is_apart or not (may_spread_on(first) and may_spread_on(cell))):
            fail(site, BAD_FOOTPRINT + PROBLEM_KINDS * cell)
    origin = record(piece).place
    require_may_leave(piece, site)
    viewers = watch_move(piece, first, True)
    take_off(piece, first, LEFT_CELLS)
    watch_landing(piece, first)
    drop(piece, first, under)
    spread_over(piece, cells)
    note_placed(piece, UNDER if under else ON_TOP)
    note_arrival(piece, origin, viewers, LEFT_CELLS, site)


def trade_secrets(place: int, viewers: int, other: int, other_viewers: int) -> None:
    """As `carry_secrets`, for two pieces at once. Each place has those who see its piece go."""
    for trait in range(DRAWN_COUNT):
        here = set_unseen(place)
        there = set_unseen(other)
        goes = HIDDEN[place] and here[trait] > 0 and not is_everyone(viewers)
        comes = HIDDEN[other] and there[trait] > 0 and not is_everyone(other_viewers)
        if HIDDEN[place] and int(here) != int(there):
            here[trait] = min(here[trait], room_in(place) - 1) + comes
        if HIDDEN[other] and int(here) != int(there):
            there[trait] = min(there[trait], room_in(other) - 1) + goes


def take_place(piece: int, place: int, position: int, cells: Ints) -> None:
    it = record(piece)
    if is_cell(place) and is_stack(place):
        it.place = place
        stack_up(piece, place, position)
        return
    drop(piece, place, False)
    if is_cell(place):
        spread_over(piece, cells)
        return
    zone = contents(place)
    for index in range(zone[0], position if ORDERED[place] else zone[0], -1):
        zone[index] = zone[index - 1]
        record(zone[index]).index = index
        zone[index - 1] = piece
        it.index = index - 1


def settle_in_pile(piece: int) -> None:
    """After a swap. It is in the other's position, which is secret unless that is the top."""
    it = record(piece)
    if not ORDERED[it.place]:
        return
    pile = pile_in(it.place, 0)
    if it.index == pile[0]:
        note_placed(piece, ON_TOP)
        return
    for index in range(1, pile[0] + 1):
        note_placed(pile[index], SHUFFLED)
    if TRACKS and HIDDEN[it.place] and not is_cell(it.place):
        it.seen = 0
        if HAS_FACTS:
            forget_facts(piece, EVERYONE & ~place_viewers(it.place))


def swap_pieces(one: int, other: int, site: int) -> None:
    """Each takes the other's cells, or its position in a pile or a stack."""
    here = record(one).place
    there = record(other).place
    low = record(one).index
    high = record(other).index
    require_may_leave(one, site)
    require_may_leave(other, site)
    viewers = watch_move(one, there, False)
    blind = work.blind
    other_viewers = watch_move(other, here, False)
    other_blind = work.blind
    if TRACKS and HAS_COVERS:
        trade_secrets(here, viewers, there, other_viewers)
    list_cells(one, 0, LEFT_CELLS)
    list_cells(other, 0, OTHER_CELLS)
    take_off(one, there, LEFT_CELLS)
    take_off(other, here, OTHER_CELLS)
    watch_landing(one, there)
    watch_landing(other, here)
    if high < low:  # within one pile, the lower position must be filled first
        take_place(one, there, high, OTHER_CELLS)
    take_place(other, here, low, LEFT_CELLS)
    if high >= low:
        take_place(one, there, high, OTHER_CELLS)
    settle_in_pile(one)
    settle_in_pile(other)
    work.blind = blind
    note_arrival(one, here, viewers, LEFT_CELLS, site)
    work.blind = other_blind
    note_arrival(other, there, other_viewers, OTHER_CELLS, site)
