"""Finds, without playing, which of some things could pass a test that they are chosen by."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.terms import Apply, Lookup, Op, Read, Term, Value, Var, operands, parts
from rulekit.check.types import PIECE


class _Supposing(Evaluator):
    """Works out tests of one chosen thing. Of a piece, only its kind is known."""

    def __init__(self, name: Var, chosen: int) -> None:
        super().__init__()
        self._name, self._chosen = name, chosen

    def value(self, term: Term, known: Known) -> Any:
        subject = operands(term, "kind") if self._name.type == PIECE else (term,)
        return self._chosen if self._name in subject else super().value(term, known)

    def allows(self, test: Term) -> bool:
        try:
            return bool(self.value(test, {}))
        except NotConstant:
            return True


def _form(term: Term, name: Var) -> Hashable:
    """Equal for tests that ask the same of the chosen thing, in whichever rule they stand."""
    match term:
        case Var():
            return term.type, term is name
        case Value():
            return term.type, "value", term.value
        case Op(op=head) | Read(stat=head) | Lookup(table=head) | Apply(formula=head):
            return term.type, head, *(_form(part, name) for part in parts(term))
    return term, name


class Suppositions:
    """Remembers its answers: in a large catalog, many entries choose by the same test."""

    def __init__(self) -> None:
        self._passing: dict[Hashable, frozenset[int]] = {}

    def passing(self, things: frozenset[int], name: Var, test: Term) -> frozenset[int]:
        key = things, _form(test, name)
        if key not in self._passing:
            kept = (one for one in things if _Supposing(name, one).allows(test))
            self._passing[key] = frozenset(kept)
        return self._passing[key]
