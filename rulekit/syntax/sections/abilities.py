"""The keys of triggers and standing effects: `when any played in hand`, `while on board`."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TypeAlias

from rulekit.source.nodes import Node, Scalar
from rulekit.syntax.declarations import StandingEffect, Trigger
from rulekit.syntax.sections.shapes import KeyGroup, Reading, key_words
from rulekit.syntax.sections.values import BLOCK, name_at
from rulekit.syntax.tree import Name

Words: TypeAlias = list[re.Match[str]]

_BETWEEN_PLACES = frozenset({",", "in", "on", "or", "and"})


def ability_key(text: str) -> str:
    """The one spelling of a key, by which `copies` finds it."""
    return key_words(text.replace(",", ", ")).replace(" ,", ",")


def _words(key: Scalar) -> Words:
    """The words of a key. Among spaces, `_` holds a name together: `when put_in_play in hand`."""
    return list(re.finditer(r"[^\s,]+|," if " " in key.text else r"[^_,]+|,", key.text))


def _name(key: Scalar, words: Words, reading: Reading) -> Name:
    return name_at(key, words[0].start(), words[-1].end(), reading)


def _places(key: Scalar, words: Words, reading: Reading) -> tuple[Name, ...]:
    runs = groupby(words, lambda word: word[0] in _BETWEEN_PLACES)
    return tuple(_name(key, list(run), reading) for between, run in runs if not between)


def _starts_places(word: str, following: str) -> bool:
    if word == "on":
        return following in ("board", "track")
    return word == "in" and following not in _BETWEEN_PLACES


def _trigger(key: Scalar, node: Node, reading: Reading) -> Trigger:
    body = BLOCK.read(node, reading)
    first, *words = _words(key)
    is_any = bool(words) and words[0][0] == "any"
    words = words[is_any:]
    cuts = (at for at in range(1, len(words) - 1) if _starts_places(words[at][0], words[at + 1][0]))
    cut = next(cuts, len(words))
    event, zones = words[:cut], _places(key, words[cut:], reading)
    crosses = bool(event) and event[0][0] in ("entering", "leaving")
    if len(event) <= crosses or first[0] not in ("when", "before"):
        fix = "The forms are `when played`, `before any moved in hand` and `when leaving board`."
        what = "a zone, `board` or `track`" if crosses else "an event"
        reading.refuse(key.place, "wrong-form", f"`{key.text}` does not name {what}.", fix)
    crossing = _name(key, event[1:], reading) if crosses else None
    name = _name(key, event[:1] if crosses else event, reading)
    before = first[0] == "before"
    return Trigger(key.place, ability_key(key.text), before, is_any, name, crossing, zones, body)


def _while_in(key: Scalar, node: Node, reading: Reading) -> StandingEffect:
    body = BLOCK.read(node, reading)
    words = _words(key)[1:]
    zones = _places(key, words, reading)
    if not zones or words[0][0] not in ("in", "on"):
        fix = "Write `while on board`, `while on track` or `while in hand, bag`."
        reading.refuse(key.place, "wrong-form", f"`{key.text}` does not say where.", fix)
    return StandingEffect(key.place, ability_key(key.text), zones, body)


def standing_effect_under(name: str, description: str) -> KeyGroup:
    """The standing effect of a status or a rule, whose key names no place."""

    def read(key: Scalar, node: Node, reading: Reading) -> StandingEffect:
        return StandingEffect(key.place, name, (), BLOCK.read(node, reading))

    return KeyGroup(f"^{name}$", read, BLOCK.schema, description, "standing_effects", (name,))


TRIGGERS = KeyGroup(
    "^(when|before)( |$)",
    _trigger,
    BLOCK.schema,
    "A trigger: statements that run just after (`when`) or just `before` an event.",
    "triggers",
    ("when moved", "when removed", "when turn starts", "when turn ends", "before moved"),
)
WHILE_IN = KeyGroup(
    "^while( |$)",
    _while_in,
    BLOCK.schema,
    "A standing effect, which lasts while the piece is there.",
    "standing_effects",
    ("while on board", "while on track"),
)
