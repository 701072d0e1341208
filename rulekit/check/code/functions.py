"""Checks calls of built-in functions: by their rows, or with code where a row is not enough."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from attrs import evolve

from rulekit.check.analysis.constants import fold
from rulekit.check.board import DIRECTIONS, reverse_of
from rulekit.check.built_ins import FUNCTIONS
from rulekit.check.code.calls import Call, direction, has_part, of_both
from rulekit.check.code.convert import number, within
from rulekit.check.code.decks import deck_of
from rulekit.check.code.fields import start_of, subject_of
from rulekit.check.code.formulas import fits_parameters
from rulekit.check.code.members import held_once, member
from rulekit.check.code.previews import afterwards
from rulekit.check.code.seating import player_ahead, players_in
from rulekit.check.code.space import SPACE_WORDS
from rulekit.check.scope import negate
from rulekit.check.terms import (
    MISTAKE,
    Binder,
    Let,
    Op,
    Query,
    Read,
    Term,
    Value,
    Var,
    query,
)
from rulekit.check.types import CELL, DIRECTION, NUMBER, PLAYER, SPACE, list_of

_MOST_PAIRED = 100  # cells; on a larger board a table with a row for each pair is too large


def check_call(call: Call) -> Term:
    scope, name, at, row = call.scope, call.name, call.at, FUNCTIONS[call.name]
    if row.needs_board and not has_part(scope, "board", name, at):
        return MISTAKE
    parameters = row.written.split(", ")
    if len(call.args) >= len(parameters) - row.optional:
        parameters = parameters[: len(call.args)]
    if not fits_parameters(scope, name, parameters, len(call.args), at):
        return MISTAKE
    if row.reads == "chance" and not scope.chance:
        message = f"`{name}` uses chance, which only a statement may, outside its queries."
        fix = f"Do it first, as in `let result = {name}(...)`, or keep it in a stat."
        return scope.fail(at, "not-allowed-here", message, fix)
    if row.reads == "past" and not scope.past:
        return scope.fail(at, "not-allowed-here", f"Only an invariant may use `{name}`.")
    return _SPECIAL.get(name, _by_row)(call)


def _by_row(call: Call) -> Term:
    return call.make(call.name, *map(call.arg, range(len(call.args))))


def _distinct(call: Call) -> Term:
    items = call.arg(0)
    if items.type.item and items.type.item.item:
        return call.scope.fail(call.at, "wrong-type", "`distinct` cannot compare lists.")
    return call.make("distinct", items)


def _step(call: Call) -> Term:
    if len(call.args) == 2:
        return _by_row(call)
    if not call.scope.rules.corrected.steps:
        return call.make("item", call.make("ray", call.arg(0), call.arg(1)), call.arg(2))

    def reached(cell: Term, way: Term, steps: Term) -> Term:
        back = call.scope.lookup("reverse", DIRECTION, reverse_of, way)
        heading = call.make("if", call.make("<", steps, number(0)), back, way)
        further = call.make("item", call.make("ray", cell, heading), call.make("abs", steps))
        return call.make("if", call.make("==", steps, number(0)), cell, further)

    return of_both(call, lambda cell, way: held_once(call.arg(2), partial(reached, cell, way)))


def _turned(call: Call) -> Term:
    def reached(way: Term, steps: Term) -> Term:
        ways = call.scope.lookup("turned", list_of(DIRECTION), call.scope.rules.board.turned, way)
        along = call.make("%", steps, call.make("count", ways))
        return call.make("item", ways, call.make("+", along, number(1)))

    return fold(of_both(call, reached))


def _between(call: Call) -> Term:
    board = call.scope.rules.board
    if board.size <= _MOST_PAIRED:
        ray = cache(board.ray)

        def inside(start: int, end: int) -> tuple[int, ...]:
            rays = (ray(start, way) for way in range(1, len(DIRECTIONS) + 1))
            return tuple(cell for one in rays if end in one for cell in one[: one.index(end)])

        return call.scope.lookup("between", list_of(CELL), inside, call.arg(0), call.arg(1))
    way, cell = Var(DIRECTION, "way"), Var(CELL, "cell")
    ways = Value(list_of(DIRECTION), tuple(range(1, len(DIRECTIONS) + 1)))

    def cells(start: Term, end: Term) -> Term:
        ray = call.make("ray", start, way)
        short_of_it = negate(call.make("==", cell, end), call.at)
        towards = Binder(way, ways, (call.make("contains", ray, end),))
        return query(cell, towards, Binder(cell, ray, (), short_of_it))

    return fold(of_both(call, cells))


def _with_best(call: Call) -> Term:
    values = call.arg(0)
    if values.type.is_unknown:
        return MISTAKE
    if not isinstance(values, Query) or len(values.binders) > 1 or values.item.type != NUMBER:
        message = f"`{call.name}` needs a number for each item of one list."
        fix = f"Write it as `{call.name}(p.score for p in players)`."
        return call.scope.fail(call.places[0], "wrong-type", message, fix)
    binder, best = values.binders[0], Var(NUMBER, "best")
    items = Var(binder.source.type, "items")
    values = query(values.item, evolve(binder, source=items))
    tests = (*binder.where, call.make("==", values.item, best))
    found = call.make("first", query(binder.var, evolve(binder, source=items, where=tests)))
    top = call.make("or else", call.make(call.name.removeprefix("with_"), values), number(0))
    return Let(found.type, items, binder.source, Let(found.type, best, top, found))


def _rows(call: Call) -> Term:
    wanted = call.make("list", call.args[0]) if call.args[0].type == NUMBER else call.arg(0)
    cell, board = Var(CELL, "cell"), Value(list_of(CELL), call.scope.rules.board.main_cells)

    def cells_in(rows: Term) -> Term:
        test = call.make("contains", rows, member(call.scope, cell, "row", call.at))
        return query(cell, Binder(cell, board, (test,)))

    return fold(held_once(wanted, cells_in))


def _ahead(call: Call) -> Term:
    spaces = call.scope.rules.spaces
    if call.args[0].type == PLAYER:
        return of_both(call, partial(player_ahead, call.scope, call.at))
    if call.args[0].type.is_unknown or not has_part(call.scope, "track", call.name, call.at):
        return MISTAKE

    def moved(space: Term) -> Term:
        reached = call.make("+", space, call.arg(1))
        if call.scope.rules.track_loops:
            along = call.make("-", reached, number(spaces.start))
            along = call.make("%", along, number(len(spaces)))
            reached = call.make("+", along, number(spaces.start))
        somewhere = negate(call.make("==", space, number(0)), call.at)
        return call.make("if", somewhere, within(reached, SPACE, spaces, call.at), number(0))

    return held_once(call.arg(0, SPACE), moved)


def _printed(call: Call) -> Term:
    scope, read = call.scope, call.args[0]
    if isinstance(read, Read) and read.stat.holder == "piece" and read.stat in scope.rules.stats:
        return held_once(
            read.holder, lambda piece: start_of(scope, read.stat, subject_of(piece, call.at))
        )
    if read.type.is_unknown:
        return MISTAKE
    message = "`printed` gives where a piece's stat starts, and this is not such a stat."
    fix = "Write it as `printed(card.attack)`, with `attack` under `stats`."
    return scope.fail(call.places[0], "wrong-type", message, fix)


# The functions that are rewritten as other built-ins, or whose values need more than a type.
_SPECIAL: dict[str, Callable[[Call], Term]] = {
    "top": lambda call: call.make("last", call.arg(0)),
    "above": lambda call: call.make("step", call.arg(0), direction(call.scope, "up", call.at)),
    "below": lambda call: call.make("step", call.arg(0), direction(call.scope, "down", call.at)),
    "players_from": lambda call: players_in(call.scope, call.at, call.arg(0)),
    "roll": lambda call: Op(NUMBER, "roll", (call.arg(0),), call.at),  # a number, come what may
    "with_highest": _with_best,
    "with_lowest": _with_best,
    "afterwards": afterwards,
    "distinct": _distinct,
    "step": _step,
    "turned": _turned,
    "between": _between,
    "rows": _rows,
    "ahead": _ahead,
    "printed": _printed,
    "deck_of": lambda call: deck_of(call.scope, call.arg(0), call.at),
    **SPACE_WORDS,
}
