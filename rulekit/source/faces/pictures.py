"""Reads the PNG and JPEG files that a game's cards name, from inside its folder only."""

from __future__ import annotations

import hashlib
import io
import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from attrs import field, frozen

from rulekit.source.diagnostics import Report, suggest
from rulekit.source.faces.words import NamedPicture
from rulekit.source.files import DiskFiles
from rulekit.source.folders import PICTURE_SUFFIXES
from rulekit.source.limits import (
    MAX_MISTAKES,
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
    MAX_PICTURES,
    MAX_TOTAL_PICTURE_BYTES,
)

_LONGEST_SIDE = 1040  # pixels: 300 to the inch, down the tallest card
_INSIDE = "Put the picture in the rule file's folder or one inside it, as in `art/imp.png`."
_SMALLER = "Save it smaller: 1,000 pixels across is enough for a card."


@frozen
class Picture:
    """A picture as it is shown: made again from its pixels alone, upright and of a card's size."""

    digest: str  # of the file
    media_type: str
    data: bytes = field(repr=False)


class _Refusal(Exception):
    """Its values are a diagnostic's code, message and fix."""


# By digest. A table or a watch reads every picture again whenever any file is saved.
_made: dict[str, Picture] = {}


def read_pictures(
    files: DiskFiles, named: Iterable[NamedPicture], report: Report
) -> dict[str, Picture]:
    """By key. What is wrong with one is reported where it is first named."""
    found: dict[str, Picture] = {}
    firsts: dict[tuple[str, str], NamedPicture] = {}
    for one in named:
        firsts.setdefault((one.folder, one.written), one)
    total, mistakes, fewer = 0, 0, "Use fewer, or save them smaller."
    if len(firsts) > MAX_PICTURES:
        message = f"A game can have {MAX_PICTURES:,} pictures at most."
        report.error([*firsts.values()][MAX_PICTURES].place, "too-many-files", message, fewer)
        return found
    for one in firsts.values():
        if not re.search(r"[./]", one.written):  # such as `to do`
            message = f"`{one.written}` names no PNG or JPEG file, so this card has no picture."
            report.warning(one.place, "bad-picture", message, "Give the whole name: `imp.png`.")
            continue
        try:
            data = _read(files, one, _path_of(files, one))
            total += len(data)
            if total > MAX_TOTAL_PICTURE_BYTES:
                limit = f"{MAX_TOTAL_PICTURE_BYTES >> 20} MB"
                message = f"This game's pictures pass the limit of {limit} in all."
                report.error(one.place, "too-large", message, fewer)
                break
            found[one.key] = _picture(one.written, data)
        except _Refusal as refusal:
            report.error(one.place, *refusal.args)
            if (mistakes := mistakes + 1) == MAX_MISTAKES:
                break
    return found


def _path_of(files: DiskFiles, named: NamedPicture) -> Path:
    name = named.written
    if re.search(r"^[/~]|[:<>\n\0]", name) or ".." in name.split("/"):
        raise _Refusal("bad-path", f"`{name}` is not a path inside the game's folder.", _INSIDE)
    if not name.lower().endswith(PICTURE_SUFFIXES):
        fix = "Save it as one, with a name that ends in `.png`, `.jpg` or `.jpeg`."
        raise _Refusal("bad-path", f"`{name}` is not a PNG or JPEG file.", fix)
    path, folder = files.path(named.key), files.path(f"{named.folder or '.'}/")
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise _Refusal("bad-path", f"`{name}` leads out of the game's folder by a link.", _INSIDE)
    return path


def _read(files: DiskFiles, named: NamedPicture, path: Path) -> bytes:
    name = named.written
    try:
        data = files.read(named.key)
    except FileNotFoundError:
        near = suggest(path.name, sorted(other.name for other in path.parent.glob("*.*")))
        fix = near if near.startswith("Did") else "Give its path from the rule file's folder."
        raise _Refusal("missing-file", f"There is no picture `{name}`.", fix) from None
    except OSError as error:
        message = f"`{name}` cannot be read. {error.strerror or error}."
        fix = "Name a plain file that you are allowed to read."
        raise _Refusal("unreadable-file", message, fix) from None
    if len(data) > MAX_PICTURE_BYTES:
        message = f"`{name}` is larger than the limit of {MAX_PICTURE_BYTES >> 20} MB."
        raise _Refusal("too-large", message, _SMALLER)
    return data


def _picture(name: str, data: bytes) -> Picture:
    digest = hashlib.sha256(data).hexdigest()[:20]
    if (picture := _made.get(digest)) is None:
        try:
            with warnings.catch_warnings(action="ignore"):  # Pillow's, of flaws that it gets past
                picture = Picture(digest, *_remade(name, data))
        except _Refusal:
            raise
        except Exception:  # a damaged file fails in many ways
            message = f"`{name}` is damaged, or is not a PNG or JPEG picture."
            fix = "Open it in a picture editor, and save it as PNG or JPEG."
            raise _Refusal("bad-picture", message, fix) from None
        if len(_made) >= MAX_PICTURES:
            _made.clear()
        _made[digest] = picture
    return picture


def _remade(name: str, data: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps

    message = f"`{name}` has more than the limit of {MAX_PICTURE_PIXELS:,} pixels."
    try:
        opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
    except Image.DecompressionBombError:
        raise _Refusal("too-large", message, _SMALLER) from None
    if opened.width * opened.height > MAX_PICTURE_PIXELS:
        raise _Refusal("too-large", message, _SMALLER)
    opened.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
    image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would turn white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info.clear()
    out = io.BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(out, "PNG")
        return "image/png", out.getvalue()
    image.convert("RGB").save(out, "JPEG", quality=88, subsampling=0)
    return "image/jpeg", out.getvalue()
