"""Picks among the options that a ban leaves, with random numbers that are not the game's."""

from rulekit.bots.runtime.links import BANS, ENTRY_SLOTS, NAMES_ENTRIES, PERMITTED, run
from rulekit.core.prelude import Ints, wrapping_add, wrapping_mul
from rulekit.lower.runtime.links import VERBS, game
from rulekit.lower.runtime.options import ENTRY_LEVELS, option_at, option_entry


def next_bits(bits: int) -> int:
    """A congruential step: far cheaper than the game's dice, and its high half is as good."""
    return wrapping_add(wrapping_mul(bits, 0xD1342543DE82EF95), 1)


def index_from(bits: int, count: int) -> int:
    return (bits >> 32) * count >> 32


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
    index = index_from(bits, count)
    if is_restricted() and is_banned(index):
        kept = list_permitted(count)
        return PERMITTED[index_from(next_bits(bits ^ bits >> 29), kept)]
    return index
