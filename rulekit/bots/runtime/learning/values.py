"""What a position is worth to a seat: 1 for a win and 0 for a loss, or stakes on that scale.

`perceive` reads a whole position. `changed_value` then reads only what a move has changed.
"""

from rulekit.bots.runtime.learning.counts import (
    clear_counts,
    count_ends,
    count_piece,
    keep_counts,
    note_counts,
    revert_counts,
)
from rulekit.bots.runtime.learning.inputs import (
    input_at,
    is_seen,
    note_input,
    note_option,
    note_situation,
    note_value,
    note_word_in,
    plays_next,
    stat_input,
)
from rulekit.bots.runtime.learning.links import (
    BASE_SUMS,
    CHANGED_PIECES,
    CODE_AT,
    FIRST_GATED,
    HAS_STAKES,
    HEAD,
    HEADS,
    INPUT_AMOUNTS,
    INPUT_ROWS,
    IS_MOVE,
    LINEAR_INPUT,
    NUMBER_INPUT,
    PATTERN_COUNT,
    PILES,
    PROGRESS_INPUT,
    READ_WORDS,
    SEAT_ROWS,
    SEES,
    STAKE_UNIT,
    UNIT_SUMS,
    WIDTH,
    mind,
)
from rulekit.bots.runtime.learning.patterns import (
    cell_code,
    change_cell,
    read_patterns,
    revert_cells,
)
from rulekit.bots.runtime.links import search
from rulekit.bots.runtime.playouts import in_phase
from rulekit.core.kernels import add_rows, first_difference
from rulekit.core.prelude import Floats, Ints, copy, ints
from rulekit.lower.runtime.boards.cells import is_on_cell
from rulekit.lower.runtime.boards.links import HAS_FOOTPRINTS, HAS_STACKS
from rulekit.lower.runtime.claims import shift_to
from rulekit.lower.runtime.links import (
    CELLS,
    ENDED,
    HAS_PHASES,
    OUT,
    PIECE_LIMIT,
    PIECE_SIZE,
    PIECES,
    PLACES,
    PLAYERS,
    RETURNS,
    STACK,
    STATE,
    STATS_SIZE,
    WORLD,
    WORLD_SIZE,
    ZONES,
    Piece,
    game,
)
from rulekit.lower.runtime.phases import enter_view
from rulekit.lower.runtime.pieces import contents, is_cell, place_viewers, record, same_face

# In the search's unit of effort
INPUT_EFFORT = 12
PATTERN_EFFORT = 7
PIECE_EFFORT = 14


def exponential(power: float) -> float:
    """Close enough from -30 to 30, beyond which it stays level."""
    power = max(-30.0, min(power, 30.0))
    root = (256 + power) / (256 - power)
    for _ in range(7):
        root *= root
    return root


def final_value(seat: int) -> float:
    """A game that never ends counts as a loss for all, so that nobody plays for that."""
    return 0.5 + RETURNS[seat] * (0.5 / STAKE_UNIT) if game.outcome == ENDED else 0.0


def add_inputs(sums: Floats, first: int) -> None:
    for unit in range(0, WIDTH, 16):
        add_rows(
            sums + unit,
            mind.weights + unit,
            INPUT_ROWS + first,
            INPUT_AMOUNTS + first,
            mind.inputs - first,
        )
    search.effort += INPUT_EFFORT * (mind.inputs - first)


def take_seat(seat: int) -> None:
    mind.seat = seat
    mind.inputs = 0
    heads = mind.weights + HEADS
    for unit in range(WIDTH):
        HEAD[unit] = heads[unit] + heads[seat * WIDTH + unit]
        BASE_SUMS[unit] = 0.0


def value_of(sums: Floats, board: float) -> float:
    total = 0.0
    for unit in range(PLAYERS + 1, FIRST_GATED):
        total += (sums[unit] + abs(sums[unit])) * HEAD[unit]
    total *= 0.5
    for unit in range(FIRST_GATED, WIDTH, 2):
        total += sums[unit] * sums[unit + 1] / (1 + abs(sums[unit + 1]))
    total += sums[0] + sums[mind.seat] + board
    return 0.5 + 0.25 * total if HAS_STAKES else 1 / (1 + exponential(-total))


def board_sum(decides: bool) -> float:
    return mind.deciding_board_sum if decides else mind.board_sum


def perceive(seat: int) -> None:
    """The live world must be the one that this seat knows, in a simultaneous phase."""
    take_seat(seat)
    note_input(SEAT_ROWS, 1.0)
    note_input(SEAT_ROWS + seat, 1.0)
    made = game.phase_decisions if in_phase() else game.decisions
    note_value(input_at(PROGRESS_INPUT, 0), made, 1.0)
    for place in range(1, PLACES + 1):
        SEES[place] = is_cell(place) or place_viewers(place) >> seat & 1
    for index in range(1, READ_WORDS[0] + 1):
        word = READ_WORDS[index] >> 1
        if WORLD[word] | READ_WORDS[index] & 1:
            note_word_in(stat_input(word), WORLD[word], 0, 1.0)
    clear_counts()
    mind.last_piece = 0
    for piece in range(1, PIECE_LIMIT + 1):
        if record(piece).kind:
            count_piece(record(piece), 1)
            mind.last_piece = piece
    for index in range(1, PILES[0] + 1):
        count_ends(PILES[index], 0, 1)
    note_counts()
    keep_counts()
    add_inputs(BASE_SUMS, 0)
    if PATTERN_COUNT:
        for cell in range(1, CELLS + 1):
            CODE_AT[cell] = cell_code(cell)
        read_patterns()
    search.effort += PIECE_EFFORT * mind.last_piece + PATTERN_EFFORT * PATTERN_COUNT


def is_unsettled() -> bool:
    """Whether the move just made may live on in the rules' own names, which no input reads."""
    if in_phase() and game.phase != mind.seat:
        return not mind.has_changed
    return not (mind.has_changed and IS_MOVE[game.decision])


def finish_value(first: int, option: Ints, board: float) -> float:
    """Adds to the base the inputs from `first` on. `option` is the seat's own last move, or 0."""
    note_situation()
    if int(option) and is_unsettled():
        note_option(option)
    copy(UNIT_SUMS, BASE_SUMS, WIDTH)
    add_inputs(UNIT_SUMS, first)
    return value_of(UNIT_SUMS, board + board_sum(plays_next()))


def whole_value(seat: int, option: Ints) -> float:
    """Leaves all the position's inputs noted."""
    perceive(seat)
    return finish_value(mind.inputs, option, 0.0)


def base_shift() -> int:
    return int(mind.base) + 1 - STATE


def note_changed_stats() -> None:
    shift = base_shift()
    before = WORLD + shift
    word = mind.first_changed = mind.last_changed = first_difference(WORLD, before, 0, STATS_SIZE)
    while word < STATS_SIZE:
        source = stat_input(word)
        mind.last_changed = word
        mind.has_changed = True
        mind.has_moved |= source.sort == NUMBER_INPUT or source.sort == LINEAR_INPUT
        note_word_in(source, before[word], shift, -1.0)
        note_word_in(source, WORLD[word], 0, 1.0)
        word = first_difference(WORLD, before, word + 1, STATS_SIZE)


def count_changed_pieces() -> float:
    """Gives what they add to the patterns' sum."""
    shift = base_shift()
    decides = plays_next()
    board = 0.0
    mind.changed_pieces = 0
    # Numbers are given out in order, until the last has been, and none is ever blank again.
    last = PIECE_LIMIT if record(PIECE_LIMIT).kind else max(mind.last_piece, game.last_made)
    stop = (last + 1) * PIECE_SIZE
    word = first_difference(ints(PIECES), ints(PIECES + shift), 0, stop)
    while word < stop:
        piece = CHANGED_PIECES[mind.changed_pieces] = word // PIECE_SIZE
        mind.changed_pieces += 1
        now = record(piece)
        before = Piece(int(now) + shift)
        if (
            now.place != before.place
            or ((HAS_STACKS or HAS_FOOTPRINTS) and is_on_cell(now) and now.index != before.index)
            or is_seen(now) != is_seen(before)
            or not same_face(now, before)
        ):
            mind.has_moved = mind.has_changed = True
            count_piece(before, -1)
            count_piece(now, 1)
            if PATTERN_COUNT and before.place and is_cell(before.place):
                board += change_cell(before.place, decides)
            if PATTERN_COUNT and now.place and is_cell(now.place):
                board += change_cell(now.place, decides)
        word = (piece + 1) * PIECE_SIZE
        word = first_difference(ints(PIECES), ints(PIECES + shift), word, stop)
    for cell in range(1, CELLS + 1 if HAS_FOOTPRINTS and PATTERN_COUNT and mind.has_moved else 0):
        board += change_cell(cell, decides)
    for index in range(1, PILES[0] + 1 if mind.changed_pieces else 0):
        count_ends(PILES[index], shift, -1)
        count_ends(PILES[index], 0, 1)
    search.effort += 3 * PIECE_EFFORT * mind.changed_pieces
    search.effort += 20 * PATTERN_EFFORT * mind.changed_cells
    return board


def changed_value(option: Ints) -> float:
    """The worth of the live state, which came of the perceived one by this option."""
    if HAS_PHASES:
        enter_view(mind.seat)
    mind.inputs = 0
    mind.has_moved = mind.has_changed = False
    note_changed_stats()
    board = count_changed_pieces()
    note_counts()
    revert_counts()
    revert_cells()
    return final_value(mind.seat) if game.outcome else finish_value(0, option, board)


def restore_zone(place: int) -> None:
    if place > CELLS:
        zone = contents(place)
        before = zone + base_shift()
        for index in range(max(zone[0], before[0]) + 1):
            zone[index] = before[index]


def restore_base() -> None:
    """Straight after `changed_value`, takes back what that found, and so copies little."""
    shift = base_shift()
    for index in range(mind.changed_pieces):
        it = record(CHANGED_PIECES[index])
        before = Piece(int(it) + shift)
        restore_zone(it.place)
        if before.place != it.place:
            restore_zone(before.place)
        copy(it, before, PIECE_SIZE)
    if mind.first_changed < STATS_SIZE:
        stats = WORLD + mind.first_changed
        copy(stats, stats + shift, mind.last_changed + 1 - mind.first_changed)
    copy(OUT, OUT + shift, ZONES - int(OUT))
    phase = game.phase
    done = game.phase_done
    begun = game.phase_decisions
    copy(STATE, STATE + shift, int(WORLD) - STATE)
    start = STACK
    if in_phase() and phase and done == game.phase_done and begun == game.phase_decisions:
        # The phase's copies of the world are as they were.
        copy(STACK, STACK + shift, game.phase_worlds - STACK)
        start = int(WORLD) + shift_to(PLAYERS) + WORLD_SIZE
    copy(start, start + shift, game.top - start)
