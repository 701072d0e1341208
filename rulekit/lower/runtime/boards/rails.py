"""Finds whether a set of cells has a line, by looking only through the cells that have changed.

A *rail* is a whole row, column or diagonal, kept as one word. A memo has a set that has no line,
then that set's rails. What it remembers is so in every state, so it is no part of one, and it
changes only how soon the answer comes.
"""

from rulekit.core.prelude import Ints, copy, count_bits, low_bit
from rulekit.lower.runtime.links import SET_WORDS

RAILS_A_CELL = 4


def toggle_rails(memo: Ints, spots: Ints, word: int, bit: int) -> None:
    """A cell has 16 bits of `spots` for each of its rails: its index, and the cell's place."""
    here = spots[word * 64 + bit]
    memo[word] ^= 1 << bit
    for way in range(RAILS_A_CELL):
        memo[here >> 16 * way + 6 & 1023] ^= 1 << (here >> 16 * way)


def makes_line(memo: Ints, spots: Ints, word: int, bit: int, length: int) -> bool:
    """Adds a cell to a memo. If that makes a line, of 2 to 8 cells, it must be taken out again."""
    here = spots[word * 64 + bit]
    memo[word] ^= 1 << bit
    second = min(2, length - 2)
    found = 0
    for way in range(RAILS_A_CELL):
        index = here >> 16 * way + 6 & 1023
        memo[index] = rail = memo[index] ^ 1 << (here >> 16 * way)
        rail &= rail >> 1
        rail &= rail >> second
        found |= rail & rail >> length - 2 - second
    return found != 0


def has_line(cells: Ints, memo: Ints, spots: Ints, length: int, blank: Ints) -> bool:
    """However many cells have changed. `blank` is a list: the words of an empty memo."""
    balance = 0
    for word in range(SET_WORDS):
        balance += count_bits(memo[word] & cells[word]) - count_bits(memo[word] & ~cells[word])
    if balance < 0:
        copy(memo, blank + 1, blank[0])
    word = 0
    while word < SET_WORDS:
        if memo[word] & ~cells[word]:
            toggle_rails(memo, spots, word, low_bit(memo[word] & ~cells[word]))
        else:
            word += 1
    while word:
        new = cells[word - 1] & ~memo[word - 1]
        if new == 0:
            word -= 1
        elif makes_line(memo, spots, word - 1, low_bit(new), length):
            toggle_rails(memo, spots, word - 1, low_bit(new))
            return True
    return False
