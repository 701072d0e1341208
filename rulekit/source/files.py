"""The files of one game, from a disk or a bundle, and what a rule file may name.

A file's key is its path from the main file's folder, or from `<games>` for a shipped game.
"""

from __future__ import annotations

import errno
import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from rulekit.source.diagnostics import Report, refuse, suggest
from rulekit.source.folders import YAML_SUFFIXES, data_folder, read_file, shipped_games
from rulekit.source.limits import MAX_FILE_BYTES, MAX_FILES, MAX_TOTAL_BYTES
from rulekit.source.nodes import Place, Scalar
from rulekit.source.parsing.text import decode
from rulekit.source.sheets.workbook import WORKBOOK, WORKBOOK_STARTS, read_workbook

Reader: TypeAlias = Callable[[Path], bytes]  # raises OSError
_SHIPPED = "<games>/"
_NOT_RELATIVE = re.compile(r"^[/~]|[:<>\n]")


class Bundle(TypedDict):
    """All that is needed to read a game again, as JSON data."""

    file: str  # the main file, as messages show it; its last part is its key
    files: dict[str, str]  # texts, by key
    shipped: dict[str, str]  # keys, by the names of the shipped games that are extended


class Files:
    """Hands out texts within the limits, and keeps them as a bundle."""

    def __init__(self, file: str, report: Report) -> None:
        self.file = file
        self.main = os.path.basename(file)
        self.report = report
        self.paths: list[Path] = []
        name = self.main if os.path.isabs(file) else Path(file).as_posix()
        self.bundle = Bundle(file=name, files={}, shipped={})
        self._size = 0

    def shown(self, key: str) -> str:
        if key == self.main:
            return self.file
        if key.startswith(_SHIPPED):
            return key
        return os.path.normpath(os.path.join(os.path.dirname(self.file), key))

    def _fetch(self, key: str) -> bytes | str:
        raise NotImplementedError

    def _shipped(self) -> dict[str, str]:
        return {
            name: _SHIPPED + path.relative_to(data_folder("games")).as_posix()
            for name, path in shipped_games().items()
        }

    def _nearest(self, key: str) -> str:
        """A fix for a file that is not there."""
        return ""

    def text(self, key: str) -> str:
        if key not in self.bundle["files"]:
            content = self._fetch(key)
            size = len(content)
            self._size += size
            place, fix = Place(self.shown(key), 1, 1), "Make it smaller."
            if size > MAX_FILE_BYTES:
                message = f"This file is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
                self.report.fail(place, "too-large", message, fix)
            if self._size > MAX_TOTAL_BYTES:
                message = f"This game's files pass the limit of {MAX_TOTAL_BYTES >> 20} MB in all."
                self.report.fail(place, "too-large", message, fix)
            if isinstance(content, bytes) and key.lower().endswith(WORKBOOK):
                content = read_workbook(content, place, self.report)
                self._size += max(len(content) - size, 0)  # as it will count in a save
            elif isinstance(content, bytes):
                if content.startswith(WORKBOOK_STARTS):
                    fix = "If it is a workbook, save it as `.xlsx` or as CSV, and name it so."
                    self.report.fail(place, "bad-encoding", "This is not a plain text file.", fix)
                content = decode(content, place.file, self.report)
            self.bundle["files"][key] = content
        return self.bundle["files"][key]

    def open_main(self) -> None:
        try:
            self.text(self.main)
        except OSError as error:
            refuse(self.file, *self._problem(self.file, self.main, error))

    def _problem(self, name: str, key: str, error: OSError) -> tuple[str, str, str]:
        if isinstance(error, FileNotFoundError):
            fix = self._nearest(key) or "Check its name and its folder."
            return "missing-file", f"There is no file `{name}`.", fix
        message = f"`{name}` cannot be read. {error.strerror or error}."
        return "unreadable-file", message, "Name a plain file that you are allowed to read."

    def open(self, name: Scalar, beside: str, suffixes: tuple[str, ...]) -> str | None:
        """Reads the file that `name` in the file `beside` means. Its key, or None if reported."""
        path = name.text.strip().replace("\\", "/")
        if _NOT_RELATIVE.search(path) or not path.lower().endswith(suffixes):
            message = f"`{name.text}` is not a relative path to a {' or '.join(suffixes)} file."
            fix = f"Give the path from this file's folder, as in `other{suffixes[0]}`."
            self.report.error(name.place, "bad-path", message, fix)
            return None
        return self._open(name, posixpath.normpath(posixpath.join(posixpath.dirname(beside), path)))

    def open_base(self, name: Scalar, beside: str) -> str | None:
        """As `open`, but the name may also be a shipped game's."""
        if not re.fullmatch(r"[\w -]+", name.text):
            return self.open(name, beside, YAML_SUFFIXES)
        games = self._shipped()
        if name.text in games:
            self.bundle["shipped"][name.text] = games[name.text]
            return self._open(name, games[name.text])
        fix = f"{suggest(name.text, games)} For a file of your own, write `{name.text}.yaml`."
        message = f"No shipped game is called `{name.text}`."
        self.report.error(name.place, "missing-file", message, fix.strip())
        return None

    def _open(self, name: Scalar, key: str) -> str | None:
        if key not in self.bundle["files"] and len(self.bundle["files"]) >= MAX_FILES:
            message = f"A game can use {MAX_FILES} files at most."
            self.report.fail(name.place, "too-many-files", message, "Join some of them.")
        try:
            self.text(key)
        except OSError as error:
            self.report.error(name.place, *self._problem(name.text, key, error))
            return None
        return key


class DiskFiles(Files):
    def __init__(self, file: str | Path, report: Report, reader: Reader) -> None:
        name = str(file)
        if not os.path.isfile(name) and (game := shipped_games().get(name)):
            name = _short(game)
        super().__init__(name, report)
        self.reader = reader

    def path(self, key: str) -> Path:
        if key.startswith(_SHIPPED):
            return data_folder("games") / key.removeprefix(_SHIPPED)
        return Path(os.path.dirname(self.file), key)

    def shown(self, key: str) -> str:
        return _short(self.path(key)) if key.startswith(_SHIPPED) else super().shown(key)

    def _fetch(self, key: str) -> bytes:
        path = self.path(key)
        if "\0" in str(path):
            raise FileNotFoundError
        if key != self.main and _kind(Path(os.path.realpath(path))) != _kind(path):
            raise OSError(errno.EPERM, "It is a link to another kind of file")
        return self.read(key)

    def read(self, key: str) -> bytes:
        path = self.path(key)
        data = (read_file if key.startswith(_SHIPPED) else self.reader)(path)
        self.paths.append(path)
        return data

    def _nearest(self, key: str) -> str:
        path = self.path(key)
        kind = _kind(path) if key != self.main else YAML_SUFFIXES[0]
        try:
            names = sorted(other.name for other in path.parent.iterdir() if _kind(other) == kind)
        except (OSError, ValueError):
            names = []
        if key == self.main:
            for name in names:
                if Path(name).stem == key:
                    return suggest(name, [name])
            if path.stem in shipped_games():
                return f"For the shipped game, write just `{path.stem}`."
            names += shipped_games()
        return suggest(path.name, names)


class BundledFiles(Files):
    def __init__(self, bundle: Any, report: Report) -> None:
        if not _is_bundle(bundle):
            message, fix = "The saved rules are damaged.", "Use another copy of the file."
            refuse(Place("saved rules", 1, 1), "bad-bundle", message, fix)
        super().__init__(bundle["file"], report)
        self.saved: Bundle = bundle

    def _fetch(self, key: str) -> bytes | str:
        if key not in self.saved["files"]:
            raise FileNotFoundError
        return self.saved["files"][key]

    def _shipped(self) -> dict[str, str]:
        return self.saved["shipped"]


class TextFiles(Files):
    """One text, which can extend a shipped game and name no other file."""

    def __init__(self, name: str, text: str, report: Report) -> None:
        super().__init__(name, report)
        self.given = text

    def _fetch(self, key: str) -> bytes | str:
        if key.startswith(_SHIPPED):
            return read_file(data_folder("games") / key.removeprefix(_SHIPPED))
        if key != self.main:
            raise FileNotFoundError
        return self.given


def _kind(path: Path) -> str:
    suffix = path.suffix.lower()
    return YAML_SUFFIXES[0] if suffix in YAML_SUFFIXES else suffix


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _is_bundle(bundle: Any) -> bool:
    return (
        isinstance(bundle, dict)
        and isinstance(bundle.get("file"), str)
        and all(
            isinstance(table, dict) and all(isinstance(text, str) for text in table.values())
            for table in (bundle.get("files"), bundle.get("shipped"))
        )
    )
