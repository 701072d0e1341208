"""Follows values through the rules without playing, to find those that may come of a secret."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from attrs import evolve, frozen

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Routine
from rulekit.check.analysis.possible import Possible
from rulekit.check.model import Rules
from rulekit.check.terms import (
    TRAITS,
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
    is_op,
    operands,
    parts,
)
from rulekit.check.types import CELL, COLUMN, DIRECTION, LINK, NUMBER, PIECE, SPACE, TARGET, ZONE
from rulekit.source.nodes import Place

# What a value may come of: these words, and the places of rolls and choices that are told to all.
# Where a board is behind a screen, the chosen names themselves are among them.
Sources: TypeAlias = frozenset[str | Place | Var]
SECRET = "secret"
UNSEEN = "unseen"  # a piece, whose face is secret
ANYWHERE = "anywhere"  # a piece that a trigger is about

_NONE: Sources = frozenset()
_OF_PIECES: Sources = frozenset([UNSEEN, ANYWHERE])
_TELLS_WHERE = (CELL, LINK, COLUMN, DIRECTION, NUMBER)


@frozen
class Setting:
    """How a statement comes to run."""

    is_unsure: bool = False  # a secret decides whether it does
    is_private: bool = False  # inside `seen by`
    is_announced: bool = False  # inside `seen by everyone`
    shown: frozenset[Term] = frozenset()  # names of pieces that have just been turned face up


def may_be_among(place: Term, zones: Collection[int]) -> bool:
    match place:
        case Value(value=number):
            return number in zones
        case Lookup(table=table):
            return any(number in zones for number in table.values())
        case Op(op="item", args=(Value(value=tuple(row)), _)):
            return any(number in zones for number in row)
    return bool(zones) and (place.type.item or place.type) not in (CELL, LINK, SPACE)


class Flows:
    """Goes over every statement until none adds a source to any name. It may say too many."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.settings: dict[Action, Setting] = {}
        # The chosen names that say where a piece goes behind a screen. Others are not told them.
        self.unspoken: set[Var] = set()
        self._hidden = {place for pool in rules.pools for place in pool.places}
        self._zones = self._hidden.difference(rules.board.places)
        self._screened = {place for part in rules.screens for place in rules.board.places_of(part)}
        self._follow()
        if self.unspoken:
            self._follow()

    def _follow(self) -> None:
        self._held: dict[Term | Stat, Sources] = {}
        self._entered: dict[Routine, Setting] = {}
        self._applied: dict[Hashable, Sources] = {}
        for trigger in self.rules.triggers:
            for name in trigger.routine.parameters:
                self._held[name] = frozenset([ANYWHERE]) if name.type in (PIECE, TARGET) else _NONE
        self._grew = True
        while self._grew:
            self._grew = False
            self._applied.clear()
            for routine in self.rules.routines:
                self._block(routine.body, self._entered.get(routine, Setting()))

    @cached_property
    def possible(self) -> Possible:
        return Possible(self.rules)

    def sources(self, action: Action, *terms: Term) -> Sources:
        """Those of some terms of a statement."""
        return self._of(terms, self.settings[action])

    def is_secret(self, action: Action, *terms: Term) -> bool:
        return SECRET in self.sources(action, *terms)

    def holds_secret(self, name: Var) -> bool:
        return SECRET in self._held.get(name, _NONE)

    def may_hide(self, place: Term) -> bool:
        return may_be_among(place, self._zones) or self._may_be_on(
            place, self._hidden - self._zones
        )

    def may_screen(self, place: Term) -> bool:
        return self._may_be_on(place, self._screened)

    def _may_be_on(self, place: Term, cells: set[int]) -> bool:
        if not cells or place.type in (ZONE, SPACE):
            return False
        if len(cells) == len(self.rules.board.places):
            return True
        # Nothing is known of a name that a definition or a query binds.
        found = set(self.possible.values(place, {})) - {0}
        return not found or not cells.isdisjoint(found)

    def _of(self, terms: Iterable[Term], setting: Setting) -> Sources:
        given = dict.fromkeys(setting.shown, _NONE)
        return _NONE.union(*(self._term(term, given, setting.is_private) for term in terms))

    def _term(self, term: Term, given: Mapping[Term, Sources], is_private: bool) -> Sources:
        def of(*terms: Term) -> Sources:
            return _NONE.union(*(self._term(one, given, is_private) for one in terms))

        match term:
            case Var():
                return given[term] if term in given else self._held.get(term, _NONE)
            case Let():
                return self._term(term.body, {**given, term.var: of(term.value)}, is_private)
            case Apply():
                key = term.formula, tuple(map(of, term.args))
                if key not in self._applied:
                    inner: dict[Term, Sources] = dict(
                        zip(term.formula.parameters, key[1], strict=True)
                    )
                    self._applied[key] = self._term(term.formula.body, inner, False)
                return self._applied[key]
            case Query():
                found = _NONE
                for binder in term.binders:
                    given = {**given, binder.var: of(binder.source)}
                    found |= of(*binder.terms) - _OF_PIECES
                return found | of(term.item)
        found = of(*parts(term))
        is_read = isinstance(term, Read) and term.stat.holder == "piece"
        is_where = self._screened and is_op(term, "place", "footprint")
        is_whose = any(is_op(one, "piece at") for one in operands(term, "owner"))  # all see that
        if UNSEEN in found and (is_read or is_where or is_op(term, *TRAITS, "alike")):
            found |= _NONE if is_whose else {SECRET}
        found |= self._own(term, is_private)
        return found if {PIECE, TARGET} & {term.type, term.type.item} else found - _OF_PIECES

    def _own(self, term: Term, is_private: bool) -> Sources:
        """What a term adds to the sources of its parts."""
        match term:
            case Read(stat=stat) if stat in self.rules.secret_stats:
                return frozenset([SECRET, UNSEEN])
            case Read(stat=stat):
                return self._held.get(stat, _NONE) | ({UNSEEN} if self._hidden else _NONE)
            case Op(op="roll") if not is_private:
                return frozenset([term.place])
            case Op(op="roll" | "random"):
                return frozenset([SECRET])
            case Op(op="contents", args=(place,)) if self.may_hide(place):
                return frozenset([UNSEEN])
            case Op(op="piece at" | "stack" | "is empty", args=(cell,)) if self.may_hide(cell):
                return frozenset([UNSEEN, SECRET] if self.may_screen(cell) else [UNSEEN])
            case Op(op="runs" | "matches") if self.rules.hidden_boards:
                return frozenset([SECRET])
            case Op(op="pieces") if self._hidden:
                return frozenset([UNSEEN])
            case Op(op="has move"):
                return frozenset([SECRET]) if self.rules.has_secrets else _NONE
        return _NONE

    def _hold(self, name: Term | Stat, sources: Sources) -> None:
        if not sources <= (old := self._held.get(name, _NONE)):
            self._held[name], self._grew = old | sources, True

    def _enter(self, routine: Routine, args: Sequence[Term], at: Setting, unsure: bool) -> None:
        for name, arg in zip(routine.parameters, args, strict=False):
            self._hold(name, self._of([arg], at))
        old = self._entered.get(routine, Setting())
        new = Setting(old.is_unsure or unsure, old.is_private or at.is_private)
        self._entered[routine], self._grew = new, self._grew or new != old

    def _block(self, body: Actions, at: Setting) -> None:
        for action in body:
            self.settings[action] = at
            self._statement(action, at)
            match action:
                case actions.Put(piece=Var() as piece) if not self.may_hide(action.where):
                    at = evolve(at, shown=at.shown | {piece})
                case actions.Show(piece=Var() as piece, to=None) if not at.is_private:
                    at = evolve(at, shown=at.shown | {piece})

    def _under(self, at: Setting, *tests: Term) -> Setting:
        return evolve(at, is_unsure=at.is_unsure or SECRET in self._of(tests, at))

    def _statement(self, action: Action, at: Setting) -> None:
        doubt = frozenset([SECRET]) if at.is_unsure else _NONE
        match action:
            case actions.Bind(var=name):
                self._hold(name, self._of([action.value], at) | (doubt if name.changes else _NONE))
            case actions.Change(stat=stat) if not stat.shown and stat.holder != "piece":
                self._hold(stat, self._of([action.value, action.holder], at) | doubt)
            case actions.If(test=test) | actions.While(test=test) | actions.Repeat(times=test):
                at = self._under(at, test)
            case actions.For():
                for binder in action.binders:
                    tests = self._of(binder.terms, at) - _OF_PIECES
                    self._hold(binder.var, self._of([binder.source], at) | tests)
                    at = self._under(at, *binder.terms)
            case actions.Put() | actions.Make() if self._screened:
                self._keep_unspoken(action, at)
            case actions.Announce():
                for name, position in action.names:
                    self._hold(name, self._of([action.values[position]], at))
            case actions.Turn():
                self._hold(action.me, self._of([action.player], at) if at.is_private else _NONE)
            case actions.SeenBy(viewers=viewers):
                is_open = isinstance(viewers, Value) and viewers.value == self.rules.seats
                at = evolve(at, is_private=not is_open, is_announced=is_open)
            case actions.Run():
                self._enter(action.routine, action.args, at, at.is_unsure)
            case actions.RunEffect():
                for routine in action.routines.values():
                    self._enter(routine, action.args, at, self._under(at, action.entry).is_unsure)
            case actions.Takes():
                self._takes(action, at)
            case actions.Ask():
                self._ask(action, at)
                return
        for block in actions.blocks_of(action):
            self._block(block, at)

    def _keep_unspoken(self, action: actions.Put | actions.Make, at: Setting) -> None:
        goals = [action.where, *([action.back] if isinstance(action, actions.Swap) else [])]
        names = self._of([goal for goal in goals if self.may_screen(goal)], at)
        if isinstance(action, actions.Put) and self.may_screen(action.where):
            starts = (name for name in self._of([action.piece], at) if isinstance(name, Var))
            names |= {name for name in starts if name.type == CELL and self.may_screen(name)}
        self.unspoken |= {name for name in names if isinstance(name, Var)}

    def _ask(self, action: actions.Ask, at: Setting) -> None:
        """A choice that is told to all leaves no doubt that its block runs."""
        self._choose(action.binders, action.place, at)
        if isinstance(action, actions.Select):
            self._hold(action.picks, self._held.get(action.binders[0].var, _NONE))
        tests = [term for binder in action.binders for term in binder.terms]
        is_unsure = at.is_private and (action.optional or self._under(at, *tests).is_unsure)
        self._block(action.body, evolve(at, is_unsure=is_unsure))
        self._block(action.otherwise, evolve(at, is_unsure=is_unsure or at.is_unsure))

    def _takes(self, action: actions.Takes, at: Setting) -> None:
        moves = [move for move in self.rules.moves if move.verb in action.verbs]
        for move in moves:
            self._choose(move.binders, action.place, at)
            unsure = at.is_private and (at.is_unsure or len(moves) > 1)
            self._enter(move.routine, [action.player] * at.is_private, at, unsure)

    def _choose(self, binders: Iterable[Binder], place: Place, at: Setting) -> None:
        told: Sources = (
            _NONE if at.is_announced else frozenset([SECRET if at.is_private else place])
        )
        for binder in binders:
            where = self._of([binder.source], at) & _OF_PIECES
            name = binder.var
            may_tell = (
                self._screened
                and (name.type.item or name.type) in _TELLS_WHERE
                and not at.is_announced
            )
            own = {SECRET} if name in self.unspoken else told | ({name} if may_tell else _NONE)
            self._hold(name, where | own)
