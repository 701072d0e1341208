"""Standing effects: each stat that they change is read through one function of its sources."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import reduce

from attrs import evolve

from rulekit.check import actions
from rulekit.check.actions import Actions, actions_in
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
)
from rulekit.core.nodes import BinaryOp, Expr
from rulekit.lower.code import Code, Unit
from rulekit.lower.expressions.lists import each_piece_in
from rulekit.lower.expressions.masks import has_masks, kinds_mask
from rulekit.lower.sites import Problem
from rulekit.source import limits

WAYS: dict[str, BinaryOp] = {"+=": "add", "-=": "sub", "at least": "max", "at most": "min"}
_FEW = 3  # sources, or kinds of piece, that are worth ruling out before a call


def _about(stat: Stat, body: Actions) -> Actions:
    """The part of a standing effect that bears on one stat."""
    kept: list[actions.Action] = []
    for action in reversed(body):
        match action:
            case actions.Change() if action.stat is stat:
                kept.append(action)
            case actions.Bind() if kept:
                kept.append(action)
            case actions.If():
                then, otherwise = _about(stat, action.then), _about(stat, action.otherwise)
                kept += (
                    [evolve(action, then=then, otherwise=otherwise)] if then or otherwise else []
                )
            case actions.For() if inner := _about(stat, action.body):
                kept.append(evolve(action, body=inner))
    return tuple(reversed(kept))


def sources_of(unit: Unit, stat: Stat) -> list[StandingEffect]:
    def find() -> list[StandingEffect]:
        every = (evolve(one, body=_about(stat, one.body)) for one in unit.rules.standings)
        return [one for one in every if one.body]

    return unit.once(("sources", stat), find)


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
        stat.name if stat.stored else f"cannot {stat.name}",
        sources[0].place,
        1,
        lambda inner, target: _read(inner, stat, sources, target),
        code.past,
    )

    def read() -> Expr:
        target = code.hold(holder)
        applies = reduce(either, (_may_apply(code, source, target) for source in sources))
        return cond(applies, call(name, target), _unchanged(code, stat, target))

    return code.expression(read) if len(sources) <= _FEW else call(name, holder)


def _unchanged(code: Code, stat: Stat, holder: Expr) -> Expr:
    if not stat.stored:
        return ZERO
    word = code.stored(stat, holder)
    return word if stat.type.item is None else address_of(word)


def _changes_only_itself(source: StandingEffect) -> bool:
    changes = (one for one in actions_in(source.body) if isinstance(one, actions.Change))
    return all(change.holder is source.parameters[0] for change in changes)


def _may_apply(code: Code, source: StandingEffect, target: Expr) -> Expr:
    """A quick test, by the kinds of pieces, that is 0 only if the source does nothing."""
    kinds = source.ability.kinds
    if source.status or not source.ability.entries:
        return ONE
    if _changes_only_itself(source):
        return _is_one_of(code, code.piece(target, "kind"), kinds)
    on_board = all(span.stop <= code.rules.grid.size + 1 for span in source.ability.places)
    return kinds_mask(code, kinds) if on_board and has_masks(code) and len(kinds) <= _FEW else ONE


def _read(code: Code, stat: Stat, sources: list[StandingEffect], target: Expr) -> Expr:
    if stat.holder != "game":
        code.branch(op("eq", target, 0), [core.Return(ZERO)])
    kept = {"=": code.variable(code.stored(stat, target) if stat.stored else 0, "value")}
    ways = {
        one.way
        for source in sources
        for one in actions_in(source.body)
        if isinstance(one, actions.Change)
    }
    starts = {"+=": 0, "-=": 0, "at least": limits.MIN_NUMBER, "at most": limits.MAX_NUMBER}
    kept |= {way: code.variable(start) for way, start in starts.items() if way in ways}

    def modify(change: actions.Change) -> None:
        with code.when(
            op("eq", code.value(change.holder), target) if stat.holder != "game" else ONE
        ):
            value, local = code.value(change.value), kept[change.way]
            if source.ability.entries:
                code.emit(do("tally_standing", *(code.names[one] for one in source.parameters)))
            code.set(local, value if change.way == "=" else op(WAYS[change.way], local, value))

    code.modify = modify
    for source in sources:
        code.title = source.title
        _apply_source(code, source, target)
    value: Expr = kept.pop("=")
    for way, local in kept.items():
        value = op("add" if way == "-=" else WAYS[way], value, local)
    value = code.hold(clamped(stat, value))
    if stat.type == NUMBER and ways & {"+=", "-="}:
        fits = between(value, ANY_NUMBER)
        code.branch(fits, [], [code.failure(Problem.OVERFLOW)])
    return value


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
            with code.when(cond(there, read_stat(code, status.on, holder), 0)):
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


def _acted_as(code: Code, piece: Expr) -> Expr:
    """The piece that this one acts as, or 0."""
    formula = code.rules.acts_as
    if formula is None:
        return ZERO

    def build(inner: Code, this: Expr) -> Expr:
        with inner.knowing(formula.parameters, [this]), inner.releasing():
            return inner.held(formula.body)

    return call(
        code.unit.function(("read", formula), formula.title, formula.place, 1, build, code.past),
        piece,
    )


def _source_of(code: Code, ability: Ability, piece: Expr) -> Expr:
    """The piece whose entry gives this one the ability: itself, the one it acts as, or 0."""
    kind = code.hold(code.piece(piece, "kind"))

    def copied() -> Expr:
        other = code.hold(_acted_as(code, piece))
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
