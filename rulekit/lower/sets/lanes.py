"""Plans a test for many cells at once.

Geometry is worked out for each lane while compiling. Lanes that ask about a cell the same distance
away share one shift, so steps, rays, lines and shapes need no code of their own on any board.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any

from attrs import frozen

from rulekit.check.terms import Binder, Lookup, Op, Query, Term, is_op
from rulekit.check.types import CELL, LINK, NOTHING, NUMBER, PIECE, Type
from rulekit.core.build import expr
from rulekit.lower.code import Code
from rulekit.lower.sets import amounts, leaves
from rulekit.lower.sets.amounts import Amount
from rulekit.lower.sets.bound import Bound, Column, Geometer, Lanes, constant, varying
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import (
    EVERY,
    NONE,
    Fixed,
    Plan,
    all_of,
    any_of,
    bits_of,
    choice,
    common,
    implies,
    opposite,
    shifted,
    union,
)

CELLS = (CELL, LINK)
_MOST_STEPS = 2_000  # in planning one test
_MOST_SLOTS = 32
_MOST_WRITTEN_OUT = 12  # items of a list that is the same in all lanes
_MOST_CASES = 512
_MOST_VISITS = 30_000  # of a lane, for all the values of a trait
_MOST_SHIFTS = 12  # for one cell that lies differently from lane to lane


@frozen
class _Slot:
    """An item of a list: the lanes that can have it, and those that do."""

    item: Bound
    lanes: Lanes
    present: Plan


def some_of(chosen: Sequence[int], lanes: Lanes) -> Plan:
    return EVERY if len(chosen) == len(lanes) else Fixed(bits_of(chosen))


def _grouped(lanes: Lanes, key: Callable[[int], Any]) -> dict[Any, Lanes]:
    groups: dict[Any, list[int]] = {}
    for lane in lanes:
        groups.setdefault(key(lane), []).append(lane)
    return {value: tuple(group) for value, group in groups.items()}


def offset(item: Any, lane: int) -> Any:
    """Where a cell lies from a lane, or each of a list of them does."""
    return item - lane if isinstance(item, int) else tuple(offset(one, lane) for one in item)


def moved(cells: Column, plan: Plan, if_nothing: Callable[[Lanes], Plan]) -> Plan:
    """The lanes whose cell is in a set."""
    lanes = tuple(cells)
    groups = _grouped(lanes, lambda lane: cells[lane] - lane if cells[lane] else None)
    if len(groups) > _MOST_SHIFTS:
        raise NoPlan
    return any_of(
        common(if_nothing(group) if by is None else shifted(plan, by), some_of(group, lanes))
        for by, group in groups.items()
    )


class Planner:
    """A plan is right for the lanes that were asked about, and may hold anything elsewhere."""

    def __init__(self, code: Code, members: Callable[..., Plan]) -> None:
        """`members` plans a list that does not vary: if `exact`, only one without `nothing`."""
        self._rules, self._members = code.rules, members
        self._geometer = Geometer(code.rules.board, code.unit.once("looked up", dict))
        self._everywhere: dict[Hashable, Plan] = {}
        self._steps = 0

    def test(self, test: Bound, lanes: Lanes) -> Plan:
        """The lanes in which a flag holds."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise NoPlan
        if (column := self._geometer.column(test, lanes)) is not None:
            return some_of([lane for lane in lanes if column[lane]], lanes)
        if not test.varies:
            return leaves.if_true(test)
        test = test.opened
        if not test.varies or test.is_fixed:
            return self._settled(test, lanes)
        return self._from_afar(test, lanes) or self._by_form(test, lanes)

    def _settled(self, test: Bound, lanes: Lanes) -> Plan:
        if test.varies and self._geometer.column(test, lanes) is None:
            raise NoPlan
        return self.test(test, lanes)

    def _from_afar(self, test: Bound, lanes: Lanes) -> Plan | None:
        """A test of one other cell is put to the whole board once, and its answer shifted."""
        names = [name for name, value in test.needs.items() if value.varies]
        if (
            len(names) > 1
            or names[0].type not in CELLS
            or not is_op(test.term, "and", "or", "exists")
        ):
            return None
        name, places = names[0], self._rules.board.places
        cells = self._geometer.column(test.needs[name], lanes)
        if cells is None or all(cells[lane] in (0, lane) for lane in lanes):
            return None
        key = test.having(name, constant(name.type, 0)).key
        if key not in self._everywhere:
            itself = varying(name.type, {cell: cell for cell in places})
            self._everywhere[key] = self.test(test.having(name, itself), places)
        return moved(cells, self._everywhere[key], lambda group: self.test(test, group))

    def _by_form(self, test: Bound, lanes: Lanes) -> Plan:
        term = test.term
        if not isinstance(term, Op):
            return any_of(plan for value, plan in self._cases(test, lanes).items() if value)
        args = test.operands(term.op)
        match term.op:
            case "not":
                return opposite(self.test(args[0], lanes))
            case "and" | "or":
                first = self.test(args[0], lanes)
                if first == (NONE if term.op == "and" else EVERY):
                    return first
                return (common if term.op == "and" else union)(first, self.test(args[1], lanes))
            case "if":
                return choice(*(self.test(arg, lanes) for arg in args))
            case "exists":
                return any_of(slot.present for slot in self._slots(args[0], lanes))
            case "contains":
                return self._contains(args[0], args[1], lanes)
            case "is empty":
                return self._is_in(args[0], lanes, leaves.of_kinds([0]), lambda: NONE)
            case "==":
                return self._equal(args[0], args[1], lanes)
            case "<=":
                return self._amount(args[0], lanes).at_most(self._amount(args[1], lanes))
            case "<":
                return opposite(self._amount(args[1], lanes).at_most(self._amount(args[0], lanes)))
        raise NoPlan

    def _is_in(self, cell: Bound, lanes: Lanes, plan: Plan, if_nothing: Callable[[], Plan]) -> Plan:
        """The lanes in which a cell is one of a set."""
        if (cells := self._geometer.column(cell, lanes)) is not None:
            return moved(cells, plan, lambda _: if_nothing())
        if sides := cell.operands("if"):
            then, otherwise = (self._is_in(side, lanes, plan, if_nothing) for side in sides[1:])
            return choice(self.test(sides[0], lanes), then, otherwise)
        for end in ("first", "last"):
            for items in cell.operands(end):
                found, slots = if_nothing(), self._slots(items, lanes, in_order=True)
                for slot in slots[::-1] if end == "first" else slots:
                    here = self._is_in(slot.item, slot.lanes, plan, if_nothing)
                    found = choice(slot.present, here, found)
                return found
        raise NoPlan

    def _is(self, value: Bound, number: int, lanes: Lanes) -> Plan:
        """Whether a value that is the same in all lanes is this one."""
        if column := self._geometer.column(value, lanes[:1]):
            return EVERY if column[lanes[0]] == number else NONE
        return leaves.if_equal(value, number)

    def _equal(self, one: Bound, other: Bound, lanes: Lanes) -> Plan:
        one, other = (one, other) if one.varies else (other, one)
        if one.term.type == NUMBER and (other.varies or other.is_fixed):
            first, second = self._amount(one, lanes), self._amount(other, lanes)
            return common(first.at_most(second), second.at_most(first))
        if other.varies:
            cases, others = self._cases(one, lanes), self._cases(other, lanes)
            return any_of(common(cases[value], others[value]) for value in cases if value in others)

        def if_nothing() -> Plan:
            return self._is(other, 0, lanes)

        if asked := _trait_of(one):
            return self._is_in(asked[1], lanes, leaves.with_trait(asked[0], other), if_nothing)
        if one.term.type == PIECE and other.is_fixed:  # only `nothing` is a fixed piece
            for cell in one.operands("piece at"):
                return self._is_in(cell, lanes, leaves.of_kinds([0]), lambda: EVERY)
        if one.term.type in CELLS and other.term.type in (*CELLS, NOTHING):
            return self._is_in(one, lanes, leaves.only(other), if_nothing)
        cases = self._cases(one, lanes)
        return any_of(common(plan, self._is(other, value, lanes)) for value, plan in cases.items())

    def _contains(self, items: Bound, sought: Bound, lanes: Lanes) -> Plan:
        if not items.varies and items.term.type.item in CELLS:

            def if_nothing() -> Plan:
                self._members(items, exact=True)
                return NONE

            return self._is_in(sought, lanes, self._members(items, exact=False), if_nothing)
        return any_of(
            common(slot.present, self._same(slot.item, sought, slot.lanes))
            for slot in self._slots(items, lanes)
        )

    def _same(self, one: Bound, other: Bound, lanes: Lanes) -> Plan:
        if not (one.varies or other.varies):
            raise NoPlan
        return self._equal(one, other, lanes)

    def _cases(self, value: Bound, lanes: Lanes) -> dict[Any, Plan]:
        """The lanes in which it has each of its few values."""
        if (column := self._geometer.column(value, lanes)) is not None:
            groups = _grouped(lanes, column.__getitem__)
            return {one: some_of(group, lanes) for one, group in groups.items()}
        if asked := _trait_of(value):
            trait, cell = asked
            count = len(self._rules.entries if trait == "kind" else self._rules.players)

            def lanes_with(number: int) -> Plan:
                cells = leaves.with_trait(trait, expr(number))
                return self._is_in(cell, lanes, cells, lambda: NONE if number else EVERY)

            if count * len(lanes) <= _MOST_VISITS:
                return {number: lanes_with(number) for number in range(count + 1)}
        if isinstance(term := value.opened.term, Lookup):
            keys = [self._cases(value.opened.part(key), lanes) for key in term.keys]
            if math.prod(map(len, keys)) <= _MOST_CASES:
                found: dict[Any, list[Plan]] = {}
                for row in product(*keys):
                    where = all_of(cases[key] for cases, key in zip(keys, row, strict=True))
                    found.setdefault(term.table.get(*row), []).append(where)
                return {one: any_of(plans) for one, plans in found.items()}
        raise NoPlan

    def _amount(self, number: Bound, lanes: Lanes) -> Amount:
        if not number.is_fixed:
            if sides := number.operands("+"):
                return self._amount(sides[0], lanes) + self._amount(sides[1], lanes)
            if sides := number.operands("-"):
                return self._amount(sides[0], lanes) + -self._amount(sides[1], lanes)
            if sides := number.operands("if"):
                then, otherwise = (self._amount(side, lanes) for side in sides[1:])
                return amounts.either(self.test(sides[0], lanes), then, otherwise)
            for items in number.operands("count"):
                return amounts.how_many([slot.present for slot in self._slots(items, lanes)])
            for items in number.operands("sum"):
                zero, slots = amounts.exactly(0), self._slots(items, lanes)
                terms = (
                    amounts.either(s.present, self._amount(s.item, s.lanes), zero) for s in slots
                )
                return amounts.total(list(terms))
        return amounts.of_cases(self._cases(number, lanes))

    def _slots(self, items: Bound, lanes: Lanes, *, in_order: bool = False) -> list[_Slot]:
        slots = []
        for slot in self._each_slot(items, lanes, in_order):
            slots += [slot] * (slot.present != NONE)
            if len(slots) > _MOST_SLOTS:
                raise NoPlan
        return slots

    def _each_slot(self, items: Bound, lanes: Lanes, in_order: bool) -> Iterator[_Slot]:
        kind, lists = items.term.type.item or NOTHING, self._geometer.column(items, lanes)
        if lists is not None and not items.varies:
            if len(lists[lanes[0]]) > _MOST_WRITTEN_OUT:
                raise NoPlan
            yield from (_Slot(constant(kind, one), lanes, EVERY) for one in lists[lanes[0]])
        elif lists is not None:
            for column in _aligned(lists, kind, in_order):
                yield _Slot(varying(kind, column), tuple(column), some_of(tuple(column), lanes))
        elif isinstance(term := items.opened.term, Query):
            rows = self._rows(items.opened, term.binders, lanes, in_order)
            yield from (_Slot(row.item.part(term.item), row.lanes, row.present) for row in rows)
        elif listed := items.operands("list"):
            yield from (_Slot(item, lanes, EVERY) for item in listed)
        elif sides := items.operands("join"):
            for side in sides:
                yield from self._each_slot(side, lanes, in_order)
        else:
            raise NoPlan

    def _rows(
        self, scope: Bound, binders: Sequence[Binder], lanes: Lanes, in_order: bool
    ) -> Iterator[_Slot]:
        """A slot for each way to bind the names. Its item has those names."""
        if not binders:
            yield _Slot(scope, lanes, EVERY)
            return
        binder, going = binders[0], list[tuple[Plan, Plan]]()
        needs_order = in_order or binder.as_long_as is not None
        for slot in self._slots(scope.part(binder.source), lanes, in_order=needs_order):
            row = scope.having(binder.var, slot.item)
            if binder.as_long_as:
                going.append((slot.present, self.test(row.part(binder.as_long_as), slot.lanes)))
            reached = (
                goes_on if implies(slot.present, there) else union(opposite(there), goes_on)
                for there, goes_on in going
            )
            passing = self._passing(row, binder.where, slot.lanes)
            if (present := common(slot.present, *reached, passing)) != NONE:
                for inner in self._rows(row, binders[1:], slot.lanes, in_order):
                    yield _Slot(inner.item, inner.lanes, common(present, inner.present))

    def _passing(self, scope: Bound, tests: Sequence[Term], lanes: Lanes) -> Plan:
        return all_of(self.test(scope.part(test), lanes) for test in tests)


def _trait_of(value: Bound) -> tuple[str, Bound] | None:
    """`kind` or `owner`, and the cell, if the value is that of the piece on a cell."""
    for trait in ("kind", "owner"):
        for piece in value.operands(trait):
            for cell in piece.operands("piece at"):
                return trait, cell
    return None


def _aligned(lists: Column, kind: Type, in_order: bool) -> list[Column]:
    """Sorts each lane's items into slots: if it can, by where they lie from the lane."""
    keys = {lane: list(range(len(items))) for lane, items in lists.items()}
    backwards = False
    if (kind.item or kind) in CELLS:
        offsets = {lane: offset(items, lane) for lane, items in lists.items()}
        rises = {one < other for row in offsets.values() for one, other in pairwise(row)}
        is_distinct = all(len(set(row)) == len(row) for row in offsets.values())
        if is_distinct and (len(rises) < 2 or not in_order):
            keys, backwards = offsets, rises == {False}
    slots: dict[Any, dict[int, Any]] = {}
    for lane, items in lists.items():
        for key, item in zip(keys[lane], items, strict=True):
            slots.setdefault(key, {})[lane] = item
    return [slots[key] for key in sorted(slots, reverse=backwards)]
