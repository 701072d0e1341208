"""Lowers `repeats`. Each move notes a key for the position that it is made from."""

from __future__ import annotations

from rulekit.check.terms import Term, Value
from rulekit.check.types import CELL, LINK, PIECE, PLACES, TARGET, Type
from rulekit.core.build import call, cond, do, expr, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each_stored
from rulekit.lower.layout import fields_of
from rulekit.lower.sets.plans import bits_of
from rulekit.lower.sets.words import split


def note_position(code: Code, player: Expr) -> None:
    if code.rules.position:
        code.emit(do("note_position", _position_key(code), player))


def repeats(code: Code, *player: Expr) -> Expr:
    movers = op("shl", 1, player[0]) if player else expr(-1)
    return call("count_repeats", _position_key(code), movers)


def _position_key(code: Code) -> Expr:
    def build(inner: Code) -> Expr:
        key = inner.variable(0, "key")
        with inner.releasing():
            for part in inner.rules.position:
                inner.set(key, call("blend", key, _part_key(inner, part.body)))
        return key

    code.effort += 1
    first = code.rules.position[0]
    return call(code.unit.function(("read", "position"), first.title, first.place, 0, build))


def _has_plain_pieces(code: Code) -> bool:
    """Whether the board's bit sets say all that there is to say of it."""
    rules = code.rules
    has_more = rules.top_level > 1 or rules.board.has_stacks or rules.has_footprints
    return not has_more and code.unit.layout.holders["piece"].size == len(fields_of("Piece"))


def _part_key(code: Code, term: Term) -> Expr:
    if not (isinstance(term, Value) and term.type.item == CELL and _has_plain_pieces(code)):
        return _key(code, term.type, code.held(term))
    code.unit.features.add("HAS_MASKS")
    cells = split(bits_of(term.value), code.unit.layout.set_words)
    return call("sets_key", code.unit.constants.row(cells), len(code.rules.entries))


def _key(code: Code, kind: Type, value: Expr) -> Expr:
    """A piece counts by its place and its face, and a place with the pieces that it holds."""
    if item := kind.item:
        key = code.variable(load(value), "key")

        def add(one: Expr) -> None:
            code.set(key, call("blend", key, _key(code, item, one)))

        each_stored(code, value, add)
        return key
    if kind in (PIECE, TARGET):
        return cond(op("gt", value, 0), call("piece_key", value), value)
    if kind in (CELL, LINK):
        return call("cell_key", value)
    return call("place_key", value) if kind in PLACES else value
