"""Moves: finding the one that was typed, and what to say when it is refused."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from attrs import field, frozen

from rulekit.lower.sites import Choice
from rulekit.source import suggest
from rulekit.source.diagnostics import printable


class IllegalMove(ValueError):
    """The move cannot be made now. Its text is the reason."""


@frozen
class Part:
    """One thing that a move names."""

    name: str  # as in the move's `choose`
    sort: str  # its type: cell, column, entry, piece, player, number ...
    text: str
    place: int = 0  # where a piece is
    entry: str = ""  # the entry that it is or, for a piece seen off the board, is a copy of
    level: int = 0
    clicked: str = ""  # what the table calls a piece, whichever others are on offer
    others: tuple[str, ...] = ()  # what else may be typed for it, if that fits only one move


@frozen(repr=False)
class Move:
    text: str
    verb: str = field(eq=False)
    parts: tuple[Part, ...] = field(eq=False)
    choice: int = field(eq=False)  # its form, among the compiled game's choices
    index: int = field(eq=False)  # in the engine's own list of this decision's options
    plain: str = field(eq=False)  # its text, without what tells lookalikes apart
    stored: str = field(eq=False)  # the same, as if no standing effect changed a label

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


def spoken(text: str) -> str:
    """Text without the differences of case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("_", " ").split())


def quoted(text: str) -> str:
    """What was typed, on one short line that is safe to print."""
    return f"`{printable(' '.join(text.split())[:80])}`"


def find_lookalike(text: str, moves: Sequence[Move], name: Callable[[Move], str]) -> Move | None:
    """The first that the rules list of those that a shorter or an older `name` stands for."""
    wanted = spoken(text).replace(" ", "")
    found = (
        move
        for move in moves
        if name(move) != move.text and spoken(name(move)).replace(" ", "") == wanted
    )
    return min(found, key=lambda move: move.index, default=None)


def find_move(text: str, moves: Sequence[Move]) -> Move | None:
    for move in moves:
        if move.text == text:
            return move
    for gap in (" ", ""):
        wanted = spoken(text).replace(" ", gap)
        found = [move for move in moves if spoken(move.text).replace(" ", gap) == wanted]
        if len(found) == 1:
            return found[0]
    return find_lookalike(text, moves, lambda move: move.plain) or _find_shortened(text, moves)


def _find_shortened(text: str, moves: Sequence[Move]) -> Move | None:
    """`shoot b4`, for `shoot Bob's sea b4`. A placement's cells may come in any order, or be
    given by its first and last."""
    wanted = _squeezed(text)

    def fits(move: Move) -> bool:
        rests = {wanted.removeprefix(_squeezed(move.verb))} - {wanted}
        for _, named in groupby(move.parts, lambda part: part.name):
            parts = tuple(named)
            ways = {parts, (parts[0], parts[-1])} if parts[1:] else {parts}
            rests = {left for rest in rests for way in ways for left in _after(rest, way)}
        return "" in rests

    found = [
        move for move in moves if any(part.sort == "cell" or part.others for part in move.parts)
    ]
    found = list(filter(fits, found))
    return found[0] if len(found) == 1 else None


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, spoken(text)))


def _after(text: str, parts: tuple[Part, ...]) -> Iterator[str]:
    """What may be left of a text that begins by naming these parts, in any order."""
    if not parts:
        yield text
    for index, part in enumerate(parts):
        for word in {_squeezed(name) for name in (part.text, *part.others)}:
            if text.startswith(word):
                yield from _after(text[len(word) :], parts[:index] + parts[index + 1 :])


def why_not(
    text: str, legal: Sequence[Move], refused: Sequence[tuple[Move, str]], forms: Sequence[Choice]
) -> str:
    """The rule's own reason where there is one, and otherwise what could be typed."""
    if move := find_move(text, list(dict.fromkeys(move for move, _ in refused))):
        return next(reason for other, reason in refused if other == move)
    verbs = {spoken(move.verb) for move in legal}
    usable = [form for form in forms if spoken(form.verb) in verbs]
    named = [form for form in usable if f"{spoken(text)} ".startswith(f"{spoken(form.verb)} ")]
    shapes = (
        " ".join([form.verb, *map(str.upper, form.names)]) + " ..." * form.goes_on
        for form in named or usable
    )
    near = suggest(spoken(text), [move.text for move in legal])
    advice = (
        near
        or f"A move now is written {' or '.join(f'`{shape}`' for shape in dict.fromkeys(shapes))}."
    )
    return f"{quoted(text)} is not a move now. {advice}"
