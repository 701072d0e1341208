"""Says how each stat is merged after a simultaneous phase, for `runtime/phases.py`."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from rulekit.check.model import Rules
from rulekit.check.terms import Stat
from rulekit.check.types import ANY_NUMBER, NUMBER
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, address_of, between, do, expr, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.modified import widened
from rulekit.lower.abilities.standing_effects import read_bonus
from rulekit.lower.code import Code
from rulekit.lower.layout import Layout
from rulekit.lower.sites import Problem
from rulekit.source import limits


class Merge(IntEnum):
    LAST_STANDS = 0
    ADDS_UP = 1
    WHOLE_LIST = 2
    LONGEST_STANDS = 3
    SEAT_BY_SEAT = 4  # a set of seats
    NAMES_PIECES = 5  # left until the pieces have been merged


def _merge_of(rules: Rules, stat: Stat) -> Merge:
    if rules.corrected.merging:
        if stat.type.has_pieces:
            return Merge.NAMES_PIECES
        for status in rules.statuses.values():
            if stat in (status.ends, status.coming, status.awaits):
                return Merge.SEAT_BY_SEAT if stat is status.awaits else Merge.LONGEST_STANDS
    elif stat not in rules.stats:
        return Merge.LAST_STANDS
    if stat.type.item is not None:
        return Merge.WHOLE_LIST
    return Merge.ADDS_UP if stat.type == NUMBER and stat in rules.stats else Merge.LAST_STANDS


def merge_table(layout: Layout, span: range, stats: Iterable[tuple[int, Stat]]) -> list[int]:
    """For each word: its Merge; then a number's range, or its index in a list and that's size."""
    rows = [(0, 0, 0)] * len(span)
    merges = {stat: _merge_of(layout.rules, stat) for stat in layout.stats}
    for address, stat in stats:
        merge, size = int(merges[stat]), 1 + layout.room_for(stat.type)
        for index in range(size):
            rows[address - span.start + index] = (merge, index, size)
        if merge == Merge.ADDS_UP:
            low = limits.MIN_NUMBER if stat.low is None else stat.low
            high = limits.MAX_NUMBER if stat.high is None else stat.high
            rows[address - span.start] = (merge, low, high)
    for address in filter(span.__contains__, layout.counts):
        rows[address - span.start] = (int(Merge.ADDS_UP), 0, limits.MAX_NUMBER)
    for address in filter(
        span.__contains__, range(layout.at["KNOWN_CELLS"], layout.at["KNOWN_KINDS"])
    ):
        rows[address - span.start] = (int(Merge.SEAT_BY_SEAT), 0, 0)
    return [word for row in rows for word in row]


def follow_claims(code: Code, player: Expr) -> None:
    """Merges a player's changes to the stats that name pieces."""
    for stat in code.unit.layout.stats if code.rules.has_phases else ():
        if stat.type.has_pieces:
            with code.each_holder(stat.holder) as holder:
                piece = holder if stat.holder == "piece" else ZERO
                word, is_list = address_of(code.stored(stat, holder)), stat.type.item is not None
                code.emit(do("follow_stat", player, piece, word, int(is_list)))


def limit_stats(code: Code, site: Expr) -> None:
    """Brings every number into its range, once the changes of all the seats are added up."""
    for stat in code.rules.stats if code.rules.has_phases else ():
        if stat.type == NUMBER:
            with (
                code.each_holder(stat.holder) as holder,
                code.when(code.piece(holder, "place") if stat.holder == "piece" else ONE),
            ):
                word = code.stored(stat, holder)
                code.emit(
                    store(word, widened(stat, word, code.hold(read_bonus(code, stat, holder))))
                )
                overflow = core.Fail(site, expr(int(Problem.OVERFLOW)))
                code.branch(between(word, ANY_NUMBER), [], [overflow])
