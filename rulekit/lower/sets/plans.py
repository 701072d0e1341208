"""Says how a set of cells is worked out, before any code is written for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from attrs import define, evolve, field, frozen

from rulekit.check.types import Constant
from rulekit.core.nodes import Expr

Words: TypeAlias = Callable[[Expr], Expr]  # gives a set's word, by its index from 0

_LONG_CHAIN = 4  # evenly spaced shifts of one set, from which on pairing them saves one


@frozen(cache_hash=True)
class Fixed:
    bits: int


@frozen(cache_hash=True)
class Leaf:
    """A set that the game gives. Leaves with one key and the same inputs are the same set."""

    key: Hashable
    make: Callable[..., Words] = field(eq=False)  # of the code, and the words of each input
    inputs: tuple[Plan, ...] = ()
    cost: int = field(default=2, eq=False)  # instructions for each word


@frozen(cache_hash=True)
class Not:
    plan: Plan


@define(eq=False, slots=False)
class And:
    parts: tuple[Plan, ...]

    @cached_property
    def _hash(self) -> int:
        return hash(self.parts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, And) or self._hash != other._hash or self.parts != other.parts:
            return False
        # Steps are shared, so without this equal plans would be compared along every path.
        other.parts = self.parts
        return True


@frozen(cache_hash=True)
class Shift:
    """Holds cell N if `plan` holds N + `by`. Where that is past the board, it may be either."""

    plan: Plan
    by: int


Plan: TypeAlias = Fixed | Leaf | Not | And | Shift
EVERY, NONE = Fixed(-1), Fixed(0)


def bits_of(items: Constant | Iterable[int]) -> int:
    """A list as a bit set, in which item N is bit N - 1."""
    listed = () if isinstance(items, int) else items
    return sum({1 << item - 1 for item in listed if isinstance(item, int) and item})


def opposite(plan: Plan) -> Plan:
    if isinstance(plan, Fixed):
        return Fixed(~plan.bits)
    return plan.plan if isinstance(plan, Not) else Not(plan)


def factors(plan: Plan) -> tuple[int, tuple[Plan, ...]]:
    """The fixed bits and the other sets whose common cells it is."""
    parts = plan.parts if isinstance(plan, And) else (plan,)
    return (parts[-1].bits, parts[:-1]) if isinstance(parts[-1], Fixed) else (-1, parts)


def all_of(plans: Iterable[Plan]) -> Plan:
    bits, listed = -1, list[Plan]()
    for plan in plans:
        mask, others = factors(plan)
        bits &= mask
        listed += others
    parts = dict.fromkeys(listed) if len(listed) > 1 else listed
    if not bits or any(isinstance(part, Not) and part.plan in parts for part in parts):
        return NONE
    found = (*parts, Fixed(bits)) if bits != -1 or not parts else tuple(parts)
    return found[0] if len(found) == 1 else And(found)


def any_of(plans: Iterable[Plan]) -> Plan:
    return opposite(all_of(map(opposite, plans)))


def common(*plans: Plan) -> Plan:
    return all_of(plans)


def union(*plans: Plan) -> Plan:
    return any_of(plans)


def choice(test: Plan, then: Plan, otherwise: Plan) -> Plan:
    return union(common(test, then), common(opposite(test), otherwise))


def shifted(plan: Plan, by: int) -> Plan:
    match plan:
        case _ if not by or plan in (EVERY, NONE):
            return plan
        case Fixed(bits):
            return Fixed(bits >> by if by > 0 else bits << -by)
        case Not(inner):
            return Not(shifted(inner, by))
        case Shift(inner, earlier):
            return shifted(inner, earlier + by)
    return Shift(plan, by)


def implies(plan: Plan, other: Plan) -> bool:
    """True if its form shows that every cell of one set is in the other."""
    (bits, parts), (other_bits, other_parts) = factors(plan), factors(other)
    return not bits & ~other_bits and set(other_parts) <= set(parts)


def inputs_of(plan: Plan) -> tuple[Plan, ...]:
    match plan:
        case Not(inner) | Shift(inner):
            return (inner,)
        case And(parts) | Leaf(inputs=parts):
            return parts
    return ()


def uses_in(*plans: Plan) -> Counter[Plan]:
    """Each step of the plans, with how many others use it."""
    uses, waiting = Counter[Plan](), list(plans)
    while waiting:
        uses[plan := waiting.pop()] += 1
        if uses[plan] == 1:
            waiting.extend(inputs_of(plan))
    return uses


def cost_of(words: int, *plans: Plan) -> int:
    """About how many instructions they take, for sets of so many words."""

    def own(plan: Plan) -> int:
        match plan:
            case Leaf():
                return plan.cost
            case And():
                return len(plan.parts) - 1
            case Shift():
                return 1 if words == 1 else 3
        return 0

    return words * sum(map(own, uses_in(*plans)))


def with_pairs(plan: Plan, done: dict[Plan, Plan]) -> Plan:
    """The same set in fewer shifts: four in a row are two pairs of neighbours."""
    if plan not in done:
        inner = tuple(with_pairs(part, done) for part in inputs_of(plan))
        match plan:
            case And():
                done[plan] = all_of(_paired(inner))
            case Not():
                done[plan] = opposite(inner[0])
            case Shift():
                done[plan] = shifted(inner[0], plan.by)
            case _:
                done[plan] = evolve(plan, inputs=inner) if isinstance(plan, Leaf) else plan
    return done[plan]


def _paired(parts: tuple[Plan, ...]) -> Iterator[Plan]:
    chains: dict[Plan, list[int]] = {}
    for part in parts:
        plan, by = (part.plan, part.by) if isinstance(part, Shift) else (part, 0)
        chains.setdefault(plan, []).append(by)
    for plan, amounts in chains.items():
        ordered = sorted(amounts)
        gaps = {later - earlier for earlier, later in pairwise(ordered)}
        if len(amounts) >= _LONG_CHAIN and len(gaps) == 1:
            pair = common(plan, shifted(plan, gaps.pop()))
            yield from (shifted(pair, by) for by in {*ordered[:-1:2], ordered[-2]})
        else:
            yield from (shifted(plan, by) for by in amounts)
