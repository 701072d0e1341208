"""Changes files without ever leaving one half written."""

from __future__ import annotations

import os
import re
import secrets
import shutil
from bisect import bisect_right
from pathlib import Path
from typing import NoReturn

from attrs import frozen

from rulekit.source.diagnostics import Report, RuleError, refuse
from rulekit.source.folders import read_file
from rulekit.source.nodes import Mapping, Node, Place, Scalar, node_at, spaced
from rulekit.source.overrides import apply_overrides, field_path
from rulekit.source.parsing.quoting import quote
from rulekit.source.parsing.text import LINE_END, encoding_of, tidy
from rulekit.source.reading import Source, read_source, read_tree
from rulekit.source.sheets.editing import cell_for, with_cell
from rulekit.source.variants.seats import is_seat_key, ordinary_key

_SIMPLE = re.compile(r"-?\w[\w.%/-]*(?: [\w.%/-]+)*")
_BREAKS_BRACES = re.compile(r"""(?!["']).*[,\[\]{}]""")
_COLON = re.compile(r"[^\S\r\n]*:")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replaces a file's content all at once, through any link, keeping its permissions."""
    real = Path(os.path.realpath(path))
    spare = real.with_name(f".rulekit-{secrets.token_hex(6)}.tmp")
    try:
        exists = real.exists()
        if exists and not real.is_file():
            raise OSError(0, "It is not a regular file")
        if exists and not os.access(real, os.W_OK):
            raise OSError(0, "It is read-only")
        file = spare.open("xb")
        try:
            with file:
                if exists:
                    shutil.copymode(real, spare)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            spare.replace(real)
        finally:
            spare.unlink(missing_ok=True)
    except OSError as error:
        fix = "Choose a file that you can write, in a folder that exists."
        refuse(str(path), "cannot-write", f"`{path}` cannot be written. {error.strerror}.", fix)


@frozen
class Written:
    files: tuple[str, ...]  # that were changed
    by_hand: dict[str, str]  # what to do about each name whose cell is in a workbook


def write_parameters(path: str | Path, values: dict[str, str]) -> Written:
    """Writes what `--set` would change into a rule file and its CSV files, and no other byte."""
    report = Report()
    source = read_source(path, report)
    report.raise_errors()

    def give_up(message: str, fix: str) -> NoReturn:
        refuse(source.file, "cannot-write", message, fix)

    if not os.path.isfile(path):
        fix = f"Make a copy of your own first: `rulekit new NAME --from {path}`."
        give_up(f"`{path}` ships with rulekit, so it is not changed.", fix)
    root, by_hand = source.root, {}
    before: dict[Path, bytes] = {}
    after: dict[Path, bytes] = {}
    for name, value in values.items():
        try:
            wanted = apply_overrides(root, [f"{name}={value}"], Report())
        except RuleError as error:
            give_up(error.diagnostics[0].message, error.diagnostics[0].fix)
        keys = _keys_of(root, name)
        cell = cell_for(source.root, source.own_sheets, keys)
        if cell and cell.sheet.grid.tab:
            by_hand[name] = cell.instruction(value)
            continue
        file = source.paths[0].parent / cell.sheet.key if cell else source.paths[0]
        data = after.get(file) or before.setdefault(file, read_file(file))
        encoding = encoding_of(data)
        text = data.decode(encoding)
        text = with_cell(text, cell, value) if cell else _Editor(source.file, text).set(keys, value)
        try:
            after[file] = text.encode(encoding)
        except UnicodeEncodeError:
            give_up("The file's encoding cannot hold a new value.", "Save it as UTF-8.")
        if not _reads_as(source, after, wanted):
            give_up(f"`{name}` cannot be changed in place.", f"Set it to {value} by hand.")
        root = wanted
    _write_all(after, before)
    return Written(tuple(map(str, after)), by_hand)


def _write_all(contents: dict[Path, bytes], before: dict[Path, bytes]) -> None:
    """If one file cannot be written, those before it are put back."""
    done = []
    try:
        for file, data in contents.items():
            write_atomically(file, data)
            done.append(file)
    except BaseException:
        for file in done:
            write_atomically(file, before[file])
        raise


def _keys_of(root: Mapping, name: str) -> list[str]:
    """The keys from the root to what a name sets, spelt as the game spells them."""
    steps = [Scalar(step.strip(), root.place) for step in name.split(".")]
    keys: list[str] = []
    for step in field_path(root, steps, Report()) or steps:
        above = node_at(root, keys)
        pair = above.pair(step.text) if isinstance(above, Mapping) else None
        keys.append(pair[0].text if pair else step.text)
    return [*keys, "value"] if ordinary_key(keys) == "value" else keys


def _reads_as(source: Source, contents: dict[Path, bytes], wanted: Mapping) -> bool:
    """Whether the game reads back with these for its files, without a mistake and as wanted."""

    def reader(path: Path) -> bytes:
        return contents.get(path) or read_file(path)

    report = Report()
    try:
        root = read_source(source.file, report, reader=reader).root
    except RuleError:
        return False
    return not report.has_errors and _meaning(root, ()) == _meaning(wanted, ())


def _meaning(node: Node, path: tuple[str, ...]) -> object:
    """A tree without its places and its short forms."""
    if isinstance(node, Mapping):
        pairs = ((spaced(key.text), value) for key, value in node.pairs)
        return {name: _meaning(value, (*path, name)) for name, value in pairs}
    if ordinary := ordinary_key(path):
        return {ordinary: _meaning(node, ())}
    return node.text if isinstance(node, Scalar) else [_meaning(one, ()) for one in node.items]


def _spell(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else quote(text)


def _in_braces(keys: list[str], value: str) -> str:
    """`a: {b: 1}`, to stand inside a pair of braces."""
    inner = f"{{{_in_braces(keys[1:], value)}}}" if keys[1:] else value
    return f"{_spell(keys[0])}: {inner}"


class _Editor:
    """Makes one change to a file's text, as it was saved."""

    def __init__(self, file: str, text: str) -> None:
        self.text = text
        self.root = read_tree(file, text, Report())
        ends = list(LINE_END.finditer(text))
        self.newline = ends[0][0] if ends else "\n"
        self.starts = [0, *(end.end() for end in ends)]
        self.ends = [*(end.start() for end in ends), len(text)]

    def set(self, keys: list[str], value: str) -> str:
        """The text with this value at these keys; unchanged, if there is no way to put it there."""
        value = _spell(value)
        above, key, found = self.root, Scalar("", self.root.place), 0
        node: Node = self.root
        while isinstance(node, Mapping) and found < len(keys):
            ordinary = ordinary_key(keys[:found])
            if ordinary and is_seat_key(keys[found], ordinary) and not node.pair(keys[found]):
                seats = node.get(ordinary)  # the file may list its seats under `start`
                node = seats if isinstance(seats, Mapping) else node
            if not (pair := node.pair(keys[found])):
                break
            above, (key, node), found = node, pair, found + 1
        rest, ordinary = keys[found:], ordinary_key(keys[:found])
        is_short = keys[0] == "params" and keys[2:] == ["value"]  # a bare value will do
        if isinstance(node, Mapping) and rest:
            return self._add(node, rest[:-1] or rest if is_short else rest, value)
        if not isinstance(node, Scalar):
            return self.text
        start, end = self._offset(node.place), self._offset(node.place, node.place.length)
        if node.place == key.place:  # nothing after the colon yet
            return self._fill(above, key, rest[:-1] if is_short else rest, value)
        if rest and rest != [ordinary]:
            old = self.text[start:end]
            old = quote(node.text) if _BREAKS_BRACES.match(old) else old
            value = f"{{{ordinary}: {old}, {_in_braces(rest, value)}}}"
        return self._put(start, end, value)

    def _fill(self, mapping: Mapping, key: Scalar, keys: list[str], value: str) -> str:
        """Gives a value, under some more keys, to a key that has none."""
        if keys and not mapping.flow:
            at = self.ends[key.place.line - 1]
            return self._put(at, at, self._lines(keys, value, key.place.column + 1))
        at = self._offset(key.place, key.place.length)
        value = f"{{{_in_braces(keys, value)}}}" if keys else value
        colon = _COLON.match(self.text, at)
        return self._put(at, colon.end() if colon else at, f": {value}")

    def _add(self, mapping: Mapping, keys: list[str], value: str) -> str:
        """Adds nested keys: first in a mapping, where they part no comment from its line."""
        if mapping.flow:
            at = self._offset(mapping.place, 1)
            return self._put(at, at, _in_braces(keys, value) + (", " if mapping.pairs else ""))
        if mapping is self.root:
            row = (self.root.get("extends") or self.root).place.line - 1
        else:
            row = mapping.place.line - 2
            while tidy(self.text[self.starts[row] : self.ends[row]]).strip()[:1] in ("", "#"):
                row -= 1
        at = self.ends[row]
        return self._put(at, at, self._lines(keys, value, mapping.place.column - 1))

    def _lines(self, keys: list[str], value: str, indent: int) -> str:
        lines = (f"{' ' * (indent + 2 * depth)}{_spell(key)}:" for depth, key in enumerate(keys))
        return "".join(self.newline + line for line in lines) + f" {value}"

    def _offset(self, place: Place, further: int = 0) -> int:
        """Finds a place in the text as saved, whose lines can be longer than the tidied ones."""
        start = self.starts[place.line - 1]
        line = self.text[start : self.ends[place.line - 1]]
        column = place.column - 1 + further
        ends = range(len(line) + 1)
        return start + bisect_right(ends, column, key=lambda end: len(tidy(line[:end]))) - 1

    def _put(self, start: int, end: int, text: str) -> str:
        return self.text[:start] + text + self.text[end:]
