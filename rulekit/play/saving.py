"""Writes a game to its file, and never over a different one without keeping a copy of that."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import platformdirs
from attrs import frozen

from rulekit.game import Saved, read_save, write_save
from rulekit.present.names import file_stem
from rulekit.source import InputError, refuse, write_atomically
from rulekit.source.watching import stamp


def save_name(game: str) -> str:
    return f"{file_stem(game)}.save.json"


class Saver:
    """`chosen` is a file that is to hold the game on the table after each move."""

    def __init__(self, chosen: Path | None = None) -> None:
        self.chosen = self.path = chosen
        self._notes: list[str] = []
        self._written: tuple[Path, object] | None = None  # the file as this left it
        self._lock = threading.RLock()  # on Windows, a closing window saves from another thread

    def adopt(self, path: Path) -> None:
        """Goes on in a file that holds this very game."""
        self.chosen, self.path, self._written = path, path, (path, stamp(path))

    def begin(self) -> None:
        """Another game is on the table, and gets a file of its own unless one was chosen."""
        self.path = self.chosen

    def save(self, saved: Saved, name: str, path: Path | None = None) -> Path:
        """To `path` from now on, else as before, else in a new file. Raises InputError."""
        with self._lock:
            goal = path or self.path
            if goal is None:
                [goal] = write_new({save_name(name): saved.text()})
            else:
                if (goal, stamp(goal)) != self._written:
                    self._set_aside(goal, saved)
                write_save(goal, saved)
            self.path, self._written = goal, (goal, stamp(goal))
            return goal

    def rescue(self, saved: Saved, name: str) -> Path:
        """As `save`; but if that fails, in a new file from now on."""
        with self._lock:
            try:
                return self.save(saved, name)
            except InputError as error:
                self.path = None
                path = self.save(saved, name)
                self.chosen = self.chosen and path
                self._notes.append(f"{error.diagnostics[0].message} The game is in {path} instead.")
                return path

    def notes(self) -> list[str]:
        """What has been put somewhere that nobody asked for, since this was last called."""
        notes, self._notes = self._notes, []
        return notes

    def keep(self, saved: Saved, name: str) -> Path:
        """A file that holds this game and will not be written again. Raises InputError."""
        text, folder = saved.text(), self.chosen.parent if self.chosen else Path()
        for path in self.saves().values():
            is_spare = not self.chosen or path.resolve() != self.chosen.resolve()
            if is_spare and path.stat().st_size == len(text) and path.read_bytes() == text.encode():
                return path
        return write_new({self.chosen.name if self.chosen else save_name(name): text}, folder)[0]

    def saves(self) -> dict[str, Path]:
        """Those in this folder and beside this game's own, the newest first."""
        own = [self.path, *self.path.parent.glob(f"*{self.path.suffix}")] if self.path else []
        paths = {path.resolve(): path for path in (*own, *Path().glob("*.json")) if _is_save(path)}
        found: dict[str, Path] = {}
        for path in sorted(paths.values(), key=lambda path: -path.stat().st_mtime):
            found[str(path) if path.name in found else path.name] = path
        return found

    def _set_aside(self, path: Path, saved: Saved) -> None:
        old = game_in(path)
        is_earlier = old and (old.recipe.bundle, old.recipe.overrides, old.seed, old.moves) == (
            saved.recipe.bundle, saved.recipe.overrides, saved.seed, saved.moves[: len(old.moves)]
        )  # fmt: skip
        if old and not (is_earlier and (old.pauses or 0) <= (saved.pauses or 0) and not old.early):
            [copy] = write_new({path.name: old.text()}, path.parent)
            self._notes.append(f"{path} held another game, which is now in {copy}.")


def game_in(path: Path) -> Saved | None:
    """The game that a file holds, if it has begun. Raises InputError if it holds anything else."""
    if not (path.is_file() and path.stat().st_size):
        return None
    try:
        saved = read_save(path)
    except InputError:
        message = f"`{path}` is not a saved game, so it is left as it is."
        refuse(str(path), "cannot-write", message, "Save under another name.")
    return saved if saved.moves or saved.pauses or saved.early else None


@frozen
class Listing:
    name: str
    moves: int | None  # None if it is damaged
    seconds: float  # when it was saved, since 1970

    @classmethod
    def of(cls, name: str, path: Path) -> Listing:
        try:
            return cls(name, len(read_save(path).moves), path.stat().st_mtime)
        except InputError:
            return cls(name, None, path.stat().st_mtime)


def write_new(files: Mapping[str, str], folder: Path | None = None) -> list[Path]:
    """Writes texts by file name, all with one number added if any of the names is taken.

    Where the folder cannot be written, they go into the user's own data folder.
    """
    try:
        return _write_new(files, folder or Path())
    except (InputError, OSError):
        return _write_new(files, platformdirs.user_data_path("rulekit"))


def _write_new(files: Mapping[str, str], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        mark, parts = f"-{number}" * (number > 1), (name.partition(".") for name in files)
        paths = [folder / f"{stem}{mark}{dot}{rest}" for stem, dot, rest in parts]
        if not any(map(os.path.lexists, paths)):
            break
    for path, text in zip(paths, files.values(), strict=True):
        write_atomically(path, text.encode(errors="replace"))
    return paths


def _is_save(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return b'"rulekit_save"' in file.read(64)
    except OSError:
        return False
