"""Asks `runtime/boards/rails.py` whether a large board has a line, where that gives the same."""

from __future__ import annotations

from rulekit.check.board import FORWARDS, Board, reverse_of
from rulekit.check.terms import Binder, operands
from rulekit.check.types import PLAYER
from rulekit.core.build import ONE, ZERO, both, call, cond, do, load, negate, op, signed, store
from rulekit.core.nodes import Expr, Set, Unary
from rulekit.lower.code import Code
from rulekit.lower.layout import MASK_BITS
from rulekit.lower.sets import words
from rulekit.lower.sets.bound import free_names
from rulekit.lower.sets.lines import Found
from rulekit.lower.sets.plans import (
    Fixed,
    Not,
    Plan,
    Shift,
    Words,
    all_of,
    bits_of,
    common,
    factors,
    implies,
    shifted,
)

_LEAST_WORDS = 3  # fewer are shifted sooner than they are compared with the last time
_SPOT_BITS = 16
_LENGTHS = range(2, 9)


def _each_passes(lines: Found) -> Plan | None:
    """A set, if the lines that were found are just those that lie wholly in it."""
    sets = set()
    for family, starts in zip(lines.families, lines.starts, strict=True):
        first, line = next(iter(family.items()))
        reach = line[-1] - first
        inner = ((one, one.plan if isinstance(one, Not) else one) for one in factors(starts)[1])
        furthest = (one for one, step in inner if isinstance(step, Shift) and step.by == reach)
        cells = all_of(shifted(one, -reach) for one in furthest)
        whole = common(Fixed(bits_of(family)), *(shifted(cells, cell - first) for cell in line))
        if not (implies(whole, starts) and implies(starts, whole)):
            return None
        sets.add(cells)
    return sets.pop() if len(sets) == 1 else None


def _spots(board: Board, length: int, first: int) -> tuple[list[int], int]:
    """The table of that name in the run-time library, and the index after the last rail's."""
    spots, count = [0] * board.size, first + 1
    for index, way in enumerate(FORWARDS):
        ends = (cell for cell in board.cells if not board.step(cell, reverse_of(way)))
        for rail in ((end, *board.ray(end, way)) for end in ends):
            is_long = len(rail) >= length
            for place, cell in enumerate(rail):
                # Those that are too short share one bit of the first.
                spot = count * MASK_BITS + place if is_long else first * MASK_BITS
                spots[cell - 1] |= spot << _SPOT_BITS * index
            count += is_long
    return list(map(signed, spots)), count


def has_line(code: Code, binder: Binder, lines: Found) -> Expr | None:
    """Whether a line was found. Each player that the tests may speak of has a memo."""
    given, board = operands(binder.source, "lines"), code.rules.board
    names = list({name for test in binder.where for name in free_names(test)} - {binder.var})
    length = len(next(iter(lines.families[0].values())))
    if len(given) != 1 or words.width(code) < _LEAST_WORDS or not board.has_even_strides:
        return None
    if length not in _LENGTHS or [name.type for name in names] not in ([], [PLAYER]):
        return None
    if not (cells := _each_passes(lines)):
        return None

    # In a function of its own, so that nothing that comes of a memo is kept in a paused frame.
    def build(inner: Code, *player: Expr) -> Expr:
        with inner.knowing(names, player), inner.releasing():
            now = words.words_of(inner, common(cells, Fixed(bits_of(board.cells))))
            return _looked_for(inner, words.hold(inner, now), length, *player)

    name = code.unit.function(binder, code.title, code.place, len(names), build, code.past)
    return call(name, *map(code.value, names))


def _looked_for(code: Code, now: Words, length: int, player: Expr = ZERO) -> Expr:
    layout, constants, width = code.unit.layout, code.unit.constants, words.width(code)
    table, size = code.unit.once(("rails", length), lambda: _spots(code.rules.board, length, width))
    spots, scratch = constants.row(table), layout.reserve(f"set {layout.size}", width)
    start = layout.reserve(f"memos {layout.size}", size * (len(code.rules.players) + 1))
    row = code.hold(op("mul", player, size))
    count, bits, at = (code.variable(0, name) for name in ("count", "bits", "word"))

    def compare(index: Expr) -> None:
        changed = code.hold(op("xor", now(index), words.row_at(start, row, index)))
        code.set(count, op("add", count, Unary("count_bits", changed)))
        code.set(bits, op("or", bits, changed))
        code.set(at, cond(changed, index, at))

    words.each_word(code, compare)
    memo, found = op("add", row, start), code.variable(0, "found")
    is_one_more = both(op("eq", count, 1), negate(op("and", bits, load(memo, at))))
    cell = memo, spots, at, Unary("low_bit", bits)
    with code.capture() as added, code.when(call("makes_line", *cell, length)):
        code.emit(do("toggle_rails", *cell), Set(found.name, ONE))
    with code.capture() as otherwise, code.when(count):
        words.each_word(code, lambda index: code.emit(store(load(scratch, index), now(index))))
        code.set(found, call("has_line", scratch, memo, spots, length, constants.word((0,) * size)))
    code.branch(is_one_more, added, otherwise)
    return found
