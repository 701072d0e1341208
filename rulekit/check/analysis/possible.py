"""Works out, without playing, every value that the rules could give. It may say too many."""

from __future__ import annotations

import itertools
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from rulekit.check import actions
from rulekit.check.actions import actions_in
from rulekit.check.analysis.supposing import Suppositions
from rulekit.check.board import DIRECTIONS
from rulekit.check.built_ins import BUILT_INS
from rulekit.check.model import Rules
from rulekit.check.terms import (
    Apply,
    Binder,
    Let,
    Lookup,
    Op,
    Query,
    Read,
    Stat,
    Term,
    Value,
    Var,
    conjuncts,
    mentions,
)
from rulekit.check.types import (
    ANY_NUMBER,
    FLAG,
    NUMBER,
    PIECE,
    PLACE,
    PLACES,
    PLAYER,
    TARGET,
    Constant,
    Type,
)
from rulekit.source import limits

# A list stands for its items, and a piece for its kind. Only numbers come as a range.
Values: TypeAlias = frozenset[int] | range
Given: TypeAlias = Mapping[Term, Values]
Trait: TypeAlias = Stat | str  # of a piece: a stat, "owner" or "level"

_NONE: Values = frozenset()
_ZERO: Values = frozenset([0])
_MOST_ROUNDS = 8  # rounds, after which a number that still grows is taken to have no bound


def ends(values: Values) -> tuple[int, int]:
    return (values[0], values[-1]) if isinstance(values, range) else (min(values), max(values))


def _span(*numbers: int) -> range:
    return range(max(min(numbers), ANY_NUMBER.start), min(max(numbers) + 1, ANY_NUMBER.stop))


def _union(parts: Iterable[Values]) -> Values:
    found = [part for part in parts if part]
    if any(isinstance(part, range) for part in found):
        return _span(*(end for part in found for end in ends(part)))
    return frozenset().union(*found)


def _inside(values: Values, allowed: range) -> Values:
    if isinstance(values, range):
        return range(max(values.start, allowed.start), min(values.stop, allowed.stop))
    if not values or (min(values) in allowed and max(values) in allowed):
        return values
    return frozenset(value for value in values if value in allowed)


def _items(value: Constant) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    else:
        for item in value:
            yield from _items(item)


def _arithmetic(op: str, left: Values, right: Values) -> Values:
    if not left or not right:
        return _NONE
    if (row := BUILT_INS[op]).bounds == "ends" and row.fold:
        corners = itertools.product(ends(left), ends(right))
        return _span(*itertools.starmap(row.fold, corners))
    size = max(map(abs, ends(left if op == "/" else right)))
    if ends(right)[0] < 0:
        return _span(-size, size)
    return _span(0, *ends(left)) if op == "/" else _span(0, size)


class Possible:
    """Goes over every statement, in no order, until none adds a value to anything."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._facts: dict[Hashable, Values] = {}  # by name, stat, place, or kind and trait
        self._applied: dict[Hashable, Values] = {}
        self._looked_up: dict[Hashable, Values] = {}
        self._suppositions = Suppositions()
        self._traits: dict[Trait, dict[Values, Values]] = {}  # of any of some kinds
        self._writes: dict[tuple[Values, Trait, str], list[Values]] = {}  # in this round
        self._round, self._grew = 0, True
        bodies = [one.body for one in rules.routines] + [one.body for one in rules.standings]
        statements = [action for body in bodies for action in actions_in(body)]
        while self._grew:
            self._round, self._grew = self._round + 1, False
            self._applied.clear()
            self._begin()
            for action in statements:
                self._note(action)
            for key, later in self._writes.items():
                if later:
                    self._write_now(*key, _union(later))
            self._writes.clear()

    def kinds_at(self, places: Iterable[int]) -> Values:
        return _union(self._facts.get(place, _NONE) for place in places)

    def trait(self, kind: int, trait: Trait) -> Values:
        return self._facts.get((kind, trait), _NONE) if kind else _ZERO

    def _trait_of_any(self, kinds: Values, trait: Trait) -> Values:
        known = self._traits.setdefault(trait, {})
        if kinds not in known:
            known[kinds] = _union(self.trait(kind, trait) for kind in kinds)
        return known[kinds]

    def chosen(self, binder: Binder, given: Given, guards: Iterable[actions.Guard] = ()) -> Values:
        values, name = self.values(binder.source, given), binder.var
        written = (*binder.where, *(guard.test for guard in guards))
        tests = [test for whole in written for test in conjuncts(whole) if mentions(test, name)]
        if not tests or name.type.item or name.type == TARGET or isinstance(values, range):
            return values
        for test in tests:
            values = self._suppositions.passing(values, name, test)
        return values

    def values(self, term: Term, given: Given) -> Values:
        match term:
            case Value():
                return frozenset(_items(term.value))
            case Var() if term in given:
                return given[term]
            case Var() | Read() if term.type.has_pieces:
                return self._as_they_may_become(self._held(term, given))
            case Var():
                return self._held(term, given)
            case _ if term.type == FLAG:
                return self._any(FLAG)
            case Read():
                return self._held(term, given)
            case Lookup():
                return self._look_up(term, given)
            case Let():
                return self.values(term.body, {**given, term.var: self.values(term.value, given)})
            case Query():
                for binder in term.binders:
                    given = {**given, binder.var: self.chosen(binder, given)}
                return self.values(term.item, given)
            case Apply():
                args = tuple(self.values(arg, given) for arg in term.args)
                if (key := (term.formula, args)) not in self._applied:
                    inner: Given = dict(zip(term.formula.parameters, args, strict=True))
                    self._applied[key] = self.values(term.formula.body, inner)
                return self._applied[key]
            case Op():
                found = self._operate(term, [self.values(arg, given) for arg in term.args])
                if term.type in PLACES:  # they share one numbering, and are found by sums
                    return frozenset(place for place in self._any(term.type) if place in found)
                return found
        return self._any(term.type)

    def _held(self, term: Var | Read, given: Given) -> Values:
        if isinstance(term, Var):
            return self._facts.get(term, _NONE)
        if term.stat not in self.rules.stats:  # a status's value
            return self._any(term.type)
        holders = self.values(term.holder, given)
        if term.stat.holder == "piece":
            return self._trait_of_any(holders, term.stat)
        is_blank = term.stat.holder != "game" and 0 in holders
        return _union([self._facts[term.stat], _ZERO if is_blank else _NONE])

    def _as_they_may_become(self, kinds: Values) -> Values:
        """A piece may change its kind while a name holds it."""
        more = _union([kinds, self._trait_of_any(kinds, "kind")])
        return kinds if more == kinds else self._as_they_may_become(more)

    def _any(self, kind: Type) -> Values:
        rules = self.rules
        if kind.item is not None:
            return self._any(kind.item)
        if kind == NUMBER:
            return ANY_NUMBER
        if kind == TARGET:
            return _union([self._any(PIECE), frozenset(-seat for seat in rules.seats)])
        if kind == PIECE:
            return _union([_ZERO, self.kinds_at(range(rules.last_place + 1))])
        sorts: dict[str, Iterable[int]] = {
            "flag": [1],
            "player": rules.seats,
            "entry": range(len(rules.entries) + 1),
            "cell": rules.board.places,
            "link": rules.board.links,
            "column": range(rules.board.most_columns + 1),
            "direction": range(len(DIRECTIONS) + 1),
            "shape": range(len(rules.shapes) + 1),
            "space": rules.spaces,
            "zone": range(rules.board.size + 1, rules.spaces.start),
        }
        return frozenset([0, *sorts.get(kind.name, rules.places)])

    def _look_up(self, term: Lookup, given: Given) -> Values:
        pairs = zip(term.keys, term.table.sizes, strict=True)
        keys = tuple(_inside(self.values(key, given), range(size)) for key, size in pairs)
        if math.prod(map(len, keys)) > limits.MAX_TABLE_ROWS:
            return self._any(term.type)
        if (asked := (term.table, keys)) not in self._looked_up:
            rows = itertools.starmap(term.table.get, itertools.product(*keys))
            self._looked_up[asked] = frozenset(_items(tuple(rows)))
        return self._looked_up[asked]

    def _operate(self, term: Op, args: list[Values]) -> Values:
        op, bounds = term.op, BUILT_INS[term.op].bounds
        if bounds == "all" or op == "if":
            return _union(args[1:] if op == "if" else args)
        if bounds == "one":
            is_number = term.type == NUMBER and op != "within"
            return args[0] if is_number else _union([args[0], _ZERO])
        if bounds == "ends" or op in ("/", "%"):
            return _arithmetic(op, *args)
        if op in ("range", "roll", "abs") and not all(args):
            return _NONE
        match op:
            case "range":
                return range(ends(args[0])[0], ends(args[1])[1] + 1)
            case "roll":
                return _span(1, ends(args[0])[1])
            case "abs":
                return _span(0, *map(abs, ends(args[0])))
            case "count":
                return _span(0, self._longest(term.args[0]))
            case "sum":
                return _arithmetic("*", args[0] or _ZERO, _span(0, self._longest(term.args[0])))
            case "as target" if term.args[0].type == PLAYER:
                return frozenset(-seat for seat in args[0])
            case "kind" | "as target" | "without":
                return args[0]
            case "its piece" | "its player":
                return frozenset(max(one if term.type == PIECE else -one, 0) for one in args[0])
            case "owner" | "level" if term.args[0].type == PIECE:
                return self._trait_of_any(args[0], op)
            case "contents" | "stack":
                return self.kinds_at(args[0])
            case "place":
                return frozenset([0, *self._holding(args[0])])
            case "group" | "groups" | "way" | "around":  # these stay on cells, or else on links
                links, starts = self.rules.board.links, args[1]
                places = self._any(term.type)
                is_on_links = any(link in starts for link in links)
                return places if is_on_links else frozenset(places).difference(links)
            case "lines" | "runs" | "placements" | "matches":
                return frozenset(self._any(term.type)).difference(self.rules.board.links)
            case "piece at":
                return _union([_ZERO, self.kinds_at(args[0])])
            case "pieces":
                return self.kinds_at(range(self.rules.last_place + 1))
        return self._any(term.type)

    def _holding(self, kinds: Values) -> Iterator[int]:
        """The places where pieces of these kinds may be."""
        for place in self.rules.places:
            if any(kind in kinds for kind in self.kinds_at([place])):
                yield place

    def _longest(self, items: Term) -> int:
        match items:
            case Value(value=tuple(fixed)):
                return len(fixed)
            case Query():
                return math.prod(self._longest(binder.source) for binder in items.binders)
            case Op(op="contents" | "pieces"):
                return self.rules.piece_limit
        return limits.MAX_NUMBER

    def _add(self, key: Hashable, values: Values, allowed: range = ANY_NUMBER) -> None:
        old = self._facts.get(key, _NONE)
        if isinstance(values, frozenset) and isinstance(old, frozenset) and values <= old:
            return
        new = _inside(_union([old, values]), allowed)
        if new == old or not new:
            return
        if old and isinstance(new, range) and self._round > _MOST_ROUNDS:
            low, high = ends(old)
            new = _span(
                allowed[0] if new[0] < low else low, allowed[-1] if new[-1] > high else high
            )
        self._facts[key], self._grew = new, True
        if isinstance(key, tuple):
            self._traits.pop(key[1], None)

    def _begin(self) -> None:
        """What no statement gives: the starts of stats, and the values that rules are run with."""
        rules = self.rules
        for stat in rules.stats:
            starts = (stat.by_seat or stat.start, *stat.by_place.values())
            self._facts.setdefault(stat, frozenset(_items(starts)))
        for move in rules.moves:
            self._add(move.routine.parameters[0], frozenset(rules.seats))
            self._bind(move.binders, move.guards)
        called = (one for one in rules.routines if one.kind in ("flow", "trigger", "given"))
        names = [name for one in called for name in one.parameters]
        names += (name for one in rules.standings for name in one.parameters)
        anything = {kind: self._any(kind) for kind in {name.type for name in names}}
        for name in names:
            self._add(name, anything[name.type])

    def _bind(self, binders: Iterable[Binder], guards: Sequence[actions.Guard] = ()) -> None:
        for binder in binders:
            self._add(binder.var, self.chosen(binder, {}, guards))

    def _note(self, action: actions.Action) -> None:
        def values(term: Term) -> Values:
            return self.values(term, {})

        match action:
            case actions.Bind():
                self._add(action.var, values(action.value))
            case actions.For() | actions.Ask():
                self._bind(action.binders)
                if isinstance(action, actions.Select):
                    self._add(action.picks, values(action.source))
            case actions.Announce():
                for name, _ in action.names:
                    self._add(name, self._any(name.type))
            case actions.Turn() | actions.Together():
                self._add(action.me, frozenset(self.rules.seats))
            case actions.Run() | actions.RunEffect():
                run = (
                    [action.routine]
                    if isinstance(action, actions.Run)
                    else action.routines.values()
                )
                for routine in run:
                    for name, arg in zip(routine.parameters, action.args, strict=True):
                        self._add(name, values(arg))
            case actions.Swap():
                one, other = values(action.piece), values(action.other)
                self._place(one, self._places_of(other, action.where))
                self._place(other, self._places_of(one, action.back))
            case actions.Put():
                self._place(values(action.piece), values(action.where))
            case actions.Make():
                self._place(values(action.kind), values(action.where))
                for kind in filter(None, values(action.kind)):
                    for trait, made in self.traits_made(action, kind).items():
                        self._set(kind, trait, made)
            case actions.Refit(field="kind"):
                self._turn_into(values(action.piece), values(action.value))
            case actions.Refit():
                self._write(values(action.piece), action.field, "=", values(action.value))
            case actions.Change() if action.stat in self.rules.stats:
                if action.stat.holder == "piece":
                    self._write(
                        values(action.holder), action.stat, action.way, values(action.value)
                    )
                else:
                    self._change(0, action.stat, action.way, values(action.value))

    def traits_made(self, make: actions.Make, kind: int) -> dict[Trait, Values]:
        terms: dict[Trait, Term] = {"owner": make.owner, "level": make.level}
        terms.update(make.stats)
        given = {trait: self.values(term, {}) for trait, term in terms.items()}
        stats = (one for one in self.rules.stats if one.holder == "piece" and one not in given)
        return given | {stat: self._starts(stat, kind) for stat in stats}

    def _starts(self, stat: Stat, kind: int) -> Values:
        levels = range(1, self.rules.entries[kind - 1].top_level + 1)
        return frozenset(_items(tuple(stat.start_for(kind, level) for level in levels)))

    def _places_of(self, kinds: Values, place: Term) -> Values:
        """Where one side of a swap may be: on its cell, or wherever such pieces go."""
        if place.type != PLACE:
            return self.values(place, {})
        return frozenset(self._holding(kinds))

    def _place(self, kinds: Values, places: Values) -> None:
        for place in filter(None, places):
            self._add(place, frozenset(filter(None, kinds)))

    def _set(self, kind: int, trait: Trait, values: Values) -> None:
        """Notes values that a trait may be given. Kind 0 is the holders that are not pieces."""
        allowed = ANY_NUMBER
        if trait == "level":
            allowed = range(1, self.rules.entries[kind - 1].top_level + 1)
        elif isinstance(trait, Stat) and values:
            low = allowed[0] if trait.low is None else trait.low
            high = allowed[-1] if trait.high is None else trait.high
            allowed, held = range(low, high + 1), [min(max(end, low), high) for end in ends(values)]
            values = _union([values, frozenset(held)])
        self._add((kind, trait) if kind else trait, values, allowed)

    def _write(self, kinds: Values, trait: Trait, way: str, values: Values) -> None:
        """Each card of a catalog may write to every kind, so like writes are made as one."""
        if (kinds, trait, way) in self._writes:
            self._writes[kinds, trait, way].append(values)
        else:
            self._writes[kinds, trait, way] = []
            self._write_now(kinds, trait, way, values)

    def _write_now(self, kinds: Values, trait: Trait, way: str, values: Values) -> None:
        for kind in filter(None, kinds):
            self._change(kind, trait, way, values)

    def _change(self, kind: int, trait: Trait, way: str, values: Values) -> None:
        if way in ("+=", "-=") and isinstance(trait, Stat) and trait.type == NUMBER:
            old = self.trait(kind, trait) if kind else self._facts[trait]
            values = _arithmetic(way[0], old, values)
        self._set(kind, trait, values)

    def _turn_into(self, old: Values, new: Values) -> None:
        traits: list[Trait] = ["owner", "level"]
        traits += [stat for stat in self.rules.stats if stat.holder == "piece"]
        for place in range(1, self.rules.last_place + 1):
            if any(kind in old for kind in self.kinds_at([place])):
                self._place(new, frozenset([place]))
        for kind in filter(None, old):
            self._add((kind, "kind"), new)
        for kind, trait in itertools.product(filter(None, new), traits):
            self._set(kind, trait, _union(self.trait(one, trait) for one in old if one))
            if isinstance(trait, Stat) and trait.printed:
                self._set(kind, trait, self._starts(trait, kind))
