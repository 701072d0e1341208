"""Shares out a printed card's room, and finds the sizes at which its words fit.

All lengths are millimetres. Letters are taken to be as wide as those of the broadest common font.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from attrs import frozen

from rulekit.game.words import Json
from rulekit.present.pictures.lettering import ems
from rulekit.source.faces.sizes import CARD_SIZES

POINT = 25.4 / 72
SMALLEST_TEXT = 5.5 * POINT  # that can be read with ease
_EDGE = 4.0  # from the cut to what is written: a margin, the frame and some space
_LEADING = 1.2  # as in the style sheet
_GAP = 0.35  # between paragraphs, in ems
_BOLD = 1.14  # how much wider its letters are
_SMALL_PRINT = 0.75
_TINIEST = 0.4
_PATTERN_CELL, _PATTERN_NAME = 11.0, 4.0
_SHAPE_SHARE, _LARGEST_SHAPE, _SHAPE_NOTE = 0.4, 26.0, 5.0


@frozen
class Fit:
    """The heights of a card's bands, and the sizes of their letters."""

    head: float
    picture: float
    type_line: float
    foot: float
    badge: float
    shape: float  # each that is drawn on it
    badges: tuple[tuple[float, float, float], ...]  # each corner's width, and two sizes of letter
    title_size: float
    type_size: float
    text_size: float
    reminds: bool  # whether there is room to say what its keywords mean

    @property
    def cramped(self) -> list[str]:
        """The parts that had to be made too small."""
        sizes = {"title": self.title_size, "type line": self.type_size, "text": self.text_size}
        return [part for part, size in sizes.items() if size < SMALLEST_TEXT]


def fit_card(card: Json, size: str, face: Json, *, has_sign: bool, has_index: bool = False) -> Fit:
    """A long text takes room from the picture, and then shrinks.

    A sign is a glyph or a drawing, and an index is a playing card's rank beside its title.
    """
    across, down = CARD_SIZES[size]
    width, height, scale = across - 2 * _EDGE, down - 2 * _EDGE, min(across / 57, down / 76, 1)
    corners, badge = card["printed"], 8.5 * scale
    on_top = [one["at"].startswith("top") for one in corners]
    shares = {True: 0.56 * width, False: 0.7 * width}
    badges = tuple(
        _badge(one, badge, min(shares[is_top] / on_top.count(is_top), 2.2 * badge))
        for one, is_top in zip(corners, on_top, strict=True)
    )
    beside = sum(one[0] + 1 for one, is_top in zip(badges, on_top, strict=True) if is_top)
    beside += (badge + 1) * has_index
    head, foot = badge + 2.6, 3.0 if all(on_top) else badge + 2.6
    title = _largest([(card["title"], _BOLD)], width - beside, head, 4.2 * scale)
    type_line = max(5.2 * scale, 4.8) * bool(card["type_line"])
    type_size = _largest([(card["type_line"], 1)], width - 2, type_line or 9, 2.8 * scale)
    room = height - head - foot - type_line - 1.5 - _height_of(face["shapes"], width)
    shape = min(_SHAPE_SHARE * room / (len(face["drawings"]) or 1), _LARGEST_SHAPE)
    room -= (shape + _SHAPE_NOTE) * len(face["drawings"])
    paragraphs = _paragraphs(card["lines"])
    most, least = (0.44, 0.24) if card["picture"] else (0.3, 0.12) if has_sign else (0, 0)
    usual = (3.1 if most else 4.0) * max(scale, 0.82)
    needed = _height(paragraphs, width - 1, 0.85 * usual)
    picture = max(min(most * height, room - needed), min(least * height, room), 0)
    if most and not paragraphs:
        picture = max(room, 0)
    text = _largest(paragraphs, width - 1, room - picture, usual)
    reminded = _paragraphs([*card["lines"], *card["reminders"]])
    reminds = _height(reminded, width - 1, text) + 2 <= room - picture
    return Fit(
        head, picture, type_line, foot, badge, shape, badges, title, type_size, text, reminds
    )


def _paragraphs(lines: Sequence[Json]) -> list[tuple[str, float]]:
    """Each with how much wider than usual its letters are. Small print is taken as full height."""
    weights = {"keywords": _BOLD, "fields": _SMALL_PRINT, "reminder": _SMALL_PRINT}
    return [
        (f"{one['label']}: " * bool(one["label"]) + one["text"], weights.get(one["style"], 1))
        for one in lines
    ]


def _badge(corner: Json, height: float, widest: float) -> tuple[float, float, float]:
    value, label = _BOLD * ems(corner["value"]) or 1, ems(corner["label"]) or 1
    width = min(max(height, 0.58 * height * value + 2, 1.8 * label), widest)
    return width, min(0.58 * height, (width - 2) / value), min(1.9, width / label)


def _height_of(patterns: Sequence[Json], width: float) -> float:
    across = width // _PATTERN_CELL
    return sum(
        _PATTERN_NAME + _PATTERN_CELL * sum(math.ceil(len(row) / across) for row in rows)
        for _, rows in patterns
    )


def _largest(
    paragraphs: Sequence[tuple[str, float]], width: float, height: float, size: float
) -> float:
    """Up to `size`. A word is broken only if it would otherwise be too small to read."""
    longest = max(
        (ems(word) * weight for text, weight in paragraphs for word in text.split()), default=1
    )
    size = min(size, max(width / longest, SMALLEST_TEXT))
    while paragraphs and size > _TINIEST and _height(paragraphs, width, size) > height:
        size *= 0.97
    return size


def _height(paragraphs: Sequence[tuple[str, float]], width: float, size: float) -> float:
    lines = sum(_lines(text, width / size / weight) for text, weight in paragraphs)
    return size * (_LEADING * lines + _GAP * (len(paragraphs) - 1))


def _lines(text: str, width: float) -> int:
    """How many it takes, in a width of so many ems."""
    lines, used, space = 1, 0.0, 0.0
    for word in map(ems, text.split()):
        if used and used + space + word > width:
            lines, used, space = lines + 1, 0, 0
        more, used = divmod(used + space + word, width + 1e-9)
        lines, space = lines + int(more), ems(" ")
    return lines
