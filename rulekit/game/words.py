"""Writes pieces and other values as text and as JSON data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rulekit.check.actions import AWAITS_BEGINNING
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, FLAG, NUMBER, PIECE, PLACE, PLAYER, Type, plain_value
from rulekit.game.titles import Titles
from rulekit.lower import Compiled
from rulekit.lower.layout import fields_of
from rulekit.lower.sites import FACT_HOLDS_BIT

Json: TypeAlias = dict[str, Any]
Record: TypeAlias = Sequence[int]  # a piece's words

HIDDEN_PIECE = "a hidden piece"
NONE = "nothing"  # a selection of no things
GOES_ON = " ..."  # ends a move that leaves a selection open
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def seat_of(player: int) -> int | None:
    """Seats count from 0 outside the rules."""
    return player - 1 if player else None


def with_looks(text: str, looks: Sequence[str]) -> str:
    """`imp (stunned and in hand)`. It has no comma, so that it can stand in a YAML list."""
    return f"{text} ({' and '.join(looks)})" if looks else text


def _look(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return name if value else f"not {name}"
    items = value if isinstance(value, list) else [value]
    return " ".join([name, *("nothing" if one is None else str(one) for one in items or ["none"])])


class Wording:
    def __init__(self, compiled: Compiled) -> None:
        self.rules, self.layout = compiled.rules, compiled.layout
        self._constants = compiled.constants
        self.titles = Titles(self.rules.entries, (choice.verb for choice in compiled.choices))
        self.fields = fields_of("Piece")
        self.piece_size = self.layout.holders["piece"].size
        shown = (one for one in self.rules.stats if one.holder == "piece" and one.shown)
        self._unlabelled = [one for one in shown if one not in self.rules.label]

    def label(self, record: Record, player: int = 0) -> str:
        """As `player` writes it in a move, if one is given."""
        rules, words = self.rules, []
        kind, owner, level = (record[self.fields[name]] for name in ("kind", "owner", "level"))
        if player and owner not in (0, player):
            words.append(
                "their " if len(rules.players) == 2 else f"{rules.players[owner - 1].name} "
            )
        stats = [part for part in rules.label if isinstance(part, Stat)]
        is_plain = not any(
            stat.start_for(kind, level) or record[self.layout.stats[stat]] for stat in stats
        )
        # A token has no use for the rank that the game's cards have.
        for part in (None,) if stats and is_plain and None in rules.label else rules.label:
            if isinstance(part, str):
                words.append(part)
            elif part is None:
                words.append(self._entry_word(None, kind) + (str(level) if level > 1 else ""))
            elif not self._has(part, record):
                continue
            elif part.type == ENTRY and (entry := record[self.layout.stats[part]]):
                words.append(self._entry_word(part, entry))
            elif part.type == FLAG:
                words.append(part.name if record[self.layout.stats[part]] else "")
            else:
                words.append(rules.describe(part.type, record[self.layout.stats[part]]))
        return " ".join("".join(words).split())

    def _is_as_new(self, stat: Stat, record: Record) -> bool:
        at = self.layout.stats[stat]
        value = tuple(record[at + 1 : at + 1 + record[at]]) if stat.type.item else record[at]
        return value == stat.start_for(record[self.fields["kind"]], record[self.fields["level"]])

    def _has(self, stat: Stat, record: Record) -> bool:
        """A stat of other kinds of piece is shown only once something has changed it."""
        is_own = not stat.kinds or record[self.fields["kind"]] in stat.kinds
        return is_own or not self._is_as_new(stat, record)

    def _entry_word(self, part: Stat | None, number: int) -> str:
        entry, form = self.rules.entries[number - 1], self.rules.label_forms.get(part)
        return entry.name if form is None else (form == "glyph" and entry.glyph) or entry.title

    def rank(self, record: Record) -> tuple[int, ...]:
        """Sorts pieces that are seen: in catalog order, and then by what their labels show."""
        stats = (self.layout.stats[part] for part in self.rules.label if isinstance(part, Stat))
        kind, level, owner = (self.fields[name] for name in ("kind", "level", "owner"))
        return tuple(record[word] for word in (kind, *stats, level, owner))

    def in_move(self, record: Record, player: int, position: int = 0) -> str:
        """A piece as a move names it. One that is hidden or buried goes by its `position` there.

        That is below 0 for one behind a screen.
        """
        place = record[self.fields["place"]]
        if position < 0:
            return f"{self.board_name(place)} {-position}"
        if position:
            return f"{self.place_name(place)} {position}"
        if 0 < place <= self.rules.board.size:
            return self.rules.board.cell_name(place)
        label = self.label(record, player)
        return f"{label} on {self.place_name(place)}" if place in self.rules.spaces else label

    def fixed_list(self, address: int) -> tuple[int, ...]:
        """The cells of a placement, from its value in an option."""
        return self._constants[address + 1 : address + 1 + self._constants[address]]

    def cells_in_move(self, cells: Sequence[int]) -> str:
        board = self.rules.board
        return " ".join([*map(board.cell_name, cells[:1]), *map(board.own_name, cells[1:])])

    def looks(self, record: Record) -> list[str]:
        """What the table shows of a piece that its label does not, leaving out what is usual."""
        rules = self.rules
        if not rules.corrected.options:
            return []
        looks = []
        if None not in rules.label:
            level = record[self.fields["level"]]
            looks += [rules.entries[record[self.fields["kind"]] - 1].name]
            looks += [f"level {level}"] * (level > 1)
        for stat in self._unlabelled:
            if not self._is_as_new(stat, record):
                looks.append(_look(stat.name, self.stat(stat, record, lambda _: "a piece")))
        for name, status in self._statuses("piece", record, lambda _: "a piece").items():
            look = name if status["value"] is None else _look(name, status["value"])
            looks.append(look if status["on"] else f"{look} next turn")
        return looks

    def clicked(self, record: Record, player: int, position: int = 0) -> str:
        """As `in_move`, with all that may tell a piece from others in its place."""
        text, place = self.in_move(record, player, position), record[self.fields["place"]]
        is_plain = position or 0 < place <= self.rules.board.size
        return text if is_plain else with_looks(text, self.looks(record))

    def key(self, place: int, text: str) -> str:
        """What a click on a piece sends, given its place and its `clicked` text."""
        is_cell = place <= self.rules.board.size and text == self.place_name(place)
        return f"cell:{text}" if is_cell else f"piece:{self.place_name(place)}:{text}"

    def owned_label(self, record: Record) -> str:
        owner = record[self.fields["owner"]]
        whose = f"{self.rules.players[owner - 1].name}'s " if owner else ""
        return whose + self.label(record)

    def without_flags(self, record: Record) -> Record:
        """The same piece, with each flag of its label off."""
        parts = (part for part in self.rules.label if isinstance(part, Stat))
        flags = {self.layout.stats[stat] for stat in parts if stat.type == FLAG}
        return [0 if at in flags else word for at, word in enumerate(record)]

    def place_name(self, place: int) -> str:
        return self.rules.describe(PLACE, place)

    def board_name(self, cell: int) -> str:
        part = self.rules.board.part_of(cell)
        assert part
        return f"{self.player_name(part.owner)}'s " * bool(part.owner) + (part.name or "board")

    def board(self, cell: int) -> Json:
        part = self.rules.board.part_of(cell)
        assert part
        return {"board": part.name, "owner": seat_of(part.owner)}

    def back(self, record: Record, *origins: int) -> Json:
        """A piece that is not seen. Everyone knows whose it is on a board, or as it leaves one."""
        place, owner = record[self.fields["place"]], record[self.fields["owner"]]
        is_on_board = any(0 < at <= self.rules.board.size for at in (place, *origins))
        return {"hidden": True, "owner": seat_of(owner)} if is_on_board else {"hidden": True}

    def covering(self, cells: Sequence[int]) -> Json:
        """The key `cells`, for a piece that covers several."""
        return {"cells": [*map(self.place_name, cells)]} if cells[1:] else {}

    def place(self, place: int) -> Json | None:
        if not place:
            return None
        if found := self.rules.zone_at(place):
            return {"zone": found[0].name, "owner": seat_of(found[1])}
        if place in self.rules.spaces:
            return {"space": place - self.rules.spaces.start + 1, **self.space_name(place)}
        return {"cell": self.place_name(place)}

    def space_name(self, space: int) -> Json:
        """The key `name`, if the space has one."""
        name = self.place_name(space)
        return {} if name.isdecimal() else {"name": name}

    def value(self, kind: Type, value: int, piece: Callable[[int], Any]) -> Any:
        """A value that is not a list, as JSON. `piece` gives that of a piece."""
        kind, value = plain_value(kind, value)
        if kind in (NUMBER, FLAG):
            return value if kind == NUMBER else bool(value)
        if not value:
            return None
        return piece(value) if kind == PIECE else self.rules.describe(kind, value)

    def stat(self, stat: Stat, record: Record, piece: Callable[[int], Any]) -> Any:
        """A stat, from its holder's words."""
        at = self.layout.stats[stat]
        if stat.type.item is None:
            return self.value(stat.type, record[at], piece)
        return [
            self.value(stat.type.item, word, piece) for word in record[at + 1 : at + 1 + record[at]]
        ]

    def holder(self, sort: str, record: Record, piece: Callable[[int], Any]) -> Json:
        """The stats of a holder, and its statuses that are on or are coming."""
        stats = {
            one.name: self.stat(one, record, piece)
            for one in self.rules.stats
            if one.holder == sort and self._has(one, record)
        }
        return {"stats": stats, "statuses": self._statuses(sort, record, piece)}

    def _statuses(self, sort: str, record: Record, piece: Callable[[int], Any]) -> Json:
        offsets, statuses = self.layout.stats, {}
        for name, status in self.rules.statuses.items():
            if status.on.holder == sort:
                on, coming = bool(record[offsets[status.on]]), record[offsets[status.coming]]
                if status.awaits:
                    coming += (record[offsets[status.awaits]] >> AWAITS_BEGINNING).bit_count()
                held = status.value if on else status.coming_value
                if on or coming:
                    statuses[name] = {
                        "on": on,
                        "coming": coming,
                        "value": held and self.stat(held, record, piece),
                    }
        return statuses

    def piece(self, record: Record) -> Json:
        """A piece that is seen. Where its stats name other pieces, it does not say which."""
        return {
            "kind": self.rules.entries[record[self.fields["kind"]] - 1].name,
            "owner": seat_of(record[self.fields["owner"]]),
            "level": record[self.fields["level"]],
            "label": self.label(record),
            **self.holder("piece", record, lambda _: "a piece"),
        }

    def fact(self, head: int, value: int) -> str:
        """What was shown of a piece, as in `suit: not hearts` or `rank > 7`."""
        fact, holds = self.rules.facts[head >> FACT_HOLDS_BIT + 1], head >> FACT_HOLDS_BIT & 1
        word = self.rules.describe(fact.type, value) if fact.type else fact.relation
        if fact.relation in _OPPOSITES:
            text = f"{fact.topic} {fact.relation if holds else _OPPOSITES[fact.relation]} {word}"
        else:
            is_denied = bool(holds) == (fact.relation == "!=")
            text = f"{fact.topic}: " * bool(fact.topic) + "not " * is_denied + word
        return text.replace("_", " ").strip()

    def facts(self, record: Record, viewer: int | None) -> Json:
        """The key `known`, if the viewer has been shown any facts about this piece."""
        words = record[self.layout.parts["FACTS"] :]
        pairs = zip(words[::2], words[1::2], strict=True)
        known = {self.fact(*pair) for pair in pairs if viewer is not None and pair[0] >> viewer & 1}
        return {"known": sorted(known)} if known else {}

    def player_name(self, player: int) -> str:
        return self.rules.describe(PLAYER, player)
