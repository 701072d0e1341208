"""Decodes the engine's event records, and keeps from each seat what it has not seen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from attrs import Factory, define, evolve, frozen

from rulekit.check.types import CELL, LINK, PIECE, TARGET, Type, list_of
from rulekit.game.session import Words
from rulekit.game.words import Json, Record
from rulekit.lower import Compiled
from rulekit.lower.sites import PHASE_BITS, Note, Site


@frozen
class Glimpse:
    """A piece as it was at one event, and who could tell."""

    piece: int
    viewers: int
    record: Record
    cells: Sequence[int] = ()  # that it covers, in a game with spots
    blind: int = 0  # the viewers who cannot tell where on its board it is


@frozen
class Event:
    note: Note
    site: Site
    phase: int  # the player whose part of a simultaneous phase it is in, or 0
    untold: int  # the viewers that it is kept from
    values: tuple[Any, ...]
    unspoken_to: int = 0  # the viewers who are not told the values that its note leaves unspoken


@define
class Stretch:
    """What happened between two decisions. Clones of a state share theirs."""

    words: Words
    known_to: int | None = None  # in a sample: only this viewer's knowledge of it is kept
    told: dict[int | None, list[tuple[int, Json]]] = Factory(dict)  # by viewer, with each's phase


def decode(compiled: Compiled, words: Words) -> list[Event]:
    stream, size = iter(words), compiled.layout.holders["piece"].size

    def value(kind: Type) -> Any:
        if kind.item is not None:
            return [value(kind.item) for _ in range(next(stream))]
        if kind == TARGET:
            return -next(stream) or value(PIECE)
        if kind == PIECE:
            piece, viewers, record = next(stream), next(stream), tuple(islice(stream, size))
            if compiled.links["HAS_SPOTS"]:
                return Glimpse(piece, viewers, record, value(list_of(CELL)), next(stream))
            return Glimpse(piece, viewers, record)
        return next(stream)

    events = []
    try:
        for index in stream:
            note, site = compiled.notes[index], compiled.sites[next(stream)]
            untold, phase = divmod(next(stream), 1 << PHASE_BITS)
            values = tuple([value(kind) for kind in note.types])
            events.append(Event(note, site, phase, untold, values))
    except StopIteration:  # the rules failed in the middle of an event
        pass
    return list(_with_pieces_shown(events))


def _with_pieces_shown(events: Sequence[Event]) -> Iterator[Event]:
    """A piece that a move names is known to whoever sees the next thing that happens to it."""

    def shown(value: Any, later: int) -> Any:
        if isinstance(value, list):
            return [shown(item, later) for item in value]
        for event in islice(events, later, None) if isinstance(value, Glimpse) else ():
            if event.note.kind == "shuffle":
                break
            if (
                event.note.kind in ("put", "remove", "show")
                and event.values[0].piece == value.piece
            ):
                return evolve(value, viewers=value.viewers | event.values[0].viewers)
        return value

    for index, event in enumerate(events, 1):
        if event.note.kind == "move":
            values = tuple(shown(value, index) for value in event.values)
            blind = _unspoken_to(event, islice(events, index, None)) if event.note.unspoken else 0
            yield evolve(event, values=values, unspoken_to=blind)
        else:
            yield event


def _unspoken_to(move: Event, later: Iterable[Event]) -> int:
    """A move's cells are no secret from those who then see a piece leave them or come to them."""
    spots: dict[tuple[int, ...], int] = {}
    for event in takewhile(lambda one: one.note.kind != "move", later):
        if event.note.kind == "put":
            piece, _, _, left, blind = event.values
            spots |= {tuple(left): blind, tuple(piece.cells): piece.blind}
    found = 0
    for index in move.note.unspoken:
        kind, value = move.note.types[index + 1], move.values[index + 1]
        cells = tuple(value) if kind.item else (value,)
        found |= spots.pop(cells, -1) if (kind.item or kind) in (CELL, LINK) else -1
    return found
