"""Tells options apart as their text does, without writing it."""

from rulekit.core.prelude import Ints, copy, ints
from rulekit.lower.runtime.dice import blend
from rulekit.lower.runtime.links import (
    ARGUMENTS,
    ARITY,
    ENTRY_VALUE,
    FIRST_SPACE,
    HAS_SECRETS,
    LABEL,
    OPTION_SIZE,
    OPTIONS,
    ORDERED,
    PIECE_VALUE,
    PLAYERS,
    VERBS,
    game,
)
from rulekit.lower.runtime.pieces import contents, is_cell, record, same_face, viewers_of

ENTRY_LEVELS = 128  # more than any level


def option_at(index: int) -> Ints:
    return OPTIONS + index * OPTION_SIZE


def hidden_position(piece: int, player: int) -> int:
    """0 if the player sees the piece; else its number in its pile, or among the unseen there."""
    it = record(piece)
    if not HAS_SECRETS or viewers_of(piece) >> player & 1:
        return 0
    if it.place == 0 or ORDERED[it.place]:
        return max(it.index, 1)
    position = 0
    for index in range(1, it.index + 1):
        position += 1 - (viewers_of(contents(it.place)[index]) >> player & 1)
    return position


def piece_code(piece: int, player: int) -> int:
    """The same for pieces that this player would write in the same way."""
    it = record(piece)
    if it.place == 0 or is_cell(it.place):
        return it.place
    position = hidden_position(piece, player)
    if position:
        return blend(it.place, position)
    code = (0 if it.owner == player else it.owner) - PLAYERS - 1
    if it.place >= FIRST_SPACE:
        code = blend(code, it.place)
    for index in range(1, LABEL[0] + 1):
        code = blend(code, ints(int(it))[LABEL[index]])
    return code


def option_code(index: int) -> int:
    """The same for options with the same text, in every state of a game."""
    option = option_at(index)
    choice = option[0]
    code = VERBS[choice]
    for position in range(1, ARITY[choice] + 1):
        value = option[position]
        if ARGUMENTS[choice * OPTION_SIZE + position] == PIECE_VALUE:
            value = piece_code(value, game.decider)
        code = blend(code, value)
    return code


def option_entry(index: int) -> int:
    """The entry that an option's text names, times ENTRY_LEVELS, plus its level; or 0."""
    option = option_at(index)
    for position in range(1, ARITY[option[0]] + 1):
        value = option[position]
        sort = ARGUMENTS[option[0] * OPTION_SIZE + position]
        if sort == ENTRY_VALUE and value:
            return value * ENTRY_LEVELS + 1
        if sort == PIECE_VALUE and value:
            it = record(value)
            if not is_cell(it.place) and viewers_of(value) >> game.decider & 1:
                return it.kind * ENTRY_LEVELS + it.level
    return 0


def is_twin(piece: int, other: int) -> bool:
    """Whether they lie in one place, and have one face."""
    return record(piece).place == record(other).place and same_face(record(piece), record(other))


def reads_the_same(option: Ints, other: Ints, player: int) -> bool:
    """Of two options of one choice."""
    for position in range(ARITY[option[0]], 0, -1):
        if option[position] != other[position] and (
            ARGUMENTS[option[0] * OPTION_SIZE + position] != PIECE_VALUE
            or piece_code(option[position], player) != piece_code(other[position], player)
        ):
            return False
    return True


def drop_repeats(earlier: int, start: int, end: int, player: int) -> int:
    """Drops each option from `start` on that reads as an earlier one does. Gives the new end."""
    kept = start
    for option in range(start, end, OPTION_SIZE):
        other = earlier
        while other < start and not reads_the_same(ints(option), ints(other), player):
            other += OPTION_SIZE
        if other == start:
            copy(kept, option, OPTION_SIZE)
            kept += OPTION_SIZE
    return kept
