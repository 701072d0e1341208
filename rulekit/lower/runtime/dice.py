"""The engine's own random numbers: SplitMix64."""

from rulekit.core.prelude import wrapping_add, wrapping_mul
from rulekit.lower.runtime.links import game

GOLDEN = 0x9E3779B97F4A7C15


def scramble(bits: int) -> int:
    bits = wrapping_mul(bits ^ (bits >> 30), 0xBF58476D1CE4E5B9)
    bits = wrapping_mul(bits ^ (bits >> 27), 0x94D049BB133111EB)
    return bits ^ (bits >> 31)


def extend(code: int, value: int) -> int:
    """A code for a row of small values, one at a time. Quick, but its bits are not evenly mixed."""
    return wrapping_add(wrapping_mul(code, GOLDEN), value)


def blend(code: int, value: int) -> int:
    """A code for a row of values, one value at a time. Also derives one seed from another."""
    return scramble(extend(code, value))


def scale(bits: int, count: int) -> int:
    """Turns 64 random bits into a number from 0 to less than `count`."""
    return ((bits >> 32) * count + ((bits & 0xFFFFFFFF) * count >> 32)) >> 32


def random_below(count: int) -> int:
    """A number from 0 to less than `count`, from the dice of the game, which only rules draw on."""
    game.dice = wrapping_add(game.dice, GOLDEN)
    return scale(scramble(game.dice), count)
