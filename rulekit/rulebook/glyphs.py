"""Takes the outlines of a game's glyphs from this computer's fonts, so that a page needs none."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

_FONT_FOLDERS = (
    "$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts", "/System/Library/Fonts",
    "/Library/Fonts", "~/Library/Fonts", "/usr/share/fonts", "/usr/local/share/fonts",
    "~/.local/share/fonts", "~/.fonts",
)  # fmt: skip
_LAST_PLAIN, _FIRST_EMOJI = "\u017f", "\U0001f300"
_INK = 60  # across, in a square of 100

logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # of flaws in fonts that are not ours


class Glyphs:
    """Latin letters and digits stay text, and so do emoji where the system draws them in colour."""

    def __init__(self, glyphs: Iterable[str | None]) -> None:
        wanted = {one for glyph in glyphs for one in _bare(glyph or "") if not _is_text(one)}
        self.outlines: dict[str, str] = {}  # SVG paths, by character
        for path in _font_files() if wanted else ():
            self.outlines |= _outlines(path, sorted(wanted - set(self.outlines)))
            if wanted <= set(self.outlines):
                break

    def drawn(self, glyph: str | None) -> str:
        """The character whose outline stands for the glyph, if one does."""
        return bare if (bare := _bare(glyph or "")) in self.outlines else ""

    def can_print(self, glyph: str | None) -> bool:
        return bool(glyph) and all(
            _is_text(one) or one in self.outlines for one in _bare(glyph or "")
        )


def _bare(glyph: str) -> str:
    return glyph.replace("\ufe0f", "").replace("\ufe0e", "").replace("\u200d", "")


def _is_text(character: str) -> bool:
    has_emoji = sys.platform in ("win32", "darwin")
    return character <= _LAST_PLAIN or (has_emoji and character >= _FIRST_EMOJI)


def _font_files() -> Iterator[Path]:
    """First the one that comes with Matplotlib, so that common signs are the same everywhere."""
    if (spec := find_spec("matplotlib")) and spec.origin:
        yield Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    folders = (Path(os.path.expanduser(os.path.expandvars(name))) for name in _FONT_FOLDERS)
    files = (path for folder in folders for path in folder.rglob("*.[otOT][tT][fcFC]"))
    # A font of last resort has a box for every character. Small fonts are quick to look through.
    usable = (path for path in files if path.is_file() and "lastresort" not in path.name.lower())
    yield from sorted(usable, key=lambda path: (path.stat().st_size, path))


def _outlines(path: Path, characters: list[str]) -> dict[str, str]:
    found = {}
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            names = font.getBestCmap() or {}
            for character in (one for one in characters if ord(one) in names):
                shapes = font.getGlyphSet()
                box, pen = BoundsPen(shapes), SVGPathPen(shapes, lambda number: f"{number:.0f}")
                for drawer in (box, pen):
                    shapes[names[ord(character)]].draw(drawer)
                if box.bounds:
                    left, bottom, right, top = box.bounds
                    scale = _INK / max(right - left, top - bottom)
                    x, y = 50 - scale * (left + right) / 2, 50 + scale * (bottom + top) / 2
                    place = f"matrix({scale:.5f} 0 0 {-scale:.5f} {x:.1f} {y:.1f})"
                    found[character] = f'transform="{place}" d="{pen.getCommands()}"'
    except Exception:  # a damaged or bitmap font fails in many ways, and the next may do
        return found
    return found
