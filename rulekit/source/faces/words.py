"""Finds the fields that are only there to be printed on cards: plain words and pictures' names."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache

from attrs import evolve, frozen

from rulekit.source.folders import PICTURE_SUFFIXES
from rulekit.source.nodes import Mapping, Node, Place, Scalar, Sequence, Words, node_at, spaced
from rulekit.source.sheets.layers import replaced
from rulekit.source.sheets.vocabulary import (
    code_in,
    declared_names,
    is_built_in,
    keys_in,
    members_in,
    words_in,
)

FACES = "faces"
CORNERS = ("top left", "top right", "bottom left", "bottom right")
USUAL_TYPE_LINE = "type"
FLAVOUR = ("flavour", "flavor", "flavour_text", "flavor_text")

_CODE_WORDS = {
    "level", "nothing", "true", "false", "yes", "no", "on", "off", "if", "else", "and", "or",
    "not", "is", "in",
}  # fmt: skip
_CALL_OR_MEMBER = re.compile(r"[a-z_][(.\[][a-z_0-9]")


@frozen
class NamedPicture:
    written: str  # with `/` between its parts
    place: Place
    folder: str  # of the rule file that names it, or names its spreadsheet, as a file's key is

    @property
    def key(self) -> str:
        return posixpath.normpath(posixpath.join(self.folder, self.written))


def settle_faces(root: Mapping, named_in: dict[str, str]) -> tuple[Mapping, list[NamedPicture]]:
    """The tree with those fields as `Words`, and each picture's name turned into its key.

    `named_in` gives the key of the rule file that each file, as places show it, belongs to.
    """
    pictures: list[NamedPicture] = []

    def picture(cell: Scalar) -> Words:
        folder = posixpath.dirname(named_in.get(cell.place.file, ""))
        pictures.append(NamedPicture(cell.text.strip().replace("\\", "/"), cell.place, folder))
        return Words(pictures[-1].key, cell.place)

    @cache
    def members() -> set[str]:
        sections = (pair for pair in root.pairs if pair[0].text != FACES)
        return members_in(text for key, node in sections for text in code_in(node, key.text))

    settled, section = root, root.get("catalogs")
    # With a field called `png`, `sun.png` is code.
    keys = set(keys_in(section, 3))
    suffixes = tuple(one for one in PICTURE_SUFFIXES if one[1:] not in keys)
    for name, catalog in section.pairs if isinstance(section, Mapping) else ():
        face = node_at(root, [FACES, name.text])
        if isinstance(back := node_at(face, ["back"]), Scalar) and back.text.strip():
            settled = _with(settled, [FACES, name.text, "back"], picture(back))
        if isinstance(catalog, Mapping):
            columns = _columns(catalog)
            changes: dict[str, Callable[[Scalar], Words]] = {
                field: lambda cell: Words(cell.text.strip(), cell.place)
                for field in _worded_fields(face, columns, root)
                if field not in members()
            }
            changes |= dict.fromkeys(_picture_fields(face, columns, suffixes)[:1], picture)
            if changes:
                settled = _with(settled, ["catalogs", name.text], _changed(catalog, changes))
    return settled, pictures


def _with(node: Node | None, keys: list[str], value: Node) -> Mapping:
    """With another value at the end of these keys, which are there already."""
    assert isinstance(node, Mapping)
    inner = _with(node.get(keys[0]), keys[1:], value) if keys[1:] else value
    return replaced(node, Scalar(keys[0], node.place), inner)


def _name(key: Scalar) -> str:
    return "_".join(key.text.split())


def _names(face: Node | None, *keys: str) -> Iterator[str]:
    for key in keys:
        node = node_at(face, [key])
        for item in node.items if isinstance(node, Sequence) else [node]:
            if isinstance(item, Scalar):
                yield _name(item)


def _cells(node: Node) -> Iterator[tuple[Scalar, Scalar]]:
    """An entry's keys that hold one value, with those of its levels."""
    for key, value in node.pairs if isinstance(node, Mapping) else ():
        if not isinstance(value, Scalar):
            yield from _cells(value)
        elif value.text.strip():
            yield key, value


def _columns(catalog: Mapping) -> dict[str, list[Scalar]]:
    columns: dict[str, list[Scalar]] = {}
    for _, entry in catalog.pairs:
        for key, cell in _cells(entry):
            columns.setdefault(_name(key), []).append(cell)
    return columns


def _picture_fields(
    face: Node | None, columns: dict[str, list[Scalar]], suffixes: tuple[str, ...]
) -> list[str]:
    """The one that the face names. Otherwise those that hold a picture's name."""
    own = [name for name in columns if not is_built_in(spaced(name))]
    if node_at(face, ["picture"]):
        return [name for name in _names(face, "picture") if name in own]
    return [
        name
        for name in own
        if any(
            one.text.lower().endswith(suffixes) and "//" not in one.text for one in columns[name]
        )
    ]


def _worded_fields(
    face: Node | None, columns: dict[str, list[Scalar]], root: Mapping
) -> Iterator[str]:
    """Those that the face prints, that no entry's code names, and that cannot be code."""
    printed = {USUAL_TYPE_LINE, *FLAVOUR, *_names(face, "title", "type line", "text", *CORNERS)}
    for name in printed & columns.keys():
        if is_built_in(spaced(name)) or all(isinstance(one, Words) for one in columns[name]):
            continue
        known = {*declared_names(root).values(), *columns, *_CODE_WORDS}
        code = (
            text
            for other, cells in columns.items()
            if other not in printed and not other.endswith("text") and other != "name"
            for cell in cells
            if not isinstance(cell, Words)
            for text in code_in(cell)
        )
        if any(_is_prose(one.text, known) for one in columns[name]) and name not in words_in(code):
            yield name


def _is_prose(text: str, known: set[str]) -> bool:
    has_strangers = any(not word.isdigit() for word in words_in([text]) - known)
    return has_strangers and not _CALL_OR_MEMBER.search(text)


def _changed(
    node: Mapping, changes: dict[str, Callable[[Scalar], Words]], depth: int = 0
) -> Mapping:
    pairs = []
    for key, value in node.pairs:
        if isinstance(value, Mapping):
            value = _changed(value, changes, depth + 1)
        elif depth and isinstance(value, Scalar) and _name(key) in changes:
            value = changes[_name(key)](value) if value.text.strip() else Words("", value.place)
        pairs.append((key, value))
    return evolve(node, pairs=tuple(pairs))
