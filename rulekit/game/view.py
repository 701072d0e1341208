"""What one seat may know of the table, as JSON data."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable

from attrs import frozen

from rulekit.check.board import Part
from rulekit.check.types import ENTRY
from rulekit.game.session import Words
from rulekit.game.words import Json, Record, Wording, seat_of
from rulekit.lower.sites import ADRIFT, CELL_CLEAR, CELL_HELD


@frozen
class Survey:
    """A copy of the world, in which each piece's `seen` is everyone who sees it."""

    wording: Wording
    world: Words
    viewer: int
    is_open: bool = False  # every piece is face up
    # If given, each piece off the board gets the `key` of the moves that name it. This gives the
    # record that they name it by, from its number and the record here.
    named_by: Callable[[int, Record], Record] | None = None

    def _at(self, address: int, count: int) -> Record:
        start = address - self.wording.layout.at["WORLD"]
        return self.world[start : start + count]

    def _record(self, sort: str, holder: int) -> Record:
        records = self.wording.layout.holders[sort]
        return self._at(records.start + max(holder - records.first, 0) * records.size, records.size)

    def _sees(self, piece: int) -> bool:
        viewers = self._record("piece", piece)[self.wording.fields["seen"]]
        return self.is_open or bool(viewers >> self.viewer & 1)

    def _piece(self, piece: int) -> Json:
        record = self._record("piece", piece)
        if self._sees(piece):
            return self.wording.piece(record)
        return {**self.wording.back(record), **self.wording.facts(record, self.viewer)}

    def _holder(self, sort: str, holder: int) -> Json:
        record = self._record(sort, holder)
        found = self.wording.holder(sort, record, self._piece)
        for stat, marks in self.wording.layout.shadows.items():
            if stat.holder == sort and not (self.is_open or record[marks] >> self.viewer & 1):
                found["stats"][stat.name] = {"hidden": True}
        return found

    def _contents(self, place: int) -> Record:
        address = self.wording.layout.zone_address(place)
        return self._at(address + 1, self._at(address, 1)[0])

    def table(self) -> Json:
        rules, at = self.wording.rules, self.wording.layout.at
        out = self._at(at["OUT"], 1)[0]
        return {
            "stats": self._holder("game", 0)["stats"],
            "players": [
                {
                    "name": player.name,
                    "out": bool(out >> number & 1),
                    **self._holder("player", number),
                }
                for number, player in enumerate(rules.players, 1)
            ],
            "board": self._board(),
            "track": [
                {
                    "pieces": self._zone(place, ordered=True),
                    "stats": self._holder("space", place)["stats"],
                    **self.wording.space_name(place),
                }
                for place in rules.spaces
            ],
            "zones": self._zones(),
            "pools": self._pools(),
            **({"screens": [*map(self._screen, rules.screens)]} if rules.screens else {}),
        }

    def _board(self) -> Json | None:
        board = self.wording.rules.board
        if not board.size:
            return None

        def place(sort: str, number: int) -> Json:
            return self._cell(number) | self._holder(sort, number)

        size = board.main or board.parts[0]
        cells = {board.cell_name(cell): place("cell", cell) for cell in board.cells}
        links = {board.cell_name(link): place("link", link) for link in board.links}
        found = {"columns": size.columns, "rows": size.rows, "cells": cells}
        return found | {"links": links} if links else found

    def _word(self, row: str, index: int) -> int:
        return self.world[self.wording.layout.at[row] - self.wording.layout.at["WORLD"] + index]

    def _chain(self, row: str, first: int) -> list[int]:
        """From a row in which each names the next."""
        found = []
        while first:
            found.append(first)
            first = self._word(row, first)
        return found

    def _cell(self, cell: int) -> Json:
        rules, top = self.wording.rules, self._word("PIECE_AT", cell)
        part = rules.board.part_of(cell)
        assert part
        held = self._chain("BENEATH", top)[::-1] if part.stacks else [top] * bool(top)
        pieces = [self._piece(piece) for piece in held]
        if top and rules.has_footprints:
            first = self._record("piece", top)[self.wording.fields["place"]]
            pieces[-1] |= self.wording.covering(self._chain("NEXT_CELL", first))
        for height, piece in enumerate(held[:-1] if self.named_by else (), 1):
            pieces[height - 1]["key"] = self._key(piece, height)
        known = self._word("KNOWN_CELLS", cell) if part in rules.screens else CELL_CLEAR
        if known >= CELL_HELD:
            told = (
                {"known": [rules.describe(ENTRY, known - CELL_HELD)]} if known > CELL_HELD else {}
            )
            pieces = [{"hidden": True, **told}]
        found: Json = {"piece": pieces[-1] if pieces else None}
        found |= {"pieces": pieces} if part.stacks else {}
        return found if known == CELL_CLEAR else found | {"screened": True}

    def _key(self, piece: int, position: int) -> str:
        record = self._record("piece", piece)
        text = self.wording.in_move(record, self.viewer, position)
        return self.wording.key(record[self.wording.fields["place"]], text)

    def _screen(self, part: Part) -> Json:
        """A board behind a screen, with the pieces on it that this seat cannot place."""
        first, fields, lost = next(iter(part.cells)), self.wording.fields, []
        for piece in self.wording.layout.holders_of("piece"):
            record = self._record("piece", piece)
            if (record[fields["place"]], record[fields["index"]]) == (first, ADRIFT):
                lost.append((record[fields["owner"]], piece, self.wording.back(record)))
        lost.sort()
        for number, (_, piece, back) in enumerate(lost if self.named_by else (), 1):
            back["key"] = self._key(piece, -number)
        return self.wording.board(first) | {"pieces": [back for *_, back in lost]}

    def _zones(self) -> list[Json]:
        zones = []
        for zone in self.wording.rules.zones.values():
            for owner, place in enumerate(zone.places):
                zones.append(
                    {
                        "name": zone.name,
                        "owner": owner if zone.each_player else None,
                        "pieces": self._zone(place, ordered=zone.ordered),
                    }
                )
        return zones

    def _pools(self) -> list[Json]:
        """What each declared pool holds besides the pieces that this seat sees in it."""
        return [
            {
                "name": pool.name,
                "owner": seat_of(pool.owner),
                "unseen": [face for _, face in self._sorted(self._unseen(pool.places))],
            }
            for pool in self.wording.rules.pools
            if pool.name
        ]

    def _unseen(self, places: Iterable[int]) -> list[int]:
        return [one for place in places for one in self._contents(place) if not self._sees(one)]

    def _sorted(self, pieces: Iterable[int]) -> list[tuple[int, Json]]:
        """Each with its face, in an order that tells nothing of how they came to be there."""

        def order(pair: tuple[int, Json]) -> tuple[tuple[int, ...], str]:
            return self.wording.rank(self._record("piece", pair[0])), json.dumps(pair[1])

        faces = ((piece, self.wording.piece(self._record("piece", piece))) for piece in pieces)
        return sorted(faces, key=order)

    def _zone(self, place: int, *, ordered: bool) -> list[Json]:
        pieces = self._contents(place)
        seen = [] if ordered else self._sorted(filter(self._sees, pieces))
        rest = [(one, self._piece(one)) for one in (pieces if ordered else self._unseen([place]))]
        for number, (piece, face) in enumerate(seen + rest, 1 - len(seen)):
            if self.named_by:
                record = self.named_by(piece, self._record("piece", piece))
                text = self.wording.clicked(record, self.viewer, number * ("hidden" in face))
                face["key"] = self.wording.key(place, text)
        return [face for _, face in seen + rest]
