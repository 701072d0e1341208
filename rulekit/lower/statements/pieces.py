"""Lowers the verbs that act on pieces, with their prohibitions and their triggers."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.analysis.calls import PUT_EVENTS, REMOVE_EVENTS
from rulekit.check.model import Trigger
from rulekit.check.terms import Stat
from rulekit.check.types import PIECE, PLACE
from rulekit.core import nodes as core
from rulekit.core.build import ZERO, both, call, cond, do, either, expr, load, op, store
from rulekit.core.nodes import Const, Expr
from rulekit.lower.abilities.modified import as_it_stands, leave_as_it_stood, modified_piece_stats
from rulekit.lower.abilities.standing_effects import read_stat
from rulekit.lower.abilities.triggers import listeners, raise_event, raise_events
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import snapshot
from rulekit.lower.sites import Note, Problem
from rulekit.lower.statements import secrets
from rulekit.lower.statements.changes import count_if_clamped, holder_of, write_stat
from rulekit.lower.statements.endings import PIECES, end_if_due
from rulekit.lower.statements.events import tell, tell_value, watching


def _put_triggers(code: Code) -> list[Trigger]:
    return listeners(code, *PUT_EVENTS)


def triggers_of(code: Code, action: actions.Put | actions.Remove) -> list[Trigger]:
    return listeners(code, *(PUT_EVENTS if isinstance(action, actions.Put) else REMOVE_EVENTS))


def prohibition_of(code: Code, action: actions.Put | actions.Remove) -> Stat:
    return code.rules.prohibitions["be moved" if isinstance(action, actions.Put) else "be removed"]


def _is_unplaced(code: Code, piece: Expr) -> Expr:
    """Whether it is new, and `before` triggers are running ahead of its first `put`."""
    if not any(trigger.before for trigger in _put_triggers(code)):
        return ZERO
    return call("is_reserved", piece)


def _discard_if_unplaced(code: Code, piece: Expr) -> None:
    with code.when(_is_unplaced(code, piece)):
        code.emit(store(code.piece(piece, "index"), 0), do("forget_piece", piece))


def _leave_if_prohibited(code: Code, piece: Expr, prohibition: str) -> None:
    code.branch(read_stat(code, code.rules.prohibitions[prohibition], piece), [core.Return()])


def _put_function(
    code: Code, *, under: bool, force: bool, new: bool, listed: bool = False, wide: bool = False
) -> str:
    """If it is `wide`, the function takes a list of cells in place of a place."""
    rules = code.rules
    triggers = _put_triggers(code)

    def build(inner: Code, me: Expr, piece: Expr, where: Expr, site: Expr, *present: Expr) -> None:
        inner.me = me
        origin = ZERO if new else inner.hold(inner.piece(piece, "place"))
        goal = inner.hold(cond(load(where), load(where, 1), 0)) if wide else where
        if not new:
            inner.branch(either(origin, _is_unplaced(inner, piece)), [], [core.Return()])
        if not force:
            _leave_if_prohibited(inner, piece, "be moved")
        inner.branch(goal, [], [core.Fail(site, expr(int(Problem.NOWHERE)))])
        if not new:
            with inner.when(op("eq", origin, goal)):
                moves: Expr = load(inner.unit.constants.row(ordered_places(inner)), goal)
                if rules.has_footprints:
                    moves = either(moves, call("changes_cover", piece, where if wide else 0))
                inner.branch(moves, [], [core.Return()])

        def happen() -> None:
            inner.emit(do("put_on_cells" if wide else "move_piece", piece, where, int(under), site))
            end_if_due(inner, PIECES)

        stayed = op("eq", inner.piece(piece, "place"), origin)
        unmoved = cond(origin, stayed, _is_unplaced(inner, piece))
        raise_event(inner, triggers, [piece, origin, goal], happen, unmoved, *present)
        if new:
            _discard_if_unplaced(inner, piece)

    code.effort += bool(triggers)
    key = ("put", under, force, new, listed, wide)
    return code.unit.function(key, "put", rules.place, 4 + listed, build)


def ordered_places(code: Code) -> list[int]:
    rules, board = code.rules, code.rules.board
    ordered = {place for zone in rules.zones.values() if zone.ordered for place in zone.places}
    ordered |= {place for part in board.parts if part.stacks for place in board.places_of(part)}
    return [int(place in ordered or place in rules.spaces) for place in range(rules.last_place + 1)]


def put(code: Code, action: actions.Put, *listed: Expr) -> None:
    """For one of a list, `listed` is the onlookers."""
    wide = action.where.type.item is not None
    name = _put_function(
        code, under=action.under, force=action.force, new=False, listed=bool(listed), wide=wide
    )
    tell_rolls_to = secrets.private_rolls(code, action.where if code.rules.screens else None)
    piece, goal = code.value(action.piece), snapshot(code, action.where)
    if code.rules.screens:
        piece, goal = code.hold(piece), code.hold(goal)
        first = load(goal, 1) if wide else goal
        tell_rolls_to(call("screen_viewers", first, code.piece(piece, "owner")))
    with secrets.handling(code, action.piece, piece):
        code.emit(do(name, code.me, piece, goal, code.site(), *listed))


def swap(code: Code, action: actions.Swap) -> None:
    """With only one piece, it goes to the empty cell that stands for the other."""
    triggers = _put_triggers(code)

    def build(inner: Code, me: Expr, one: Expr, other: Expr, site: Expr) -> None:
        inner.me = me
        here, there = (inner.hold(inner.piece(piece, "place")) for piece in (one, other))
        is_pile = load(inner.unit.constants.row(ordered_places(inner)), here)
        differ = both(op("ne", one, other), either(op("ne", here, there), is_pile))
        inner.branch(both(both(here, there), differ), [], [core.Return()])
        for piece in () if action.force else (one, other):
            _leave_if_prohibited(inner, piece, "be moved")

        def happen() -> None:
            inner.emit(do("swap_pieces", one, other, site))
            end_if_due(inner, PIECES)

        moves = [[one, here, there], [other, there, here]]
        stayed = (op("eq", inner.piece(piece, "place"), start) for piece, start, _ in moves)
        raise_events(inner, triggers, moves, happen, both(*stayed))

    code.effort += bool(triggers)
    name = code.unit.function(("swap", action.force), "swap", code.rules.place, 4, build)
    one, other, here, there = map(
        code.held, (action.piece, action.other, action.back, action.where)
    )
    code.emit(do(name, code.me, one, other, code.site()))
    for piece, absent, goal, term in (
        (one, other, there, action.where),
        (other, one, here, action.back),
    ):
        if term.type != PLACE:
            moving = _put_function(code, under=False, force=action.force, new=False)
            alone = both(op("eq", absent, 0), goal)
            code.branch(alone, [do(moving, code.me, piece, goal, code.site())])


def _require_level(code: Code, kind: Expr, level: Expr) -> None:
    if level != Const(1):
        tops = code.unit.constants.row([1, *(entry.top_level for entry in code.rules.entries)])
        fits = both(op("ge", level, 1), op("le", level, load(tops, kind)))
        code.branch(fits, [], [code.failure(Problem.NO_SUCH_LEVEL, level)])


def _print_stats(code: Code, piece: Expr) -> None:
    if any(stat.printed for stat in code.rules.stats):
        code.emit(do("print_stats", call("record", piece)))


def make(code: Code, action: actions.Make) -> None:
    traits = action.kind, action.owner, action.level
    values = (*traits, *(value for _, value in action.stats))
    tell_rolls_to = secrets.private_rolls(
        code, *values, action.where if code.rules.screens else None
    )
    kind, owner, level = map(code.held, traits)
    stats = [(stat, code.held(value)) for stat, value in action.stats]
    goal, wide = code.hold(snapshot(code, action.where)), action.where.type.item is not None
    tell_rolls_to(call("viewers_at", load(goal, 1) if wide else goal, owner))
    _require_level(code, kind, level)
    piece = code.hold(call("make_piece", kind, owner, level, code.site()))
    _print_stats(code, piece)
    for stat, value in stats:
        write_stat(code, stat, piece, value)
        count_if_clamped(code, stat, value, code.stored(stat, piece))
    secrets.veil_new(code, action, piece)
    name = _put_function(code, under=action.under, force=True, new=True, wide=wide)
    code.emit(do(name, code.me, piece, goal, code.site()))


def remove(code: Code, action: actions.Remove, *listed: Expr) -> None:
    """For one of a list, `listed` is the onlookers, and the address of how the piece stood."""
    triggers = triggers_of(code, action)

    def build(inner: Code, me: Expr, piece: Expr, site: Expr, *settled: Expr) -> None:
        inner.me = me
        _discard_if_unplaced(inner, piece)
        origin = inner.hold(inner.piece(piece, "place"))
        inner.branch(origin, [], [core.Return()])
        if not action.force:
            _leave_if_prohibited(inner, piece, "be removed")

        def happen() -> None:
            words = range(2 * len(modified_piece_stats(inner.unit)))
            stood: list[Expr] = (
                [load(settled[1], at) for at in words] if settled else as_it_stands(inner, piece)
            )
            inner.emit(do("remove_piece", piece, site))
            if stood:
                secrets.veil(inner, piece)
                leave_as_it_stood(inner, piece, stood)
            end_if_due(inner, PIECES)

        is_there = inner.piece(piece, "place")
        raise_event(inner, triggers, [piece, origin, ZERO], happen, is_there, *settled[:1])

    code.effort += bool(triggers)
    key, count = ("remove", action.force, bool(listed)), 3 + len(listed)
    name = code.unit.function(key, "remove", code.rules.place, count, build)
    piece = code.value(action.piece)
    with secrets.handling(code, action.piece, piece):
        code.emit(do(name, code.me, piece, code.site(), *listed))


def refit(code: Code, action: actions.Refit) -> None:
    piece = holder_of(code, "piece", action.piece)
    tell_rolls_to = secrets.private_rolls(code, action.value)
    value = code.held(action.value)
    tell_rolls_to(call("viewers_of", piece))
    if action.field == "kind":
        code.branch(value, [], [code.failure(Problem.NO_KIND)])
        _require_level(code, value, code.hold(code.piece(piece, "level")))
    elif action.field == "level":
        _require_level(code, code.piece(piece, "kind"), value)
    tell(code, Note("refit", (PIECE, PIECE), action.field), [piece], after_setup=True)
    toggle = do("toggle_masks", piece)
    with secrets.changing_face(code, action, piece, action.field):
        write: core.Stmt = store(code.piece(piece, action.field), value)
        if action.field == "owner" and code.rules.hidden_boards:
            write = do("change_owner", piece, value)
        is_new: Expr = ZERO
        if action.field != "owner" and any(stat.printed for stat in code.rules.stats):
            is_new = code.hold(op("ne", code.piece(piece, action.field), value))
        code.emit(toggle, write, toggle)
        with code.when(is_new):
            _print_stats(code, piece)
    with watching(code), code.when(call("is_narrated")):
        tell_value(code, PIECE, piece)
    end_if_due(code, PIECES)
