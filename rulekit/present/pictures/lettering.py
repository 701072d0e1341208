"""Fits words into a box without knowing which font the reader has."""

import textwrap
import unicodedata

from rulekit.present.pictures.layout import Box
from rulekit.present.pictures.markup import element, escape

_LEADING = 1.15
_MAX_CHARACTERS = 120  # More could not be read at any size that fits.


def lettering(text: str, box: Box, size: float, **paint: str | float) -> str:
    """`text` centred in `box`, wrapped or made smaller than `size` where it must be."""
    text = " ".join(text.split())
    if not text:
        return ""
    if len(text) > _MAX_CHARACTERS:
        text = text[:_MAX_CHARACTERS] + "…"

    def size_for(lines: list[str]) -> float:
        return min(size, box.width / max(map(ems, lines)), box.height / len(lines) / _LEADING)

    wraps = (
        textwrap.wrap(text, len(text) // parts + 3, break_long_words=False) for parts in range(1, 5)
    )
    lines = max(wraps, key=size_for)
    size = size_for(lines)
    # A letter's middle is about a third of its size above the line that it stands on.
    first = box.y + box.height / 2 + size * (0.32 - _LEADING * (len(lines) - 1) / 2)
    written = (
        element("text", escape(line), x=box.x + box.width / 2, y=first + index * size * _LEADING)
        for index, line in enumerate(lines)
    )
    return element("g", *written, font_size=size, text_anchor="middle", **paint)


def ems(text: str) -> float:
    """About how wide `text` is at size 1, in the broadest of the common serif fonts."""
    return sum(map(_letter_ems, text))


def _letter_ems(letter: str) -> float:
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.0
    if letter in " fijlrt.,'-":
        return 0.38
    return 0.78 if letter.isupper() else 0.62
