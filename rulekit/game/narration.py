"""Tells events as JSON data, each with a sentence, for one viewer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, FLAG, NUMBER, PIECE, PLAYER, SPACE, TARGET, Type
from rulekit.game.events import Event, Glimpse
from rulekit.game.verdict import foregone_verdict
from rulekit.game.words import HIDDEN_PIECE, NONE, Json, Wording, seat_of
from rulekit.lower.sites import Picking
from rulekit.source.nodes import spaced

_LASTS = {"this": " for this turn", "until": " until their next turn", "begins": " this turn"}
# A zone named like `earned` or `in play` takes no article, though a `shed` does.
_NO_NOUN = re.compile(r"\w{2,}[^e\W]ed$|(in|on|out|off|set) ")

ARROW = "\N{RIGHTWARDS ARROW}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _sort_of(kind: Type, value: Any) -> Type:
    """For a piece or a player, whichever it is."""
    return kind if kind != TARGET else PIECE if isinstance(value, Glimpse) else PLAYER


def journey(start: str, end: str) -> str:
    """`from Ann's deck to their hand`: one player's name is not said twice."""
    whose, mark, zone = end.partition("'s ")
    return f"from {start} to {f'their {zone}' if mark and start.startswith(whose + mark) else end}"


@frozen
class Narrator:
    wording: Wording
    viewer: int | None  # None sees everything, and is told which rules ran

    def sees(self, glimpse: Glimpse) -> bool:
        return self._is_among(glimpse.viewers)

    def text(self, kind: Type, value: Any) -> str:
        kind = _sort_of(kind, value)
        if kind.item is not None:
            return ", ".join(self.text(kind.item, item) for item in value) or "none"
        if kind == PIECE and value.piece:
            label = self.wording.owned_label(value.record)
            return self.wording.titles.shown(label) if self.sees(value) else self._back(value)
        text = self.wording.rules.describe(kind, 0 if kind == PIECE else value)
        return self.wording.titles.shown(text) if kind == ENTRY else text

    def data(self, kind: Type, value: Any) -> Any:
        kind = _sort_of(kind, value)
        if kind.item is not None:
            return [self.data(kind.item, item) for item in value]
        if kind != PIECE:
            return self.wording.value(kind, value, str)
        if not value.piece:
            return None
        face = (
            self.wording.piece(value.record)
            if self.sees(value)
            else self.wording.back(value.record)
        )
        return face | self.wording.facts(value.record, self.viewer)

    def where(self, place: int) -> str:
        name = self.wording.place_name(place).replace("_", " ")
        if found := self.wording.rules.zone_at(place):
            return name if found[1] or found[0].number or _NO_NOUN.match(name) else f"the {name}"
        return f"space {name}" if name.isdecimal() else name

    def _back(self, piece: Glimpse, *origins: int) -> str:
        seat = self.wording.back(piece.record, *origins).get("owner")
        return (
            HIDDEN_PIECE if seat is None else f"{self.wording.player_name(seat + 1)}'s hidden piece"
        )

    def _is_blind(self, blind: int) -> bool:
        return self.viewer is not None and bool(blind >> self.viewer & 1)

    def _spot(self, place: int, cells: Sequence[int], blind: int) -> tuple[str, Json | None]:
        """Where a piece is, as far as the viewer is told: in words, and as data."""
        if self._is_blind(blind):
            name = self.wording.board_name(place).replace("_", " ")
            board = self.wording.board(place)
            return f"somewhere on {'the ' * (board['owner'] is None)}{name}", board
        if cells[1:]:
            words = self.wording.cells_in_move(cells).replace("_", " ")
            return words, {"cell": self.wording.place_name(place), **self.wording.covering(cells)}
        return self.where(place) if place else "", self.wording.place(place)

    def _spot_of(self, piece: Glimpse) -> tuple[str, Json | None]:
        return self._spot(piece.record[self.wording.fields["place"]], piece.cells, piece.blind)

    def _at(self, piece: Glimpse) -> str:
        words, place = self._spot_of(piece)
        if not place:
            return ""
        return f" {words}" if "board" in place else f" {'in' if 'zone' in place else 'on'} {words}"

    def tell(self, event: Event) -> Json | None:
        if self.viewer is not None and event.untold >> self.viewer & 1:
            return None
        kind = event.note.kind
        told: Json | None = getattr(self, "_" + kind.replace(" ", "_"))(event, *event.values)
        if told is None:
            return None
        if self.viewer is None:
            at = event.site.place
            told |= {"rule": event.site.rule, "file": at.file, "line": at.line}
        if kind not in ("move", "say", "wait", "rule", "turn"):
            told["text"] = sentence(told["text"])
        return {"kind": kind, **told}

    def _move(self, event: Event, player: int, *values: Any) -> Json:
        words = [event.note.word]
        is_kept = self.viewer != player and self._is_blind(event.unspoken_to)
        unspoken = event.note.unspoken if is_kept else ()
        for index, (kind, value) in enumerate(zip(event.note.types[1:], values, strict=True)):
            if index not in unspoken:
                picking = event.note.picking if index == len(values) - 1 else None
                if picking and kind.item:
                    words.append(self._selected(kind.item, value, player, picking))
                else:
                    words.append(self._named(kind, value, player))
        words += ["in secret"] * bool(unspoken)
        move, picking = " ".join(words), event.note.picking
        if picking and picking.follows_values and not unspoken:
            words[-2] += f", {picking.name}:"
        shown = self.wording.titles.shown_move(" ".join(words))
        return {
            "seat": seat_of(player),
            "move": move,
            "text": f"{self.wording.player_name(player)}: {move}",
            **({"picked": len(values[-1])} if picking and not unspoken else {}),
            **({"words": {"move": shown}} if shown != spaced(move) else {}),
        }

    def _selected(self, kind: Type, values: Sequence[Any], player: int, picking: Picking) -> str:
        """The order of picking is no part of a move, unless the rules say so."""
        items = [self._named(kind, value, player) for value in values]
        if len(items) > 1 and set(items) == {HIDDEN_PIECE}:
            return f"{len(items)} hidden pieces"
        return ", ".join(items if picking.in_order else sorted(items)) or NONE

    def _named(self, kind: Type, value: Any, player: int) -> str:
        """One value of a move."""
        kind = _sort_of(kind, value)
        if kind.item:
            return self.wording.cells_in_move(value)
        if kind != PIECE or not value.piece:
            return self.wording.rules.describe(kind, 0 if kind == PIECE else value)
        return self._chosen(value, player)

    def _chosen(self, piece: Glimpse, player: int) -> str:
        wording, record = self.wording, piece.record
        place, index = (record[wording.fields[name]] for name in ("place", "index"))
        part = wording.rules.board.part_of(place) if place <= wording.rules.board.size else None
        if part and not self._is_blind(piece.blind):
            return wording.in_move(record, player, index * part.stacks)
        if not self.sees(piece):
            return HIDDEN_PIECE
        return wording.label(record, player) if part else wording.in_move(record, player)

    def _piece_between(self, piece: Glimpse, *places: int) -> str:
        """Without its owner where a zone of theirs says whose it is."""
        rules, fields = self.wording.rules, self.wording.fields
        zones = [found for place in places if (found := rules.zone_at(place))]
        if not self.sees(piece):
            return self._back(piece, *places)
        if any(zone.picture for zone, _ in zones):
            return rules.entries[piece.record[fields["kind"]] - 1].title
        if zones and all(owner == piece.record[fields["owner"]] for _, owner in zones):
            return self.wording.titles.shown(self.wording.label(piece.record))
        return self.text(PIECE, piece)

    def _put(
        self,
        _: Event,
        piece: Glimpse,
        origin: int,
        goal: int,
        left: Sequence[int] = (),
        blind: int = 0,
    ) -> Json:
        name, zone = self._piece_between(piece, origin, goal), self.wording.rules.zone_at(goal)
        (start, came), (end, went) = self._spot(origin, left, blind), self._spot_of(piece)
        back = {} if self.sees(piece) else self.wording.back(piece.record, origin)
        told = {
            "piece": self.data(PIECE, piece) | back,
            "from": came,
            "to": went,
            "words": {"piece": name, "from": start, "to": end},
        }
        if self._is_blind(blind) and came == went:
            return told | {"text": f"{name} moves {end}"}
        if origin:
            return told | {"text": f"{name} goes {journey(start, end)}"}
        how = "put on" if not zone else "drawn on" if zone[0].picture else "put into"
        return told | {"text": f"{name} is {'put' if self._is_blind(piece.blind) else how} {end}"}

    def _remove(
        self, _: Event, piece: Glimpse, origin: int, left: Sequence[int] = (), blind: int = 0
    ) -> Json:
        name, (start, came) = self._piece_between(piece, origin), self._spot(origin, left, blind)
        return {
            "piece": self.data(PIECE, piece),
            "from": came,
            "words": {"piece": name, "from": start, "to": ""},
            "text": f"{name} is removed from {start}",
        }

    def _shown_to(self, viewers: int) -> str:
        seats = (one for one in self.wording.rules.seats if viewers >> one & 1)
        names = ", ".join(map(self.wording.player_name, seats))
        return "is shown" + ("" if viewers & 1 else f" to {names or 'nobody'}")

    def _is_among(self, viewers: int) -> bool:
        return self.viewer is None or bool(viewers >> self.viewer & 1)

    def _show(self, _: Event, piece: Glimpse, place: int, viewers: int) -> Json:
        return self._of_piece(piece, place, self._shown_to(viewers))

    def _hide(self, _: Event, piece: Glimpse, place: int) -> Json:
        return self._of_piece(piece, place, "is hidden again")

    def _of_piece(self, piece: Glimpse, place: int, what: str) -> Json:
        text = f"{self._piece_between(piece, place)}{self._at(piece)} {what}"
        return {"piece": self.data(PIECE, piece), "from": self._spot_of(piece)[1], "text": text}

    def _look(self, _: Event, cell: int, viewers: int, is_empty: int, kind: int) -> Json:
        told, name = {"cell": self.wording.place_name(cell)}, self.where(cell)
        if not self._is_among(viewers):
            return told | {"text": f"{name} {self._shown_to(viewers)}"}
        what = "is empty" if is_empty else "is not empty"
        what = f"holds part of a piece: {self.text(ENTRY, kind)}" if kind else what
        text = f"{name} {what}" if viewers & 1 else f"{name} {self._shown_to(viewers)}: it {what}"
        return told | {"is_empty": bool(is_empty), "text": text}

    def _fact(self, _: Event, piece: Glimpse, head: int, value: int) -> Json:
        place, index = (piece.record[self.wording.fields[name]] for name in ("place", "index"))
        zone, name = self.wording.rules.zone_at(place), self._piece_between(piece, place)
        if zone and zone[0].ordered and not self.sees(piece):
            name = f"piece {index}"
        fact = self.wording.fact(head, value) if self._is_among(head) else None
        text = f"a fact about {name}{self._at(piece)} {self._shown_to(head)}"
        told = {"piece": self.data(PIECE, piece), "from": self._spot_of(piece)[1], "fact": fact}
        return told | {"text": f"{text} ({fact})" if fact else text}

    def _told(self, event: Event, viewers: int, *values: Any) -> Json:
        stat = event.note.about
        assert isinstance(stat, Stat)
        holder = self.wording.player_name(values[0]) if values[1:] else None
        name = f"{holder}'s " * bool(holder) + stat.name.replace("_", " ")
        told = {"stat": stat.name, "holder": holder, "text": f"{name} {self._shown_to(viewers)}"}
        if not self._is_among(viewers):
            return told
        text = f"{told['text']}: {self.text(stat.type, values[-1])}"
        return told | {"value": self.data(stat.type, values[-1]), "text": text}

    def _mark(self, event: Event, cells: list[int]) -> Json | None:
        names = [name for name in self.data(event.note.types[0], cells) if name]
        return {"cells": names, "text": f"marked: {', '.join(names)}"} if names else None

    def _shuffle(self, _: Event, zone: int) -> Json:
        return {"place": self.wording.place(zone), "text": f"shuffled: {self.where(zone)}"}

    def _roll(self, _: Event, sides: int, result: int) -> Json:
        return {"sides": sides, "result": result, "text": f"a d{sides} rolls {result}"}

    def _rule(self, event: Event, depth: int) -> Json | None:
        return {"depth": depth, "text": event.site.rule} if self.viewer is None else None

    def _holder(self, kind: Type, holder: Any) -> str | None:
        """None where the viewer may not know of it."""
        if kind == PIECE and not self.sees(holder):
            return None
        return self.where(holder) if kind == SPACE else self.text(kind, holder)

    def _unflagged(self, piece: Glimpse) -> str:
        """`Ann's imp`, where its label is `imp tired`."""
        label = self.wording.owned_label(self.wording.without_flags(piece.record))
        return self.wording.titles.shown(label)

    def _change(self, event: Event, *values: Any) -> Json | None:
        stat = event.note.about
        assert isinstance(stat, Stat)
        name, holder, who = stat.name.replace("_", " "), None, ""
        if stat.holder != "game":
            holder = self._holder(event.note.types[0], values[0])
            if holder is None:
                return None
            who = self._unflagged(values[0]) if stat.holder == "piece" else holder
            name, values = f"{who}'s {name}", values[1:]
        old, new = (self.data(stat.type, value) for value in (values[0], values[-1]))
        if len(values) > 1 and old == new:
            return None
        # No verb, since a stat's name may be a plural or a whole phrase.
        now = f"{old} {ARROW} {new}" if stat.type == NUMBER else self.text(stat.type, values[-1])
        text = f"{name}: {now}"
        if stat.holder == "piece" and stat.type == FLAG and "_" not in stat.name:
            text = f"{who} is {'no longer ' * (not new)}{stat.name}"  # as rules say it
        return {"stat": stat.name, "holder": holder, "value": new, "text": text}

    def _refit(self, _: Event, before: Glimpse, after: Glimpse) -> Json | None:
        changes_hands = self.wording.back(before.record) != self.wording.back(after.record)
        is_same = self.data(PIECE, before) == self.data(PIECE, after)
        if not changes_hands and (is_same or not self.sees(before)):
            return None
        old, new = self.text(PIECE, before), self.text(PIECE, after)
        end, went = self._spot_of(after)
        return {
            "piece": self.data(PIECE, after),
            "to": went,
            "words": {"was": old, "piece": new, "to": end},
            "text": f"{old}{self._at(after)} becomes {new}",
        }

    def _status(self, event: Event, holder: Any, turns: int, *held: Any) -> Json | None:
        note = event.note
        who = self._holder(note.types[0], holder)
        if who is None or note.about is None:
            return None
        name = note.about.name.replace("_", " ") + "".join(
            f" ({self.text(note.types[2], value)})" for value in held
        )
        text = f"{who} is {name}{_LASTS.get(note.word, '')}"
        if note.word in ("off", "ends"):
            text = f"{who} is no longer {name}"
        elif note.word == "next":
            text = (
                f"{who} will be {name} for their next {'turn' if turns == 1 else f'{turns} turns'}"
            )
        elif note.word.endswith("turn of"):
            verb, when = ("is", "until") if note.word.startswith("until") else ("will be", "for")
            text = f"{who} {verb} {name} {when} {self.wording.player_name(turns)}'s next turn"
        return {"status": note.about.name, "holder": who, "lasts": note.word, "text": text}

    def _turn(self, _: Event, player: int) -> Json:
        return {"seat": seat_of(player), "text": f"{self.wording.player_name(player)}'s turn"}

    def _out(self, _: Event, player: int) -> Json:
        return {"seat": seat_of(player), "text": f"{self.wording.player_name(player)} is out"}

    def _give_back(self, _: Event, player: int, piece: Glimpse) -> Json:
        name = self.wording.player_name(player)
        text = f"{name} goes without {self.text(PIECE, piece)}, which was taken"
        return {"seat": seat_of(player), "piece": self.data(PIECE, piece), "text": text}

    def _blocked(self, _: Event, player: int, goes_back: int) -> Json:
        fate = "goes back" if goes_back else "leaves the game"
        text = f"{self.wording.player_name(player)} chose a cell that is taken, so the piece {fate}"
        return {"seat": seat_of(player), "text": text}

    def _say(self, event: Event, *values: Any) -> Json:
        texts = (self.text(*pair) for pair in zip(event.note.types, values, strict=True))
        return {"text": "".join(next(texts) if part is None else part for part in event.note.parts)}

    _wait = _say

    def _end(self, _: Event, ending: int) -> Json:
        rules = self.wording.rules
        title, found = rules.endings[ending].title, foregone_verdict(rules, rules.endings[ending])
        how = "is lost" if found and found.kind == "loss" else "ends"
        return {"ending": title, "text": f"the game {how}: {title}"}

    def _cancel(self, _: Event) -> Json:
        return {"text": "an event is cancelled"}

    def _together(self, _: Event) -> Json:
        return {"text": "the players choose at the same time, in secret"}

    def _reveal(self, _: Event) -> Json:
        return {"text": "everyone has chosen"}
