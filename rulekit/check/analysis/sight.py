"""Follows terms and statements as one seat would, to find where they read what it cannot see.

It may object to what would in fact be safe, but never the other way round.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import product, starmap
from typing import Literal, TypeAlias

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Routine, actions_in
from rulekit.check.analysis.calls import Calls
from rulekit.check.analysis.flows import Flows
from rulekit.check.analysis.viewers import sure_viewers
from rulekit.check.model import Move, Rules
from rulekit.check.terms import (
    Apply,
    Binder,
    Formula,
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
    parts,
)
from rulekit.check.types import CELL, LINK, PLACE, PLAYER, SPACE, ZONE, Constant, Type
from rulekit.source.nodes import Place

# What is known of a value: the players or zones that it may be or hold; that it may be or hold a
# piece which the seat cannot see; or nothing.
Known: TypeAlias = frozenset[int] | Literal["unseen"] | None
Names: TypeAlias = Mapping[Term, Known]

_UNSEEN: Literal["unseen"] = "unseen"
# These tell nothing of the pieces that they are given.
_BLIND = ("count", "exists", "first", "last", "item", "reversed", "join", "list", "if", "or else")
_A_PIECE = "a piece that may be hidden"


class Unseen(Exception):
    def __init__(self, place: Place, what: str) -> None:
        self.place, self.what = place, what


def _items(value: Constant) -> Iterable[int]:
    return [value] if isinstance(value, int) else (one for item in value for one in _items(item))


class Sight:
    """What all of `seats` see. It raises Unseen only while it `is_strict`."""

    def __init__(self, flows: Flows, seats: Iterable[int], place: Place) -> None:
        self.rules: Rules = flows.rules
        self.is_strict = False
        self._flows, self._seats, self._place = flows, set(seats), place
        self._calls = Calls(self.rules)
        self._zones = frozenset(range(self.rules.board.size + 1, self.rules.last_place + 1))
        # The places that hold, or have been given, a piece that is unseen. 0 is the board.
        self._dark = frozenset(
            place
            for place in self._zones
            if (at := self.rules.zone_at(place)) and not self._sees(at[0].seen_by, at[1])
        )
        self._done: dict[Hashable, tuple[Known, frozenset[int]]] = {}
        self._running: dict[Hashable, bool] = {}  # whether each has come round to itself

    def of_move(self, move: Move, player: Known) -> None:
        names = self._bind(move.binders, {move.routine.parameters[0]: player})
        for guard in move.guards:
            self.look(guard.test, names)

    def of_position(self, part: Formula) -> None:
        """All that is in it counts, and so do the pieces in its places."""
        self.is_strict, kind = True, part.body.type
        found = self.look(part.body, {})
        while kind.item:
            kind = kind.item
        if kind in (CELL, LINK):
            found = self._on_board(part.body)
        elif kind in (ZONE, SPACE):
            found = self._in_zones(found, kind)
        elif kind == PLACE:
            found = self._in_zones(None, kind) or self._on_board(part.body)
        self._refuse(found == _UNSEEN, _A_PIECE)

    def _sees(self, seen_by: Formula | None, owner: int) -> bool:
        return self._seats <= sure_viewers(seen_by, owner, self.rules.seats)[0]

    def _refuse(self, is_secret: bool, what: str) -> None:
        if is_secret and self.is_strict:
            raise Unseen(self._place, what)

    def look(self, term: Term, names: Names) -> Known:
        match term:
            case Value() if (term.type.item or term.type) in (PLAYER, ZONE):
                return frozenset(_items(term.value))
            case Var():
                return names.get(term)
            case Lookup():
                return self._look_up(term, [self.look(key, names) for key in term.keys])
            case Let():
                return self.look(term.body, {**names, term.var: self.look(term.value, names)})
            case Query():
                return self.look(term.item, self._bind(term.binders, names))
            case Apply():
                return self._apply(term.formula, tuple(self.look(arg, names) for arg in term.args))
            case Read():
                return self._read(term, self.look(term.holder, names))
            case Op(op="afterwards"):
                return self._preview(term, names)
            case Op(op="completes", args=(name, pool, _, rest, *others)):
                names = {**names, **dict.fromkeys((name, pool), self.look(rest, names))}
                for other in others:
                    self.look(other, names)
            case Op():
                return self._operate(term, [self.look(arg, names) for arg in term.args])
        return None

    def _bind(self, binders: Iterable[Binder], names: Names) -> Names:
        for binder in binders:
            names = {**names, binder.var: self.look(binder.source, names)}
            for test in binder.terms[1:]:
                self.look(test, names)
        return names

    def _look_up(self, term: Lookup, keys: list[Known]) -> Known:
        if (term.type.item or term.type) not in (PLAYER, ZONE):
            return None
        pairs = zip(keys, term.table.sizes, strict=True)
        rows = product(*(key if isinstance(key, frozenset) else range(n) for key, n in pairs))
        return frozenset(_items(tuple(starmap(term.table.get, rows))))

    def _apply(self, formula: Formula, values: tuple[Known, ...]) -> Known:
        key = formula, values, self.is_strict, self._dark
        if key not in self._done:
            names: Names = dict(zip(formula.parameters, values, strict=True))
            self._done[key] = self.look(formula.body, names), self._dark
        return self._done[key][0]

    def _read(self, term: Read, holder: Known) -> Known:
        stat = term.stat
        self._refuse(holder == _UNSEEN, _A_PIECE)
        if seen_by := self.rules.secret_stats.get(stat):
            owners = holder if isinstance(holder, frozenset) else self.rules.seats
            is_seen = all(self._sees(seen_by, one * (stat.holder != "game")) for one in owners)
            self._refuse(not is_seen, f"the secret `{stat.name}`")
        self._follow_effects(stat)
        if not term.type.has_pieces:
            return None
        hidden = {place for pool in self.rules.pools for place in pool.places}
        possible = self._flows.possible
        kinds = set(possible.kinds_at(hidden))
        if stat.holder == "game":
            kinds &= set(possible.values(term, {}))
        elif stat.holder == "player":
            kinds &= set(possible.values(Read(term.type, stat, Value(PLAYER, 1)), {}))
        self._refuse(bool(kinds), f"`{stat.name}`, which may name a hidden piece")
        return _UNSEEN if kinds else None

    def _follow_effects(self, stat: Stat) -> bool:
        """Everyone sees what a standing effect does now, but not what it would do. Says if any."""
        sources = [
            one
            for one in self.rules.standings
            if any(getattr(action, "stat", None) is stat for action in actions_in(one.body))
        ]
        for source in sources:
            if self.is_strict and (key := (source, self._dark)) not in self._done:
                self._done[key] = None, self._dark
                places = {place for span in source.ability.places for place in span}
                is_on_board = not places <= self._zones
                is_dark = is_on_board and (0 in self._dark or self.rules.hidden_boards)
                is_borne = source.status and source.status.on.holder == "piece" and self._dark
                self._refuse(
                    bool(is_dark or is_borne or places & self._dark),
                    f"what `{source.title}` does, which may be hidden",
                )
                if source.status:
                    self._follow_effects(source.status.on)
                if source.ability.copiers and self.rules.acts_as:
                    self.look(self.rules.acts_as.body, {})
                self._block(source.body, {})
        return bool(sources)

    def _in_zones(self, zones: Known, kind: Type) -> Known:
        every = frozenset(self.rules.spaces) if kind == SPACE else self._zones
        places = zones if isinstance(zones, frozenset) else every
        return _UNSEEN if (places & self._dark) - {0} else None

    def _on_board(self, cell: Term) -> Known:
        self._refuse(self._flows.may_screen(cell), "a board behind a screen")
        is_hidden = self.rules.hidden_boards and self._flows.may_hide(cell)
        return _UNSEEN if is_hidden or 0 in self._dark else None

    def _operate(self, term: Op, values: list[Known]) -> Known:
        is_dark = 0 in self._dark or bool(self.rules.hidden_boards)
        match term.op:
            case "contents":
                return self._in_zones(values[0], term.args[0].type)
            case "piece at" | "stack" | "is empty":
                found = self._on_board(term.args[0])
                return found if term.type.has_pieces else None
            case "pieces":
                self._refuse(bool(self.rules.screens), "a board behind a screen")
                return _UNSEEN if is_dark or self._dark else None
            case "runs" | "matches":
                self._refuse(is_dark or self._in_zones(None, SPACE) == _UNSEEN, _A_PIECE)
            case "repeats":
                for part in self.rules.position if self.is_strict else ():
                    self.of_position(part)
            case "has move" if isinstance(moves := term.args[1], Value) and self.is_strict:
                for index in _items(moves.value):
                    if (key := (index, values[0], self._dark)) not in self._done:
                        self._done[key] = None, self._dark
                        self.of_move(self.rules.moves[index], values[0])
        if _UNSEEN not in values:
            return None
        is_blind = term.op in _BLIND or (term.op == "owner" and is_op(term.args[0], "piece at"))
        is_blind |= term.op == "==" and any(isinstance(one, Value) for one in parts(term))
        self._refuse(not is_blind, _A_PIECE)
        return _UNSEEN if term.type.has_pieces else None

    def _preview(self, term: Op, names: Names) -> Known:
        test, index, *given = term.args
        assert isinstance(index, Value) and isinstance(index.value, int)
        values = tuple(self.look(one, names) for one in given)
        around = self.is_strict, self._dark, self._place
        self.is_strict = True
        self._run(self.rules.moves[index.value].effect, values)
        self._place = term.place
        self._refuse(self.look(test, names) == _UNSEEN, _A_PIECE)
        self.is_strict, self._dark, self._place = around
        return None

    def _run(self, routine: Routine, values: tuple[Known, ...]) -> None:
        key = routine, values, self._dark
        if key in self._running:
            self._running[key] = True
        elif key in self._done:
            self._dark = self._done[key][1]
        else:
            self._running[key] = False
            self._block(routine.body, dict(zip(routine.parameters, values, strict=False)))
            if self._running.pop(key) and self._dark != key[2]:
                self._run(routine, values)
            self._done[key] = None, self._dark

    def _block(self, body: Actions, names: Names) -> None:
        for action in body:
            around, self._place = self._place, action.place
            while True:
                before = self._dark
                after = self._statement(action, names)
                is_loop = isinstance(action, actions.For | actions.While | actions.Repeat)
                if before == self._dark or not is_loop:
                    break
            names, self._place = after, around

    def _statement(self, action: Action, names: Names) -> Names:
        """Gives the names for the next statement."""
        if isinstance(action, actions.For):
            self._block(action.body, self._bind(action.binders, names))
            return names
        if isinstance(action, actions.Say | actions.Highlight | actions.ShowFact):
            return names
        known = {term: self.look(term, names) for term in actions.terms_of(action)}
        inner = names
        match action:
            case actions.Bind(var=name) if name.changes:
                may_hide = name.type.has_pieces and self.rules.pools
                return {**names, name: _UNSEEN if may_hide else None}
            case actions.Bind():
                return {**names, action.var: known[action.value]}
            case actions.Run() | actions.RunEffect():
                for routine in self._calls.by(action):
                    self._run(routine, tuple(known[arg] for arg in action.args))
            case actions.Announce():
                inner = {**names, **{name: known[action.values[at]] for name, at in action.names}}
            case actions.Put() | actions.Remove():
                self._carry(action, known)
        for block in actions.blocks_of(action):
            self._block(block, inner)
        return names

    def _carry(self, action: actions.Put | actions.Remove, known: Names) -> None:
        is_swap = isinstance(action, actions.Swap)
        is_unseen = _UNSEEN in known.values()
        stat = self.rules.prohibitions[
            "be moved" if isinstance(action, actions.Put) else "be removed"
        ]
        self._refuse(not action.force and self._follow_effects(stat) and is_unseen, _A_PIECE)
        if not is_unseen or isinstance(action, actions.Remove):
            return
        goal, kind = known[action.where], action.where.type.item or action.where.type
        if isinstance(goal, frozenset) and not is_swap:
            self._dark |= goal - {0}
        else:
            self._dark |= {0} if kind in (CELL, LINK) and not is_swap else {0, *self._zones}
