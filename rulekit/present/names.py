"""Writes the names and values of a rule file as people read them."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from rulekit.check.model import Entry, Rules
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, Constant, Type
from rulekit.game import Game
from rulekit.source.nodes import spaced

_ENDS = {"from": "start", "to": "goal"}  # as nouns


def heading(name: str) -> str:
    """`max_hand` is `Max hand`. A short name with no vowel, such as `hp`, is an abbreviation."""
    is_short = len(name) <= 3 and name.isascii() and not set(name) & set("aeiouy")
    return name.upper() if is_short else name[:1].upper() + spaced(name[1:])


def owned(rules: Rules, seat: int | None, name: str) -> str:
    """`Ann's hand`, or `hand` if it is nobody's."""
    return name if seat is None else f"{rules.players[seat].name}'s {name}"


def noun(name: str, sort: str) -> str:
    """What a move chooses. A name of one letter means nothing, so its type stands in."""
    return _ENDS.get(name) or spaced(name if len(name) > 1 else sort)


def stat_name(rules: Rules, stat: Stat) -> str:
    """A seat's deck is its `character`, if decks have no cards."""
    is_character = stat is rules.decks.stat and rules.decks.are_characters
    return "character" if is_character else stat.name


def constant_text(rules: Rules, kind: Type, value: Constant) -> str:
    if isinstance(value, tuple):
        gap = "; " if kind.item and kind.item.item else ", "
        return gap.join(constant_text(rules, kind.item or kind, item) for item in value) or "none"
    if kind == ENTRY and value:
        return rules.entries[value - 1].title
    return spaced(rules.describe(kind, value))


def has_own_label(game: Game) -> bool:
    return game.source.root.get("label") is not None


def label_title(entry: Entry, label: str) -> str:
    """The label `two of clubs` as the title `Two of Clubs`, without a level."""
    return heading(re.sub(rf"\b{entry.name}\d*\b", lambda _: entry.title, label))


def file_stem(name: str) -> str:
    """`Tic-Tac-Toe!` is `tic-tac-toe`."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40] or "game"


def quoted(path: Path) -> str:
    """A path as it would be typed in a command."""
    typed = shlex.quote(str(path))
    return f'"{path}"' if os.name == "nt" and typed != str(path) else typed
