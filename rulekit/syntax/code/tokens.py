"""Cuts code into whole words, numbers, quoted texts and signs, and says where they stand."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from rulekit.source.nodes import Place, Scalar

# Wider than a name, so that the marks of every script stay in their word.
_LETTER = r"(?:\w|[^\x00-\x7f\s])"
_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_TOKEN = re.compile(
    rf"""[^\S\n]*(?:
      (?P<BREAK>\n|\#[^\n]*|\Z)
    | (?P<NUMBER>[0-9]+(?!{_LETTER}|\.[0-9]))
    | (?P<NAME>[0-9]+\.[0-9]+|{_LETTER}+)
    | (?P<TEXT>{_QUOTED})
    | (?P<SIGN>\.\.\.?|[=!]==|[-+*/=!<>:]=|=[<>]|<>|&&|\|\||\+\+|\*\*|//|"[^\n]*|\S)
    )""",
    re.VERBOSE,
)
_TEXT = re.compile(_QUOTED)


class Token(NamedTuple):
    """A tuple rather than a class, because a file has thousands."""

    type: str  # NAME, NUMBER, TEXT, or SIGN for anything else
    text: str
    start: int
    end: int
    indent: int | None = None  # only for the first on its line
    folded: bool = False  # first on its line, after a break that YAML made a space


def plain_name(word: str) -> str:
    """One spelling for a name, however an editor stored its accents."""
    return word if word.isascii() else unicodedata.normalize("NFC", word)


class Code:
    """The text of one scalar, with the line breaks that it had in the file."""

    def __init__(self, scalar: Scalar) -> None:
        self.scalar = scalar
        letters = list(scalar.text)
        for fold in scalar.folds:
            letters[fold] = "\n"
        self.text = "".join(letters)

    def place(self, start: int, end: int) -> Place:
        """The place of a stretch of the text, or of its first line."""
        line_end = self.text.find("\n", start, end)
        end = end if line_end < 0 else line_end
        first, last = self.scalar.place_at(start), self.scalar.place_at(max(start, end - 1))
        length = last.column - first.column + 1 if last.line == first.line else end - start
        return self.scalar.place_at(start, max(length, 1))

    def tokens(self, start: int = 0, end: int | None = None) -> list[Token]:
        end = len(self.text) if end is None else end
        found: list[Token] = []
        line_start: int | None = start
        while start < end and (match := _TOKEN.match(self.text, start, end)):
            kind = match.lastgroup or ""
            at, start = match.span(kind)
            if kind == "BREAK":
                line_start = start
                continue
            if kind == "SIGN" and (quoted := _TEXT.match(self.scalar.text, at, end)):
                kind, start = "TEXT", quoted.end()  # it runs over a fold
            text = self.scalar.text[at:start]
            if kind == "NAME":
                kind, text = ("NAME", plain_name(text)) if text.isidentifier() else ("SIGN", text)
            if line_start is None:
                found.append(Token(kind, text, at, start))
                continue
            # YAML drops the indentation of folded lines, so only the file still has it.
            indent = self.scalar.place_at(at).column if self.scalar.folds else at - line_start
            folded = bool(found) and "\n" not in self.scalar.text[found[-1].end : at]
            found.append(Token(kind, text, at, start, indent, folded))
            line_start = None
        return found
