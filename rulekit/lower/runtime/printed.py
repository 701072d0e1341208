"""Gives a piece the stats that its entry prints."""

from rulekit.core.prelude import Ints
from rulekit.lower.runtime.links import LEVELS, PRINTED, PRINTED_AT, PRINTED_COUNT, Piece


def print_stats(words: Ints) -> None:
    """Of a piece's record, or of its cover, for the kind and the level that are in it."""
    it = Piece(int(words))
    row = PRINTED + (it.kind * LEVELS + max(it.level, 1) - 1) * PRINTED_COUNT
    for stat in range(PRINTED_COUNT):
        words[PRINTED_AT[stat]] = row[stat]
