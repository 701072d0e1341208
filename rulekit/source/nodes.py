"""A rule file as plain text with places: scalars, sequences and mappings, with no typed values."""

from __future__ import annotations

from typing import TypeAlias

from attrs import field, frozen


@frozen(order=True)
class Place:
    """A stretch of one line of a file, counted from 1."""

    file: str
    line: int
    column: int
    length: int = 1


@frozen
class Scalar:
    text: str  # "" where the file gives no value
    place: Place
    # For each line of `text` or piece of one: its offset in `text`, and its line and column.
    anchors: tuple[tuple[int, int, int], ...] = field(default=(), eq=False, repr=False)

    def place_at(self, offset: int, length: int = 1) -> Place:
        """Where the character at `offset` of the text stands in the file."""
        start, line, column = 0, self.place.line, self.place.column
        for anchor in self.anchors:
            if anchor[0] > offset:
                break
            start, line, column = anchor
        return Place(self.place.file, line, column + offset - start, length)


@frozen
class Sequence:
    items: tuple[Node, ...]
    place: Place


@frozen
class Mapping:
    pairs: tuple[tuple[Scalar, Node], ...]
    place: Place


Node: TypeAlias = Scalar | Sequence | Mapping
