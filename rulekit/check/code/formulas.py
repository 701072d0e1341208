"""Definitions and look-up tables, checked where they are first used."""

from __future__ import annotations

import math
from collections.abc import Sequence

from attrs import evolve

from rulekit.check.analysis.constants import fold
from rulekit.check.code.convert import fixed, need, number, unify, within
from rulekit.check.model import WrittenTable
from rulekit.check.scope import Me, Scope, look_up, operate
from rulekit.check.terms import (
    MISTAKE,
    NO_VALUE,
    Apply,
    Formula,
    Let,
    Table,
    Term,
    Value,
    Var,
    has_preview,
    row_of,
    substitute,
    walk,
)
from rulekit.check.types import NUMBER, Type
from rulekit.source import limits
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_INLINE_SIZE = 60  # terms; a formula this small is written out where it is used


def fits_parameters(
    scope: Scope, name: str, parameters: Sequence[str], count: int, at: Place
) -> bool:
    """Whether a call gives as many values as there are parameters; reports it if not."""
    wanted = len(parameters)
    if count != wanted:
        form = f"{name}({', '.join(parameters)})" if parameters else name
        message = f"`{name}` takes {wanted} value{'s' * (wanted != 1)}, but is given {count}."
        scope.fail(at, "wrong-arguments", message, f"Write it as `{form}`.")
    return count == wanted


def parameter_names(declared: written.Definition | written.Procedure) -> list[str]:
    return [parameter.name for parameter in declared.parameters]


def apply(formula: Formula, args: Sequence[Term]) -> Term:
    if formula.body.type.is_unknown:
        return MISTAKE
    if formula.size > _INLINE_SIZE:
        term: Term = Apply(formula.body.type, formula, tuple(args))
    else:
        pairs = list(zip(formula.parameters, args, strict=True))
        plain: dict[Term, Term] = {var: arg for var, arg in pairs if isinstance(arg, Var | Value)}
        term = substitute(formula.body, plain)
        for var, arg in reversed(pairs):
            if var not in plain:
                # A name of its own for each use, since the next value may be another use.
                own = Var(var.type, var.name)
                term = Let(term.type, own, arg, substitute(term, {var: own}))
    return fold(term) if all(isinstance(arg, Value) for arg in args) else term


def use_definition(
    scope: Scope, definition: written.Definition, args: Sequence[Term], at: Place
) -> Term:
    name = definition.name.name
    if not fits_parameters(scope, name, parameter_names(definition), len(args), at):
        return MISTAKE
    kinds = tuple(arg.type for arg in args)
    with scope.checker.inside(name, at) as safe:
        if not safe:
            return MISTAKE
        formula, me = scope.checker.once((name, kinds), lambda: _check(scope, definition, kinds))
    return use_formula(scope, formula, me, args, at)


def use_formula(scope: Scope, formula: Formula, me: Me, args: Sequence[Term], at: Place) -> Term:
    """Applies a formula whose first parameter is `me`, if this place has what it needs."""
    looks_back = scope.checker.once(
        (formula, "looks back"),
        lambda: any(
            row_of(term).reads == "past" for term in walk(formula.body, into_formulas=True)
        ),
    )
    if looks_back and not scope.past:
        message = f"`{formula.title}` uses `previous`, which only an invariant may."
        return scope.fail(at, "not-allowed-here", message)
    if not scope.previews and scope.checker.once(
        (formula, "looks ahead"), lambda: has_preview(formula.body)
    ):
        message = (
            f"`{formula.title}` uses `afterwards`, which only a move's `only if` or "
            "`if possible` may."
        )
        fix = "Use it there, and here ask whether a player `can` make the move."
        return scope.fail(at, "not-allowed-here", message, fix)
    acting = scope.acting_in(me, formula.title, at) if me.used else NO_VALUE
    return apply(formula, [acting, *args])


def _check(
    scope: Scope, definition: written.Definition, kinds: tuple[Type, ...]
) -> tuple[Formula, Me]:
    me = Me()
    names = dict(zip(parameter_names(definition), kinds, strict=True))
    variables = {name: Var(kind, name) for name, kind in names.items()}
    inner = Scope(scope.checker, "in a definition", variables, me, past=True, previews=True)
    body = inner.term(definition.value)
    parameters = (me.var, *variables.values())
    return Formula(definition.name.name, definition.name.place, parameters, body), me


def use_table(scope: Scope, declared: written.Table, keys: Sequence[tree.Expr], at: Place) -> Term:
    name = declared.name.name
    terms = [scope.term(key) for key in keys]
    with scope.checker.inside(name, at) as safe:
        found = scope.checker.once(name, lambda: _check_table(scope, declared)) if safe else None
    if found is None:
        return MISTAKE
    table, kinds, spans = found
    if len(keys) != len(kinds):
        form = f"{name}[{', '.join(kind.name for kind in kinds)}]"
        message = f"`{name}` is looked up by {len(kinds)}, but is given {len(keys)}."
        return scope.fail(at, "wrong-arguments", message, f"Write it as `{form}`.")
    indexes = []
    for key, term, kind, span in zip(keys, terms, kinds, spans, strict=True):
        index = need(scope, term, kind, key.place)
        if kind == NUMBER:
            shifted = operate("-", at, index, number(span.start - 1))
            index = within(shifted, NUMBER, range(1, len(span) + 1), at)
        indexes.append(index)
    return MISTAKE if any(index.type.is_unknown for index in indexes) else look_up(table, *indexes)


def _check_table(
    outer: Scope, declared: written.Table
) -> tuple[Table, list[Type], list[range]] | None:
    """The table, the types of its keys, and the values that each key spans."""
    scope = evolve(Scope(outer.checker, "in a table"), letters=True)
    at = declared.name.place
    if not declared.rows:
        scope.fail(at, "wrong-type", "This table has no rows.", "Give it some, as `key: value`.")
        return None
    kinds, columns = [], []
    for column in zip(*((*keys, value) for keys, value in declared.rows), strict=True):
        kind, terms = unify(scope, [(scope.term(cell), cell.place) for cell in column], "These")
        pairs = zip(terms, column, strict=True)
        kinds.append(kind)
        columns.append([fixed(scope, term, cell.place, "A table") for term, cell in pairs])
    if any(None in column for column in columns):
        return None
    result, values = kinds.pop(), columns.pop()
    if any(kind.item for kind in kinds):
        scope.fail(at, "wrong-type", "A table cannot be looked up by a list.")
        return None
    keys = [[key for key in column if isinstance(key, int)] for column in columns]
    spans = [
        range(min(column), max(column) + 1) if kind == NUMBER else range(1, scope.size_of(kind))
        for kind, column in zip(kinds, keys, strict=True)
    ]
    sizes = tuple(len(span) + 1 for span in spans)
    if math.prod(sizes) > limits.MAX_TABLE_ROWS:
        message = f"A table may span at most {limits.MAX_TABLE_ROWS:,} rows, missing ones included."
        scope.fail(at, "limit", message, "Keep its number keys closer together.")
        return None
    pairs_given = zip(zip(*keys, strict=True), values, strict=True)
    given = {row: value or result.blank for row, value in pairs_given}
    scope.rules.tables[declared.name.name] = WrittenTable((*kinds, result), given)
    rows = {
        tuple(key - span.start + 1 for key, span in zip(row, spans, strict=True)): value
        for row, value in given.items()
    }
    return Table(result, sizes, lambda *index: rows.get(index) or result.blank), kinds, spans
