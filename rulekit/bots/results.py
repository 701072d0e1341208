"""What comes of a batch of games: whole numbers, which add up alike however it is split."""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias, TypeVar

from attrs import field, frozen

from rulekit.check.model import Rules

MoveKind: TypeAlias = tuple[str, int]  # a verb, and the id of the entry that it names, or 0
Face: TypeAlias = tuple[int, int]  # an entry's id, and a level, or 0 for any
Column: TypeAlias = "array[int]"  # a number for each game
_Key = TypeVar("_Key", MoveKind, Face)


def move_name(rules: Rules, kind: MoveKind) -> str:
    verb, entry = kind
    return f"{verb} {rules.entries[entry - 1].name}" if entry else verb


@frozen
class Sums:
    """Enough for the mean and the spread of a number over some games."""

    count: int
    total: int
    squares: int

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def sd(self) -> float:
        """The sample standard deviation."""
        pairs = self.count * (self.count - 1)
        return math.sqrt((self.count * self.squares - self.total**2) / pairs) if pairs else 0.0


@frozen
class Detail:
    """A row for each game, kept as columns, and totals that only the balance lab needs."""

    winners: Column  # bit 0 for the first seat, and so on
    unfinished: Column
    ending: Column  # its index in `rules.endings`, or -1 if unfinished
    decisions: Column
    choices: Column  # decisions with more than one option
    lead_changes: Column  # by `standing`
    comeback: Column  # 1 if a winner was once behind by `standing`
    trace: Column  # a number that differs if any choice does
    returns: tuple[Column, ...]  # by seat
    measures: tuple[Column, ...]
    moves: dict[MoveKind, Column]  # only those that were made
    offered: Counter[Face]  # decisions at which an option named it
    chosen: Counter[Face]
    fired: Counter[Face]  # times that its effects, triggers and standing effects did something
    open: Counter[MoveKind]  # decisions at which it could be made, and so could another kind
    gained: Counter[MoveKind]  # times that it brought the mover the entry that it names
    applied: Counter[MoveKind]  # times that this entry fired in the course of it
    dealt: tuple[int, ...]  # pieces that came to a seat that did not name them: entry N is at N - 1
    bites: int  # times that an experiment blanked or swapped an entry
    log: Column  # if asked for, each move: the slot of its kind, times 16, plus its player
    slots: dict[int, MoveKind]  # the kind in each slot that a move was made from
    arrivals: tuple[int, ...]  # pieces put on each cell: cell N is at N - 1


@frozen
class Results:
    games: int
    wins: tuple[int, ...]  # by seat; a shared win counts for each winner
    draws: int
    losses: int  # games that everyone lost
    unfinished: int  # never draws
    returns: tuple[int, ...]  # summed, by seat
    endings: tuple[int, ...]  # as in `rules.endings`
    decisions: Sums
    measures: tuple[Sums, ...]  # as in `rules.measures`
    moves: Counter[MoveKind]
    detail: Detail | None
    seconds: float = field(eq=False)  # spent playing, summed over the jobs
    effort: int = field(default=0, eq=False)  # of the bots' thinking: roughly native nanoseconds

    def __add__(self, later: Results) -> Results:
        return merge([self, later])


def merge(parts: Sequence[Results]) -> Results:
    """The results of all these games, in this order. There must be at least one part."""
    details = [part.detail for part in parts if part.detail]
    return Results(
        games=sum(part.games for part in parts),
        wins=_added(part.wins for part in parts),
        draws=sum(part.draws for part in parts),
        losses=sum(part.losses for part in parts),
        unfinished=sum(part.unfinished for part in parts),
        returns=_added(part.returns for part in parts),
        endings=_added(part.endings for part in parts),
        decisions=_pooled([part.decisions for part in parts]),
        measures=tuple(map(_pooled, zip(*(part.measures for part in parts), strict=True))),
        moves=_counted(part.moves for part in parts),
        detail=merge_details(details) if len(details) == len(parts) else None,
        seconds=sum(part.seconds for part in parts),
        effort=sum(part.effort for part in parts),
    )


def merge_details(parts: Sequence[Detail]) -> Detail:
    def moves(kind: MoveKind) -> Column:
        return _joined(part.moves.get(kind) or [0] * len(part.winners) for part in parts)

    return Detail(
        winners=_joined(part.winners for part in parts),
        unfinished=_joined(part.unfinished for part in parts),
        ending=_joined(part.ending for part in parts),
        decisions=_joined(part.decisions for part in parts),
        choices=_joined(part.choices for part in parts),
        lead_changes=_joined(part.lead_changes for part in parts),
        comeback=_joined(part.comeback for part in parts),
        trace=_joined(part.trace for part in parts),
        returns=tuple(map(_joined, zip(*(part.returns for part in parts), strict=True))),
        measures=tuple(map(_joined, zip(*(part.measures for part in parts), strict=True))),
        moves={kind: moves(kind) for kind in sorted({kind for p in parts for kind in p.moves})},
        offered=_counted(part.offered for part in parts),
        chosen=_counted(part.chosen for part in parts),
        fired=_counted(part.fired for part in parts),
        open=_counted(part.open for part in parts),
        gained=_counted(part.gained for part in parts),
        applied=_counted(part.applied for part in parts),
        dealt=_added(part.dealt for part in parts),
        bites=sum(part.bites for part in parts),
        log=_joined(part.log for part in parts),
        slots={slot: kind for part in parts for slot, kind in part.slots.items()},
        arrivals=_added(part.arrivals for part in parts),
    )


def _added(rows: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def _pooled(parts: Sequence[Sums]) -> Sums:
    return Sums(*_added((part.count, part.total, part.squares) for part in parts))


def _counted(parts: Iterable[Counter[_Key]]) -> Counter[_Key]:
    total: Counter[_Key] = Counter()
    for part in parts:
        total.update(part)
    return Counter(dict(sorted(total.items())))


def _joined(columns: Iterable[Iterable[int]]) -> Column:
    return array("i", chain.from_iterable(columns))
