"""One call of a built-in function, and the parts of the table that it may need."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import frozen

from rulekit.check.board import DIRECTIONS
from rulekit.check.built_ins import ANY, FUNCTIONS, LIST, QUERY, Geometry
from rulekit.check.code.convert import need, need_list
from rulekit.check.code.members import held_once
from rulekit.check.scope import Scope, operate
from rulekit.check.terms import Term, Value
from rulekit.check.types import DIRECTION, Type
from rulekit.source.nodes import Place

_PARTS = {
    "board": ("a board", "Add one, as in `board: {columns: 8, rows: 8}`."),
    "links": ("links that are places", "Give the board `links: true`, or make it a map."),
    "track": ("a track", "Add one, as in `track: {spaces: 20}`."),
}


@frozen
class Call:
    """One call of a function, with the terms of its arguments and their places."""

    scope: Scope
    name: str
    at: Place
    args: list[Term]
    places: list[Place]

    def arg(self, index: int, wanted: Type | None = None) -> Term:
        """An argument, as the type that the function's row takes, or else as `wanted`."""
        term, at = self.args[index], self.places[index]
        wanted = wanted or FUNCTIONS[self.name].takes[index]
        if wanted == LIST:
            return need_list(self.scope, term, at)
        return term if wanted in (ANY, QUERY) else need(self.scope, term, wanted, at)

    def make(self, name: str, *args: Term) -> Term:
        """The term for a built-in, of values that have the types it takes."""
        row = FUNCTIONS.get(name)
        if row and isinstance(row.lowers, Geometry) and isinstance(row.gives, Type):
            get = partial(row.lowers.method, self.scope.rules.board)
            return self.scope.lookup(name, row.gives, get, *args)
        return operate(name, self.at, *args)


def has_part(scope: Scope, part: str, word: str, at: Place) -> bool:
    """Whether the game has the board, links or track that `word` needs; reports it if not."""
    rules, file = scope.rules, scope.checker.file
    if {"board": rules.board.size, "links": rules.board.links, "track": rules.spaces}[part]:
        return True
    is_mistake = file.track if part == "track" else file.all_boards and not rules.board.size
    if not is_mistake and not {part, f"{part}s"} & file.broken_names:
        what, fix = _PARTS[part]
        message = f"`{word}` needs {what}, and this game has none."
        scope.checker.once(("lacks", part), lambda: scope.fail(at, "unknown-name", message, fix))
    return False


def direction(scope: Scope, name: str, at: Place) -> Term:
    """A direction, if some board has it."""
    board, way = scope.rules.board, list(DIRECTIONS).index(name) + 1
    if way in board.directions or any(part.kind == "squares" for part in board.parts):
        return Value(DIRECTION, way)
    names = ", ".join(scope.rules.describe(DIRECTION, one) for one in board.directions)
    fix = f"It has: {names}." if names else "Give its places positions, with `at`."
    return scope.fail(at, "not-allowed-here", f"This board has no direction `{name}`.", fix)


def of_both(call: Call, make: Callable[[Term, Term], Term]) -> Term:
    """Lets `make` mention the two arguments as often as it likes."""
    return held_once(call.arg(0), lambda a: held_once(call.arg(1), lambda b: make(a, b)))
