"""Plans how the learner reads stats, gauges and decisions."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.bots.learning.census import Census, Span, gauge_key, stat_key
from rulekit.bots.learning.tables import Tables
from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.check.types import (
    CELL,
    COLUMN,
    DIRECTION,
    ENTRY,
    FLAG,
    LINK,
    NUMBER,
    PIECE,
    PLAYER,
    TARGET,
    Type,
)
from rulekit.lower import Compiled
from rulekit.lower.gauges import gauges

SORTS = {
    "NUMBER_INPUT": 1, "LINEAR_INPUT": 2, "CATEGORY_INPUT": 3, "PLAYER_INPUT": 4, "PIECE_INPUT": 5,
}  # fmt: skip
KNOTS = 28  # they reach 256 steps
_KNOT_REACH = 128  # steps, for the largest value that was seen
_MOST_EXACT = 64
_MOST_ROWS = 2048  # for one stat of all the cells, or of all the spaces
_CHOSEN_NUMBERS = Span(0, 0, 32)


def entries_within(rules: Rules, span: Span) -> range:
    """The catalogs that a stat's entries came from; all, if it never held one."""
    ends = [rules.entries[one - 1].catalog for one in (max(span.low, 1), span.high) if span.high]
    ids = [entry.id for entry in rules.entries if not ends or entry.catalog in ends]
    return range(ids[0], ids[-1] + 1) if ids else range(1, 1)


def values_of(rules: Rules, kind: Type, span: Span) -> range:
    """Those that are not nothing, of a type other than numbers and pieces."""
    if kind == ENTRY:
        return entries_within(rules, span)
    counts = {
        FLAG: 1, PLAYER: len(rules.players), CELL: rules.board.size, LINK: rules.board.size,
        COLUMN: rules.board.most_columns,
        DIRECTION: 8,
    }  # fmt: skip
    return range(1, counts.get(kind, rules.last_place) + 1)


class Inputs:
    """Adds its tables as it is made."""

    def __init__(self, compiled: Compiled, census: Census, tables: Tables, faces: int) -> None:
        self._rules, self._layout = rules, layout = compiled.rules, compiled.layout
        self._census, self._tables, self._faces = census, tables, faces
        seats, size = len(rules.players), layout.at["PIECES"] - layout.at["WORLD"]
        words: list[dict[str, int]] = [{}] * (seats * size)
        for number, stat in enumerate(layout.stats):
            for seat, address, source in self._stat(number, stat):
                words[(seat - 1) * size + address - layout.at["WORLD"]] = source
        read = [
            2 * word + (source["sort"] == SORTS["NUMBER_INPUT"] and source["centre"] != 0)
            for word, source in enumerate(words[:size])
            if source
        ]
        chosen = [
            source
            for choice in compiled.choices
            for source in [{}, *map(self._chosen, choice.types), *[{}] * layout.option_size][
                : layout.option_size
            ]
        ]
        secret = {pair[0]: pair[1] for pair in census.secret_gauges}
        distinct = (one for one in range(len(gauges(rules))) if one not in census.repeated_gauges)
        used = [one for one in distinct if secret.get(one, 1)]
        readings = [
            self._gauge(gauge, reading, are_others_known=gauge not in secret)
            for gauge in used
            for reading in range(3)
        ]
        progress = self._input(NUMBER, Span(0, census.length // 2, 2 * census.length))
        self.most_noted = 12 * len(read) + 5 * len(readings) + 4 * layout.option_size + 32
        tables.links |= {
            **SORTS,
            "KNOTS": KNOTS,
            "SEAT_ROWS": tables.take_rows(seats + 1),
            "OUT_ROWS": tables.take_rows(seats + 1),
            "TURN_ROWS": tables.take_rows(seats + 1),
            "DECISION_ROWS": tables.take_rows((len(compiled.decisions) + 1) * seats + 2),
            "CHOICE_ROWS": tables.take_rows(len(compiled.choices)),
            "STAT_INPUTS": tables.add_records("Input", words),
            "READ_WORDS": tables.add_list(read),
            "VALUE_INPUTS": tables.add_records("Input", chosen),
            "PROGRESS_INPUT": tables.add_records("Input", [progress]),
            "GAUGE_INPUTS": tables.add_records("Input", readings),
            "GAUGES": tables.add_list(2 * one + (one not in secret) for one in used),
            "IS_ON_BOARD": tables.add([1, *_are_on_board(compiled)]),
            "IS_MOVE": tables.add([1, *(one.is_move for one in compiled.decisions)]),
        }
        self.progress_row = progress["row"]
        has_standing = rules.standing is not None and used[:1] == [0]
        # The rows of the lead by `standing`, from which a new learner starts.
        self.standing_rows = [readings[0]["row"]] if has_standing else []

    def _chosen(self, kind: Type) -> dict[str, int]:
        return self._input(kind, _CHOSEN_NUMBERS if kind == NUMBER else Span(), is_exact=True)

    def _gauge(self, gauge: int, reading: int, *, are_others_known: bool) -> dict[str, int]:
        """The first reading has knots. It is one's own value, where that is all that is known."""
        span = self._census.spans[gauge_key(gauge, reading if are_others_known else 2)]
        return self._input(NUMBER, span, is_linear=reading > 0)

    def _input(
        self, kind: Type, span: Span, *, is_linear: bool = False, is_exact: bool = False
    ) -> dict[str, int]:
        """With rows of its own. A small number that `is_exact` is never blurred with the next."""
        if kind == NUMBER:
            source = {
                "sort": SORTS["LINEAR_INPUT" if is_linear else "NUMBER_INPUT"],
                "size": 1 + max(-span.low, span.high) // _KNOT_REACH,
                "centre": span.mean,
                "scale": max((span.high - span.low) // 4, 2),
                "most_exact": span.high * (is_exact and span.high <= _MOST_EXACT),
            }
        elif kind in (PIECE, TARGET):
            size = (
                self._rules.board.size + self._faces + len(self._rules.players) * (kind == TARGET)
            )
            source = {"sort": SORTS["PIECE_INPUT"], "size": size}
        else:
            values = values_of(self._rules, kind, span)
            sort = SORTS["PLAYER_INPUT" if kind == PLAYER else "CATEGORY_INPUT"]
            source = {"sort": sort, "size": len(values), "centre": values.start - 1}
        return self._with_rows(source)

    def _with_rows(self, source: dict[str, int]) -> dict[str, int]:
        return source | {"row": self._tables.take_rows(_rows_of(source))}

    def _stat(self, number: int, stat: Stat) -> Iterator[tuple[int, int, dict[str, int]]]:
        """For each seat, the input that reads each word of a stat."""
        rules, layout = self._rules, self._layout
        if stat.holder == "piece" or any(stat is one.ends for one in rules.statuses.values()):
            return
        spans, holders = self._census.spans, layout.holders_of(stat.holder)
        span = spans.get(stat_key(number), Span())
        if stat.low is not None and stat.high is not None and stat.high - stat.low <= 16:
            span = Span(stat.low, span.mean, stat.high)
        if stat.holder in ("cell", "link", "space"):
            by_holder = [[one] for one in self._of_places(stat, span, len(holders))]
        elif (item := stat.type.item) is None:
            by_holder = [[self._input(stat.type, span, is_exact=True)] for _ in holders]
        else:
            items = spans.get(stat_key(number, items=True), Span())
            by_holder = [self._of_list(item, span, items, stat) for _ in holders]
        for seat in rules.seats:
            for index, holder in enumerate(holders):
                relative = (holder - seat) % len(holders) if stat.holder == "player" else index
                for word, source in enumerate(by_holder[relative]):
                    yield seat, layout.stat_address(stat, holder) + word, source

    def _of_list(self, item: Type, lengths: Span, items: Span, stat: Stat) -> list[dict[str, int]]:
        """Its length, then its items, which share their rows."""
        each = self._input(item, Span(items.low, 0, items.high)) if item.item is None else {}
        length = self._input(NUMBER, Span(0, 0, lengths.high))
        return [length, *[each] * self._layout.room_for(stat.type)]

    def _of_places(self, stat: Stat, span: Span, count: int) -> list[dict[str, int]]:
        """Each place has rows of its own, if they are few enough, besides those that all share."""
        kind = NUMBER if stat.type.item else stat.type
        shared = self._input(kind, Span(span.low, 0, span.high), is_linear=True)
        if _rows_of(shared) * count > _MOST_ROWS:
            return [shared] * count
        return [self._with_rows(shared) | {"shared_row": shared["row"]} for _ in range(count)]


def _are_on_board(compiled: Compiled) -> list[bool]:
    """For each decision, whether it is a move that may name a cell; or all are, if none may."""
    naming = [bool({CELL, LINK, COLUMN} & set(choice.types)) for choice in compiled.choices]
    found = [one.is_move and any(naming[at] for at in one.choices) for one in compiled.decisions]
    return found if any(found) else [True] * len(found)


def _rows_of(source: dict[str, int]) -> int:
    if source["sort"] == SORTS["NUMBER_INPUT"]:
        return 1 + 2 * KNOTS + max(source["most_exact"] - 8, 0)
    return 1 if source["sort"] == SORTS["LINEAR_INPUT"] else source["size"]
