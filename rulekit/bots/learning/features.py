"""What the learner looks at in one game, and where that lies in memory."""

from __future__ import annotations

from attrs import frozen

from rulekit.bots.learning.census import LONGEST_GAME, Census
from rulekit.bots.learning.counts import Counts, Faces
from rulekit.bots.learning.inputs import Inputs
from rulekit.bots.learning.patterns import plan_patterns
from rulekit.bots.learning.tables import Tables
from rulekit.bots.memory import Addition, plan_memory, record_of
from rulekit.lower import Compiled
from rulekit.source import limits

FIXED_ONE = 2**16
_WIDTH = 32  # units: a multiple of 16
_GATED_PAIRS = 12  # at most; the rest of the units are rectified, or count as they are
_NESTS, _NESTED_OPTIONS = 3, 700
_GAME_ROOM = 2**18  # words of lessons
_LESSON_ROOM = 12 * _GAME_ROOM


@frozen
class Features:
    addition: Addition
    size: int  # of a set of weights
    standing_rows: tuple[int, ...]
    progress_row: int

    @property
    def win_size(self) -> int:
        """What a value of 1 rather than 0 comes to: a whole win, or this much in stakes."""
        return 2 * self.links["STAKE_UNIT"] if self.links["HAS_STAKES"] else 1

    @property
    def links(self) -> dict[str, int]:
        return self.addition.links


def plan_features(compiled: Compiled, census: Census) -> Features:
    start = plan_memory(compiled).links["NODES"]
    rules, layout, tables = compiled.rules, compiled.layout, Tables(start, rows=1)
    seats, faces = len(rules.players), Faces(rules, census)
    inputs = Inputs(compiled, census, tables, faces.count)
    counts = Counts(compiled, census, tables, faces)
    heads = tables.rows * _WIDTH
    spreads = plan_patterns(rules, counts.cell_codes, tables, heads + (seats + 1) * _WIDTH)
    paces = tables.add(round(FIXED_ONE * tables.paces.get(row, 1)) for row in range(tables.rows))
    decisions = len(compiled.decisions) + 1
    longest = min(rules.decision_limit, LONGEST_GAME)
    state = layout.at["STACK_END"] - layout.at["STATE"] + 1
    nest = state + _NESTED_OPTIONS * layout.option_size
    links = {
        **tables.links,
        "HAS_LEARNER": True,
        "HAS_STAKES": rules.has_stakes,
        "STAKE_UNIT": max(2 * census.stake, 1) if rules.has_stakes else 1,
        "LONGEST_GAME": longest,
        "FIXED_ONE": FIXED_ONE,
        "WIDTH": _WIDTH,
        "FIRST_GATED": _WIDTH - 2 * min(_GATED_PAIRS, (_WIDTH - seats - 5) // 2),
        "PACES": paces,
        "HEADS": heads,
        "SPREADS": spreads,
        "NEST_SIZE": nest,
        "MOST_NESTS": _NESTS,
        "MOST_NESTED_OPTIONS": _NESTED_OPTIONS,
        "LESSON_ROOM": _LESSON_ROOM,
        "GAME_ROOM": _GAME_ROOM,
    }
    fresh = {
        **{name: len(record_of(name.title())) for name in ("mind", "practice")},
        "DISAGREEMENTS": 2 * decisions,
        **dict.fromkeys(("COUNTS", "BASE_COUNTS", "IS_CHANGED"), counts.slots),
    }
    size = spreads + decisions
    sizes = {
        # Each seat may have weights of its own. In study, the second set is the squares.
        "WEIGHTS": size,
        "SQUARES": size * max(seats - 1, 1),
        "TEMPERATURES": seats + 1,
        **dict.fromkeys(("MODELS", "OPENINGS", "GAUGED", "RETURNED"), seats + 1),
        **dict.fromkeys(("BASE_SUMS", "UNIT_SUMS", "HEAD", "GRADIENT"), _WIDTH),
        **dict.fromkeys(("HELD_SLOTS", "CHANGED_SLOTS"), counts.slots + 1),
        **dict.fromkeys(("INPUT_ROWS", "INPUT_AMOUNTS"), inputs.most_noted + counts.most_noted),
        "CHANGED_PIECES": rules.piece_limit + 1,
        "CHANGED_CELLS": 2 * rules.board.size,
        "SEES": rules.last_place + 1,
        "CODE_AT": rules.board.size + 1,
        "READINGS": links["PATTERN_COUNT"],
        "TRIED": limits.MAX_OPTIONS * layout.option_size,
        "NESTS": _NESTS * nest,
        "STEPS": 2 * (longest + 1) * len(record_of("Step")),
        "LESSONS": _LESSON_ROOM,
        "LESSON_STARTS": _LESSON_ROOM // len(record_of("Lesson")),
    }
    addition = Addition(tuple(tables.words), links, fresh, sizes)
    return Features(addition, size, tuple(inputs.standing_rows), inputs.progress_row)
