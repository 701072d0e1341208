"""Loads a rule file as a Game."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from rulekit.check import check_rules
from rulekit.core.nodes import Trap
from rulekit.engines import Engine, Machine
from rulekit.game.session import Sessions, failure
from rulekit.game.state import State
from rulekit.game.words import Wording
from rulekit.lower import Compiled, lower_rules
from rulekit.lower.layout import fields_of
from rulekit.source import (
    Diagnostic,
    InputError,
    Report,
    RuleError,
    Source,
    read_bundle,
    read_source,
)
from rulekit.syntax import RuleFile, parse_rules


@frozen
class Recipe:
    """All that is needed to make a game again, in another process or from a save."""

    bundle: str  # as JSON, so that a recipe can be a key
    overrides: tuple[str, ...]
    players: int
    engine: Engine = "native"

    def build(self) -> Game:
        return _build(self)


@lru_cache(maxsize=8)
def _build(recipe: Recipe) -> Game:
    report = Report()
    source = read_bundle(json.loads(recipe.bundle), report, recipe.overrides)
    return build_game(source, report, players=recipe.players, engine=recipe.engine)


class Game:
    """A game's rules, ready to play. It never changes, and may be shared between threads."""

    def __init__(self, source: Source, report: Report, compiled: Compiled, engine: Engine) -> None:
        self.source, self.compiled, self.engine = source, compiled, engine
        self.rules = compiled.rules
        self.name = self.rules.name
        self.players = tuple(player.name for player in self.rules.players)
        self.recipe = Recipe(json.dumps(source.bundle), source.overrides, len(self.players), engine)
        self.wording = Wording(compiled)
        self.sessions = Sessions(compiled, engine)
        self.registers = fields_of("Game")
        self.plain_options: dict[tuple[int, ...], Any] = {}  # the text of those that name no piece
        self.plain_lists: dict[bytes, list[Any]] = {}  # whole decisions of those, as moves
        self._report = report

    def __repr__(self) -> str:
        return f"<rulekit.Game {self.name}>"

    def new_state(self, seed: int | None = None, *, check: bool = False) -> State:
        """Runs to the first decision. With `check`, a broken invariant raises RuleError."""
        return State.start(self, secrets.randbelow(2**31) if seed is None else seed, check)

    def failure(self, trap: Trap, machine: Machine, seed: int | None) -> RuleError:
        return failure(self.compiled, self._report, trap, machine, seed)


def load(
    file: str | Path,
    params: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    overrides: Iterable[str] = (),
    engine: Engine = "native",
) -> Game:
    """Reads a rule file, or a shipped game by its name. Raises RuleError.

    `params` sets parameters, or any field by its path; `overrides` does so as `--set` does.
    """
    report = Report()
    given = [f"{name}={_as_yaml(value)}" for name, value in (params or {}).items()]
    return build_game(
        read_source(file, report, [*given, *overrides]), report, players=players, engine=engine
    )


def _as_yaml(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def build_game(
    source: Source,
    report: Report,
    *,
    players: int | None = None,
    engine: Engine = "native",
    tests: bool = False,
    file: RuleFile | None = None,
) -> Game:
    """With `tests`, a game that has any stops after setup, for the test runner to go on with.

    `file` stands in for the source's own declarations.
    """
    if engine not in ("native", "interpreter"):
        raise ValueError(f"engine must be 'native' or 'interpreter', not {engine!r}")
    file = file or parse_rules(source.root, report)
    fewest, most = file.fewest_players or len(file.players), len(file.players)
    if players is not None and not fewest <= players <= most:
        report.raise_errors()
        allowed = f"{fewest} to {most}" if fewest < most else f"{most}"
        message = f"{file.name} is for {allowed} players, not {players}."
        fix = "Name one player for each seat, or change `players` in the rule file."
        raise InputError([Diagnostic(file.place, "error", "player-count", message, fix)])
    rules = check_rules(file if tests else evolve(file, tests=()), report, players)
    report.raise_errors()
    return Game(source, report, lower_rules(rules, report), engine)
