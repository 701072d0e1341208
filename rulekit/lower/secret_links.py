"""The constants with which the run-time library keeps secrets: see `runtime/secrets/covers.py`."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check.analysis.possible import Trait
from rulekit.check.analysis.secrecy import MOST_DRAWN
from rulekit.lower.code import Unit
from rulekit.lower.layout import fields_of
from rulekit.lower.statements.secrets import secret_rows


def link_secrets(unit: Unit) -> dict[str, int]:
    rules, layout, constants = unit.rules, unit.layout, unit.constants
    secrecy = layout.secrecy
    declared = rules.declared_places
    kinds = range(len(rules.entries) + 1)
    guesses = [_guesses(unit, kind, trait) for kind in kinds for trait in secrecy.drawn]
    return {
        **layout.parts,
        "HAS_SECRETS": rules.has_secrets,
        "HAS_COVERS": secrecy.has_covers,
        "HAS_REMOVALS": secrecy.has_removals,
        "HAS_FACTS": bool(rules.facts),
        "HAS_PRIVATE_BLOCKS": rules.has_private_blocks,
        "HAS_UNTOLD": secrecy.has_untold_decisions,
        "POOLS": constants.word(tuple(secrecy.pools)),
        "DECLARED": constants.row(int(place in declared) for place in range(rules.last_place + 1)),
        "SECRETS": constants.row([*_secrets(unit)]),
        "SECRET_COUNT": len(secret_rows(rules)),
        "DRAWN": constants.row(word for trait in secrecy.drawn for word in _drawn(unit, trait)),
        "DRAWN_COUNT": len(secrecy.drawn),
        "MOST_DRAWN": MOST_DRAWN,
        "GUESSES": constants.row(guesses),
    }


def _guesses(unit: Unit, kind: int, trait: Trait) -> int:
    return unit.constants.word(tuple(sorted(unit.layout.secrecy.guesses.get((kind, trait), ()))))


def _secrets(unit: Unit) -> Iterator[int]:
    layout = unit.layout
    for stat, holder in secret_rows(unit.rules):
        yield layout.stat_address(stat, holder)
        yield 1 + layout.room_for(stat.type)
        yield layout.cover_address(stat, holder) - 1
        yield _guesses(unit, 0, stat)
        yield int(stat in layout.secrecy.unsure)


def _drawn(unit: Unit, trait: Trait) -> tuple[int, int, int]:
    is_unsure = int(trait in unit.layout.secrecy.unsure)
    if isinstance(trait, str):
        return fields_of("Piece")[trait], 0, is_unsure
    return unit.layout.stats[trait], int(trait.type.item is not None), is_unsure
