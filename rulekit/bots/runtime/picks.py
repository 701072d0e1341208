"""Picks among the options that a ban leaves, with random numbers that are not the game's."""

from rulekit.bots.runtime.links import BANS, ENTRY_SLOTS, NAMES_ENTRIES, PERMITTED, run
from rulekit.core.prelude import Ints, wrapping_add, wrapping_mul
from rulekit.lower.runtime.dice import extend, scramble
from rulekit.lower.runtime.links import (
    ARITY,
    HAS_LATE_TESTS,
    OPTION_SIZE,
    VERBS,
    game,
    passes_late_tests,
    work,
)
from rulekit.lower.runtime.options import ENTRY_LEVELS, count_options, option_at, option_entry


def next_bits(bits: int) -> int:
    """A congruential step: far cheaper than the game's dice, and its high half is as good."""
    return wrapping_add(wrapping_mul(bits, 0xD1342543DE82EF95), 1)


def index_from(bits: int, count: int) -> int:
    return (bits >> 32) * count >> 32


def lot_of(option: Ints, salt: int) -> int:
    code = option[0]
    for position in range(1, OPTION_SIZE):
        code = extend(code, option[position] if position <= ARITY[option[0]] else 0)
    return scramble(code ^ salt) >> 1


def draw_lots(bits: int, count: int) -> int:
    """The legal option with the highest lot. So a rough list gives the same one as a true list."""
    salt = scramble(bits)
    first = option_at(0)
    refused = 0x7FFFFFFFFFFFFFFF
    while True:
        best = -1
        found = 0
        for index in range(count):
            lot = lot_of(first + index * OPTION_SIZE, salt)
            lot = lot if lot < refused else -1
            found = index if lot > best else found
            best = max(best, lot)
        # The last of a rough list is known to pass.
        if not work.is_rough or found == count - 1 or passes_late_tests(option_at(found)):
            return found
        refused = best


def pick_any(bits: int, count: int) -> int:
    """Every legal option is as likely as any other."""
    return draw_lots(bits, count) if HAS_LATE_TESTS else index_from(bits, count)


def move_kind(option: Ints) -> int:
    kind = (VERBS[option[0]] - 1) * ENTRY_SLOTS
    return kind + option_entry(option) // ENTRY_LEVELS if NAMES_ENTRIES else kind


def is_restricted() -> bool:
    return NAMES_ENTRIES and run.restricted >> game.decider & 1 != 0


def is_banned(index: int) -> bool:
    option = option_at(index)
    is_level = run.banned_level == 0 or option_entry(option) % ENTRY_LEVELS == run.banned_level
    return is_level and BANS[move_kind(option)] >> game.decider & 1 != 0


def list_permitted(count: int) -> int:
    """Fills PERMITTED, and gives its length. A ban never takes away the last option."""
    kept = 0
    if is_restricted():
        for index in range(count):
            if not is_banned(index):
                PERMITTED[kept] = index
                kept += 1
    if kept:
        return kept
    for index in range(count):
        PERMITTED[index] = index
    return count


def pick_permitted(bits: int, count: int) -> int:
    """Uniform. The list is made only when the first try is banned."""
    index = pick_any(bits, count)
    if is_restricted() and is_banned(index):
        if HAS_LATE_TESTS and work.is_rough:
            work.is_hurried = False
            count = count_options()
            work.is_hurried = True
        kept = list_permitted(count)
        return PERMITTED[index_from(next_bits(bits ^ bits >> 29), kept)]
    return index
