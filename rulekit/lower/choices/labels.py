"""What a player can tell of the pieces that they choose among."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check.actions import AWAITS_BEGINNING
from rulekit.check.analysis.viewers import viewers
from rulekit.check.model import Rules
from rulekit.check.terms import Lookup, Query, Stat, Term, Value, is_safe, operands
from rulekit.check.types import PIECE, TARGET
from rulekit.core.build import call, cond, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.modified import shown_piece_stats
from rulekit.lower.abilities.standing_effects import read_stat
from rulekit.lower.code import Code, Unit
from rulekit.lower.layout import fields_of


def generate_label_code(unit: Unit) -> None:
    """`label_code(code, piece)` extends a code by what a piece shows, but for its owner."""

    def build(code: Code, result: Expr, piece: Expr) -> Expr:
        usual = [fields_of("Piece")[name] for name in ("kind", "level")]
        if unit.rules.corrected.options:
            for look in (*(code.word_of("piece", piece, at) for at in usual), *_looks(code, piece)):
                result = call("extend", result, look)
            return result
        for part in unit.rules.label:
            if not isinstance(part, str):
                for word in [unit.layout.stats[part]] if part else usual:
                    result = call("extend", result, code.word_of("piece", piece, word))
        return result

    unit.function("label_code", unit.rules.name, unit.rules.place, 2, build)


def _looks(code: Code, piece: Expr) -> Iterator[Expr]:
    """A number for each thing that `Wording.looks` or a label can say of a piece."""
    for stat in shown_piece_stats(code.rules):
        yield _code_of(stat, read_stat(code, stat, piece))
    for status in code.rules.statuses.values():
        if status.on.holder == "piece":
            coming: Expr = code.stored(status.coming, piece)
            if status.awaits:
                awaited = op("shr", code.stored(status.awaits, piece), AWAITS_BEGINNING)
                coming = op("or", coming, awaited)
            is_coming = cond(read_stat(code, status.on, piece), 0, op("ne", coming, 0))
            yield is_coming
            if held := status.coming_value:
                yield cond(is_coming, _code_of(held, read_stat(code, held, piece)), 0)


def _code_of(stat: Stat, value: Expr) -> Expr:
    """The table does not say which pieces a piece's stat names."""
    if stat.type.item is None:
        if stat.type == TARGET:
            return op("min", value, 1)
        return op("ne", value, 0) if stat.type == PIECE else value
    return load(value) if stat.type.has_pieces else call("list_code", value)


def is_in_sight(rules: Rules, pieces: Term, chooser: Term) -> bool:
    """Whether the chooser is sure to see every piece of a list. It errs towards no."""
    if isinstance(pieces, Query) and [pieces.item] == [one.var for one in pieces.binders]:
        return is_in_sight(rules, pieces.binders[0].source, chooser)
    if fewer := operands(pieces, "without"):
        return is_in_sight(rules, fewer[0], chooser)
    match operands(pieces, "contents"):
        case (Value(value=int(place)),):
            return all(_always_sees(rules, seat, place) for seat in rules.seats)
        case (Lookup(table=table, keys=(key,)),) if key is chooser:
            places = ((seat, table.get(seat)) for seat in rules.seats)
            return all(isinstance(at, int) and _always_sees(rules, seat, at) for seat, at in places)
    return False


def _always_sees(rules: Rules, seat: int, place: int) -> bool:
    zone, owner = rules.zone_at(place) or (None, 0)
    return zone is None or seat in viewers(zone, owner, rules.seats)[0]


def sight_may_fail(rules: Rules) -> bool:
    """Whether working out who sees a piece may be a rule error, or decide if there is one."""
    if rules.screens and rules.has_phases:
        return True
    sights = (*(zone.seen_by for zone in rules.zones.values()), *rules.screens.values())
    return any(one and not is_safe(one.body) for one in (*sights, *rules.backs.values()))
