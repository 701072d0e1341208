"""Turns the engine's options into moves: their text, and their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from attrs import evolve, frozen

from rulekit.check.types import CELL, ENTRY, LINK, PIECE, plain_value
from rulekit.game.moves import Move, Part
from rulekit.game.session import Words
from rulekit.game.words import GOES_ON, Record, Wording, with_looks
from rulekit.lower.sites import Choice

_Order: TypeAlias = tuple[tuple[int, int, tuple[int, ...]], ...]

_SHORT_LIST, _LISTS_KEPT = 16, 1024


@frozen
class Sight:
    """How the deciding player sees pieces."""

    player: int
    record: Callable[[int], Record]  # as the table shows it
    stored: Callable[[int], Record]
    position: Callable[[int], int]  # 0 for a piece that is seen; else as `in_move` takes it


@frozen
class _Described:
    text: str
    stored: str
    parts: tuple[Part, ...]
    looks: tuple[tuple[str, ...], ...]  # for each part: what else the player sees of it
    order: _Order  # which rests only on what the player sees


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
                if not any(kind.has_pieces for kind in kinds):
                    self._lists[key] = moves
        return moves

    def moves(self, words: Words, size: int, sight: Sight) -> list[Move]:
        """From rows of `size` words, each a choice and its values. Each text comes once."""
        return list(dict.fromkeys(self.rows(words, size, sight)))

    def rows(self, words: Words, size: int, sight: Sight) -> list[Move]:
        """As `moves`, with one for each row."""
        rows: list[tuple[int, _Described]] = []
        alike: dict[str, list[_Described]] = {}
        for start in range(0, len(words), size):
            choice = self._choices[words[start]]
            row = tuple(words[start : start + 1 + len(choice.types)])
            if (known := self._options.get(row)) is None:
                known = _describe(self._wording, choice, row[1:], sight)
                if any(kind.has_pieces for kind in choice.types):
                    alike.setdefault(known.text, []).append(known)
                else:
                    self._options[row] = known
            rows.append((row[0], known))
        found = []
        for index, (number, one) in enumerate(rows):
            verb, text, parts = self._choices[number].verb, one.text, one.parts
            if alike and len(others := alike.get(text, ())) > 1:
                parts = _told_apart(self._wording, one, others)
                text = move_text(verb, parts)
            end = GOES_ON * self._choices[number].goes_on
            move = Move(text + end, verb, parts, number, index, one.text + end, one.stored + end)
            found.append(((number, one.order, text), move))
        found.sort(key=lambda pair: pair[0])
        return [move for _, move in found]


def move_text(verb: str, parts: Sequence[Part]) -> str:
    """The cells of a placement say only once which board they are on."""
    words = [verb]
    for before, part in zip([None, *parts], parts, strict=False):
        goes_on = before and before.name == part.name and part.sort == CELL.name
        words.append(part.text.rpartition(" ")[2] if goes_on else part.text)
    return " ".join(words)


def _told_apart(
    wording: Wording, option: _Described, alike: Sequence[_Described]
) -> tuple[Part, ...]:
    """Its parts, each with those of its looks that some option with the same text lacks, and with
    its zone unless that is the first one's."""
    alike = [other for other in alike if len(other.parts) == len(option.parts)]
    parts = []
    for index, (part, looks) in enumerate(zip(option.parts, option.looks, strict=True)):
        own = [look for look in looks if any(look not in other.looks[index] for other in alike)]
        if wording.rules.corrected.options and part.place not in (0, alike[0].parts[index].place):
            own.append(f"in {wording.place_name(part.place)}")
        parts.append(evolve(part, text=with_looks(part.text, own)))
    return tuple(parts)


def _describe(wording: Wording, choice: Choice, values: Sequence[int], sight: Sight) -> _Described:
    rules = wording.rules
    parts, stored, looks = [], [choice.verb], list[tuple[str, ...]]()
    key = list[tuple[int, int, tuple[int, ...]]]()
    for name, written, word in zip(choice.names, choice.types, values, strict=False):
        kind, value = plain_value(written, word)
        if kind.item or (kind in (CELL, LINK) and value):
            cells = wording.fixed_list(value) if kind.item else (value,)
            for cell in cells:
                others = rules.board.other_names(cell)
                parts.append(Part(name, CELL.name, rules.board.cell_name(cell), others=others))
                looks.append(())
            stored.append(wording.cells_in_move(cells))
            key.append((min(cells, default=0), 0, cells))
            continue
        if kind != PIECE or not value:
            text = rules.describe(kind, value)
            is_entry = kind == ENTRY and bool(value)
            parts.append(Part(name, kind.name, text, 0, text if is_entry else "", int(is_entry)))
            stored.append(text)
            looks.append(())
            key.append((value + rules.last_place * (kind != written), 0, ()))  # after the pieces
            continue
        record = sight.record(value)
        place, entry, level = (record[wording.fields[word]] for word in ("place", "kind", "level"))
        text = wording.in_move(record, sight.player, position := sight.position(value))
        if position < 0 and (board := rules.board.part_of(place)):
            place = next(iter(board.cells))  # which cell it is on is a secret
        if position or 0 < place <= rules.board.size:
            others = () if position else rules.board.other_names(place)
            parts.append(Part(name, kind.name, text, place, clicked=text, others=others))
            stored.append(text)
            looks.append(())
            key.append((place, abs(position), ()))
            continue
        clicked, beneath = with_looks(text, own := wording.looks(record)), sight.stored(value)
        parts.append(
            Part(name, kind.name, text, place, rules.entries[entry - 1].name, level, clicked)
        )
        stored.append(text if beneath == record else wording.in_move(beneath, sight.player))
        is_mine = rules.corrected.options and record[wording.fields["owner"]] == sight.player
        looks.append((*own, *["mine"] * is_mine))
        key.append((place, position, wording.rank(record)))
    return _Described(
        move_text(choice.verb, parts), " ".join(stored), tuple(parts), tuple(looks), tuple(key)
    )
