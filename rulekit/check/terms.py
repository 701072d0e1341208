"""Checked expressions: every name is resolved and every term has a type."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Literal, TypeAlias

from attrs import Factory, evolve, field, frozen

from rulekit.check.built_ins import BUILT_INS, BuiltIn
from rulekit.check.types import FLAG, NOTHING, UNKNOWN, Constant, Type, list_of
from rulekit.source.nodes import Place

Holder: TypeAlias = Literal["game", "player", "piece", "cell", "link", "space"]


@frozen(eq=False)
class Stat:
    """A stored value. Statuses and prohibitions are kept in stats of their own."""

    name: str
    place: Place
    holder: Holder
    type: Type
    start: Constant = 0
    low: int | None = None
    high: int | None = None
    shown: bool = False
    text: str = ""
    stored: bool = True  # a prohibition is only ever derived
    by_seat: tuple[Constant, ...] = ()  # each seat's start, if they differ; `start` is the first
    by_place: Mapping[int, Constant] = Factory(dict)  # the places that have a start of their own
    printed: dict[tuple[int, int], int] = Factory(dict)  # a piece's start, by entry and level
    kinds: set[int] = Factory(set)  # the entries whose pieces have it, if not all do

    @property
    def has_range(self) -> bool:
        return self.low is not None or self.high is not None

    def start_of(self, holder: int) -> Constant:
        """What it starts at for one holder. Players count from 1."""
        return self.by_seat[holder - 1] if self.by_seat else self.by_place.get(holder, self.start)

    def start_for(self, entry: int, level: int) -> Constant:
        """What it starts at for a piece."""
        return self.printed.get((entry, level), self.start)


@frozen(eq=False)
class Table:
    """Constants looked up by keys, each from 0 to less than its size."""

    type: Type
    sizes: tuple[int, ...]
    get: Callable[..., Constant]

    def values(self) -> Iterator[Constant]:
        """All of them, the last key running fastest."""
        return itertools.starmap(self.get, itertools.product(*map(range, self.sizes)))


@frozen(eq=False)
class Term:
    type: Type


@frozen(eq=False)
class Value(Term):
    value: Constant


@frozen(eq=False)
class Var(Term):
    name: str
    changes: bool = False


@frozen(eq=False)
class Op(Term):
    """A built-in, by the name of its row, applied to values."""

    op: str
    args: tuple[Term, ...]
    place: Place


@frozen(eq=False)
class Read(Term):
    stat: Stat
    holder: Term


@frozen(eq=False)
class Lookup(Term):
    table: Table
    keys: tuple[Term, ...]


@frozen(eq=False)
class Binder:
    var: Var
    source: Term
    where: tuple[Term, ...] = ()
    as_long_as: Term | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.source, *filter(None, [self.as_long_as]), *self.where)


@frozen(eq=False)
class Query(Term):
    item: Term
    binders: tuple[Binder, ...]


@frozen(eq=False)
class Let(Term):
    var: Var
    value: Term
    body: Term


@frozen(eq=False)
class Formula:
    """An expression with parameters: a definition, an ending's test, a measure."""

    title: str
    place: Place
    parameters: tuple[Var, ...]
    body: Term
    size: int = field(init=False)

    @size.default
    def _measure(self) -> int:
        return sum(1 for _ in walk(self.body))


@frozen(eq=False)
class Apply(Term):
    formula: Formula
    args: tuple[Term, ...]


TRUE, FALSE = Value(FLAG, 1), Value(FLAG, 0)
NO_VALUE = Value(NOTHING, 0)
MISTAKE = Value(UNKNOWN, 0)
TRAITS = ("kind", "owner", "level")  # the built-ins that read a piece's face
_BLANK_ROW = BuiltIn()


def query(item: Term, *binders: Binder) -> Query:
    return Query(list_of(item.type), item, binders)


def parts(term: Term) -> tuple[Term, ...]:
    match term:
        case Op() | Apply():
            return term.args
        case Read():
            return (term.holder,)
        case Lookup():
            return term.keys
        case Query():
            return (*(part for binder in term.binders for part in binder.terms), term.item)
        case Let():
            return (term.value, term.body)
    return ()


def walk(term: Term, *, into_formulas: bool = False) -> Iterator[Term]:
    waiting, entered = [term], set()
    while waiting:
        term = waiting.pop()
        yield term
        waiting.extend(parts(term))
        if into_formulas and isinstance(term, Apply) and term.formula not in entered:
            entered.add(term.formula)
            waiting.append(term.formula.body)


def mentions(term: Term, *names: Var) -> bool:
    return any(part in names for part in walk(term))


def row_of(term: Term) -> BuiltIn:
    """The row of the built-in that a term applies. Any other term has a blank one."""
    return BUILT_INS[term.op] if isinstance(term, Op) else _BLANK_ROW


def may_fail(term: Term, *, counting_products: bool = False) -> bool:
    """Whether working it out may be a rule error, such as a division by 0."""
    for part in walk(term, into_formulas=True):
        fails = row_of(part).fails
        if fails == "at times" or (fails == "if large" and counting_products):
            return True
        if fails == "if empty" and not part.type.may_be_nothing:
            return True
    return False


def is_safe(term: Term) -> bool:
    """Whether it may be worked out early, or when it need not be."""
    draws = any(row_of(part).reads == "chance" for part in walk(term, into_formulas=True))
    return not draws and not may_fail(term, counting_products=True)


def likeness(term: Term) -> Hashable:
    """Equal for terms that must have the same value."""
    match term:
        case _ if term.type.is_unknown or row_of(term).reads == "chance":
            return object()
        case Value():
            return term.value
        case Op(op=head) | Read(stat=head) | Lookup(table=head) | Apply(formula=head):
            return head, *map(likeness, parts(term))
    return term


def reads_own(term: Term, stat: Stat, holder: Term) -> bool:
    """Whether a term reads a stat of this very holder."""
    reads = (part for part in walk(term) if isinstance(part, Read) and part.stat is stat)
    return any(likeness(read.holder) == likeness(holder) for read in reads)


def is_op(term: Term, *ops: str) -> bool:
    return isinstance(term, Op) and term.op in ops


def operands(term: Term, op: str) -> tuple[Term, ...]:
    """The operands of `term` if it is this operation, else none."""
    return term.args if isinstance(term, Op) and term.op == op else ()


def conjuncts(test: Term) -> tuple[Term, ...]:
    """The tests that must all hold for this one to."""
    both = operands(test, "and")
    return (*conjuncts(both[0]), *conjuncts(both[1])) if both else (test,)


def has_preview(term: Term) -> bool:
    return any(is_op(part, "afterwards") for part in walk(term, into_formulas=True))


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    if isinstance(term, Var | Value):
        return values.get(term, term)
    return with_parts(term, lambda part: substitute(part, values))


def with_parts(term: Term, again: Callable[[Term], Term]) -> Term:
    """The term, with what `again` makes of each of its parts."""
    match term:
        case Op() | Apply():
            return evolve(term, args=tuple(map(again, term.args)))
        case Read():
            return evolve(term, holder=again(term.holder))
        case Lookup():
            return evolve(term, keys=tuple(map(again, term.keys)))
        case Query():
            binders = tuple(
                Binder(
                    binder.var,
                    again(binder.source),
                    tuple(map(again, binder.where)),
                    binder.as_long_as and again(binder.as_long_as),
                )
                for binder in term.binders
            )
            return Query(term.type, again(term.item), binders)
        case Let():
            return Let(term.type, term.var, again(term.value), again(term.body))
    return term
