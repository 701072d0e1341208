"""Swaps entries' names for the titles that their designer typed, and back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from rulekit.check.model import Entry
from rulekit.game.moves import spoken
from rulekit.source.nodes import spaced

_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def _folded(text: str) -> str:
    return spoken(text).translate(_APOSTROPHES)


class _Swaps:
    """Replaces whole words and phrases, the longest first."""

    def __init__(self, swaps: dict[str, str], verbs: Iterable[str]) -> None:
        self._swaps = swaps
        phrases, firsts = (
            "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
            for words in (swaps, verbs)
        )
        self._phrase = re.compile(rf"(?<!\w)(?:{phrases})(?!\w)")
        self._verb = re.compile(rf"(?:{firsts})(?!\w)|")

    def in_text(self, text: str) -> str:
        return self._phrase.sub(lambda found: self._swaps[found[0]], text)

    def in_move(self, text: str) -> str:
        """Its verb is left alone, since a card may have the same name."""
        verb = self._verb.match(text)
        assert verb
        return verb[0] + self.in_text(text[verb.end() :])


class Titles:
    """`powder_keg_goblin` is `Powder-Keg Goblin`. An entry that was given no title has none."""

    def __init__(self, entries: Iterable[Entry], verbs: Iterable[str]) -> None:
        self._entries, self._verbs = list(entries), set(verbs)
        self.by_name = {
            entry.name + level: entry.title + level
            for entry in self._entries
            if entry.is_titled
            for level in ("", *map(str, range(2, entry.top_level + 1)))
        }

    @cached_property
    def _showing(self) -> _Swaps:
        # A label may hold a title already, and a word of that may be another entry's name.
        return _Swaps({title: title for title in self.by_name.values()} | self.by_name, self._verbs)

    @cached_property
    def _reading(self) -> _Swaps:
        """A title that two entries share stands for neither."""
        counts = Counter(map(_folded, self.by_name.values()))
        names = {_folded(title): name for name, title in self.by_name.items()}
        swaps = {title: name for title, name in names.items() if counts[title] == 1}
        own = {spoken(entry.name): entry.name for entry in self._entries}
        return _Swaps(own | swaps, map(spoken, self._verbs))

    def shown(self, label: str) -> str:
        """An entry's name or a piece's label, as people read it."""
        return spaced(self._showing.in_text(label) if self.by_name else label)

    def shown_move(self, text: str) -> str:
        return spaced(self._showing.in_move(text) if self.by_name else text)

    def with_names(self, typed: str) -> str:
        """A move with names in place of its titles. If it has none, it comes back as it is."""
        named = self._reading.in_move(_folded(typed)) if self.by_name else typed
        return typed if _folded(named) == _folded(typed) else named

    def offered(self, text: str) -> str:
        """A move or a part of one, with its titles if it has any and can be typed with them."""
        shown = self.shown_move(text)
        is_better = shown != spaced(text) and spoken(self.with_names(shown)) == spoken(text)
        return shown if is_better else text
