"""What a bare name means."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from rulekit.check.board import DIRECTIONS
from rulekit.check.built_ins import FUNCTIONS
from rulekit.check.code.calls import direction, has_part
from rulekit.check.code.fields import field_names, read_field
from rulekit.check.code.formulas import use_definition
from rulekit.check.code.members import opponent_of
from rulekit.check.code.seating import players_in
from rulekit.check.scope import Scope, look_up, operate
from rulekit.check.terms import FALSE, MISTAKE, NO_VALUE, TRUE, Term, Value
from rulekit.check.types import CELL, COLUMN, DIRECTION, LINK, PLAYER, SPACE, Type, list_of
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place
from rulekit.source.sheets.values import WHAT_A_VALUE_IS
from rulekit.syntax import declarations as written

# A designer's own names hide every other built-in one, so that new ones break no file.
_FIXED_WORDS = {"true": TRUE, "false": FALSE, "nothing": NO_VALUE, "nobody": NO_VALUE}
QUALITIES = ("empty", "even", "odd", "out")
RESERVED = {*_FIXED_WORDS, "me", "this"}

# The built-in names: the part of the table that each needs, if any, and its term.
_BUILT_IN: dict[str, tuple[str, Callable[[Scope, Place], Term]]] = {
    "me": ("", Scope.acting),
    "opponent": ("", lambda scope, at: opponent_of(scope, scope.acting(at, "`opponent`"), at)),
    "players": ("", players_in),
    "everyone": ("", lambda scope, _: _all(PLAYER, scope.rules.seats)),
    "pieces": ("", lambda _, at: operate("pieces", at)),
    "repeats": ("", Scope.repeats),
    "track": ("track", lambda scope, _: _all(SPACE, scope.rules.spaces)),
    "board": ("board", lambda scope, _: _all(CELL, scope.rules.board.main_cells)),
    "links": ("links", lambda scope, _: _all(LINK, scope.rules.board.links)),
    "columns": ("board", lambda scope, _: _all(COLUMN, range(1, scope.rules.board.columns + 1))),
    "directions": ("board", lambda scope, _: _all(DIRECTION, scope.rules.board.directions)),
}


def _all(kind: Type, values: Iterable[int]) -> Term:
    return Value(list_of(kind), tuple(values))


def resolve(scope: Scope, name: str, at: Place, also: tuple[str, ...] = ()) -> Term:
    """The value of a name. `also` lists other words that would have done here."""
    if name in scope.locals:
        return scope.locals[name]
    scope.checker.used.add(name)
    found = _of_subject(scope, name, at) or _declared(scope, name, at) or _built_in(scope, name, at)
    if found is not None:
        return found
    if name in scope.checker.file.broken_names:
        return MISTAKE
    fix = _misplaced(scope, name) or suggest(name, [*also, *_known_names(scope)])
    if at.header and at.cell == f"{at.header}: {name}" and not fix.startswith("Did you"):
        fix = WHAT_A_VALUE_IS
    elif f"{{{name}}}" in at.cell:
        fix = f"{fix} To print the braces themselves, write `{{{{{name}}}}}`.".lstrip()
    fix = fix or "Check its spelling, or add it under `catalogs`, `params`, `stats` or `zones`."
    return scope.fail(at, "unknown-name", f"Nothing here is called `{name}`.", fix)


def has_meaning(scope: Scope, name: str) -> bool:
    """Whether a word already means something here, as a value or after `is`."""
    rules = scope.rules
    words = (*_known_names(scope), *rules.keywords, *scope.checker.flags(), *QUALITIES)
    return name in words or bool(rules.board.cell_named(name) or rules.board.column_named(name))


def _known_names(scope: Scope) -> list[str]:
    fields = field_names(scope.checker, scope.subject.catalog) if scope.subject else ()
    own = ["this", "owner", "level", *sorted(fields)] if scope.subject else []
    return [*scope.locals, *own, *scope.checker.names, *_BUILT_IN, *DIRECTIONS, *_FIXED_WORDS]


def _of_subject(scope: Scope, name: str, at: Place) -> Term | None:
    subject = scope.subject
    if subject is None:
        return None
    if name == "this":
        return subject.this
    if name == "owner":
        return operate("owner", at, subject.this)
    if name == "level":
        return subject.level
    if name not in field_names(scope.checker, subject.catalog):
        return None
    # In `damage: damage * 2` the second is a parameter's name.
    if scope.checker.is_open(name) and name in scope.checker.names:
        return None
    if ("piece", name) in scope.checker.stats and not isinstance(subject.entry, Value):
        message = f"`{name}` could be the piece's own as it is now, or the printed one."
        fix = f"Write `this.{name}`, or `printed(this.{name})`."
        return scope.fail(at, "not-allowed-here", message, fix)
    return read_field(scope, subject, name, (), at)


def _declared(scope: Scope, name: str, at: Place) -> Term | None:
    meaning = scope.checker.names.get(name)
    match meaning:
        case written.Definition():
            return use_definition(scope, meaning, (), at)
        case written.Procedure():
            message = f"`{name}` is a procedure: it does something, and has no value."
            return scope.fail(at, "wrong-type", message, "Put it on a line of its own.")
        case written.Table():
            return scope.fail(at, "wrong-type", f"`{name}` is a table.", f"Write `{name}[key]`.")
        case written.Zone() | written.Board():
            message = f"Each player has a `{name}`, so say whose."
            return scope.fail(at, "wrong-type", message, f"Write `me.{name}`.")
        case written.Parameter():
            seat = scope.seat_for(name, at)
            return (
                MISTAKE if seat.type.is_unknown else look_up(scope.checker.parameters[name], seat)
            )
    return meaning


def _built_in(scope: Scope, name: str, at: Place) -> Term | None:
    board = scope.rules.board
    if name in _BUILT_IN:
        part, make = _BUILT_IN[name]
        return make(scope, at) if not part or has_part(scope, part, name, at) else MISTAKE
    if name in DIRECTIONS:
        return direction(scope, name, at) if has_part(scope, "board", name, at) else MISTAKE
    if cell := board.cell_named(name):
        return Value(CELL, cell)
    if scope.letters and (column := board.column_named(name)):
        return Value(COLUMN, column)
    if not board.size and scope.checker.file.all_boards and re.fullmatch("[a-z][0-9]*", name):
        return MISTAKE  # the board itself is the mistake
    return _FIXED_WORDS.get(name)


def _misplaced(scope: Scope, name: str) -> str:
    """A fix for a name that exists, but not on its own."""
    checker, board = scope.checker, scope.rules.board
    if name in scope.rules.keywords or name in scope.rules.statuses:
        return f"Ask about it with `... is {name}`."
    for holder, stat in checker.stats:
        if stat == name:
            return f"Say whose, as in `{'me' if holder == 'player' else holder}.{name}`."
    if name in checker.player_regions:
        return f"Say whose, as in `me.{name}`."
    if name in FUNCTIONS:
        return f"Write it as `{name}({FUNCTIONS[name].written})`."
    if name in field_names(checker):
        return _whose_field(scope, name)
    if name in ("piece", "player"):
        return f"To ask which sort of thing something is, write `... is a {name}`."
    if name in ("this", "owner", "level"):
        return "Only the rules of a catalog entry have that."
    if part := next((part for part in board.parts if name in part.named), None):
        return f"Say on which board, as in `{'me.' * bool(part.owner)}{part.name}.{name}`."
    if not board.main or not board.columns or not re.fullmatch("[a-zA-Z][0-9]+", name):
        return ""
    if board.is_plain:
        return f"The cells run from a1 to {board.cell_name(board.size)}."
    return "The board has no such cell."


def _whose_field(scope: Scope, name: str) -> str:
    if not scope.starting:
        return f"Say whose, as in `piece.{name}`."
    return f"Name the stat and the field alike: a stat `{name}` starts at its entry's `{name}`."
