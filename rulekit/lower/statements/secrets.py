"""Lowers what keeps a secret or gives it up: `seen by`, `show`, and writes to hidden values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rulekit.check import actions
from rulekit.check.analysis.choosers import choosers
from rulekit.check.analysis.possible import Trait
from rulekit.check.analysis.secrecy import rolls
from rulekit.check.model import Rules
from rulekit.check.terms import Op, Stat, Term, Value, is_safe
from rulekit.check.types import NUMBER, Type
from rulekit.core.build import ZERO, call, cond, do, expr, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.standing_effects import WAYS, clamped, read_stat
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each
from rulekit.lower.sites import Note
from rulekit.lower.statements.events import tell, watching


def everyone(code: Code) -> int:
    return (2 << len(code.rules.players)) - 1


def all_but(code: Code, viewers: Expr) -> Expr:
    return op("xor", viewers, everyone(code))


def _viewer_bits(code: Code, players: Term) -> Expr:
    found = code.variable(0, "viewers")
    each(
        code,
        players,
        lambda seat: code.set(found, op("or", found, op("shl", op("ne", seat, 0), seat))),
    )
    return found


def viewer_set(code: Code, players: Term) -> Expr:
    """A list of players as a set of viewers. What every seat sees, a spectator sees too."""
    if isinstance(players, Op) and players.op == "if":
        test, then, otherwise = players.args
        return cond(code.value(test), viewer_set(code, then), viewer_set(code, otherwise))
    if isinstance(players, Value) and players.value == code.rules.seats:
        return expr(everyone(code))
    return code.expression(lambda: _viewer_bits(code, players))


def seen_by(code: Code, action: actions.SeenBy) -> None:
    registers = [code.unit.register(name) for name in ("untold", "turn")]
    put_back = [store(register, code.hold(register)) for register in registers]
    code.emit(store(registers[0], all_but(code, viewer_set(code, action.viewers))))
    code.exits.append(lambda: code.emit(*put_back))
    code.run(action.body)
    code.exits.pop()
    code.emit(*put_back)


def _audience(code: Code, to: Term | None) -> Expr:
    """Who is shown something: those that it names, or else all who are being told."""
    if to:
        return _viewer_bits(code, to)
    return all_but(code, code.unit.register("untold") if code.rules.has_private_blocks else ZERO)


def show(code: Code, action: actions.Show) -> None:
    audience = _audience(code, action.to)
    code.emit(do("show_piece", code.value(action.piece), audience, code.site()))


def hide(code: Code, action: actions.Hide) -> None:
    code.emit(do("hide_piece", code.value(action.piece), code.site()))


def show_cell(code: Code, action: actions.ShowCell) -> None:
    audience = _audience(code, action.to)
    code.emit(do("show_cell", code.value(action.cell), audience, int(action.wholly), code.site()))


def show_fact(code: Code, action: actions.ShowFact) -> None:
    audience, piece = _audience(code, action.to), code.held(action.piece)
    number, value = code.rules.facts.index(action.fact), code.held(action.value)
    with code.when(code.piece(piece, "place")):
        seeing = call("viewers_of", piece)
        code.emit(do("show_fact", piece, number, value, audience, seeing, code.site()))


def secret_rows(rules: Rules) -> list[tuple[Stat, int]]:
    """Each secret stat with each of its holders, in the order of the library's SECRETS."""
    return [
        (stat, holder)
        for stat in rules.secret_stats
        for holder in (rules.seats if stat.holder == "player" else [0])
    ]


def _row(code: Code, stat: Stat, holder: Expr) -> Expr:
    first = int(stat.holder == "player")
    return op("add", holder, secret_rows(code.rules).index((stat, first)) - first)


def show_stat(code: Code, action: actions.ShowStat) -> None:
    stat, audience = action.stat, code.hold(_audience(code, action.to))
    holder = code.held(action.holder)
    whose = [(Type(stat.holder), holder)] * (stat.holder != "game")
    with code.when(holder if whose else expr(1)):
        code.emit(do("show_stat", _row(code, stat, holder), audience))
        value = code.hold(read_stat(code, stat, holder))
        types, values = zip((NUMBER, audience), *whose, (stat.type, value), strict=True)
        untold = op("and", code.unit.register("untold"), all_but(code, audience))
        tell(code, Note("told", types, about=stat), values, untold=untold)


def stat_viewers(code: Code, stat: Stat, holder: Expr) -> Expr | None:
    """Who sees a stat of this holder, or None if everyone always does."""
    if stat in code.rules.secret_stats:
        return call("sees_stat", _row(code, stat, holder))
    return call("viewers_of", holder) if stat.holder == "piece" and code.rules.pools else None


def untold_of(code: Code, stat: Stat, holder: Expr) -> Expr | None:
    """Those who are not told of a change to a stat."""
    viewers = stat_viewers(code, stat, holder) if stat.holder != "piece" else None
    return None if viewers is None else all_but(code, viewers)


def private_rolls(code: Code, *terms: Term | None) -> Callable[[Expr | None], None]:
    """Before these terms are worked out. Gives what then names the only viewers of their rolls."""
    has_rolls = code.rules.has_secrets and any(map(rolls, filter(None, terms)))
    start = code.hold(code.unit.register("noted")) if has_rolls else ZERO

    def tell_only(viewers: Expr | None) -> None:
        if has_rolls and viewers is not None:
            with watching(code):
                code.emit(do("tell_rolls_to", viewers, start))

    return tell_only


def veil(code: Code, piece: Expr) -> Expr:
    """Before a write to a piece. Gives whether the write is a secret."""
    is_needed = code.unit.layout.secrecy.has_covers or code.rules.facts
    return code.hold(call("veil", piece)) if is_needed else ZERO


@contextmanager
def changing_face(code: Code, action: actions.Action, piece: Expr, trait: Trait) -> Iterator[None]:
    """Goes round a write to one trait of a piece."""
    secrecy, is_secret = code.unit.layout.secrecy, veil(code, piece)
    yield
    if secrecy.leaves_unknown(action, trait):
        code.branch(is_secret, [do("leave_unknown", piece, secrecy.drawn.index(trait))])


@contextmanager
def changing(code: Code, action: actions.Change, holder: Expr, value: Expr) -> Iterator[None]:
    """Goes round a change to any stat."""
    stat = action.stat
    with changing_face(code, action, holder, stat) if stat.holder == "piece" else nullcontext():
        yield
    if stat in code.rules.secret_stats:
        _cover_change(code, action, holder, value)


def veil_new(code: Code, action: actions.Make, piece: Expr) -> None:
    layout = code.unit.layout
    if plan := layout.secrecy.veils.get(action):
        drawn = layout.secrecy.drawn
        unknown = sum(1 << index for index, trait in enumerate(drawn) if trait in plan.traits)
        code.emit(do("veil_new", piece, unknown, plan.kind))
        for stat in code.rules.stats:
            if stat in plan.traits and stat not in drawn:
                size = 1 + layout.room_for(stat.type)
                code.emit(do("blank_cover", piece, layout.stats[stat], size))


def _cover_change(code: Code, action: actions.Change, holder: Expr, value: Expr) -> None:
    """After a change to a secret stat: does to its cover what everyone can tell of it."""
    stat, secrecy = action.stat, code.unit.layout.secrecy
    is_open, is_sure = secrecy.is_open(action), not secrecy.is_unsure(action)
    if action.way != "=" and is_sure:
        cover = code.word_of(stat.holder, holder, code.unit.layout.shadows[stat] + 1)
        step = value if is_open else expr(secrecy.usual_value(action))
        code.emit(store(cover, clamped(stat, op(WAYS[action.way], cover, step))))
    is_set = action.way == "=" and is_sure
    flags = int(is_set and is_open), int(is_set and not is_open)
    code.emit(do("after_secret_change", _row(code, stat, holder), *flags))


@contextmanager
def handling(code: Code, name: Term, piece: Expr) -> Iterator[None]:
    """While a piece is moved that the last decider chose, they can tell which one it is."""
    rules, register = code.rules, code.unit.register
    chooser = code.unit.once("choosers", lambda: choosers(rules)).get(name)
    if not (chooser and rules.pools and rules.corrected.tracking and is_safe(chooser)):
        yield
        return
    is_theirs = op("eq", code.value(chooser), register("decider"))
    code.emit(store(register("handled"), cond(is_theirs, piece, 0)))
    yield
    code.emit(store(register("handled"), 0))
