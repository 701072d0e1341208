"""Lists that are made while the rules run. They live on the state's stack."""

from rulekit.core.prelude import WATCHED, Ints, copy, fail, ints
from rulekit.lower.runtime.links import (
    AXES,
    CELLS,
    DIRECTIONS,
    GATHERED,
    KIND_MASKS,
    LISTS_TOO_LONG,
    MAX_LIST_WORDS,
    MAX_SUBSET_ITEMS,
    NAMED,
    PIECE_AT,
    STACK_END,
    STAT_LIST_TOO_LONG,
    STEP,
    STRIDES,
    TOO_MANY_SUBSETS,
    Piece,
    game,
    work,
)
from rulekit.lower.runtime.pieces import record


def allocate(words: int, site: int) -> Ints:
    start = game.top
    game.top = start + words
    if game.top > STACK_END:
        fail(site, LISTS_TOO_LONG)
    return ints(start)


def keep_named(piece: int, site: int) -> None:
    rename(allocate(1, site), piece)


def rename(mark: Ints, piece: int) -> None:
    mark[0] = NAMED + piece


def rename_all(marks: Ints, room: int, pieces: Ints) -> None:
    for index in range(1, room + 1):
        marks[index] = NAMED + pieces[index] if index <= pieces[0] else 0


def blank_list(room: int, site: int) -> Ints:
    """An empty list that `keep_list` can fill."""
    made = allocate(room + 1, site)
    for index in range(room + 1):
        made[index] = 0
    return made


def gather(item: int, site: int) -> None:
    """Adds an item to a list to come. It waits off the stack, where the next may make lists."""
    if work.gathered >= MAX_LIST_WORDS:
        fail(site, LISTS_TOO_LONG)
    GATHERED[work.gathered] = item
    work.gathered += 1


def find_word(words: Ints, count: int, sought: int) -> int:
    """The index of a word in a row, or `count` if it is not there."""
    for index in range(count):
        if words[index] == sought:
            return index
    return count


def holds_word(words: Ints, count: int, sought: int) -> bool:
    return find_word(words, count, sought) < count


def gather_new(item: int, start: int, site: int) -> None:
    if WATCHED:
        work.inspected += (work.gathered - start) // 8
    if not holds_word(GATHERED + start, work.gathered - start, item):
        gather(item, site)


def seal(start: int, site: int) -> Ints:
    """The list of what was gathered since `start`."""
    count = work.gathered - start
    if count == 0:
        return ints(0)
    made = allocate(count + 1, site)
    made[0] = count
    for index in range(count):
        made[index + 1] = GATHERED[start + index]
    work.gathered = start
    return made


def copy_list(items: Ints, site: int) -> Ints:
    if items[0] == 0:
        return ints(0)
    made = allocate(items[0] + 1, site)
    copy(made, items, items[0] + 1)
    return made


def without(items: Ints, unwanted: Ints, site: int) -> Ints:
    """A new list. Each unwanted item takes out the first that equals it."""
    left = copy_list(items, site)
    for number in range(1, unwanted[0] + 1):
        found = find_word(left + 1, left[0], unwanted[number])
        if found < left[0]:
            for index in range(found + 1, left[0]):
                left[index] = left[index + 1]
            left[0] -= 1
    return left


def keep_list(target: Ints, room: int, items: Ints, site: int) -> None:
    """Copies a list into its own room. The rest is zeroed, so that equal lists are equal words."""
    count = items[0]
    if count > room:
        fail(site, STAT_LIST_TOO_LONG)
    for index in range(max(count, target[0]) + 1):
        target[index] = items[index] if index <= count else 0


def strike_out(items: Ints, unwanted: int) -> None:
    kept = 0
    for index in range(1, items[0] + 1):
        item = items[index]
        items[index] = 0
        if item != unwanted:
            kept += 1
            items[kept] = item
    items[0] = kept


def same_words(one: Ints, other: Ints, count: int) -> bool:
    for index in range(count):
        if one[index] != other[index]:
            return False
    return True


def count_subsets(items: Ints, site: int) -> int:
    if items[0] > MAX_SUBSET_ITEMS:
        fail(site, TOO_MANY_SUBSETS)
    return 1 << items[0]


def subset(items: Ints, members: int, site: int) -> Ints:
    start = work.gathered
    for index in range(items[0]):
        if members >> index & 1:
            gather(items[index + 1], site)
    return seal(start, site)


def kind_at(cell: int, past: int) -> int:
    """The kind of the piece on a cell. `past` moves the world's addresses, to read it as it was."""
    return Piece(int(record(PIECE_AT[cell + past])) + past).kind


def run_start(kinds: Ints, position: int, cell: int, way: int, past: int) -> int:
    """Where a run begins that goes this way and has `cell` at this position, or 0."""
    ahead = cell
    for index in range(position + 1, kinds[0] + 1):
        ahead = STEP[ahead * 9 + way]
        if kind_at(ahead, past) != kinds[index]:
            return 0
    back = way + 4 if way <= 4 else way - 4
    for index in range(position - 1, 0, -1):
        cell = STEP[cell * 9 + back]
        if kind_at(cell, past) != kinds[index]:
            return 0
    return cell


def gather_runs(kinds: Ints, position: int, cell: int, past: int, site: int) -> None:
    count = kinds[0]
    for turn in range(DIRECTIONS[0]):
        way = DIRECTIONS[turn + 1]
        along = run_start(kinds, position, cell, way, past)
        if along == 0 or (count == 1 and turn > 0) or (way > 4 and reads_both_ways(kinds)):
            continue
        if holds_word(kinds + 1, count, 0):  # `nothing` would match past the edge
            return
        run = allocate(count + 1, site)
        run[0] = count
        for index in range(1, count + 1):
            run[index] = along
            along = STEP[along * 9 + way]
        gather(int(run), site)


def reads_both_ways(kinds: Ints) -> bool:
    for index in range(1, kinds[0] // 2 + 1):
        if kinds[index] != kinds[kinds[0] + 1 - index]:
            return False
    return True


def may_run_through(kinds: Ints, cell: int, past: int) -> bool:
    """A quick test on sets of one word. It ignores the edges, so it errs only towards yes."""
    if kinds[0] == 0:
        return False
    masks = KIND_MASKS + past
    bit = 1 << cell - 1
    found = 0
    for turn in range(1, AXES + 1):
        stride = STRIDES[turn]
        # Where the kinds so far end, going each way; then those of them that took in the cell.
        up = down = masks[kinds[1]]
        up_through = down_through = up & bit
        for index in range(2, kinds[0] + 1):
            mask = masks[kinds[index]]
            up = up << stride & mask
            down = down >> stride & mask
            up_through = (up_through << stride | bit) & up
            down_through = (down_through >> stride | bit) & down
        found |= up_through | down_through
    return found != 0


def runs_through(kinds: Ints, cell: int, past: int, site: int) -> Ints:
    start = work.gathered
    kind = kind_at(cell, past)
    for position in range(1, kinds[0] + 1):
        if kinds[position] == kind:
            gather_runs(kinds, position, cell, past, site)
    return seal(start, site)


def all_runs(kinds: Ints, past: int, site: int) -> Ints:
    start = work.gathered
    for cell in range(1, CELLS + 1):
        if kinds[0] > 0 and kind_at(cell, past) == kinds[1]:
            gather_runs(kinds, 1, cell, past, site)
    return seal(start, site)
