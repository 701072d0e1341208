"""Mixes colours, and finds ink that can be read on them. Each is written `#rrggbb`."""

from __future__ import annotations

from functools import cache

WHITE, BLACK = "#ffffff", "#000000"
REGION_COLORS = ("#3f8fc4", "#c4568c", "#58a55c", "#8a6fc9", "#d2733a", "#d9a520")


@cache
def mixed(color: str, other: str, share: float) -> str:
    """`color`, with this share of `other`."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(one + (two - one) * share) for one, two in pairs).hex()


def contrast(one: str, other: str) -> float:
    """From 1 for the same brightness to 21 for black on white."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def is_blackish(color: str) -> bool:
    return max(bytes.fromhex(color[1:])) < 64


def ink_on(ground: str) -> str:
    """Black or white, whichever shows better."""
    return max(BLACK, WHITE, key=lambda one: contrast(one, ground))


@cache
def legible(color: str, ground: str, least: float = 3) -> str:
    """The nearest shade that has this contrast with the ground."""
    toward = BLACK if is_blackish(color) or ground == WHITE else WHITE
    shades = [mixed(color, toward, step / 10) for step in range(7)]
    return next((one for one in shades if contrast(one, ground) >= least), shades[-1])


@cache
def _luminance(color: str) -> float:
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(color[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
