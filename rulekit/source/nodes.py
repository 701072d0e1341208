"""A rule file as plain text with places: scalars, sequences and mappings, with no typed values."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from typing import TypeAlias

from attrs import field, frozen


@frozen(order=True)
class Place:
    """A stretch of one line of a file, counted from 1.

    In a spreadsheet, `line` is the row, and `column` counts along `cell`.
    """

    file: str
    line: int
    column: int
    length: int = 1
    header: str = field(default="", repr=False)  # of the spreadsheet's column
    cell: str = field(default="", eq=False, repr=False)  # as messages quote it: `Cost: 3`


@frozen
class Scalar:
    text: str  # "" where the file gives no value
    place: Place
    # For each line of `text` or piece of one: its offset in `text`, and its line and column.
    anchors: tuple[tuple[int, int, int], ...] = field(default=(), eq=False, repr=False)
    # Offsets of the spaces in `text` that are line breaks in the file: code reads them as such.
    folds: tuple[int, ...] = field(default=(), repr=False)

    def place_at(self, offset: int, length: int = 1) -> Place:
        """Where the character at `offset` of the text stands in the file."""
        index = bisect_right(self.anchors, offset, key=lambda anchor: anchor[0])
        first = (0, self.place.line, self.place.column)
        start, line, column = self.anchors[index - 1] if index else first
        at = self.place
        return Place(at.file, line, column + offset - start, length, at.header, at.cell)


@frozen
class Words(Scalar):
    """A value in a spreadsheet's column of plain words, which is never read as code."""


@frozen
class Sequence:
    items: tuple[Node, ...]
    place: Place
    flow: bool = False  # written in [brackets]


@frozen
class Mapping:
    pairs: tuple[tuple[Scalar, Node], ...]
    place: Place
    flow: bool = False  # written in {braces}

    def pair(self, key: str) -> tuple[Scalar, Node] | None:
        wanted = spaced(key)
        return next((pair for pair in self.pairs if spaced(pair[0].text) == wanted), None)

    def get(self, key: str) -> Node | None:
        pair = self.pair(key)
        return pair[1] if pair else None

    def names(self) -> list[str]:
        return [key.text for key, _ in self.pairs]


Node: TypeAlias = Scalar | Sequence | Mapping


def node_at(node: Node | None, keys: Iterable[str]) -> Node | None:
    """What these keys lead to, one inside another."""
    for key in keys:
        node = node.get(key) if isinstance(node, Mapping) else None
    return node


def spaced(key: str) -> str:
    """A name as people read it, and as keys are compared: spaces and underscores are alike."""
    return key.replace("_", " ")
