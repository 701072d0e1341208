"""Lets one thing stand for another: a cell for its piece, a zone for what it holds."""

from __future__ import annotations

from attrs import evolve

from rulekit.check.analysis.constants import fold
from rulekit.check.built_ins import LINES
from rulekit.check.scope import Me, Scope, negate, operate
from rulekit.check.shapes import Shape, Spot
from rulekit.check.terms import (
    MISTAKE,
    NO_VALUE,
    Binder,
    Let,
    Lookup,
    Op,
    Term,
    Value,
    Var,
    query,
    substitute,
    walk,
)
from rulekit.check.types import (
    CELL,
    COLUMN,
    ENTRY,
    FLAG,
    LINK,
    NOTHING,
    NUMBER,
    PIECE,
    PLACE,
    PLACES,
    PLAYER,
    SHAPE,
    SPACE,
    TARGET,
    ZONE,
    Constant,
    Type,
    common_type,
    list_of,
)
from rulekit.source import limits
from rulekit.source.nodes import Place
from rulekit.syntax import tree

_HINTS = {
    (NUMBER, FLAG): "Compare it with something, as in `... > 0`.",
    (FLAG, NUMBER): "Write `1 if ... else 0` to count it.",
    (ZONE, NUMBER): "Write `count(...)` for the number of pieces in it.",
    (ZONE, FLAG): "Write `... is not empty`.",
    (ZONE, PIECE): "Write `top(...)` or `random(...)` for one of its pieces.",
    (ENTRY, PIECE): "Write `new ...` to make a piece of this kind.",
    (ENTRY, NUMBER): "Write `.number` after it for its place in its catalog.",
    (COLUMN, NUMBER): "Write `.number` after it.",
    (NUMBER, COLUMN): "Write `columns[...]`.",
    (NUMBER, SPACE): "Write `track[...]`.",
    (list_of(CELL), list_of(PLAYER)): "Write `c.piece for c in ...` for the pieces on cells.",
    (PIECE, PLAYER): "Write `.owner` after it.",
    (PLAYER, NUMBER): "Name one of their stats after a dot, as in `me.score`.",
}


def number(value: int) -> Value:
    return Value(NUMBER, value)


def converted(scope: Scope, term: Term, wanted: Type, at: Place) -> Term | None:
    """The term as a value of the wanted type, if it can stand for one."""
    have = term.type
    if have == wanted:
        return term
    if have.is_unknown or wanted.is_unknown:
        return MISTAKE
    if common_type(have, wanted) == wanted:
        return Value(wanted, term.value) if isinstance(term, Value) else _retyped(term, wanted)
    if wanted == SHAPE and have.item in (ENTRY, NOTHING):
        return _as_run(scope, term)
    if wanted.item is not None:
        return _converted_list(scope, term, wanted.item, at)
    if have == TARGET and wanted in (PLAYER, PIECE, ENTRY, *PLACES):
        side = operate("its player" if wanted == PLAYER else "its piece", at, term)
        return converted(scope, side, wanted, at)
    if wanted == TARGET:
        one = term if have == PLAYER else converted(scope, term, PIECE, at)
        return one and operate("as target", at, one)
    if have == PIECE and wanted in PLACES:
        return converted(scope, operate("place", at, term), wanted, at)
    if (have == PLACE and wanted in PLACES) or (have, wanted) == (CELL, LINK):
        cells, spaces = scope.rules.board.size, scope.rules.spaces
        span = {CELL: range(1, cells + 1), ZONE: range(cells + 1, spaces.start), SPACE: spaces}
        span[LINK] = range(scope.rules.board.first_link, cells + 1)
        return within(term, wanted, span[wanted], at)
    if have in (CELL, LINK) and wanted in (PIECE, ENTRY):
        return converted(scope, operate("piece at", at, term), wanted, at)
    if have == PIECE and wanted == ENTRY:
        return operate("kind", at, term)
    return None


def _as_run(scope: Scope, entries: Term) -> Term | None:
    """A fixed list of entries, as the shape that `runs` looks for."""
    if not isinstance(entries, Value) or not isinstance(kinds := entries.value, tuple):
        return None
    if not kinds or not all(kinds):
        return Value(SHAPE, 0)
    spots = tuple(Spot(n, 0, kind) for n, kind in enumerate(kinds) if isinstance(kind, int))
    name = scope.rules.describe(entries.type, kinds)
    return scope.rules.shape_value(Shape(name, spots, is_run=True))


def _retyped(term: Term, wanted: Type) -> Term:
    if term.type == wanted:
        return term
    if isinstance(term, Var):  # a name is known by its identity, so it cannot be copied
        same = Var(wanted, term.name)
        return Let(wanted, same, term, same)
    return evolve(term, type=wanted)


def _converted_list(scope: Scope, term: Term, item: Type, at: Place) -> Term | None:
    items = listed(scope, term, at)
    if items is None or items.type.item is None:
        return None
    if items.type.item == item:
        return items
    each = Var(items.type.item, "item")
    changed = converted(scope, each, item, at)
    return changed and fold(query(changed, Binder(each, items)))


def within(term: Term, kind: Type, span: range, at: Place) -> Term:
    """The term's value as this type if it lies in the span, and else nothing."""
    found = operate("within", at, term, number(span.start), number(span.stop - 1))
    return found if found is MISTAKE else evolve(found, type=kind)


def listed(scope: Scope, term: Term, at: Place) -> Term | None:
    if term.type.item is not None:
        return term
    if term.type in (ZONE, SPACE):
        return Op(list_of(PIECE), "contents", (term,), at)
    return column_cells(scope, term, at) if term.type == COLUMN else None


def column_cells(scope: Scope, column: Term, at: Place) -> Term:
    board = scope.rules.board
    if board.main is None and len(board.parts) > 1:
        message = "There are several boards, so it is not clear which cells this column has."
        fix = f"Pick them from one, as in `c in {board.example} where c.column == column`."
        return scope.fail(at, "not-allowed-here", message, fix)
    return scope.lookup("column cells", list_of(CELL), board.column_cells, column)


def need(scope: Scope, term: Term, wanted: Type, at: Place) -> Term:
    found = converted(scope, term, wanted, at)
    if found is not None:
        return found
    hint = _HINTS.get((term.type, wanted), "")
    if term.type.item is not None and wanted.item is None:
        hints = {NUMBER: "`count(...)` or `sum(...)`", FLAG: "`... is not empty`"}
        hint = f"Write {hints.get(wanted, '`first(...)` for one item')}."
    elif wanted == FLAG and term.type.may_be_nothing:
        hint = hint or "Write `... is not nothing`."
    return scope.fail(at, "wrong-type", f"This should be {wanted}, but it is {term.type}.", hint)


def typed(scope: Scope, expression: tree.Expr, wanted: Type) -> Term:
    return need(scope, scope.term(expression), wanted, expression.place)


def need_list(scope: Scope, term: Term, at: Place) -> Term:
    if term.type.is_unknown:
        return MISTAKE
    fix = "Write `1..n` to count up to a number." if term.type == NUMBER else ""
    message = f"This should be a list, but it is {term.type}."
    return listed(scope, term, at) or scope.fail(at, "wrong-type", message, fix)


def need_players(scope: Scope, term: Term, at: Place) -> Term:
    """A list of players, from one, none or several."""
    players = list_of(PLAYER)
    if isinstance(term, Op) and term.op == "if":
        test, *sides = term.args
        return operate("if", at, test, *(need_players(scope, s, at) for s in sides))
    if term.type in (PLAYER, TARGET, NOTHING):
        one = Var(PLAYER, "player")
        alone = operate("list", at, need(scope, term, PLAYER, at))
        return fold(query(one, Binder(one, alone, (is_something(one, at),))))
    return need(scope, term, players, at)


def as_lines(term: Term, at: Place) -> Term | None:
    """Lists of cells, from one cell, one list of them or several."""
    for _ in range(2):
        if term.type in (CELL, LINK, list_of(CELL), list_of(LINK)):
            term = Op(list_of(term.type), "list", (term,), at)
    return _retyped(term, LINES) if common_type(term.type, LINES) == LINES else None


def is_something(term: Term, at: Place) -> Term:
    return negate(operate("==", at, term, NO_VALUE), at)


def shared_type(a: Type, b: Type, *, mixing: bool = False) -> Type | None:
    """The type in which the two can be compared, or kept in one list.

    Pieces and players are never equal, so they have one only where they are `mixing`.
    """
    if found := common_type(a, b):
        return found
    pair = {a, b}
    if ENTRY in pair and pair <= {ENTRY, PIECE, TARGET, CELL, LINK}:
        return ENTRY
    if pair <= {PIECE, PLAYER, TARGET} and (mixing or TARGET in pair):
        return TARGET
    if SHAPE in pair and pair & {list_of(ENTRY), list_of(NOTHING)}:
        return SHAPE
    if pair in ({PIECE, CELL}, {PIECE, LINK}):
        return CELL
    if a.item is not None and b.item is not None:
        item = shared_type(a.item, b.item, mixing=mixing)
        return item and list_of(item)
    return None


def unify(
    scope: Scope, terms: list[tuple[Term, Place]], what: str, *, mixing: bool = False
) -> tuple[Type, list[Term]]:
    """Brings terms to one type. `what` names them in a message."""
    kind = terms[0][0].type
    for term, at in terms[1:]:
        found = shared_type(kind, term.type, mixing=mixing)
        if found is None:
            message = f"{what} must be of one sort, but this is {term.type} and not {kind}."
            fix = _HINTS.get((term.type, kind)) or _HINTS.get((kind, term.type), "")
            found = scope.fail(at, "wrong-type", message, fix).type
        kind = found
    return kind, [need(scope, term, kind, at) for term, at in terms]


def fixed(scope: Scope, term: Term, at: Place, what: str) -> Constant | None:
    """The term's value, which may depend on parameters but not on the state of a game."""
    found = fold(term)
    if isinstance(found, Value) and not found.type.is_unknown:
        return found.value
    if not any(part.type.is_unknown for part in walk(term, into_formulas=True)):
        message = f"{what} must be known before the game starts, and this cannot be worked out."
        fix = (
            "Use only numbers, names and parameters, with no division by 0 and no list of more "
            f"than {limits.MAX_FIXED_LIST:,} items."
        )
        if name := _parameter_by_seat(scope, term):
            message = f"{what} must be the same for every seat, and this reads a player's `{name}`."
            first = scope.rules.players[0].name
            fix = f"Name one seat, as in `{first}.{name}`."
        scope.fail(at, "not-constant", message, fix)
    return None


def fixed_by_seat(scope: Scope, term: Term, me: Me, at: Place, what: str) -> list[Constant] | None:
    """The term's value with each seat as `me`."""
    # A field's formula is given its piece even if it has no use for it.
    known: dict[Term, Term] = {scope.subject.this: NO_VALUE} if scope.subject else {}
    values = []
    for seat in scope.rules.seats:
        own = substitute(term, known | {me.var: Value(PLAYER, seat)})
        if (value := fixed(scope, own, at, what)) is None:
            return None
        values.append(value)
    return values


def _parameter_by_seat(scope: Scope, term: Term) -> str:
    """The name of a parameter that the term reads for a player who is not yet known."""
    tables = [
        part.table
        for part in walk(term, into_formulas=True)
        if isinstance(part, Lookup) and not isinstance(fold(part), Value)
    ]
    return next((name for name, one in scope.checker.parameters.items() if one in tables), "")


def fixed_number(scope: Scope, expression: tree.Expr, what: str, allowed: range) -> int | None:
    value = fixed(scope, typed(scope, expression, NUMBER), expression.place, what)
    if isinstance(value, int) and value not in allowed:
        message = f"{what} must be from {allowed.start} to {allowed.stop - 1:,}, not {value}."
        scope.fail(expression.place, "out-of-range", message)
        return None
    return value if isinstance(value, int) else None


def fixed_text(scope: Scope, text: tree.Text | None) -> str:
    """Prose with its braces filled in."""
    parts = text.parts if text else ()
    return "".join(one if isinstance(one, str) else _filled_in(scope, one) for one in parts).strip()


def _filled_in(scope: Scope, part: tree.Expr) -> str:
    """The text for one value in braces. One that differs by seat is given for each seat."""
    rules, what = scope.rules, "A value in this text"
    me = Me(outer=(*scope.locals.values(),))
    term = evolve(scope, me=me).term(part)
    if me.used and _parameter_by_seat(scope, term):
        values = fixed_by_seat(scope, term, me, part.place, what) or ()
        texts = [rules.describe(term.type, value) for value in values]
        return rules.describe_by_seat(texts) if texts else ""
    term = scope.term(part) if me.used else term
    value = fixed(scope, term, part.place, what)
    return "" if value is None else rules.describe(term.type, value)
