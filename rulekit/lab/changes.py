"""What changed between two sets of rules, and how to read a game as it was in git."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from rulekit.game import Game, build_game
from rulekit.game.words import Json
from rulekit.lab.measuring.samples import where
from rulekit.source import Mapping, Node, Report, Scalar, Sequence, read_source, refuse_option
from rulekit.source.files import Reader
from rulekit.source.nodes import spaced
from rulekit.source.overrides import is_seating
from rulekit.source.variants.seats import ordinary_key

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
    # A parameter's value and a player's start each have two spellings.
    short = path[:-1] if path[-1] == ordinary_key(path[:-1]) else path
    # As `--set` writes it.
    shown = short[1:] if path[0] in ("params", "catalogs") and path[1:] else path
    yield tuple(map(spaced, short)), (".".join(shown), node)


def _text(node: Node) -> str:
    if isinstance(node, Scalar):
        return node.text.strip()
    if isinstance(node, Sequence):
        return f"[{', '.join(map(_text, node.items))}]"
    return f"{{{', '.join(f'{key.text}: {_text(value)}' for key, value in node.pairs)}}}"


def load_revision(game: Game, revision: str) -> Game:
    """The game's own file, and those that it names, as they were in a git revision."""
    file, report = game.source.file, Report()
    seating = filter(is_seating, game.source.overrides)
    source = read_source(file, report, seating, reader=revision_reader(file, revision, "--against"))
    return build_game(source, report, players=len(game.players))


def revision_reader(file: str, revision: str, option: str) -> Reader:
    """Reads the files round this one as they were. Its mistakes are the command-line option's."""
    instead = {"--against": "compare two files"}.get(option, f"leave out {option}")
    folder = Path(os.path.realpath(file)).parent

    def git(*arguments: str, absent: str, message: str, fix: str) -> bytes:
        """`absent` matches git's words for what `message` says better. Any others are shown."""
        english = os.environ | {"LC_ALL": "C"}
        try:
            done = subprocess.run(
                ["git", *arguments], cwd=folder, env=english, capture_output=True, check=False
            )
        except FileNotFoundError:
            refuse_option(option, "git is not installed.", f"Install it, or {instead}.")
        except OSError as error:
            message = f"git cannot be run. {error.strerror}."
            refuse_option(option, message, f"{instead.capitalize()} instead.")
        if done.returncode:
            said = " ".join(done.stderr.decode(errors="replace").split())
            if not re.search(absent, said):
                message, fix = f"git could not read `{file}`.", f"It says: {said}"
            refuse_option(option, message, fix)
        return done.stdout

    git(
        "rev-parse", "--git-dir",
        absent=r"not a git repository \(or any",
        message=f"`{file}` is not in a git repository.",
        fix=f"Commit the game to one, or {instead}.",
    )  # fmt: skip
    commit = git(
        "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}",
        absent="^fatal: Needed a single revision",
        message=f"git knows no revision `{revision}`.",
        fix="`HEAD` is the last commit, and `git log --oneline` lists the others.",
    )  # fmt: skip

    def reader(path: Path) -> bytes:
        name = Path(os.path.relpath(os.path.realpath(path), folder)).as_posix()
        return git(
            "cat-file", "blob", f"{commit.decode().strip()}:./{name}",
            absent="does not exist in|but not in|^fatal: Not a valid object name",
            message=f"`{path}` is not in revision `{revision}`.",
            fix="Name a revision in which it had been committed.",
        )  # fmt: skip

    return reader
