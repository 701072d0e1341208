"""Puts tests to all the items of a short fixed list at once, as a bit set: item N is bit N - 1.

What does not depend on the item is asked once, and what is quick to ask is asked with no branch.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import islice

from attrs import frozen

from rulekit.check.analysis.constants import Evaluator, NotConstant
from rulekit.check.terms import (
    Apply,
    Binder,
    Let,
    Lookup,
    Op,
    Term,
    Value,
    Var,
    is_safe,
    mentions,
    row_of,
    substitute,
    walk,
)
from rulekit.core.build import ZERO, call, cond, do, expr, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.layout import MASK_BITS
from rulekit.lower.sets.cells import passing_lanes
from rulekit.lower.sets.plans import Plan, bits_of
from rulekit.lower.sets.words import each_bit, words_of

_FEW_ITEMS = 10  # a quick test is written out for each of so many
_QUICK_TERMS = 8
_DEEPEST = 4  # definitions inside one another


def passing_bits(
    code: Code, binder: Binder, cells: Plan | None, tests: Sequence[Term]
) -> Expr | None:
    """The items that pass some tests, if that is quicker than going through them.

    `cells` are those that have passed the binder's other tests.
    """
    items = binder.source.value if isinstance(binder.source, Value) else None
    if not isinstance(items, tuple) or binder.as_long_as or not all(map(is_safe, tests)):
        return None
    numbers = tuple(number for number in range(1, MASK_BITS + 1) if number in items)
    if numbers != items:
        return None
    if cells is None:
        cells, tests = passing_lanes(code, binder, numbers)
    sieve = _Sieve(binder.var, numbers)
    if not all(map(sieve.has_shortcut, tests)):
        return None
    return sieve.all_of(code, tests, words_of(code, cells)(ZERO))


def fixed_bits(test: Term, name: Var, items: Sequence[int]) -> Expr | None:
    """The items that pass a test, if that does not depend on the state of the game."""
    evaluator = Evaluator()
    try:
        return expr(bits_of(one for one in items if evaluator.value(test, {name: one})))
    except NotConstant:
        return None


@frozen
class _Sieve:
    var: Var
    items: tuple[int, ...]
    depth: int = 0

    def has_shortcut(self, test: Term) -> bool:
        """Whether the test can, at least at times, be put without a loop over the items."""
        if not mentions(test, self.var) or self._is_quick(test):
            return True
        if fixed_bits(test, self.var, self.items) is not None:
            return True
        match test:
            case Op(op="or" | "if", args=(first, *_)) if not mentions(first, self.var):
                return True
            case Op(op="not" | "and" | "or"):
                return all(map(self.has_shortcut, test.args))
            case Let(value=Var() | Lookup()):
                return self.has_shortcut(substitute(test.body, {test.var: test.value}))
            case Let() if not mentions(test.value, self.var):
                return self.has_shortcut(test.body)
            case Apply() if inner := self._inside(test):
                return inner.has_shortcut(test.formula.body)
        return False

    def all_of(self, code: Code, tests: Sequence[Term], among: Expr) -> Expr:
        for test in tests:
            among = self._passing(code, test, code.hold(among))
        return among

    def _passing(self, code: Code, test: Term, among: Expr) -> Expr:
        """Those of `among`, which is cheap to read again, that pass."""

        def side(part: Term, left: Expr) -> Expr:
            return code.expression(lambda: self._passing(code, part, code.hold(left)))

        if not mentions(test, self.var):
            return cond(code.value(test), among, 0)
        if (fixed := fixed_bits(test, self.var, self.items)) is not None:
            return op("and", among, fixed)
        if self._is_quick(test):
            bits = (self._bit(code, test, item) for item in self.items)
            return op("and", among, reduce(lambda a, b: op("or", a, b), bits, expr(0)))
        match test:
            case Op(op="not", args=(inner,)):
                return op("xor", among, side(inner, among))
            case Op(op="and"):
                return self.all_of(code, test.args, among)
            case Op(op="or", args=(first, second)):
                passed = code.hold(side(first, among))
                left = code.hold(op("xor", among, passed))
                return op("or", passed, cond(left, side(second, left), 0))
            case Op(op="if", args=(first, then, otherwise)) if not mentions(first, self.var):
                return cond(code.value(first), side(then, among), side(otherwise, among))
            case Let(value=Var() | Lookup()):
                return side(substitute(test.body, {test.var: test.value}), among)
            case Let() if not mentions(test.value, self.var):
                with code.knowing([test.var], [code.held(test.value)]):
                    return side(test.body, among)
            case Apply() if inner_sieve := self._inside(test):
                return inner_sieve._applied(code, test, among)
        return self._one_by_one(code, test, among)

    def _is_quick(self, test: Term) -> bool:
        terms = list(islice(walk(test), _QUICK_TERMS + 1))
        return (
            len(self.items) <= _FEW_ITEMS
            and len(terms) <= _QUICK_TERMS
            and all(
                isinstance(term, Value | Var | Lookup) or row_of(term).is_quick for term in terms
            )
        )

    def _bit(self, code: Code, test: Term, item: int) -> Expr:
        with code.knowing([self.var], [expr(item)]):
            return op("shl", op("ne", code.value(test), 0), item - 1)

    def _inside(self, test: Apply) -> _Sieve | None:
        """The sieve for a definition's body, if the item is handed to it once, and as it is."""
        handed = [arg for arg in test.args if mentions(arg, self.var)]
        if handed != [self.var] or self.depth == _DEEPEST:
            return None
        return _Sieve(
            test.formula.parameters[test.args.index(self.var)], self.items, self.depth + 1
        )

    def _applied(self, code: Code, test: Apply, among: Expr) -> Expr:
        """Calls one function for the definition, whose parameter is this sieve's name."""
        formula = test.formula
        position = formula.parameters.index(self.var)

        def build(inner: Code, *values: Expr) -> Expr:
            with inner.knowing(formula.parameters, values), inner.releasing():
                result = inner.hold(self._passing(inner, formula.body, values[position]))
            if inner.effort:
                inner.body.insert(0, do("tick", inner.site()))
            return result

        code.effort += 1
        given = [among if n == position else code.value(arg) for n, arg in enumerate(test.args)]
        name = code.unit.function(
            (formula, self), formula.title, formula.place, len(given), build, code.past
        )
        return call(name, *given)

    def _one_by_one(self, code: Code, test: Term, among: Expr) -> Expr:
        passed = code.variable(0, "passed")

        def visit(item: Expr) -> None:
            with code.knowing([self.var], [item]), code.when(code.value(test)):
                code.set(passed, op("or", passed, op("shl", 1, op("sub", item, 1))))

        each_bit(code, among, visit)
        return passed
