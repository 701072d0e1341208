"""Finds where a value in [brackets] or {braces} ends, and the traps on the way."""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import frozen

from rulekit.source.parsing.quoting import CURLY_QUOTED, QUOTED

CLOSERS = {"[": "]", "{": "}"}
_PLAIN = re.compile(r"(?:[^\[\]{},:\s]|:(?![\s,\[\]{}]|$)|\s+(?=[^\s#]|#\d))+")
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3,8})\b(?= *[,\]}])")
_GAP = re.compile(r"\s*")


@frozen
class Token:
    kind: str  # a bracket, a comma or a colon; or "plain" or "quoted"
    row: int
    start: int
    end: int
    opens_item: bool


def tokens(lines: list[str], first: int, column: int, stop: int) -> Iterator[Token]:
    """The tokens from a place up to row `stop`, without comments."""
    opens_item = True
    quote = ""  # of a quoted value that has not ended yet
    for row in range(first, stop):
        line = lines[row]
        at = column if row == first else 0
        if quote:
            if not (rest := QUOTED.match(f"{quote} {line}")):
                continue
            at, quote = rest.end() - 2, ""
        while (gap := _GAP.match(line, at)) and (at := gap.end()) < len(line):
            sign = line[at]
            if sign == "#":
                if not (opens_item and (found := _COLOUR.match(line, at))):
                    break
                kind, end = "plain", found.end()
            elif opens_item and sign in "\"'":
                found = QUOTED.match(line, at)
                kind, end = "quoted", found.end() if found else len(line)
                quote = "" if found else sign
            elif sign == ":" and not opens_item:
                kind, end = sign, at + 1
            elif found := CURLY_QUOTED.match(line, at) or _PLAIN.match(line, at):
                kind, end = "plain", at + len(found[0].rstrip())
            else:
                kind, end = sign, at + 1
            yield Token(kind, row, at, end, opens_item)
            opens_item = kind in ("[", "{", ",", ":")
            at = end
