"""Terms that are asked about many cells at once. Each such cell is a *lane*."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from attrs import Factory, frozen

from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.board import Board
from rulekit.check.terms import (
    Apply,
    Let,
    Lookup,
    Op,
    Query,
    Read,
    Term,
    Value,
    Var,
    is_safe,
    likeness,
    parts,
    row_of,
    walk,
)
from rulekit.check.types import Constant, Type
from rulekit.lower.code import Code

Lanes: TypeAlias = tuple[int, ...]
Column: TypeAlias = Mapping[int, Any]  # a constant for each lane

_DEEPEST = 4
_HEAVIEST = 40
_WALKS = ("group", "groups", "way", "around")
_WALK_EFFORT = 4  # for each cell, in terms


@frozen(eq=False)
class Varying(Term):
    """A value that is fixed, but differs from lane to lane."""

    column: Column


@lru_cache(maxsize=4096)
def free_names(term: Term) -> tuple[Var, ...]:
    """The names that a term takes from outside itself."""
    if isinstance(term, Var):
        return (term,)
    if isinstance(term, Let):
        inner = (name for name in free_names(term.body) if name is not term.var)
        return tuple(dict.fromkeys((*free_names(term.value), *inner)))
    if isinstance(term, Query):
        names = free_names(term.item)
        for binder in term.binders[::-1]:
            tested = (name for test in binder.terms[1:] for name in free_names(test))
            inner = (name for name in (*tested, *names) if name is not binder.var)
            names = tuple(dict.fromkeys((*free_names(binder.source), *inner)))
        return names
    return tuple(dict.fromkeys(name for part in parts(term) for name in free_names(part)))


@lru_cache(maxsize=4096)
def _reads_world(term: Term) -> bool:
    return any(isinstance(one, Read) or row_of(one).reads for one in walk(term, into_formulas=True))


@frozen(eq=False)
class Bound:
    """A term, with what its names stand for. Other names are those of the code around it."""

    term: Term
    names: Mapping[Var, Bound] = Factory(dict)
    depth: int = 0  # of the definitions that have been looked into
    _values: dict[int, Any] = Factory(dict)  # by lane, once worked out

    def part(self, term: Term) -> Bound:
        return Bound(term, self.names, self.depth)

    def having(self, name: Var, value: Bound) -> Bound:
        return Bound(self.term, {**self.names, name: value}, self.depth)

    def operands(self, op: str) -> list[Bound]:
        """Those of the opened term, if it is this operation."""
        term = self.opened.term
        is_it = isinstance(term, Op) and term.op == op
        return list(map(self.opened.part, parts(term))) if is_it else []

    @cached_property
    def needs(self) -> dict[Var, Bound]:
        return {name: self.names[name] for name in free_names(self.term) if name in self.names}

    @cached_property
    def varies(self) -> bool:
        """Whether it may differ from lane to lane."""
        return isinstance(self.term, Varying) or any(one.varies for one in self.needs.values())

    @cached_property
    def is_fixed(self) -> bool:
        """Whether it is the same in every state of the game."""
        is_closed = len(self.needs) == len(free_names(self.term))
        return (
            is_closed
            and not _reads_world(self.term)
            and all(one.is_fixed for one in self.needs.values())
        )

    @cached_property
    def key(self) -> Hashable:
        """Equal for those that must have the same value."""
        return likeness(self.term), *(one.key for one in self.needs.values())

    @cached_property
    def opened(self) -> Bound:
        """With names and definitions looked into, as far as that is safe and takes no long time."""
        match term := self.term:
            case Var() if term in self.names:
                return self.names[term].opened
            case Let() if self._may_stand_in(term.value):
                return self.part(term.body).having(term.var, self.part(term.value)).opened
            case Apply() if self.depth < _DEEPEST and all(map(self._may_stand_in, term.args)):
                given = dict(zip(term.formula.parameters, map(self.part, term.args), strict=True))
                return Bound(term.formula.body, given, self.depth + 1).opened
        return self

    def _may_stand_in(self, value: Term) -> bool:
        """Whether a value may be worked out at each use of its name, or not at all."""
        return is_safe(value) and self.part(value).weight <= _HEAVIEST

    @cached_property
    def weight(self) -> int:
        """How many values working it out takes, with those of its names."""
        return 1 + sum(one.weight for one in self.needs.values())

    def value(self, lane: int, evaluator: Evaluator) -> Any:
        """That of a fixed term."""
        if isinstance(self.term, Varying):
            return self.term.column[lane]
        lane = lane if self.varies else 0
        if lane not in self._values:
            known: Known = {name: one.value(lane, evaluator) for name, one in self.needs.items()}
            self._values[lane] = evaluator.value(self.term, known)
        return self._values[lane]

    def known(self, code: Code) -> AbstractContextManager[None]:
        """Emits the values of its names, which do not vary, for its term to be lowered with."""
        values = []
        for one in self.needs.values():
            with one.known(code):
                values.append(code.held(one.term))
        return code.knowing(list(self.needs), values)


def varying(kind: Type, column: Column) -> Bound:
    return Bound(Varying(kind, column))


def constant(kind: Type, value: Constant) -> Bound:
    return Bound(Value(kind, value))


class Geometer(Evaluator):
    """Also works out lines, and the cell that a list does not have, which is nothing."""

    def __init__(self, board: Board, looked_up: dict[Hashable, Any]) -> None:
        super().__init__()
        self._board, self._looked_up = board, looked_up

    def value(self, term: Term, known: Known) -> Any:
        if not isinstance(term, Lookup):
            return super().value(term, known)
        key = term.table, *(self.value(one, known) for one in term.keys)
        if key not in self._looked_up:
            self._looked_up[key] = term.table.get(*key[1:])
        return self._looked_up[key]

    def _operate(self, term: Op, known: Known) -> Any:
        if term.op == "lines":
            length, *through = (self.value(arg, known) for arg in term.args)
            lines, by_cell = lines_of(self._board, length)
            return by_cell[through[0]] if through else lines
        if term.op in ("first", "last", "item") and term.type.may_be_nothing:
            items, *given = (self.value(arg, known) for arg in term.args)
            position = given[0] if given else 1 if term.op == "first" else len(items)
            return items[position - 1] if 1 <= position <= len(items) else 0
        if term.op in _WALKS:
            self._effort -= _WALK_EFFORT * self._board.size
        return super()._operate(term, known)

    def column(self, bound: Bound, lanes: Lanes) -> Column | None:
        """Its value in each lane, if that is fixed and can be worked out."""
        if isinstance(known := bound.opened.term, Varying):
            return {lane: known.column[lane] for lane in lanes}
        try:
            return {lane: bound.value(lane, self) for lane in lanes} if bound.is_fixed else None
        except NotConstant:
            return None


Lines: TypeAlias = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=8)
def lines_of(board: Board, length: int) -> tuple[Lines, list[Lines]]:
    """All the lines of a length, and those through each cell."""
    lines = board.lines(length)
    through: list[list[tuple[int, ...]]] = [[] for _ in range(board.size + 1)]
    for line in lines:
        for cell in line:
            through[cell].append(line)
    return lines, list(map(tuple, through))
