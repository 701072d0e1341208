"""Reads stats, and what is being asked, as inputs."""

from rulekit.bots.runtime.learning.links import (
    CATEGORY_INPUT,
    CHOICE_ROWS,
    DECISION_ROWS,
    FACE_COUNT,
    FACE_OF,
    GAUGE_INPUTS,
    GAUGED,
    GAUGES,
    INPUT_AMOUNTS,
    INPUT_ROWS,
    IS_ON_BOARD,
    KNOTS,
    LINEAR_INPUT,
    NUMBER_INPUT,
    OUT_ROWS,
    PIECE_INPUT,
    PLAYER_INPUT,
    SEES,
    STAT_INPUTS,
    TURN_ROWS,
    VALUE_INPUTS,
    WIDTH,
    Input,
    mind,
)
from rulekit.bots.runtime.playouts import in_phase
from rulekit.core.prelude import Ints, size_of, sqrt
from rulekit.lower.runtime.boards.links import HAS_SCREENS
from rulekit.lower.runtime.boards.sight import face_viewers, locators
from rulekit.lower.runtime.links import (
    ARITY,
    CELLS,
    LEVEL_SLOTS,
    OPTION_SIZE,
    OUT,
    PLAYERS,
    STATS_SIZE,
    Piece,
    game,
)
from rulekit.lower.runtime.loop import gauge_of
from rulekit.lower.runtime.phases import is_done
from rulekit.lower.runtime.pieces import is_cell, is_hidden_cell, record

LINEAR_REACH = 4.0  # scales; beyond them a number grows as its root does, to four times as far
KNOT_AMOUNT = 0.5


def note_input(row: int, amount: float) -> None:
    INPUT_ROWS[mind.inputs] = row * WIDTH
    INPUT_AMOUNTS[mind.inputs] = amount
    mind.inputs += 1


def relative(player: int) -> int:
    """1 for the seat that perceives, 2 for the next, and so on. Nobody stays 0."""
    offset = player - mind.seat
    return 0 if player == 0 else offset + 1 + PLAYERS * (offset < 0)


def face_number(it: Piece) -> int:
    return FACE_OF[it.kind * LEVEL_SLOTS + it.level]


def is_seen(it: Piece) -> bool:
    if is_hidden_cell(it.place):
        return (face_viewers(it.place, it.owner) | it.seen) >> mind.seat & 1 != 0
    return (SEES[it.place] | it.seen >> mind.seat) & 1 != 0


def is_placed(it: Piece) -> bool:
    """Whether the seat can tell where it is."""
    return not HAS_SCREENS or locators(it) >> mind.seat & 1 != 0


def spot_face(it: Piece) -> int:
    """A piece on a board, by its owner and its face. Those that are face down share the last."""
    is_face_down = is_hidden_cell(it.place) and not is_seen(it)
    return relative(it.owner) * FACE_COUNT + (FACE_COUNT - 1 if is_face_down else face_number(it))


def input_at(first: int, index: int) -> Input:
    return Input(first + index * size_of(Input))


def stat_input(word: int) -> Input:
    return input_at(STAT_INPUTS, (mind.seat - 1) * STATS_SIZE + word)


def note_knots(row: int, position: float, sign: float) -> None:
    """Shares a number between the knots beside it: 0, 1 ... 8, and then four to each doubling."""
    size = abs(position)
    passed = 0
    while size >= 8 and passed < KNOTS:
        size *= 0.5
        passed += 4
    size = min(size + passed, KNOTS)
    knot = int(size)
    row += KNOTS * (position < 0)
    if knot:
        note_input(row + knot, sign * KNOT_AMOUNT * (1 + knot - size))
    if size > knot:
        note_input(row + knot + 1, sign * KNOT_AMOUNT * (size - knot))


def note_number(source: Input, row: int, value: int, sign: float) -> None:
    amount = (value - source.centre) / source.scale
    if abs(amount) > LINEAR_REACH:
        amount *= min(sqrt(LINEAR_REACH * abs(amount)), 4 * LINEAR_REACH) / abs(amount)
    if amount:
        note_input(row, sign * amount)
    if source.sort == NUMBER_INPUT:
        note_knots(row, value / source.size, sign)
        if 8 < value <= source.most_exact:
            note_input(row + 2 * KNOTS + value - 8, sign * KNOT_AMOUNT)


def note_value(source: Input, value: int, sign: float) -> None:
    """With a sign of -1, takes back what noting the value gave."""
    if source.sort == NUMBER_INPUT or source.sort == LINEAR_INPUT:
        note_number(source, source.row, value, sign)
        if source.shared_row:
            note_number(source, source.shared_row, value, sign)
        return
    if source.sort == PLAYER_INPUT:
        value = relative(value)
    elif source.sort == CATEGORY_INPUT:
        value -= source.centre
    if 0 < value <= source.size:
        note_input(source.row + value - 1, sign)
        if source.shared_row:
            note_input(source.shared_row + value - 1, sign)


def note_word_in(source: Input, value: int, shift: int, sign: float) -> None:
    """A piece is read as its cell or its face, in the world that lies `shift` from the live one."""
    if source.sort == PIECE_INPUT and value < 0:  # a player, in a stat that holds either
        value = source.size + 1 - relative(-value)
    elif source.sort == PIECE_INPUT and value:
        it = Piece(int(record(value)) + shift)
        if it.place and is_cell(it.place) and is_placed(it):
            value = it.place
        else:
            value = CELLS + 1 + (face_number(it) if is_seen(it) else 0)
    note_value(source, value, sign)


def note_option(option: Ints) -> None:
    choice = option[0]
    note_input(CHOICE_ROWS + choice, 1.0)
    for position in range(1, ARITY[choice] + 1):
        source = input_at(VALUE_INPUTS, choice * OPTION_SIZE + position)
        note_word_in(source, option[position], 0, 1.0)


def read_gauge(number: int) -> int:
    """Fills GAUGED for the seats whose gauge may be read, and gives the lead over the best."""
    gauge = GAUGES[number + 1]
    own = GAUGED[mind.seat] = gauge_of(gauge >> 1, mind.seat)
    if PLAYERS == 1 or not gauge & 1:
        return own
    best = -(1 << 31)
    for player in range(1, PLAYERS + 1):
        if player != mind.seat:
            GAUGED[player] = gauge_of(gauge >> 1, player)
            best = max(best, GAUGED[player])
    return own - best


def note_gauges() -> None:
    for number in range(GAUGES[0]):
        note_value(input_at(GAUGE_INPUTS, 3 * number), read_gauge(number), 1.0)
        if PLAYERS > 1 and GAUGES[number + 1] & 1:
            note_value(input_at(GAUGE_INPUTS, 3 * number + 2), GAUGED[mind.seat], 1.0)
            if PLAYERS > 2:
                lead = PLAYERS * GAUGED[mind.seat]
                for player in range(1, PLAYERS + 1):
                    lead -= GAUGED[player]
                note_value(input_at(GAUGE_INPUTS, 3 * number + 1), lead, 1.0)


def decides_next() -> bool:
    return not is_done(mind.seat) if in_phase() else game.decider == mind.seat


def plays_next() -> bool:
    """Whether the seat moves on the board next, so that what lies open there is its own."""
    return decides_next() and (in_phase() or IS_ON_BOARD[game.decision] != 0)


def note_situation() -> None:
    """What is read afresh in every position: who must decide what, who is out, and the gauges."""
    if in_phase() and game.phase != mind.seat:  # how far the others have come is a secret
        note_input(DECISION_ROWS + decides_next(), 1.0)
    else:
        note_input(DECISION_ROWS + game.decision * PLAYERS + relative(game.decider), 1.0)
        if game.turn != game.decider:
            note_input(TURN_ROWS + relative(game.turn), 1.0)
    for player in range(1, PLAYERS + 1 if OUT[0] else 0):
        if OUT[0] >> player & 1:
            note_input(OUT_ROWS + relative(player), 1.0)
    note_gauges()
