"""Standing effects: each stat that they change is read through one function of its sources."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import reduce

from rulekit.check import actions
from rulekit.check.model import Ability, StandingEffect
from rulekit.check.terms import Stat
from rulekit.check.types import ANY_NUMBER, NUMBER
from rulekit.core import nodes as core
from rulekit.core.build import (
    ONE,
    ZERO,
    address_of,
    between,
    call,
    cond,
    do,
    either,
    expr,
    load,
    negate,
    op,
    store,
)
from rulekit.core.nodes import BinaryOp, Expr
from rulekit.lower.abilities.sources import (
    TARGET,
    changes_in,
    circular_source,
    is_circular,
    sources_of,
)
from rulekit.lower.code import Code, Unit
from rulekit.lower.expressions.lists import each_piece_in
from rulekit.lower.sets.leaves import of_kinds
from rulekit.lower.sets.words import has_any, width
from rulekit.lower.sites import Problem
from rulekit.source import limits

WAYS: dict[str, BinaryOp] = {"+=": "add", "-=": "sub", "at least": "max", "at most": "min"}
_SUMS = ("+=", "-=")
_FEW = 3  # sources, or kinds of piece, that are worth ruling out before a call


def clamped(stat: Stat, value: Expr) -> Expr:
    value = value if stat.low is None else op("max", value, stat.low)
    return value if stat.high is None else op("min", value, stat.high)


def read_stat(code: Code, stat: Stat, holder: Expr) -> Expr:
    sources = sources_of(code.unit, stat)
    if not sources:
        return _unchanged(code, stat, holder)
    code.effort += 1
    name = code.unit.function(
        ("read", stat),
        _title(stat),
        sources[0].place,
        1,
        lambda inner, target: _read(inner, stat, target),
        code.past,
    )

    def read() -> Expr:
        target = code.hold(holder)
        applies = reduce(either, (_may_apply(code, source, target) for source in sources))
        return cond(applies, call(name, target), _unchanged(code, stat, target))

    return code.expression(read) if len(sources) <= _FEW else call(name, holder)


def _title(stat: Stat) -> str:
    return stat.name if stat.stored else f"cannot {stat.name}"


def has_bonus(unit: Unit, stat: Stat) -> bool:
    """Whether standing effects add to a stat, so that what is stored may lie outside its range."""
    changes = (change for source in sources_of(unit, stat) for change in changes_in(source))
    return unit.rules.corrected.auras and any(change.way in _SUMS for change in changes)


def read_bonus(code: Code, stat: Stat, holder: Expr) -> Expr:
    """What standing effects add to a stat, less what they take from it."""
    if not has_bonus(code.unit, stat):
        return ZERO

    def build(inner: Code, target: Expr) -> Expr:
        kept = _apply_sources(inner, stat, target, ZERO)
        return op("sub", kept.get("+=", ZERO), kept.get("-=", ZERO))

    code.effort += 1
    return call(code.unit.function(("bonus", stat), stat.name, stat.place, 1, build), holder)


def _unchanged(code: Code, stat: Stat, holder: Expr) -> Expr:
    if not stat.stored:
        return ZERO
    word = code.stored(stat, holder)
    if has_bonus(code.unit, stat) and stat.has_range:
        return (
            clamped(stat, word) if stat.holder == "game" else cond(holder, clamped(stat, word), 0)
        )
    return word if stat.type.item is None else address_of(word)


def _changes_only_itself(source: StandingEffect) -> bool:
    return all(change.holder is source.parameters[0] for change in changes_in(source))


def _may_apply(code: Code, source: StandingEffect, target: Expr) -> Expr:
    """A quick test, by the kinds of pieces, that is 0 only if the source does nothing."""
    kinds = source.ability.kinds
    if source.status or not source.ability.entries:
        return ONE
    if _changes_only_itself(source):
        return _is_one_of(code, code.piece(target, "kind"), kinds)
    on_board = all(span.stop <= code.rules.board.size + 1 for span in source.ability.places)
    on_board &= not code.rules.board.has_stacks  # the bit sets show only the tops
    if not on_board or not width(code) or len(kinds) > _FEW:
        return ONE
    return code.expression(lambda: has_any(code, of_kinds(kinds)))


def _read(code: Code, stat: Stat, target: Expr) -> Expr:
    if stat.holder != "game":
        code.branch(op("eq", target, 0), [core.Return(ZERO)])
    with _unless_circle(code, stat, target):
        kept = _apply_sources(
            code, stat, target, code.stored(stat, target) if stat.stored else ZERO
        )
    value = kept.pop("=")
    for way, local in kept.items():
        value = op(WAYS[way], value, local)
    value = code.hold(clamped(stat, value))
    if stat.type == NUMBER and kept.keys() & _SUMS:
        fits = between(value, ANY_NUMBER)
        code.branch(fits, [], [code.failure(Problem.OVERFLOW)])
    return value


@contextmanager
def _unless_circle(code: Code, stat: Stat, target: Expr) -> Iterator[None]:
    """It is a rule error if working out one holder's stat comes back to that very one."""
    if not is_circular(code.unit, stat):
        yield
        return
    code.unit.features.add("HAS_CIRCLES")
    place = circular_source(code.unit, stat).place
    is_new = call("begin_reading", target, code.site(place))
    code.branch(is_new, [], [code.failure(Problem.CIRCLE, place=place), core.Return(ZERO)])
    yield
    readings = code.unit.register("readings")
    code.emit(store(readings, op("sub", readings, 1)))


def _apply_sources(code: Code, stat: Stat, target: Expr, start: Expr) -> dict[str, Expr]:
    """What they come to, for each way of changing it, in the order in which those are applied."""
    sources = sources_of(code.unit, stat)
    kept = {"=": code.variable(start, "value")}
    ways = {change.way for source in sources for change in changes_in(source)}
    starts = {"+=": 0, "-=": 0, "at least": limits.MIN_NUMBER, "at most": limits.MAX_NUMBER}
    kept |= {way: code.variable(start) for way, start in starts.items() if way in ways}

    def modify(change: actions.Change) -> None:
        with code.when(
            op("eq", code.value(change.holder), target) if stat.holder != "game" else ONE
        ):
            value, local = code.value(change.value), kept[change.way]
            if source.ability.entries:
                code.emit(do("tally_standing", *(code.names[one] for one in source.parameters)))
            way = "add" if change.way in _SUMS else WAYS.get(change.way)
            code.set(local, op(way, local, value) if way else value)

    code.modify = modify
    for source in sources:
        code.title = source.title
        with code.knowing([TARGET], [target]):
            _apply_source(code, source, target)
    return dict(kept)


def _apply_source(code: Code, source: StandingEffect, target: Expr) -> None:
    def run(*values: Expr) -> None:
        with code.knowing(source.parameters, values):
            code.run(source.body)

    def from_piece(piece: Expr) -> None:
        with (
            with_ability(code, source.ability, piece) as (entry, level),
            code.when(negate(call("is_blanked", ZERO, piece, entry))),
        ):
            run(piece, entry, level)

    only_itself = _changes_only_itself(source)
    if status := source.status:
        holders = code.unit.layout.holders_of(status.on.holder)
        first, last = (
            (target, target) if only_itself else (expr(holders.start), expr(holders.stop - 1))
        )
        with code.counting(first, last) as holder:
            there = code.piece(holder, "place") if status.on.holder == "piece" else ONE
            with code.when(there):
                run(holder, ZERO, ZERO)
    elif not source.ability.entries:
        run(ZERO, ZERO, ZERO)
    elif only_itself:
        with code.when(is_in(code.hold(code.piece(target, "place")), source.ability.places)):
            from_piece(target)
    else:
        each_piece_in(code, source.ability.places, from_piece, source.ability.kinds)


def is_in(place: Expr, spans: Collection[range]) -> Expr:
    return reduce(lambda test, span: op("or", test, between(place, span)), spans, expr(0))


def _is_one_of(code: Code, kind: Expr, kinds: Collection[int]) -> Expr:
    if len(kinds) <= 1:
        return op("eq", kind, next(iter(kinds))) if kinds else ZERO
    flags = (int(entry in kinds) for entry in range(len(code.rules.entries) + 1))
    return load(code.unit.constants.row(flags), kind)


def _acted_as(code: Code, piece: Expr, relays: frozenset[int]) -> Expr:
    """The piece that this one acts as, or 0. It goes on through pieces whose kinds are `relays`."""
    formula = code.rules.acts_as
    if formula is None:
        return ZERO

    def build(inner: Code, this: Expr) -> Expr:
        other = inner.variable(this, "other")
        # A chain that is longer than there are pieces goes round in a circle.
        longest = inner.rules.piece_limit if inner.rules.corrected.copies else 1
        with inner.block() as leave, inner.counting(1, longest):
            with inner.knowing(formula.parameters, [inner.hold(other)]), inner.releasing():
                inner.set(other, inner.value(formula.body))
            inner.branch(_is_one_of(inner, inner.piece(other, "kind"), relays), [], [leave])
        return other

    key = ("read", formula, relays)
    return call(code.unit.function(key, formula.title, formula.place, 1, build, code.past), piece)


def _source_of(code: Code, ability: Ability, piece: Expr) -> Expr:
    """The piece whose entry gives this one the ability: itself, one that it acts as, or 0."""
    kind = code.hold(code.piece(piece, "kind"))

    def copied() -> Expr:
        other = code.hold(_acted_as(code, piece, ability.copiers - ability.entries))
        return cond(_is_one_of(code, code.piece(other, "kind"), ability.entries), other, 0)

    copy = (
        cond(_is_one_of(code, kind, ability.copiers), code.expression(copied), 0)
        if ability.copiers
        else ZERO
    )
    return code.hold(cond(_is_one_of(code, kind, ability.entries), piece, copy))


@contextmanager
def with_ability(code: Code, ability: Ability, piece: Expr) -> Iterator[tuple[Expr, Expr]]:
    """What is emitted inside runs if the piece has the ability; gives its entry and level."""
    source = _source_of(code, ability, piece)
    with code.when(source):
        yield code.hold(code.piece(source, "kind")), code.hold(code.piece(source, "level"))
