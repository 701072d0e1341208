"""The built-in functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve, frozen

from rulekit.check.analysis.constants import fold
from rulekit.check.code.convert import fixed, need, need_list, number, within
from rulekit.check.code.formulas import takes
from rulekit.check.code.members import held_once, member
from rulekit.check.code.seating import player_ahead, players_in
from rulekit.check.grid import DIRECTIONS
from rulekit.check.scope import Scope, negate, operate
from rulekit.check.terms import MISTAKE, Binder, Let, Op, Operator, Query, Term, Value, Var, query
from rulekit.check.types import (
    CELL,
    COLUMN,
    DIRECTION,
    ENTRY,
    FLAG,
    NUMBER,
    PIECE,
    PLAYER,
    SPACE,
    UNKNOWN,
    Type,
    list_of,
)
from rulekit.source.nodes import Place


@frozen
class Use:
    """One call, with its arguments checked."""

    scope: Scope
    name: str
    at: Place
    args: list[Term]
    places: list[Place]

    def arg(self, index: int, wanted: Type) -> Term:
        return need(self.scope, self.args[index], wanted, self.places[index])

    def items(self) -> Term:
        return need_list(self.scope, self.args[0], self.places[0])

    def make(self, kind: Type, op: Operator, *args: Term) -> Term:
        return operate(kind, op, self.at, *args)


@frozen
class Function:
    parameters: tuple[str, ...]
    check: Callable[[Use], Term]
    optional: int = 0  # how many of the last parameters may be left out
    needs: str = ""  # "board"


def _plain(op: Operator, result: Type, *kinds: Type) -> Callable[[Use], Term]:
    return lambda use: use.make(result, op, *(use.arg(*pair) for pair in enumerate(kinds)))


def _pick(op: Operator) -> Callable[[Use], Term]:
    def check(use: Use) -> Term:
        items = use.items()
        return use.make(items.type.item or UNKNOWN, op, items)

    return check


def _rearrange(op: Operator) -> Callable[[Use], Term]:
    def check(use: Use) -> Term:
        items = use.items()
        if op == "distinct" and items.type.item and items.type.item.item:
            return use.scope.fail(use.at, "wrong-type", "`distinct` cannot compare lists.")
        return use.make(list_of(items.type) if op == "subsets" else items.type, op, items)

    return check


def _chance(check: Callable[[Use], Term]) -> Callable[[Use], Term]:
    def checked(use: Use) -> Term:
        if use.scope.chance:
            return check(use)
        message = f"`{use.name}` uses chance, which only a statement may, outside its queries."
        fix = f"Do it first, as in `let result = {use.name}(...)`, or keep it in a stat."
        return use.scope.fail(use.at, "not-allowed-here", message, fix)

    return checked


def _previous(use: Use) -> Term:
    if not use.scope.past:
        return use.scope.fail(use.at, "not-allowed-here", "Only an invariant may use `previous`.")
    return use.make(use.args[0].type, "previous", use.args[0])


def _step(use: Use) -> Term:
    if len(use.args) == 3:
        return use.make(CELL, "item", _ray(use), use.arg(2, NUMBER))
    ways = {"above": "up", "below": "down"}
    way = direction(ways[use.name]) if use.name in ways else use.arg(1, DIRECTION)
    return use.scope.lookup("step", CELL, use.scope.rules.grid.step, use.arg(0, CELL), way)


def direction(name: str) -> Value:
    return Value(DIRECTION, list(DIRECTIONS).index(name) + 1)


def _ray(use: Use) -> Term:
    keys = use.arg(0, CELL), use.arg(1, DIRECTION)
    return use.scope.lookup("ray", list_of(CELL), use.scope.rules.grid.ray, *keys)


def _between(use: Use) -> Term:
    way, cell = Var(DIRECTION, "way"), Var(CELL, "cell")
    ways = Value(list_of(DIRECTION), tuple(range(1, len(DIRECTIONS) + 1)))

    def cells(start: Term, end: Term) -> Term:
        ray = _ray(evolve(use, args=[start, way]))
        short_of_it = negate(use.make(FLAG, "==", cell, end), use.at)
        towards = Binder(way, ways, (use.make(FLAG, "contains", ray, end),))
        return query(cell, towards, Binder(cell, ray, (), short_of_it))

    return fold(_of_both(use, CELL, CELL, cells))


def _of_both(use: Use, first: Type, second: Type, make: Callable[[Term, Term], Term]) -> Term:
    """Lets `make` mention the two arguments as often as it likes."""
    return held_once(
        use.arg(0, first), lambda a: held_once(use.arg(1, second), lambda b: make(a, b))
    )


def _with_best(op: Operator) -> Callable[[Use], Term]:
    def check(use: Use) -> Term:
        values = use.args[0]
        if values.type.is_unknown:
            return MISTAKE
        if not isinstance(values, Query) or len(values.binders) > 1 or values.item.type != NUMBER:
            message = f"`{use.name}` needs a number for each item of one list."
            fix = f"Write it as `{use.name}(p.score for p in players)`."
            return use.scope.fail(use.places[0], "wrong-type", message, fix)
        binder, best = values.binders[0], Var(NUMBER, "best")
        items = Var(binder.source.type, "items")
        values = query(values.item, evolve(binder, source=items))
        tests = (*binder.where, use.make(FLAG, "==", values.item, best))
        found = use.make(
            binder.var.type, "first", query(binder.var, evolve(binder, source=items, where=tests))
        )
        top = use.make(NUMBER, "or else", use.make(NUMBER, op, values), number(0))
        return Let(found.type, items, binder.source, Let(found.type, best, top, found))

    return check


def _neighbours(use: Use) -> Term:
    get = use.scope.rules.grid.neighbours
    return use.scope.lookup("neighbours", list_of(CELL), get, use.arg(0, CELL))


def _rows(use: Use) -> Term:
    numbers = list_of(NUMBER)
    alone = use.args[0].type == NUMBER
    wanted = use.make(numbers, "list", use.args[0]) if alone else use.arg(0, numbers)
    cell = Var(CELL, "cell")
    board = Value(list_of(CELL), use.scope.rules.grid.cells)

    def cells_in(rows: Term) -> Term:
        test = use.make(FLAG, "contains", rows, member(use.scope, cell, "row", use.at))
        return query(cell, Binder(cell, board, (test,)))

    return fold(held_once(wanted, cells_in))


def _distance(use: Use) -> Term:
    def along(name: str, a: Term, b: Term) -> Term:
        ends = [member(use.scope, end, name, use.at) for end in (a, b)]
        if name == "column":
            return along("number", *ends)
        return use.make(NUMBER, "abs", use.make(NUMBER, "-", *ends))

    if use.args[0].type == COLUMN:
        return along("number", use.args[0], use.arg(1, COLUMN))
    both: Operator = "+" if use.scope.rules.grid.adjacent == "sides" else "max"
    return _of_both(
        use,
        CELL,
        CELL,
        lambda a, b: use.make(NUMBER, both, along("column", a, b), along("row", a, b)),
    )


def _through(use: Use) -> list[Term]:
    return [use.arg(1, CELL)] if len(use.args) > 1 else []


def _lines(use: Use) -> Term:
    length = fixed(use.scope, use.arg(0, NUMBER), use.places[0], "The length of a line")
    if not isinstance(length, int):
        return MISTAKE
    if length < 1:
        return use.scope.fail(use.places[0], "out-of-range", "A line has at least 1 cell.")
    return use.make(list_of(list_of(CELL)), "lines", number(length), *_through(use))


def _runs(use: Use) -> Term:
    return use.make(list_of(list_of(CELL)), "runs", use.arg(0, list_of(ENTRY)), *_through(use))


def _ahead(use: Use) -> Term:
    spaces = use.scope.rules.spaces
    if use.args[0].type == PLAYER:
        return _of_both(use, PLAYER, NUMBER, partial(player_ahead, use.scope, use.at))
    if use.args[0].type.is_unknown or not has_part(use.scope, "track", use.name, use.at):
        return MISTAKE

    def moved(space: Term) -> Term:
        reached = use.make(NUMBER, "+", space, use.arg(1, NUMBER))
        if use.scope.rules.track_loops:
            along = use.make(NUMBER, "-", reached, number(spaces.start))
            along = use.make(NUMBER, "%", along, number(len(spaces)))
            reached = use.make(NUMBER, "+", along, number(spaces.start))
        somewhere = negate(use.make(FLAG, "==", space, number(0)), use.at)
        return use.make(SPACE, "if", somewhere, within(reached, SPACE, spaces, use.at), number(0))

    return held_once(use.arg(0, SPACE), moved)


def _roll(use: Use) -> Term:
    return Op(NUMBER, "roll", (use.arg(0, NUMBER),), use.at)


_NUMBERS = list_of(NUMBER)
FUNCTIONS = {
    "count": Function(("list",), lambda use: use.make(NUMBER, "count", use.items())),
    "sum": Function(("numbers",), _plain("sum", NUMBER, _NUMBERS)),
    "highest": Function(("numbers",), _plain("highest", NUMBER, _NUMBERS)),
    "lowest": Function(("numbers",), _plain("lowest", NUMBER, _NUMBERS)),
    "with_highest": Function(("numbers",), _with_best("highest")),
    "with_lowest": Function(("numbers",), _with_best("lowest")),
    "players_from": Function(
        ("player",), lambda use: players_in(use.scope, use.at, use.arg(0, PLAYER))
    ),
    "first": Function(("list",), _pick("first")),
    "last": Function(("list",), _pick("last")),
    "top": Function(("zone",), _pick("last")),
    "reversed": Function(("list",), _rearrange("reversed")),
    "distinct": Function(("list",), _rearrange("distinct")),
    "subsets": Function(("list",), _rearrange("subsets")),
    "min": Function(("a", "b"), _plain("min", NUMBER, NUMBER, NUMBER)),
    "max": Function(("a", "b"), _plain("max", NUMBER, NUMBER, NUMBER)),
    "abs": Function(("number",), _plain("abs", NUMBER, NUMBER)),
    "alike": Function(("piece", "piece"), _plain("alike", FLAG, PIECE, PIECE)),
    "neighbours": Function(("cell",), _neighbours, needs="board"),
    "ray": Function(("cell", "direction"), _ray, needs="board"),
    "step": Function(("cell", "direction", "steps"), _step, 1, "board"),
    "between": Function(("cell", "cell"), _between, needs="board"),
    "above": Function(("cell",), _step, needs="board"),
    "below": Function(("cell",), _step, needs="board"),
    "rows": Function(("numbers",), _rows, needs="board"),
    "distance": Function(("a", "b"), _distance, needs="board"),
    "lines": Function(("length", "cell"), _lines, 1, "board"),
    "runs": Function(("entries", "cell"), _runs, 1, "board"),
    "ahead": Function(("space", "steps"), _ahead),
    "roll": Function(("sides",), _chance(_roll)),
    "random": Function(("list",), _chance(_pick("random"))),
    "previous": Function(("value",), _previous),
}


def has_part(scope: Scope, part: str, word: str, at: Place) -> bool:
    """Whether the game has the board or track that `word` needs; reports it if not."""
    if scope.rules.grid.size if part == "board" else scope.rules.spaces:
        return True
    if getattr(scope.book.file, part) is None and part not in scope.book.file.broken_names:
        form = "{columns: 8, rows: 8}" if part == "board" else "{spaces: 20}"
        message = f"`{word}` needs a {part}, and this game has none."
        fix = f"Add one, as in `{part}: {form}`."
        scope.book.once(("lacks", part), lambda: scope.fail(at, "unknown-name", message, fix))
    return False


def call_function(use: Use) -> Term:
    function = FUNCTIONS[use.name]
    if function.needs and not has_part(use.scope, function.needs, use.name, use.at):
        return MISTAKE
    parameters = function.parameters
    if len(use.args) >= len(parameters) - function.optional:
        parameters = parameters[: len(use.args)]
    if not takes(use.scope, use.name, parameters, len(use.args), use.at):
        return MISTAKE
    return function.check(use)
