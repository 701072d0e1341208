"""A choice of several things: what is on offer, and reading the whole of one from a line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from attrs import frozen

from rulekit.game.moves import IllegalMove, Move, quoted, spoken
from rulekit.game.words import GOES_ON, NONE
from rulekit.lower.sites import Picking
from rulekit.source import suggest

_BETWEEN = (",", "and", "+", "&")
_NO_ITEMS = ((NONE,), ("none",))
_Words = tuple[str, ...]


@frozen
class Selection:
    """What a player has yet to choose. Each item is the move that would pick it alone."""

    verb: str
    name: str
    items: tuple[Move, ...]  # like things come as often as there are of them
    values: tuple[int, ...]  # by an item's `index`: the engine's word for it
    picked: tuple[Move, ...]  # so far
    least: int  # more, as is `most`
    most: int
    picking: Picking

    @property
    def amount(self) -> str:
        """Such as `2`, `up to 3` or `any number`."""
        if self.least >= self.most:
            return str(self.most)
        if self.most == len(self.items):
            return f"at least {self.least}" if self.least else "any number"
        return f"{self.least} to {self.most}" if self.least else f"up to {self.most}"

    @property
    def is_of_numbers(self) -> bool:
        return any(item.parts[0].text.isdecimal() for item in self.items)

    def line(self, head: str, items: Sequence[Move]) -> str:
        return f"{head} {', '.join(item.parts[0].text for item in items) or NONE}"

    def read(self, words: _Words) -> list[Move]:
        """The items that these words name. Raises IllegalMove."""
        named: dict[_Words, list[Move]] = {}
        for item in self.items:
            named.setdefault(words_of(item.parts[0].text), []).append(item)
        for item in sorted(self.items, key=lambda one: one.index):
            short = item.plain.removesuffix(GOES_ON).removeprefix(item.verb)
            for text in (short, *item.parts[0].others):
                named.setdefault(words_of(text), []).append(item)
        opening = words_of(f", {self.name}:")  # as a log has it
        words = words[len(opening) :] if words[: len(opening)] == opening else words
        names = [] if words in _NO_ITEMS and words not in named else self._split(words, named)
        found: dict[int, Move] = {}
        # Full names go first, so that a short one does not take what they need.
        for at, name in sorted(enumerate(names), key=lambda pair: -len(pair[1])):
            taken = {item.index for item in found.values()}
            left = [one for one in named[name] if one.index not in taken]
            if not left:
                text = named[name][0].parts[0].text
                raise IllegalMove(f"There is no other {quoted(text)} to choose.")
            found[at] = left[0]
        if not self.least <= len(names) <= self.most:
            more = " more" * bool(self.picked)
            raise IllegalMove(f"Choose {self.amount}{more}, not {len(names)}.")
        return [found[at] for at in range(len(names))]

    def _split(self, words: _Words, named: dict[_Words, list[Move]]) -> list[_Words]:
        """Longer names are tried first. A comma or the like may stand between two, or nothing."""
        lengths = sorted({len(name) for name in named}, reverse=True)
        ways: dict[int, list[_Words]] = {0: []}  # by how many words they account for
        for at, word in enumerate(words):
            for size in lengths if at in ways else ():
                if (name := words[at : at + size]) in named and len(name) == size:
                    ways.setdefault(at + size, [*ways[at], name])
            if at in ways and word in _BETWEEN:
                ways.setdefault(at + 1, ways[at])
        if len(words) in ways:
            return ways[len(words)]
        begun = max(ways)
        wrong = " ".join(words[begun:]).partition(" , ")[0]
        near = suggest(wrong, [item.parts[0].text for item in self.items])
        raise IllegalMove(f"{quoted(wrong)} is not among those to choose from. {near}".strip())


def words_of(text: str) -> _Words:
    return tuple(re.findall(r"[,()&+]|[^\s,()&+]+", spoken(text)))


def after_head(text: str, heads: Sequence[Move]) -> Iterator[tuple[Move, _Words]]:
    """The moves with which a line may begin, the longest first, each with the words after it."""
    words = words_of(text)
    for name in (attrgetter("text"), attrgetter("plain")):
        begun = [(move, words_of(name(move).removesuffix(GOES_ON))) for move in heads]
        for move, head in sorted(begun, key=lambda pair: (-len(pair[1]), pair[0].index)):
            if words[: len(head)] == head:
                yield move, words[len(head) :]
