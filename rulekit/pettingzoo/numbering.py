"""Lists the text of every move that a game could ever offer, in a fixed order."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from rulekit.check import actions
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.analysis.possible import Given, Possible, Values, ends
from rulekit.check.analysis.viewers import viewers
from rulekit.check.built_ins import LINES
from rulekit.check.terms import Apply, Binder, Lookup, Op, Query, Term, Value, walk
from rulekit.check.types import ENTRY, PIECE, plain_value
from rulekit.game import Game
from rulekit.game.words import GOES_ON
from rulekit.pettingzoo.traits import trait_offsets

_MAX_ACTIONS = 1_000_000
_NO_BOUND = 100_000  # a bound this far out tells nothing


def move_texts(game: Game, possible: Possible, numbers: range) -> tuple[str, ...]:
    """`numbers` stands in for a bound that the rules do not give."""
    rules = game.rules
    forms: list[tuple[str, Term | None, tuple[Binder, ...], tuple[actions.Guard, ...], bool]] = [
        (one.verb, one.routine.parameters[0], one.binders, one.guards, _goes_on(one.routine.body))
        for one in rules.moves
    ]
    for ask in rules.actions():
        if isinstance(ask, actions.Ask):
            is_open = not ask.is_exact if isinstance(ask, actions.Select) else _goes_on(ask.body)
            forms.append((ask.verb, ask.player, ask.binders, ask.guards, is_open))
            forms += [("skip", None, (), (), False)] * ask.optional
            forms += [("done", None, (), (), False)] * isinstance(ask, actions.Select) * is_open
    texts: dict[str, None] = {}
    for (verb, decider, binders, guards, is_open), seat in itertools.product(forms, rules.seats):
        writer = _Writer(game, possible, numbers, seat)
        given = {decider: frozenset([seat])} if decider else {}
        written = (text + GOES_ON * is_open for text in writer.moves(verb, binders, given, guards))
        texts.update(dict.fromkeys(_limited(written, verb)))
    return tuple(texts)


def _goes_on(body: actions.Actions) -> bool:
    return actions.selection_in(body) is not None


def _limited(texts: Iterable[str], verb: str) -> list[str]:
    found = list(itertools.islice(texts, _MAX_ACTIONS + 1))
    if len(found) > _MAX_ACTIONS:
        raise ValueError(
            f"`{verb}` can be written in over {_MAX_ACTIONS:,} ways, too many to number. Split it "
            "into several choices, or give the numbers and piece stats that it names a `range`."
        )
    return found


@frozen
class _Writer:
    """Writes what one player could choose."""

    game: Game
    possible: Possible
    numbers: range
    player: int

    def moves(
        self, verb: str, binders: Sequence[Binder], given: Given, guards: Sequence[actions.Guard]
    ) -> Iterator[str]:
        """An entry that is chosen before a placement goes only with those of its own shape."""
        if binders[1:] and binders[0].var.type == ENTRY and any(b.var.type.item for b in binders):
            for entry in self._listed(self.possible.chosen(binders[0], given, guards)):
                head = f"{verb} {self.game.rules.describe(ENTRY, entry)}"
                chosen = {**given, binders[0].var: frozenset([entry])}
                yield from self.moves(head, binders[1:], chosen, guards)
            return
        parts = [dict.fromkeys(_limited(self.texts(one, given, guards), verb)) for one in binders]
        yield from map(" ".join, itertools.product([verb], *parts))

    def texts(self, binder: Binder, given: Given, guards: Iterable[actions.Guard]) -> Iterator[str]:
        if binder.var.type.item:
            yield from map(self.game.wording.cells_in_move, self._placements(binder.source, given))
            return
        rules, values = self.game.rules, self.possible.chosen(binder, given, guards)
        for value in self._listed(values):
            kind, plain = plain_value(binder.var.type, value)
            if kind != PIECE or not value:
                yield rules.describe(kind, plain)
        if binder.var.type.has_pieces:
            yield from self._pieces(values, sorted(self._places(binder.source, given)))

    def _placements(self, source: Term, given: Given) -> Iterator[Any]:
        """Every list of cells that may be among these, wherever it comes from."""
        rules = self.game.rules
        for term in (one for one in walk(source, into_formulas=True) if one.type == LINES):
            match term:
                case Value(value=tuple(fixed)):
                    yield from fixed
                case Lookup(table=table):
                    rows = (row for row in table.values() if isinstance(row, tuple))
                    yield from (cells for row in rows for cells in row)
                case Op(op="lines"):
                    yield from rules.board.lines(Evaluator().value(term.args[0], {}))
                case Op(op="placements" | "matches"):
                    numbers = self.possible.values(term.args[0], given)
                    for shape in (one for n, one in enumerate(rules.shapes, 1) if n in numbers):
                        for ways in shape.layings(rules.board.parts):
                            yield from ways if term.op == "matches" else ways[:1]

    def _listed(self, values: Values) -> Iterable[int]:
        if not isinstance(values, range) or not values:
            return sorted(values)
        low, high = ends(values)
        first, last = self.numbers[0], self.numbers[-1]
        return range(
            low if low > -_NO_BOUND else min(first, high),
            (high if high < _NO_BOUND else max(last, low)) + 1,
        )

    def _places(self, pieces: Term, given: Given) -> set[int]:
        """Where the pieces of this list are. One that was named earlier may be anywhere by now."""
        if not pieces.type.has_pieces:
            return set()
        match pieces:
            case Op(op="contents" | "piece at" | "stack"):
                return set(self.possible.values(pieces.args[0], given)) - {0}
            case Op(op="list" | "join" | "without" | "reversed" | "distinct" | "first" | "last"):
                return {place for arg in pieces.args for place in self._places(arg, given)}
            case Query():
                for binder in pieces.binders:
                    if pieces.item is binder.var:
                        return self._places(binder.source, given)
                    given = {**given, binder.var: self.possible.chosen(binder, given)}
                return self._places(pieces.item, given)
            case Apply():
                args = (self.possible.values(arg, given) for arg in pieces.args)
                inner: Given = dict(zip(pieces.formula.parameters, args, strict=True))
                return self._places(pieces.formula.body, inner)
        return set(range(self.game.rules.last_place + 1))

    def _pieces(self, kinds: Values, places: list[int]) -> Iterator[str]:
        rules, wording = self.game.rules, self.game.wording
        for place in places:
            if 0 < place <= rules.board.size:
                yield wording.place_name(place)
                yield from self._out_of_sight(place)
                continue
            here = self.possible.kinds_at([place]) if place else kinds
            for kind in sorted(set(kinds) & set(here) - {0}):
                yield from self._faces(kind, place)
            if self._may_be_hidden(place):
                for position in range(1, rules.piece_limit + 1):
                    yield f"{wording.place_name(place)} {position}"

    def _out_of_sight(self, cell: int) -> Iterator[str]:
        """The pieces that are buried on a cell, or behind its board's screen."""
        rules, wording = self.game.rules, self.game.wording
        part = rules.board.part_of(cell)
        for position in range(1, rules.piece_limit + 1):
            if part and part.stacks:
                yield f"{wording.place_name(cell)} {position}"
            if part in rules.screens:
                yield f"{wording.board_name(cell)} {position}"

    def _faces(self, kind: int, place: int) -> Iterator[str]:
        wording, offsets = self.game.wording, trait_offsets(self.game)
        record = [0] * wording.piece_size
        record[wording.fields["place"]], record[wording.fields["kind"]] = place, kind
        for row in itertools.product(
            *(self._listed(self.possible.trait(kind, trait)) for trait in offsets)
        ):
            for offset, value in zip(offsets.values(), row, strict=True):
                record[offset] = value
            yield wording.in_move(record, self.player)

    def _may_be_hidden(self, place: int) -> bool:
        found = self.game.rules.zone_at(place)
        if found is None:
            return not place and bool(self.game.rules.pools)  # a piece that has left the game
        return self.player not in viewers(*found, self.game.rules.seats)[0]
