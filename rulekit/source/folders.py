"""Where rule files are: the games that ship with rulekit, and those in a designer's folders."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import platformdirs

from rulekit.source.limits import MAX_FILE_BYTES, MAX_PICTURE_BYTES
from rulekit.source.parsing.text import encoding_of, tidy

YAML_SUFFIXES = (".yaml", ".yml")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_VERSION_KEY = re.compile(r"""^(?:\{ *| *(?="))?["']?rulekit["']?[ \t]*:""", re.MULTILINE)


def data_folder(name: Literal["games", "grammar"]) -> Path:
    """A folder that is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def cache_folder() -> Path:
    """The folder for what is slow to make again: the parser, and trained bots."""
    chosen = os.environ.get("RULEKIT_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("rulekit", appauthor=False)


def shipped_games() -> dict[str, Path]:
    return {path.stem: path for path in _rule_files_in(data_folder("games"))}


def find_rule_files(paths: Iterable[str | Path] = ()) -> list[Path]:
    """Each folder's rule files, and any other path as it is given.

    With no path, those under `games`, else under the current folder.
    """
    given = [Path(path) for path in paths]
    if not given:
        return _rule_files_in(Path("games")) or _rule_files_in(Path())
    found: list[Path] = []
    for path in given:
        inside = _rule_files_in(path)
        # A folder that only shares its name with a shipped game must not hide the game.
        is_folder = os.path.isdir(path) and (inside or str(path) not in shipped_games())
        found += inside if is_folder else [path]
    return list(dict.fromkeys(found))


def _rule_files_in(top: Path) -> list[Path]:
    found: list[Path] = []
    for folder, folders, names in os.walk(top):
        # Hidden folders and Python environments hold other people's files.
        folders[:] = [
            name
            for name in folders
            if name[0] != "." and not os.path.exists(Path(folder, name, "pyvenv.cfg"))
        ]
        found += (Path(folder, name) for name in names if name[0] != ".")
    return sorted(filter(_is_rule_file, found))


def _is_rule_file(path: Path) -> bool:
    if path.suffix.lower() not in YAML_SUFFIXES or not os.path.isfile(path):
        return False
    try:
        data = read_file(path)
    except OSError:
        return True  # reading it again will say why, which is better than passing over it
    return bool(_VERSION_KEY.search(tidy(data.decode(encoding_of(data), "replace"))))


def read_file(path: Path) -> bytes:
    """A regular file's bytes, up to one past the limit. A pipe or a device is never opened."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(0, "It is a folder" if os.path.isdir(path) else "It is not a regular file")
    limit = MAX_PICTURE_BYTES if path.suffix.lower() in PICTURE_SUFFIXES else MAX_FILE_BYTES
    with path.open("rb") as file:
        return file.read(limit + 1)
