"""Starts a game's files, from the starter or from another game."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rulekit.source.diagnostics import CONTROL, Report, refuse
from rulekit.source.folders import (
    PICTURE_SUFFIXES,
    YAML_SUFFIXES,
    data_folder,
    read_file,
    shipped_games,
)
from rulekit.source.nodes import Scalar, Sequence, node_at
from rulekit.source.parsing.quoting import quote
from rulekit.source.reading import Source, read_source, read_tree
from rulekit.source.sheets.layers import CATALOGS_FROM

_STARTER = "starter.template"
_PLAIN = re.compile(r"[\w.][\w./-]*(?: [\w./-]+)*")


def start_game(name: str, game: str | None = None) -> list[Path]:
    """Writes all of the files or none, and gives their paths, the rule file's first."""
    path = Path(name if name.lower().endswith(YAML_SUFFIXES) else f"{name}.yaml")
    title = " ".join(re.split(r"[\s_-]+", path.stem)).strip()
    if (
        not re.search(r"\w", title)
        or path.name[0] == "."
        or re.search(r"[:<>\\\n\t]", path.name)
        or CONTROL.search(name)
    ):
        fix = "Use letters, digits and dashes, as in `rulekit new my-game`."
        refuse(str(path), "bad-path", f"`{name}` cannot name a game's file.", fix)
    title = title[0].upper() + title[1:]
    if game is None:
        starter = (data_folder("games") / _STARTER).read_text(encoding="utf-8")
        starter = starter.replace("$NAME", _spelt(title)).replace("$FILE", path.name)
        texts: dict[Path, str | bytes] = {path: starter}
    else:
        texts = _copies(game, path, title)
    _write(texts)
    return list(texts)


def _spelt(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quote(text)


def _copies(game: str, path: Path, title: str) -> dict[Path, str | bytes]:
    """The rule file, its sheets, pictures, drawings and tests. A base is not copied, only named."""
    report = Report()
    source = read_source(game, report, tests=True, pictures=True)
    report.raise_errors()
    old, text = Path(source.file), report.texts[source.file]
    root = read_tree(source.file, text, report)
    texts: dict[Path, str | bytes] = {path: ""}
    changes: list[tuple[Scalar, str]] = []
    if isinstance(node := root.get("name"), Scalar):
        changes.append((node, title))
    if isinstance(node := root.get("extends"), Scalar) and node.text not in shipped_games():
        base = _beside(old, node).resolve()
        shipped = {file.resolve(): name for name, file in shipped_games().items()}
        changes.append((node, shipped.get(base) or _way_to(base, path.parent.resolve())))
    for key, suffix in (("art", ".svg"), ("tests from", ".tests.yaml")):
        named = root.get(key)
        for index, node in enumerate(named.items if isinstance(named, Sequence) else [named], 1):
            if isinstance(node, Scalar):
                copy = path.with_name(path.stem + f"-{index}" * (index > 1) + suffix)
                texts[copy] = _renamed(report.texts[str(_beside(old, node))], old, path)
                changes.append((node, copy.name))
    sheets: dict[str, Path] = {}  # one workbook may hold several catalogs
    for sheet in source.own_sheets:
        name = f"{path.stem}-{sheet.catalog.text.replace(' ', '-')}{Path(sheet.key).suffix}"
        copy = sheets.setdefault(sheet.key, path.with_name(name))
        texts[copy] = read_file(old.parent / sheet.key)
        if isinstance(node := node_at(root, [CATALOGS_FROM, sheet.catalog.text]), Scalar):
            changes.append((node, copy.name))
    texts |= _pictures(source, path.parent)
    lines = text.split("\n")
    for node, new in sorted(changes, key=lambda change: change[0].place, reverse=True):
        at, line = node.place, lines[node.place.line - 1]
        start, end = at.column - 1, at.column - 1 + at.length
        if node.text in line[start:end]:  # one that goes on over several lines is left alone
            lines[at.line - 1] = line[:start] + _spelt(new) + line[end:]
    return texts | {path: "\n".join(lines)}


def _pictures(source: Source, folder: Path) -> dict[Path, bytes]:
    """They keep their names, which a workbook may hold. One that is there already is shared."""
    own, old = {source.file, *(sheet.file for sheet in source.own_sheets)}, Path(source.file).parent
    keys = {one.key for one in source.named_pictures if one.place.file in own}
    copies = {folder / key: read_file(old / key) for key in sorted(keys & source.pictures.keys())}
    return {
        copy: data
        for copy, data in copies.items()
        if not (os.path.isfile(copy) and read_file(copy) == data)
    }


def _way_to(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on Windows, from another drive
        message = f"This game extends `{file}`, which a file on another drive cannot name."
        refuse(str(file), "bad-path", message, "Copy its folder to this drive first.")


def _beside(file: Path, name: Scalar) -> Path:
    return Path(os.path.normpath(file.parent / name.text.strip().replace("\\", "/")))


def _renamed(text: str, old: Path, new: Path) -> str:
    """An opening comment that names the game is about the copy now."""
    first, newline, rest = text.partition("\n")
    if first.startswith("#"):
        pattern = rf"\b{re.escape(old.stem)}({re.escape(old.suffix)})?(?![\w-])"
        first = re.sub(pattern, lambda _: new.name, first)
    return first + newline + rest


def _write(texts: dict[Path, str | bytes]) -> None:
    made: list[Path] = []
    try:
        for path, text in texts.items():
            is_text = isinstance(text, str)
            if made:  # the rule file comes first, and its folder must exist
                path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x" if is_text else "xb", encoding="utf-8" if is_text else None) as file:
                made.append(path)
                file.write(text)
    except OSError as error:
        for one in made:
            one.unlink()
        if isinstance(error, FileExistsError):
            message = f"`{path}` already exists, so nothing was written."
            other = "folder" if path.suffix.lower() in PICTURE_SUFFIXES else "name"
            refuse(str(path), "file-exists", message, f"Choose another {other}.")
        message = f"`{path}` cannot be written. {error.strerror}."
        refuse(
            str(path), "cannot-write", message, "Choose a folder that exists, and that is yours."
        )
