"""Works out terms whose value does not depend on the state of a game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from rulekit.check.terms import Apply, Binder, Let, Lookup, Op, Query, Term, Value, Var, row_of
from rulekit.source import limits

Known: TypeAlias = Mapping[Term, Any]

_EFFORT = 200_000  # terms; past this a value is left for the game to work out


class NotConstant(Exception):
    """The term reads the table, or is a mistake that the running game will report."""


class Evaluator:
    """One bounded attempt at working something out."""

    def __init__(self) -> None:
        self._effort = _EFFORT

    def value(self, term: Term, known: Known) -> Any:
        self._effort -= 1
        if self._effort < 0 or term.type.is_unknown:
            raise NotConstant
        match term:
            case Value():
                return term.value
            case Var() if term in known:
                return known[term]
            case Lookup():
                return term.table.get(*(self.value(key, known) for key in term.keys))
            case Let():
                return self.value(term.body, {**known, term.var: self.value(term.value, known)})
            case Apply():
                args = [self.value(arg, known) for arg in term.args]
                given: Known = dict(zip(term.formula.parameters, args, strict=True))
                return self.value(term.formula.body, given)
            case Query():
                return tuple(self.value(term.item, row) for row in self.rows(term.binders, known))
            case Op():
                return self._operate(term, known)
        raise NotConstant

    def rows(self, binders: tuple[Binder, ...], known: Known) -> Iterator[Known]:
        if not binders:
            yield known
            return
        binder = binders[0]
        for item in self.value(binder.source, known):
            row = {**known, binder.var: item}
            if binder.as_long_as and not self.value(binder.as_long_as, row):
                break
            if all(self.value(test, row) for test in binder.where):
                yield from self.rows(binders[1:], row)

    def _operate(self, term: Op, known: Known) -> Any:
        if term.op in ("and", "or", "if", "or else"):
            first = self.value(term.args[0], known)
            if term.op == "if":
                return self.value(term.args[1 if first else 2], known)
            if term.op == "or else" and not term.type.may_be_nothing:
                return first
            return self.value(term.args[1], known) if bool(first) == (term.op == "and") else first
        if (work_out := row_of(term).fold) is None:
            raise NotConstant
        try:
            result = work_out(*(self.value(arg, known) for arg in term.args))
        except (ZeroDivisionError, ValueError, IndexError):
            raise NotConstant from None
        if isinstance(result, tuple):
            if len(result) > limits.MAX_FIXED_LIST:
                raise NotConstant
            return result
        if not limits.MIN_NUMBER <= result <= limits.MAX_NUMBER:
            raise NotConstant
        return int(result)


def fold(term: Term) -> Term:
    """The term as a Value if it has a fixed one, else unchanged."""
    try:
        return Value(term.type, Evaluator().value(term, {}))
    except NotConstant:
        return term
