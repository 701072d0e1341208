"""Changes files without ever leaving one half written."""

from __future__ import annotations

import os
import re
import secrets
import shutil
from bisect import bisect_right
from pathlib import Path
from typing import NoReturn

from rulekit.source.diagnostics import Report, RuleError, refuse, suggest
from rulekit.source.folders import read_file
from rulekit.source.nodes import Mapping, Node, Place, Scalar
from rulekit.source.quoting import quote
from rulekit.source.reading import read_source, read_tree
from rulekit.source.text import LINE_END, encoding_of, tidy

_SIMPLE = re.compile(r"-?\w[\w.%/-]*(?: [\w.%/-]+)*")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replace a file's content all at once, through any link, keeping its permissions."""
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


def write_parameters(path: str | Path, values: dict[str, str]) -> None:
    """Give parameters new values in a rule file, and change no other byte of it."""
    report = Report()
    source = read_source(path, report)
    report.raise_errors()

    def give_up(message: str, fix: str) -> NoReturn:
        refuse(source.file, "cannot-write", message, fix)

    if not os.path.isfile(path):
        fix = f"Make a copy of your own first: `rulekit new NAME --from {path}`."
        give_up(f"`{path}` ships with rulekit, so it is not changed.", fix)
    params = source.root.get("params")
    data = read_file(Path(path))
    encoding = encoding_of(data)
    text = data.decode(encoding)
    for name, value in values.items():
        if not isinstance(params, Mapping) or not (pair := params.pair(name)):
            fix = suggest(name, params.names() if isinstance(params, Mapping) else [])
            give_up(f"This game has no parameter `{name}`.", fix)
        text = _Editor(source.file, text).set(pair[0].text, value)
        if not _holds(source.file, text, name, value):
            give_up(f"`{name}` cannot be changed in place.", f"Set it to {value} by hand.")
    try:
        write_atomically(path, text.encode(encoding))
    except UnicodeEncodeError:
        give_up("The file's encoding cannot hold a new value.", "Save it as UTF-8.")


def _holds(file: str, text: str, name: str, value: str) -> bool:
    """Whether the changed text reads back without a mistake, and with the value."""
    report = Report()
    try:
        params = read_tree(file, text, report).get("params")
    except RuleError:
        return False
    node = params.get(name) if isinstance(params, Mapping) else None
    node = node.get("value") if isinstance(node, Mapping) else node
    return isinstance(node, Scalar) and node.text == value and not report.has_errors


def _spell(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else quote(text)


class _Editor:
    """Makes one change to a file's text, as it was saved."""

    def __init__(self, file: str, text: str) -> None:
        self.text = text
        self.root = read_tree(file, text, Report())
        ends = list(LINE_END.finditer(text))
        self.newline = ends[0][0] if ends else "\n"
        self.starts = [0, *(end.end() for end in ends)]
        self.ends = [*(end.start() for end in ends), len(text)]

    def set(self, name: str, value: str) -> str:
        steps = ["params", name, "value"]
        key: Scalar | None = None
        node: Node = self.root
        while steps and isinstance(node, Mapping) and (pair := node.pair(steps[0])):
            (key, node), steps = pair, steps[1:]
        if isinstance(node, Mapping):
            return self._add(node, steps[:-1] or steps, _spell(value))
        start = self._offset(node.place)
        end = self._offset(node.place, node.place.length)
        if key and node.place == key.place:  # nothing after the colon yet
            if len(steps) > 1:
                indent = " " * (key.place.column + 1)
                start = self.ends[key.place.line - 1]
                return self._put(start, start, f"{self.newline}{indent}{name}: {_spell(value)}")
            start = self.text.index(":", end) + 1
            return self._put(start, start, f" {_spell(value)}")
        return self._put(start, end, _spell(value))

    def _add(self, mapping: Mapping, steps: list[str], value: str) -> str:
        """Add nested keys: first in a mapping, where they part no comment from its line."""
        entry = f"{_spell(steps[-1])}: {value}"
        if mapping.flow:
            entry = f"{steps[0]}: {{{entry}}}" if len(steps) > 1 else entry
            at = self._offset(mapping.place, 1)
            return self._put(at, at, entry + (", " if mapping.pairs else ""))
        indent = self.newline + " " * (mapping.place.column - 1)
        if mapping is self.root:
            after = self.root.get("extends") or self.root
            at = self.ends[after.place.line - 1]
            return self._put(at, at, f"{indent}{steps[0]}:{indent}  {entry}")
        row = mapping.place.line - 2
        while tidy(self.text[self.starts[row] : self.ends[row]]).strip()[:1] in ("", "#"):
            row -= 1
        return self._put(self.ends[row], self.ends[row], indent + entry)

    def _offset(self, place: Place, further: int = 0) -> int:
        """Places count the characters of the tidied line, which can be fewer than were saved."""
        start = self.starts[place.line - 1]
        line = self.text[start : self.ends[place.line - 1]]
        column = place.column - 1 + further
        ends = range(len(line) + 1)
        return start + bisect_right(ends, column, key=lambda end: len(tidy(line[:end]))) - 1

    def _put(self, start: int, end: int, text: str) -> str:
        return self.text[:start] + text + self.text[end:]
