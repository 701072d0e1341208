"""Reads what is printed on each piece of a game in progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from rulekit.check.terms import Stat
from rulekit.game import State
from rulekit.game.view import Survey
from rulekit.game.words import Json


@frozen(order=True)
class Look:
    """All that is printed on a piece."""

    owner: int
    kind: int
    level: int
    stats: tuple[tuple[int, ...], ...]  # for each that is printed, its value or a blank
    deck: int = 0  # the seats' deck that it belongs to


def looks_in(state: State, printed: Sequence[Stat]) -> Iterator[tuple[int, Look]]:
    """Each piece's place and look."""
    layout, fields, words = state.game.compiled.layout, state.game.wording.fields, state.words
    records = layout.holders["piece"]
    first = records.start - layout.at["STATE"] + records.size
    end = first + (records.count - 1) * records.size
    offsets = [fields[name] for name in ("place", "owner", "kind", "level")]
    offsets += (layout.stats[one] for one in printed)
    columns = (words[first + offset : end : records.size] for offset in offsets)
    for place, owner, kind, level, *stats in zip(*columns, strict=True):
        if place:
            yield place, Look(owner, kind, level, tuple((value,) for value in stats))


def open_table(state: State) -> Json:
    """A view of the table with nothing hidden."""
    return Survey(state.game.wording, state.survey(None, is_open=True), 0, is_open=True).table()
