"""Writes saves and pictures, never over a file that is something else."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import platformdirs

from rulekit.game import Saved, read_save, write_save
from rulekit.source import InputError, refuse, write_atomically


def quoted(path: Path) -> str:
    """As it would be typed in a command."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def save_over(path: Path, saved: Saved) -> None:
    """Raises InputError if the file holds anything but a saved game."""
    if path.is_file() and path.stat().st_size:
        try:
            read_save(path)
        except InputError:
            message = f"`{path}` is not a saved game, so it is left as it is."
            refuse(str(path), "cannot-write", message, "Save under another name.")
    write_save(path, saved)


def stem_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40] or "game"


def save_name(game: str) -> str:
    return f"{stem_for(game)}.save.json"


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
        paths = [
            folder / name.replace(".", f"-{number}." if number > 1 else ".", 1) for name in files
        ]
        if not any(map(os.path.lexists, paths)):
            break
    for path, text in zip(paths, files.values(), strict=True):
        write_atomically(path, text.encode())
    return paths
