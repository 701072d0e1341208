"""Gives each character of a scalar its line and column, in every style that YAML has."""

from __future__ import annotations

import re
from typing import TypeAlias

from rulekit.source.nodes import Scalar
from rulekit.source.parsing.text import Page

Mark: TypeAlias = tuple[int, int]  # a row and a column
_ESCAPES = {'"': re.compile(r"\\(?:x..|u.{4}|U.{8}|.|$)"), "'": re.compile("''")}


class _Pieces:
    """Collects a scalar's anchors and folds."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.anchors: list[tuple[int, int, int]] = []
        self.folds: list[int] = []

    def anchor(self, offset: int, row: int, column: int) -> None:
        self.anchors.append((offset, row + 1, column + 1))

    def scalar(self, text: str, start: Mark, length: int) -> Scalar:
        return Scalar(text, self.page.place(*start, length), tuple(self.anchors), tuple(self.folds))


def plain_scalar(page: Page, masked: list[str], start: Mark, end: Mark) -> Scalar:
    """The masked lines show which stretch of each real line is the value's."""
    if start[0] == end[0]:
        text = page.lines[start[0]][start[1] : end[1]]
        place = page.place(*start, len(text))
        return Scalar(text, place, ((0, place.line, place.column),))
    pieces, parts = _Pieces(page), list[str]()
    offset, blanks = 0, 0
    for row in range(start[0], end[0] + 1):
        line = masked[row][: end[1]] if row == end[0] else masked[row].rstrip(" ")
        column = start[1] if row == start[0] else len(line) - len(line.lstrip(" "))
        if not line:
            blanks += not page.lines[row]  # a comment is no blank line
            continue
        gap = "\n" * blanks or " " * bool(parts)
        if gap == " ":
            pieces.folds.append(offset)
        pieces.anchor(offset + len(gap), row, column)
        parts.append(gap + page.lines[row][column : len(line)])
        offset, blanks = offset + len(parts[-1]), 0
    return pieces.scalar("".join(parts), start, len(parts[0]))


def block_scalar(page: Page, text: str, start: Mark) -> Scalar:
    """A `|` or `>` block: each filled line of the file comes up in the text, in order."""
    pieces = _Pieces(page)
    offset, row, last = 0, start[0], len(text.rstrip("\n "))
    first = start, 1
    while offset < last:
        row += 1
        if not (words := page.lines[row].lstrip(" ")):
            continue
        column = len(page.lines[row]) - len(words)
        found = text.index(words, offset)
        gap = text[offset:found]
        if not offset:
            first = (row, column), len(words)
        folded = gap == " " and offset > 0
        if folded:
            pieces.folds.append(offset)
        indent = 0 if folded else len(gap) - len(gap.rstrip(" "))
        pieces.anchor(found - indent, row, column - indent)
        offset = found + len(words)
    return pieces.scalar(text, *first)


def quoted_scalar(page: Page, text: str, start: Mark, end: Mark) -> Scalar:
    pieces = _Pieces(page)
    escapes = _ESCAPES[page.lines[start[0]][start[1]]]
    offset, blanks, joined = 0, 0, False
    for row in range(start[0], end[0] + 1):
        line = page.lines[row]
        if not line:
            blanks += 1
            continue
        column = start[1] + 1
        if row > start[0]:
            column = len(line) - len(line.lstrip(" "))
            if not blanks and not joined:
                pieces.folds.append(offset)
                offset += 1
            offset, blanks, joined = offset + blanks, 0, False
        stop = end[1] - 1 if row == end[0] else len(line)
        pieces.anchor(offset, row, column)
        for escape in escapes.finditer(line, column, stop):
            joined = escape[0] == "\\"  # at the end of a line, it joins the next with no space
            offset += escape.start() - column + (not joined)
            column = escape.end()
            pieces.anchor(offset, row, column)
        offset += stop - column
    length = (end[1] if start[0] == end[0] else len(page.lines[start[0]])) - start[1]
    return pieces.scalar(text, start, length)
