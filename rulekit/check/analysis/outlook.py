"""Works out when a half-made selection is hopeless, so that a search need not go on from it."""

from __future__ import annotations

from attrs import evolve, frozen

from rulekit.check.scope import negate, operate
from rulekit.check.terms import (
    FALSE,
    TRUE,
    Apply,
    Binder,
    Let,
    Op,
    Query,
    Term,
    Value,
    Var,
    conjuncts,
    may_fail,
    operands,
    parts,
    query,
    substitute,
)
from rulekit.check.types import NUMBER
from rulekit.source.nodes import Place

_Ends = tuple[Term, Term]
_ZERO = Value(NUMBER, 0)


@frozen
class Outlook:
    """The final list will begin with all of `chosen`, which is not empty, and lie within `pool`."""

    chosen: Var
    pool: Var
    at: Place

    def hope(self, test: Term) -> Term:
        """A test that fails only if no final list can pass this one."""
        hopes = (self._holds(one, surely=False) for one in conjuncts(test))
        return self._all([one for one in hopes if not may_fail(one)])

    def _all(self, tests: list[Term]) -> Term:
        first, *rest = tests or [TRUE]
        return operate("and", self.at, first, self._all(rest)) if rest else first

    def _is_settled(self, term: Term) -> bool:
        if operands(term, "first") == (self.chosen,):
            return True
        return term is not self.chosen and all(map(self._is_settled, parts(term)))

    def _opened(self, term: Term) -> Term:
        """With its names and definitions written out."""
        if isinstance(term, Let):
            return self._opened(substitute(term.body, {term.var: term.value}))
        if isinstance(term, Apply):
            given = zip(term.formula.parameters, term.args, strict=True)
            return self._opened(substitute(term.formula.body, dict(given)))
        return term

    def _holds(self, test: Term, *, surely: bool) -> Term:
        """Whether it holds for every final list, if `surely`, and otherwise whether it may."""
        if self._is_settled(test):
            return test
        at, unknown = self.at, FALSE if surely else TRUE
        match self._opened(test):
            case Op(op="not", args=(inner,)):
                return negate(self._holds(inner, surely=not surely), at)
            case Op(op="and" | "or" as op, args=sides):
                return operate(op, at, *(self._holds(side, surely=surely) for side in sides))
            case Op(op="exists" | "contains" as op, args=(items, *sought)):
                ends = self._items(items) if all(map(self._is_settled, sought)) else None
                return operate(op, at, ends[not surely], *sought) if ends else unknown
            case Op(op="<" | "<=" | "==" as op, args=(left, right)) if left.type == NUMBER:
                if (a := self._number(left)) and (b := self._number(right)):
                    pairs = [(a, b), (b, a)] if op == "==" else [(a, b)]
                    sign = op.replace("==", "<=")
                    return self._all(
                        [operate(sign, at, x[surely], y[not surely]) for x, y in pairs]
                    )
        return unknown

    def _number(self, term: Term) -> _Ends | None:
        """The least and the most that it can come to."""
        if self._is_settled(term):
            return term, term
        at = self.at
        match self._opened(term):
            case Op(op="count", args=(items,)) if ends := self._items(items):
                return operate("count", at, ends[0]), operate("count", at, ends[1])
            case Op(op="sum", args=(items,)) if ends := self._items(items):
                gains, losses = ([self._sum(way, end) for end in ends] for way in ("max", "min"))
                return operate("+", at, gains[0], losses[1]), operate("+", at, gains[1], losses[0])
            case Op(op="+" | "-" | "min" | "max" as op, args=(left, right)):
                if (a := self._number(left)) and (b := self._number(right)):
                    low, high = b[::-1] if op == "-" else b
                    return operate(op, at, a[0], low), operate(op, at, a[1], high)
        return None

    def _sum(self, way: str, numbers: Term) -> Term:
        one = Var(NUMBER, "number")
        items = query(operate(way, self.at, one, _ZERO), Binder(one, numbers))
        return operate("sum", self.at, items)

    def _items(self, term: Term) -> _Ends | None:
        """What a list is sure to hold, and all that it may."""
        if self._is_settled(term):
            return term, term
        match self._opened(term):
            case Var() as name if name is self.chosen:
                return self.chosen, self.pool
            case Op(op="distinct" | "join", args=lists) as whole:
                found = [ends for one in lists if (ends := self._items(one))]
                if len(found) == len(lists):
                    least, most = zip(*found, strict=True)
                    return evolve(whole, args=least), evolve(whole, args=most)
            case Query(item=item, binders=binders) if self._is_settled(item):
                rows = [pair for binder in binders if (pair := self._binders(binder))]
                if len(rows) == len(binders):
                    fewest, all_of_them = zip(*rows, strict=True)
                    return query(item, *fewest), query(item, *all_of_them)
        return None

    def _binders(self, binder: Binder) -> tuple[Binder, Binder] | None:
        ends = None if binder.as_long_as else self._items(binder.source)
        if ends is None:
            return None
        sure, open_ = (
            tuple(self._holds(one, surely=way) for one in binder.where) for way in (True, False)
        )
        return Binder(binder.var, ends[0], sure), Binder(binder.var, ends[1], open_)
