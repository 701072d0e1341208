"""Reads the list of options, and tells them apart as their text does, without writing it.

Options that differ only in their last value may be listed as one row, a bundle: its choice is
complemented, and that value is a bit set. Where sets have several words, the value is their count
of bits, and they lie in BUNDLES. Bundles are spread out when one option is looked at.
"""

from rulekit.core.prelude import (
    WATCHED,
    Ints,
    copy,
    count_bits,
    drop_low,
    ints,
    low_bit,
)
from rulekit.lower.runtime.boards.cells import is_on_cell, surface
from rulekit.lower.runtime.boards.links import HAS_SCREENS, HAS_STACKS
from rulekit.lower.runtime.boards.sight import position_on_board
from rulekit.lower.runtime.dice import blend, extend
from rulekit.lower.runtime.links import (
    ARGUMENTS,
    ARITY,
    BUNDLE_STRIDE,
    BUNDLES,
    BYTE_BITS,
    CHOICES_NEED_SIGHT,
    CHOSEN,
    ENTRY_VALUE,
    FIRST_SPACE,
    FORMS,
    HAS_BUNDLES,
    HAS_LATE_TESTS,
    HAS_SECRETS,
    MAX_OPTIONS,
    OPTION_SIZE,
    OPTIONS,
    OPTIONS_GO_BY_LOOKS,
    ORDERED,
    PIECE_VALUE,
    PLACES,
    PLAYERS,
    SET_WORDS,
    game,
    label_code,
    list_decision,
    passes_late_tests,
    work,
)
from rulekit.lower.runtime.pieces import contents, is_cell, record, same_face, viewers_of

ENTRY_LEVELS = 128  # more than any level
OPTIONS_END = int(OPTIONS) + MAX_OPTIONS * OPTION_SIZE


def last_of(bundle: Ints) -> int:
    return 1 if OPTION_SIZE == 2 else ARITY[~bundle[0]]


def set_of(bundle: Ints) -> Ints:
    if SET_WORDS == 1:
        return bundle + last_of(bundle)
    return BUNDLES + (int(bundle) - int(OPTIONS)) * BUNDLE_STRIDE


def options_in(row: Ints) -> int:
    if row[0] >= 0:
        return 1
    return count_bits(row[last_of(row)]) if SET_WORDS == 1 else row[last_of(row)]


def count_options() -> int:
    """Lists the options of the waiting decision."""
    if HAS_LATE_TESTS:
        work.is_rough = work.is_hurried
        if work.is_rough and list_roughly():
            return work.options
        work.is_rough = False
    if work.peeking:
        top = game.top
        work.options_end = int(OPTIONS)
        work.options = list_decision() != int(OPTIONS)
        game.top = top
        return work.options
    list_all()
    if WATCHED and HAS_BUNDLES:
        spread_bundles()
    return work.options


def list_all() -> None:
    work.options_end = OPTIONS_END
    end = list_decision()
    work.options = (end - int(OPTIONS) + OPTIONS_END - work.options_end) // OPTION_SIZE
    work.bundled = HAS_BUNDLES


def list_roughly() -> bool:
    """Lists them without their late tests, or none if all would fail. False if too many."""
    top = game.top
    list_all()
    game.top = top
    if work.options > MAX_OPTIONS:
        return False
    # A last resort such as `pass` has no such tests, and is mostly written last.
    while work.options and not passes_late_tests(option_at(work.options - 1)):
        work.options -= 1
    return True


def spread_bundle(row: Ints, first: Ints) -> None:
    """The options may be written over the row."""
    last = last_of(row)
    words = set_of(row)
    cells = words[0]
    copy(first, row, OPTION_SIZE)
    first[0] = ~first[0]
    option = first
    for word in range(SET_WORDS):
        cells = words[word] if word else cells
        while cells:
            copy(option, first, OPTION_SIZE)
            option[last] = word * 64 + low_bit(cells) + 1
            option = option + OPTION_SIZE
            cells = drop_low(cells)


def spread_bundles() -> None:
    """Gives each option a row. It works from the last row back, since rows only grow."""
    target = int(OPTIONS) + work.options * OPTION_SIZE
    rows_end = target - (OPTIONS_END - work.options_end)
    for address in range(rows_end - OPTION_SIZE, int(OPTIONS) - 1, -OPTION_SIZE):
        row = ints(address)
        target -= options_in(row) * OPTION_SIZE
        if row[0] < 0:
            spread_bundle(row, ints(target))
        else:
            copy(target, row, OPTION_SIZE)
    work.bundled = False


def option_at(index: int) -> Ints:
    if HAS_BUNDLES and work.bundled:
        spread_bundles()
    return OPTIONS + index * OPTION_SIZE


def select_option(index: int) -> None:
    """Copies an option to CHOSEN, leaving any bundles as they are."""
    if not (HAS_BUNDLES and work.bundled):
        copy(CHOSEN, OPTIONS + index * OPTION_SIZE, OPTION_SIZE)
        return
    row = OPTIONS
    while index >= options_in(row):
        index -= options_in(row)
        row = row + OPTION_SIZE
    copy(CHOSEN, row, OPTION_SIZE)
    if row[0] < 0:
        CHOSEN[0] = ~row[0]
        CHOSEN[last_of(row)] = nth_of_set(set_of(row), index) + 1


def nth_of_set(words: Ints, index: int) -> int:
    """As `nth_bit`. It goes through every word: a branch that nothing can foresee is slower."""
    bits = words[0]
    start = 0
    left = index
    for word in range(1, SET_WORDS):
        left -= count_bits(words[word - 1])
        following = words[word]
        bits = following if left >= 0 else bits
        index = left if left >= 0 else index
        start = word * 64 if left >= 0 else start
    return start + nth_bit(bits, index)


def nth_bit(bits: int, index: int) -> int:
    """The position of a set bit, counting those from 0."""
    position = 0
    if bits >> 8:
        for halvings in range(3):
            width = 32 >> halvings
            beyond = index - count_bits(bits & (1 << width) - 1)
            bits = bits >> width if beyond >= 0 else bits
            position = position + width if beyond >= 0 else position
            index = beyond if beyond >= 0 else index
    return position + (BYTE_BITS[bits & 255] >> 4 * index & 7)


def sees_choice(piece: int, player: int) -> bool:
    """Whether the player sees a piece that they may choose."""
    return not (HAS_SECRETS and CHOICES_NEED_SIGHT) or viewers_of(piece) >> player & 1 != 0


def hidden_position(piece: int, player: int) -> int:
    """0 if the player sees the piece; else its number in its pile, or among the unseen there.

    On a board it is as `position_on_board` gives it.
    """
    it = record(piece)
    if is_on_cell(it):
        return position_on_board(piece, player) if HAS_STACKS or HAS_SCREENS else 0
    if not HAS_SECRETS or viewers_of(piece) >> player & 1:
        return 0
    if it.place == 0 or ORDERED[it.place]:
        return max(it.index, 1)
    position = 0
    for index in range(1, it.index + 1):
        position += 1 - (viewers_of(contents(it.place)[index]) >> player & 1)
    return position


def piece_code(piece: int, player: int) -> int:
    """The same for pieces that this player may choose, and cannot tell apart."""
    if piece < 0:  # a player, among pieces
        return piece
    it = record(piece)
    is_on_board = it.place != 0 and is_cell(it.place)
    position = (
        position_on_board(piece, player) if is_on_board and (HAS_STACKS or HAS_SCREENS) else 0
    )
    if position:
        return blend(surface(it.place).first if position < 0 else it.place, position)
    if is_on_board or (it.place == 0 and not OPTIONS_GO_BY_LOOKS):
        return it.place
    if sees_choice(piece, player):
        return seen_code(piece, player)
    return blend(it.place, hidden_position(piece, player))


def seen_code(piece: int, player: int) -> int:
    """As `piece_code`, for a piece that the player sees in a zone or on a space."""
    it = record(piece)
    if OPTIONS_GO_BY_LOOKS:
        return label_code(~(it.place * (PLAYERS + 1) + it.owner), piece)
    code = (0 if it.owner == player else it.owner) - PLAYERS - 1
    if FIRST_SPACE <= PLACES and it.place >= FIRST_SPACE:
        code = extend(code, it.place)
    return label_code(code, piece)


def list_code(items: Ints) -> int:
    code = 0
    for index in range(items[0] + 1):
        code = blend(code, items[index])
    return code


def option_code(index: int) -> int:
    """The same for options that the decider cannot tell apart, in every state of a game."""
    option = option_at(index)
    choice = option[0]
    code = FORMS[choice]
    for position in range(1, ARITY[choice] + 1):
        value = option[position]
        if ARGUMENTS[choice * OPTION_SIZE + position] == PIECE_VALUE:
            value = piece_code(value, game.decider)
        code = blend(code, value)
    return code


def option_entry(option: Ints) -> int:
    """The entry that an option's text names, times ENTRY_LEVELS, plus its level; or 0."""
    for position in range(1, ARITY[option[0]] + 1):
        value = option[position]
        sort = ARGUMENTS[option[0] * OPTION_SIZE + position]
        if sort == ENTRY_VALUE and value:
            return value * ENTRY_LEVELS + 1
        if sort == PIECE_VALUE and value > 0:
            it = record(value)
            if not is_cell(it.place) and sees_choice(value, game.decider):
                return it.kind * ENTRY_LEVELS + it.level
    return 0


def is_twin(piece: int, other: int) -> bool:
    """Whether they lie in one place, and have one face."""
    if piece < 0:
        return piece == other
    return record(piece).place == record(other).place and same_face(record(piece), record(other))


def reads_the_same(option: Ints, other: Ints, choice: int, count: int, player: int) -> bool:
    """Whether the first `count` values of two options of one choice are written alike."""
    for position in range(count, 0, -1):
        if option[position] != other[position] and (
            ARGUMENTS[choice * OPTION_SIZE + position] != PIECE_VALUE
            or piece_code(option[position], player) != piece_code(other[position], player)
        ):
            return False
    return True


def trim_bundle(row: Ints, earlier: int, end: int, player: int) -> bool:
    """Takes out of a bundle what earlier bundles offer, and says if anything is left."""
    last = last_of(row)
    before = options_in(row)
    words = set_of(row)
    for other in range(earlier, end, OPTION_SIZE):
        if reads_the_same(row, ints(other), ~row[0], last - 1, player):
            for word in range(SET_WORDS):
                offered = words[word] & set_of(ints(other))[word]
                words[word] ^= offered
                row[last] -= count_bits(offered) if SET_WORDS > 1 else 0
    work.options_end += (before - max(options_in(row), 1)) * OPTION_SIZE
    return row[last] != 0


def is_fresh(row: Ints, earlier: int, end: int, player: int) -> bool:
    """Whether a row offers anything that the earlier rows of its choice do not."""
    if HAS_BUNDLES and row[0] < 0:
        return trim_bundle(row, earlier, end, player)
    for other in range(earlier, end, OPTION_SIZE):
        if reads_the_same(row, ints(other), row[0], ARITY[row[0]], player):
            return False
    return True


def drop_repeats(earlier: int, start: int, end: int, player: int) -> int:
    """Drops each option from `start` on that reads as an earlier one does. Gives the new end."""
    kept = start
    for row in range(start, end, OPTION_SIZE):
        if is_fresh(ints(row), earlier, start, player):
            copy(kept, row, OPTION_SIZE)
            if HAS_BUNDLES and SET_WORDS > 1:
                copy(set_of(ints(kept)), set_of(ints(row)), SET_WORDS)
            kept += OPTION_SIZE
    return kept
