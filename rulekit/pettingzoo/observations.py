"""Writes a seat's view as a row of numbers, straight from the words that the view is read from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekit.check.analysis.possible import Possible, ends
from rulekit.check.terms import Stat
from rulekit.check.types import Type
from rulekit.game import Game, State
from rulekit.lower.sites import CELL_HELD
from rulekit.pettingzoo.traits import trait_offsets

Words: TypeAlias = NDArray[np.int64]
Row: TypeAlias = NDArray[np.float32]

_MOST_VALUES = 64  # a trait with more does not tell faces apart
_MOST_LAYERS = 32  # of a stack
_MOST_FACES = 1024  # of one kind


class _Faces:
    """Numbers, from 1, each way that a piece can look: its kind, owner, level and label."""

    def __init__(self, game: Game, possible: Possible) -> None:
        rules, fields = game.rules, game.wording.fields
        offsets = trait_offsets(game)
        self._kind, self.count = fields["kind"], 0
        self._first = np.zeros(len(rules.entries) + 1, np.int64)
        strides = {offset: np.zeros_like(self._first) for offset in offsets.values()}
        for kind in sorted(possible.kinds_at(range(rules.last_place + 1))):
            self._first[kind], faces = self.count + 1, 1
            for trait, offset in offsets.items():
                low, high = ends(possible.trait(kind, trait) or range(1))
                size = high - low + 1
                if size <= _MOST_VALUES and faces * size <= _MOST_FACES:
                    strides[offset][kind] = faces if size > 1 else 0
                    self._first[kind] -= low * strides[offset][kind]
                    faces *= size
            self.count += faces
        self._strides = [pair for pair in strides.items() if pair[1].any()]

    def of(self, pieces: Words) -> Words:
        kinds = pieces[:, self._kind]
        faces: Words = self._first[kinds]
        for offset, strides in self._strides:
            faces += pieces[:, offset] * strides[kinds]
        return faces


class Observer:
    """`parts` names the stretches of the row. Nothing in it follows from more than the view."""

    def __init__(self, game: Game, possible: Possible) -> None:
        self._game, self._rules, self._layout = game, game.rules, game.compiled.layout
        self._faces = _Faces(game, possible)
        self._world = self._layout.at["WORLD"]
        sites = game.compiled.sites
        asked = [(one.is_move, one.prompt, sites[one.site].rule) for one in game.compiled.decisions]
        kinds = list(dict.fromkeys(asked))
        self._decisions = [kinds.index(one) for one in asked]
        self._stats = {
            sort: [stat for stat in self._rules.stats if stat.holder == sort]
            for sort in self._layout.holders
        }
        self._statuses = {
            sort: [one for one in self._rules.statuses.values() if one.on.holder == sort]
            for sort in self._layout.holders
        }
        self._holders = [
            sort
            for sort in ("game", "player", "cell", "link", "space")
            if self._stats[sort] or self._statuses[sort]
        ]
        self._has_piece_stats = bool(self._stats["piece"] or self._statuses["piece"])
        self._places = self._rules.last_place - self._rules.board.size
        self._piles = [
            place for zone in self._rules.zones.values() if zone.ordered for place in zone.places
        ]
        self._pools = [np.array(pool.places) for pool in self._rules.pools if pool.name]
        self._cells = np.array(self._rules.board.cells, np.int64)
        self._spots = np.array(self._rules.board.places, np.int64)
        self._one_hot = np.arange(1, self._faces.count + 1)
        seats = len(game.players)
        sizes = dict.fromkeys(("seat", "decider", "turn", "out"), seats)
        sizes |= {"together": 1, "decision": len(kinds)}
        blank = np.zeros(self._layout.world_size, np.int64)
        sizes |= {name: part.size for name, part in self._table(blank, 0)}
        self.parts: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.parts[name] = slice(self.size, self.size + size)
            self.size += size

    def observe(self, state: State, seat: int) -> Row:
        row, parts = np.zeros(self.size, np.float32), self.parts
        words, registers, world = state.words, self._game.registers, state.survey(seat)
        row[parts["seat"].start + seat] = 1
        decider, turn = state.known_seats(seat)
        if decider is not None:
            row[parts["decider"].start + decider] = 1
        if decider == seat:
            row[parts["decision"].start + self._decisions[words[registers["decision"]] - 1]] = 1
        if turn is not None:
            row[parts["turn"].start + turn] = 1
        if words[registers["phase"]]:
            row[parts["together"]] = 1
        if out := world[self._layout.at["OUT"] - self._world]:
            row[parts["out"]] = [out >> player & 1 for player in self._rules.seats]
        for name, part in self._table(np.frombuffer(world, np.int64), seat + 1):
            row[parts[name]] = part.ravel()
        return row

    def _records(self, world: Words, sort: str) -> Words:
        records = self._layout.holders[sort]
        start = records.start - self._world
        return world[start : start + records.count * records.size].reshape(records.count, -1)

    def _table(self, world: Words, viewer: int) -> Iterator[tuple[str, Words]]:
        pieces, fields = self._records(world, "piece"), self._game.wording.fields
        faces = self._faces.of(pieces)
        looks = faces  # with -1 for a piece that is not seen
        if self._rules.pools:
            looks = np.where(pieces[:, fields["seen"]] >> viewer & 1, faces, -1)
            looks[0] = 0
        for sort in self._holders:
            stats = self._described(sort, self._records(world, sort), looks.__getitem__)
            stats = stats if sort == "game" else stats[self._cells] if sort == "cell" else stats[1:]
            yield f"{sort} stats", stats
        marks = None
        if self._has_piece_stats:
            marks = self._described("piece", pieces, np.sign) * (looks > 0)[:, None]
        if self._rules.board.size:
            on_board = self._by_spot(world, "PIECE_AT")
            yield "board", looks[on_board][:, None] == self._one_hot
            if marks is not None:
                yield "board piece stats", marks[on_board]
            yield from self._out_of_sight(world, on_board, pieces[:, fields["owner"]], looks)
        if self._places:
            yield from self._zones(world, pieces[:, fields["place"]], faces, looks, marks)

    def _by_spot(self, world: Words, row: str) -> Words:
        """The words of a row for each cell, and then for each link."""
        return world[self._layout.at[row] - self._world :][self._spots]

    def _out_of_sight(
        self, world: Words, tops: Words, owners: Words, looks: Words
    ) -> Iterator[tuple[str, Words]]:
        """What the top faces of a board leave out: backs, what is known, joins and stacks."""
        rules, at = self._rules, self._layout.at
        if rules.backs:
            whose = owners[tops][:, None] == np.arange(len(rules.players) + 1)
            yield "board backs", whose * (looks[tops] < 0)[:, None]
        if rules.screens:
            known = self._by_spot(world, "KNOWN_CELLS")
            yield "board known", known[:, None] == np.arange(CELL_HELD + len(rules.entries) + 1)
        if rules.has_footprints:
            yield "board joins", self._by_spot(world, "NEXT_CELL") * (tops > 0)
        if rules.board.has_stacks:
            beneath, layers = world[at["BENEATH"] - self._world :], [tops]
            for _ in range(min(rules.piece_limit, _MOST_LAYERS) - 1):
                layers.append(beneath[layers[-1]])
            yield "board stacks", looks[np.stack(layers, axis=1)]

    def _zones(
        self, world: Words, places: Words, faces: Words, looks: Words, marks: Words | None
    ) -> Iterator[tuple[str, Words]]:
        rules, width = self._rules, self._faces.count + 1
        inside = places > rules.board.size
        zones = places[inside] - rules.board.size - 1
        counts = np.bincount(
            zones * width + np.maximum(looks[inside], 0), minlength=self._places * width
        )
        yield "zones", counts
        if marks is not None:
            sums = np.zeros((self._places, marks.shape[1]), np.int64)
            np.add.at(sums, zones, marks[inside])
            yield "zone piece stats", sums
        for name, where, depth in (
            ("piles", self._piles, rules.piece_limit),
            ("tops of spaces", rules.spaces, 1),
        ):
            if where:
                tops = np.zeros((len(where), depth), np.int64)
                for top, place in zip(tops, where, strict=True):
                    start = self._layout.zone_address(place) - self._world
                    pile = world[start + world[start] : start : -1][:depth]
                    top[: len(pile)] = looks[pile]
                yield name, tops
        if self._pools:
            unseen = (faces[(looks < 0) & np.isin(places, pool)] for pool in self._pools)
            yield "pools", np.array([np.bincount(one, minlength=width)[1:] for one in unseen])

    def _described(self, sort: str, records: Words, piece: Callable[[Words], Words]) -> Words:
        """A row for each holder: its stats, then its statuses. `piece` writes a piece in one."""

        def written(kind: Type, words: Words) -> Words:
            """Among pieces, a player is below 0."""
            return (
                np.where(words < 0, words, piece(words * (words > 0))) if kind.has_pieces else words
            )

        def read(stat: Stat) -> Words:
            at, room = self._layout.stats[stat], self._layout.room_for(stat.type)
            first = records[:, at : at + 1]
            if not room:
                return written(stat.type, first)
            # Past a list's end lies what it once held.
            items = records[:, at + 1 : at + 1 + room] * (np.arange(room) < first)
            return np.hstack([first, written(stat.type, items)])

        columns = [read(stat) for stat in self._stats[sort]]
        for status in self._statuses[sort]:
            on, coming = np.sign(read(status.on)), read(status.coming)
            columns += [on, coming]
            if status.value and status.coming_value:
                waiting = read(status.coming_value) * (coming != 0)
                columns.append(np.where(on, read(status.value), waiting))
        return np.hstack(columns)
