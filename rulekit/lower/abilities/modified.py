"""Stats that standing effects modify, as they are changed, told of, and left when a piece goes."""

from __future__ import annotations

from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.check.types import NUMBER
from rulekit.core.build import call, cond, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.sources import sources_of
from rulekit.lower.abilities.standing_effects import clamped, read_stat
from rulekit.lower.code import Code, Unit


def is_modified(unit: Unit, stat: Stat) -> bool:
    return unit.rules.corrected.auras and bool(sources_of(unit, stat))


def modified_piece_stats(unit: Unit) -> list[Stat]:
    return [one for one in unit.layout.stats if one.holder == "piece" and is_modified(unit, one)]


def shown_piece_stats(rules: Rules) -> list[Stat]:
    """All that the table shows of a piece, besides its kind, owner and level."""
    stats = [one for one in rules.stats if one.shown or one in rules.label]
    for status in rules.statuses.values():
        stats += filter(None, (status.on, status.value))
    return [one for one in stats if one.holder == "piece"]


def widened(stat: Stat, value: Expr, bonus: Expr) -> Expr:
    """A stored value, which may leave its range by as much as standing effects make up for."""
    if stat.low is not None:
        value = op("max", value, op("sub", stat.low, op("max", bonus, 0)))
    if stat.high is not None:
        value = op("min", value, op("sub", stat.high, op("min", bonus, 0)))
    return value


def as_told(code: Code, stat: Stat, holder: Expr) -> Expr:
    """A stat as it reads, for the log. Halfway through a move, an effect may divide by 0 or the
    like: that is no error here, as no rule has asked. It takes no steps either."""

    def build(inner: Code, target: Expr) -> Expr:
        steps, is_telling = inner.unit.register("steps"), inner.unit.register("is_telling")
        before = inner.hold(steps)
        inner.emit(store(is_telling, 1))
        value = inner.hold(read_stat(inner, stat, target))
        inner.emit(store(is_telling, 0), store(steps, before))
        return value

    return call(code.unit.function(("told", stat), stat.name, stat.place, 1, build), holder)


def as_it_stands(code: Code, piece: Expr) -> list[Expr]:
    """Two words for each modified stat of a piece: how it reads, and what is stored."""
    stats = modified_piece_stats(code.unit)
    pairs = ((as_told(code, stat, piece), code.stored(stat, piece)) for stat in stats)
    return [code.hold(word) for pair in pairs for word in pair]


def leave_as_it_stood(code: Code, piece: Expr, stood: list[Expr]) -> None:
    """Stores in a removed piece what its stats read as, with any change to them since."""
    stats = modified_piece_stats(code.unit)
    for stat, read, stored in zip(stats, stood[::2], stood[1::2], strict=True):
        now = code.stored(stat, piece)
        if stat.type == NUMBER:
            code.emit(store(now, clamped(stat, op("add", read, op("sub", now, stored)))))
        else:
            code.emit(store(now, cond(op("eq", read, stored), now, read)))
