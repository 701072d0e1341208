"""The constants that the run-time library is linked with: see `runtime/links.py`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from rulekit.check.board import FORWARDS
from rulekit.check.types import ENTRY, NUMBER, PIECE, PLACE, PLAYER, TARGET, ZONE, Constant
from rulekit.lower.board_links import fixed_viewers, link_boards
from rulekit.lower.choices.labels import sight_may_fail
from rulekit.lower.choices.late import has_late_tests
from rulekit.lower.choices.strategies import UNWANTED
from rulekit.lower.code import Code, Unit
from rulekit.lower.layout import Layout, fields_of
from rulekit.lower.merging import Merge, merge_table
from rulekit.lower.secret_links import link_secrets
from rulekit.lower.sets.plans import bits_of
from rulekit.lower.sets.words import split
from rulekit.lower.sites import FACT_HOLDS_BIT, PHASE_BITS, PROBLEM_KINDS, Note, Outcome, Problem
from rulekit.lower.statements.pieces import ordered_places
from rulekit.lower.statements.secrets import everyone
from rulekit.source import limits

_NOTES = {
    "NOTE_SHOW": Note("show", (PIECE, PLACE, NUMBER)),
    "NOTE_FACT": Note("fact", (PIECE, NUMBER, NUMBER)),
    "NOTE_SHUFFLE": Note("shuffle", (ZONE,)),
    "NOTE_ROLL": Note("roll", (NUMBER, NUMBER)),
    "NOTE_RULE": Note("rule", (NUMBER,)),
    "NOTE_TOGETHER": Note("together"),
    "NOTE_REVEAL": Note("reveal"),
    "NOTE_GIVE_BACK": Note("give back", (PLAYER, PIECE)),
}
_FEATURES = ("HAS_BUNDLES", "HAS_CIRCLES", "HAS_MASKS", "HAS_MODIFIED_LOOKS", "HAS_PREVIOUS")
_SORTS = {PIECE: 1, TARGET: 1, ENTRY: 2}


def link_constants(unit: Unit) -> dict[str, int]:
    rules, layout = unit.rules, unit.layout
    code = Code(unit, rules.name, rules.place)
    layout.reserve("REACHED", len(unit.sites))
    axes = [way for way in rules.board.directions if way in FORWARDS]
    features = {
        "HAS_PHASES": rules.has_phases,
        "HAS_SELECTIONS": layout.secrecy.has_selections,
        "HAS_PILES": any(ordered_places(code)),
        "HAS_STANDING_EFFECTS": bool(rules.standings),
        "HAS_TESTS": bool(rules.tests),
        "HAS_LASTING_NAMES": rules.lasting is not None,
        "HAS_RIM": bool(rules.board.rim),
        "HAS_LATE_TESTS": has_late_tests(unit),
        "HAS_TALLIES": False,
        "HAS_VIEWS": True,
        "CHOICES_NEED_SIGHT": "CHOICES_NEED_SIGHT" in unit.features or sight_may_fail(rules),
        "MERGES_IN_FULL": rules.corrected.merging,
        "OPTIONS_GO_BY_LOOKS": rules.corrected.options,
        **{name: name in unit.features for name in _FEATURES},
    }
    return {
        **layout.at,
        **features,
        **{name: value for name, value in vars(limits).items() if name.startswith("MAX_")},
        **{member.name: int(member) for kind in (Merge, Outcome, Problem) for member in kind},
        **{name: unit.note(note) for name, note in _NOTES.items()},
        **{name: unit.constants.row(row) for name, row in _rows(code).items()},
        **link_secrets(unit),
        **link_boards(code),
        "DIRECTIONS": unit.constants.word(rules.board.directions),
        "AXES": len(axes),
        "STRIDES": unit.constants.word(tuple(map(rules.board.stride, axes))),
        "UNWANTED": UNWANTED,
        "PROBLEM_KINDS": PROBLEM_KINDS,
        "PHASE_BITS": PHASE_BITS,
        "FACT_HOLDS_BIT": FACT_HOLDS_BIT,
        "PIECE_VALUE": _SORTS[PIECE],
        "ENTRY_VALUE": _SORTS[ENTRY],
        "PRINTED_COUNT": sum(bool(stat.printed) for stat in rules.stats),
        "LEVELS": rules.top_level,
        "PLAYERS": len(rules.players),
        "CELLS": rules.board.size,
        "SET_WORDS": layout.set_words,
        "PLACES": rules.last_place,
        "FIRST_SPACE": rules.spaces.start,
        "PIECE_LIMIT": rules.piece_limit,
        "POSITION_LIMIT": rules.position_limit,
        "DEPTH_LIMIT": rules.depth_limit,
        "DECISION_LIMIT": rules.decision_limit,
        "EVERYONE": everyone(code),
        "WORLD_SIZE": layout.world_size,
        "STATS_SIZE": layout.at["PIECES"] - layout.at["WORLD"],
        "PIECE_SIZE": layout.holders["piece"].size,
        "ZONE_SIZE": layout.zone_size,
        "BUNDLE_STRIDE": layout.bundle_stride,
        "OPTION_SIZE": layout.option_size,
    }


def _rows(code: Code) -> dict[str, Iterable[int]]:
    rules, layout, choices = code.rules, code.unit.layout, code.unit.choices
    places = range(rules.last_place + 1)
    zones = [rules.zone_at(place) for place in places]
    hidden = {place for pool in rules.pools for place in pool.places}
    world, pieces, size = layout.at["WORLD"], layout.at["PIECES"], layout.holders["piece"].size
    held = [
        (layout.stat_address(stat, holder), stat, holder)
        for stat in layout.stats
        if stat.holder != "piece"
        for holder in layout.holders_of(stat.holder)
    ]
    table_stats = [(address, stat) for address, stat, _ in held]
    piece_stats = [(at, stat) for stat, at in layout.stats.items() if stat.holder == "piece"]
    verbs = list(dict.fromkeys(choice.verb for choice in choices))
    forms = [(choice.verb, choice.types, choice.goes_on) for choice in choices]
    pickings = [decision.picking for decision in code.unit.decisions]
    padding = [0] * layout.option_size
    covers = [
        (layout.cover_address(one, by), one, by) for _, one, by in held if one in layout.shadows
    ]
    starts = [(at, one.start_of(by)) for at, one, by in held + covers]
    return {
        "FIRST_STATE": _first_state(layout, starts),
        "FIRST_PIECE": _starts(range(size), [(at, stat.start) for at, stat in piece_stats]),
        "PRINTED_AT": (at for at, stat in piece_stats if stat.printed),
        "PRINTED": [
            code.unit.constants.word(stat.start_for(kind, level + 1))
            for kind in range(len(rules.entries) + 1)
            for level in range(rules.top_level)
            for _, stat in piece_stats
            if stat.printed
        ],
        "STAT_RANGES": merge_table(layout, range(world, pieces), table_stats)
        if rules.has_phases
        else (),
        "FACE_RANGES": merge_table(layout, range(fields_of("Piece")["kind"], size), piece_stats),
        "ORDERED": ordered_places(code),
        "HIDDEN": (int(place in hidden) for place in places),
        "VIEWERS": (
            fixed_viewers(code, at[0].seen_by, at[1]) if at else everyone(code) for at in zones
        ),
        "OWNER_OF": (found[1] if found else 0 for found in zones),
        "IS_RIM": (int(place in rules.board.rim) for place in places),
        "STEP": (
            rules.board.adjacent_step(cell, way)
            for cell in range(rules.board.size + 1)
            for way in range(9)
        ),
        "BYTE_BITS": map(_bit_positions, range(256)),
        "PREFERENCES": accumulate((len(one.preferences) for one in rules.strategies), initial=0),
        "PICKING": [0, *(1 + one.has_head if one else 0 for one in pickings)] * any(pickings),
        "VERBS": (verbs.index(choice.verb) + 1 for choice in choices),
        "FORMS": (forms.index(form) + 1 for form in forms),
        "ARITY": (len(choice.types) for choice in choices),
        "ARGUMENTS": (
            sort
            for choice in choices
            for sort in [0, *(_SORTS.get(kind, 0) for kind in choice.types), *padding][
                : layout.option_size
            ]
        ),
    }


def _bit_positions(byte: int) -> int:
    positions = (bit for bit in range(8) if byte >> bit & 1)
    return sum(bit << 4 * index for index, bit in enumerate(positions))


def _starts(span: range, starts: Iterable[tuple[int, Constant]]) -> list[int]:
    words = [0] * len(span)
    for address, start in starts:
        given = [len(start), *start] if isinstance(start, tuple) else [start]
        for offset, word in enumerate(given, address - span.start):
            words[offset] = word if isinstance(word, int) else 0
    return words


def _first_state(layout: Layout, starts: Iterable[tuple[int, Constant]]) -> list[int]:
    at, empty = layout.at, split(bits_of(layout.rules.board.places), layout.set_words)
    words = _starts(range(at["STATE"], at["STACK"]), starts)
    words[fields_of("Game")["top"]] = at["STACK"]
    for name in ("KIND_MASKS", "OWNER_MASKS"):
        start = at[name] - at["STATE"]
        words[start : start + len(empty)] = empty
    return words
