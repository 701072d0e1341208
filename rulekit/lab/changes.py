"""What changed between two sets of rules, and how to read a game as it was in git."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from rulekit.game import Game, build_game
from rulekit.game.words import Json
from rulekit.lab.samples import where
from rulekit.source import Mapping, Node, Report, Scalar, Sequence, read_source, refuse_option
from rulekit.source.nodes import spaced

_NOT_RULES = ("rulekit", "name", "tests")


def rule_changes(before: Game, after: Game) -> list[Json]:
    """Each field that differs once `extends` and `--set` are applied. None is a missing one."""
    old, new = (dict(_fields(game.source.root, ())) for game in (before, after))
    changes = []
    for key in {**old, **new}:
        was, now = (_text(side[key][1]) if key in side else None for side in (old, new))
        if was != now and key[0] not in _NOT_RULES:
            path, node = new.get(key) or old[key]
            changes.append({"path": path, "before": was, "after": now, **where(node.place)})
    return changes


def _fields(
    node: Node, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], tuple[str, Node]]]:
    if isinstance(node, Mapping) and node.pairs:
        for key, value in node.pairs:
            yield from _fields(value, (*path, key.text))
        return
    if path[0] == "params" and path[2:] == ("value",):  # a parameter has two spellings
        path = path[:2]
    # As `--set` writes it.
    shown = path[1:] if path[0] in ("params", "catalogs") and path[1:] else path
    yield tuple(map(spaced, path)), (".".join(shown), node)


def _text(node: Node) -> str:
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return f"[{', '.join(map(_text, node.items))}]"
    return f"{{{', '.join(f'{key.text}: {_text(value)}' for key, value in node.pairs)}}}"


def load_revision(game: Game, revision: str) -> Game:
    """The game's own file, and those that it names, as they were in a git revision."""
    file = game.source.file
    folder = Path(os.path.realpath(file)).parent

    def git(*arguments: str) -> bytes | None:
        try:
            done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
        except FileNotFoundError:
            refuse_option("--against", "git is not installed.", "Install it, or compare two files.")
        return None if done.returncode else done.stdout

    if git("rev-parse", "--git-dir") is None:
        fix = "Keep a copy of the old rules, and compare the two files."
        refuse_option("--against", f"`{file}` is not in a git repository.", fix)
    commit = git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        fix = "`HEAD` is the last commit, and `git log --oneline` lists the others."
        refuse_option("--against", f"git knows no revision `{revision}`.", fix)

    def reader(path: Path) -> bytes:
        name = Path(os.path.relpath(os.path.realpath(path), folder)).as_posix()
        content = git("cat-file", "blob", f"{commit.decode().strip()}:./{name}")
        if content is None:
            fix = "Name a revision in which it had been committed."
            refuse_option("--against", f"`{path}` is not in revision `{revision}`.", fix)
        return content

    report = Report()
    return build_game(read_source(file, report, reader=reader), report, players=len(game.players))
