"""Turns the engine's options into moves: their text, and their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from attrs import frozen

from rulekit.check.types import ENTRY, PIECE
from rulekit.game.moves import Move, Part
from rulekit.game.session import Words
from rulekit.game.words import Record, Wording
from rulekit.lower.sites import Choice

_Order: TypeAlias = tuple[tuple[int, int, tuple[int, ...]], ...]
_Described: TypeAlias = tuple[str, tuple[Part, ...], _Order]

_SHORT_LIST, _LISTS_KEPT = 16, 1024


@frozen
class Sight:
    """How the deciding player sees pieces."""

    player: int
    record: Callable[[int], Record]
    position: Callable[[int], int]  # 0 for a piece that is seen; else its number in its zone


class Menu:
    """The same options come up again and again, and only pieces read differently each time."""

    def __init__(self, wording: Wording, choices: Sequence[Choice]) -> None:
        self._wording, self._choices = wording, choices
        self._options: dict[tuple[int, ...], _Described] = {}  # those that name no piece
        self._lists: dict[bytes, list[Move]] = {}  # short decisions that hold only those

    def legal(self, words: Words, sight: Callable[[], Sight]) -> list[Move]:
        """The moves of a decision. The list is shared, so it must not be changed."""
        if (moves := self._lists.get(key := words.tobytes())) is None:
            moves = self.moves(words, size := self._wording.layout.option_size, sight())
            if len(moves) <= _SHORT_LIST and len(self._lists) < _LISTS_KEPT:
                kinds = (kind for one in set(words[::size]) for kind in self._choices[one].types)
                if PIECE not in kinds:
                    self._lists[key] = moves
        return moves

    def moves(self, words: Words, size: int, sight: Sight) -> list[Move]:
        """From rows of `size` words, each a choice and its values. Each text comes once."""
        found: list[tuple[tuple[int, _Order], Move]] = []
        for index, start in enumerate(range(0, len(words), size)):
            number = words[start]
            choice = self._choices[number]
            row = tuple(words[start : start + 1 + len(choice.types)])
            if (known := self._options.get(row)) is None:
                known = _describe(self._wording, choice, row[1:], sight)
                if PIECE not in choice.types:
                    self._options[row] = known
            text, parts, order = known
            found.append(((number, order), Move(text, choice.verb, parts, number, index)))
        found.sort(key=lambda pair: pair[0])
        return list(dict.fromkeys(move for _, move in found))


def _describe(wording: Wording, choice: Choice, values: Sequence[int], sight: Sight) -> _Described:
    """An option's text, its parts, and its order, which rests only on what the player sees."""
    rules = wording.rules
    parts, key = [], list[tuple[int, int, tuple[int, ...]]]()
    for name, kind, value in zip(choice.names, choice.types, values, strict=False):
        if kind != PIECE or not value:
            text = rules.describe(kind, value)
            is_entry = kind == ENTRY and bool(value)
            parts.append(Part(name, kind.name, text, 0, text if is_entry else "", int(is_entry)))
            key.append((value, 0, ()))
            continue
        record = sight.record(value)
        place, entry, level = (record[wording.fields[word]] for word in ("place", "kind", "level"))
        text = wording.in_move(record, sight.player, position := sight.position(value))
        if position or 0 < place <= rules.grid.size:
            part = Part(name, kind.name, text, place)
        else:
            part = Part(name, kind.name, text, place, rules.entries[entry - 1].name, level)
        parts.append(part)
        key.append((place, position, wording.rank(record) if part.entry else ()))
    return " ".join([choice.verb, *(part.text for part in parts)]), tuple(parts), tuple(key)
