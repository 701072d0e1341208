"""Loads a rule file as a Game."""

from __future__ import annotations

import json
import operator
import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path

from attrs import evolve, frozen

from rulekit.check import check_rules
from rulekit.check.corrections import SAVE_FORMAT
from rulekit.core.nodes import Call, Trap
from rulekit.core.walking import nodes_in
from rulekit.engines import Engine, Machine, StackOverflow
from rulekit.game.menu import Menu
from rulekit.game.session import Sessions
from rulekit.game.state import State
from rulekit.game.words import Wording
from rulekit.lower import Compiled, lower_rules
from rulekit.lower.layout import fields_of
from rulekit.lower.problems import explain, is_stall
from rulekit.lower.sites import Problem
from rulekit.source import (
    Diagnostic,
    Place,
    Report,
    RuleError,
    Source,
    read_bundle,
    read_source,
    refuse,
)
from rulekit.source.overrides import seating
from rulekit.syntax import RuleFile, parse_rules

_IN_A_GUESS = "This came of a bot's guess at what is hidden, which real play may never reach."


@frozen
class Recipe:
    """All that is needed to make a game again, in another process or from a save."""

    bundle: str  # as JSON, so that a recipe can be a key
    overrides: tuple[str, ...]
    players: int
    engine: Engine = "native"
    save_format: int = SAVE_FORMAT  # a game from an older save goes on as it was begun

    def build(self) -> Game:
        return _build(self)


@lru_cache(maxsize=8)
def _build(recipe: Recipe) -> Game:
    report = Report()
    source = read_bundle(json.loads(recipe.bundle), report, recipe.overrides)
    return build_game(
        source, report, players=recipe.players, engine=recipe.engine, save_format=recipe.save_format
    )


class Game:
    """A game's rules, ready to play. It never changes, and may be shared between threads.

    Only `name`, `players` and `new_state` are public.
    """

    def __init__(self, source: Source, report: Report, compiled: Compiled, engine: Engine) -> None:
        self.name = compiled.rules.name
        self.players = tuple(player.name for player in compiled.rules.players)
        # The rest serves rulekit's own commands, and may change.
        self.source, self.compiled, self.engine = source, compiled, engine
        self.rules = compiled.rules
        bundle, save_format = json.dumps(source.bundle), self.rules.corrected.save_format
        self.recipe = Recipe(bundle, source.overrides, len(self.players), engine, save_format)
        self.wording = Wording(compiled)
        self.menu = Menu(self.wording, compiled.choices)
        self.sessions = Sessions(compiled, engine)
        self.registers = fields_of("Game")  # where each is in a state's words
        self._report = report

    def __repr__(self) -> str:
        return f"<rulekit.Game {self.name}>"

    def new_state(self, seed: int | None = None, *, check: bool = False) -> State:
        """Runs to the first decision. With `check`, a broken invariant raises RuleError."""
        seed = secrets.randbelow(2**31) if seed is None else operator.index(seed)  # maybe NumPy's
        return State(self, seed, check).begin()

    @property
    def hides_things(self) -> bool:
        """Whether one seat may know what another does not."""
        return self.rules.has_secrets or self.rules.has_phases

    @cached_property
    def has_chance(self) -> bool:
        bodies = (one for function in self.compiled.functions.values() for one in function.body)
        chance = ("random_below", "roll_die", "shuffle_zone")
        return any(isinstance(one, Call) and one.function in chance for one in nodes_in(bodies))

    def on_engine(self, engine: Engine) -> Game:
        return self if engine == self.engine else evolve(self.recipe, engine=engine).build()

    def section_place(self, *keys: str) -> Place:
        """Where the first of these sections that the file has starts; else where the file does."""
        pairs = filter(None, map(self.source.root.pair, keys))
        return next((key.place for key, _ in pairs), self.rules.place)

    def mistake(self, section: str, code: str, message: str, fix: str) -> RuleError:
        """An error about a whole section."""
        place = self.section_place(section)
        line = self._report.line_at(place)
        return RuleError([Diagnostic(place, "error", code, message, fix, line)])

    def failure(self, trap: Trap, machine: Machine, seed: int | None, when: str = "") -> RuleError:
        """The located error for a failure in the running rules. `when` goes before the seed."""
        layout, sites = self.compiled.layout, self.compiled.sites
        running = machine.read(layout.at["CHAIN"], machine.read(layout.register("depth"), 1)[0])
        seats_out = machine.read(layout.at["OUT"], 1)[0].bit_count()
        if isinstance(trap, StackOverflow):
            trap = Trap(running[-1] if running else 0, Problem.TOO_DEEP)
        elif seats_out == len(self.players) and is_stall(trap.detail):
            trap = Trap(machine.read(layout.register("last_out"), 1)[0], Problem.ALL_OUT)
        site, chain = sites[trap.site], [sites[index] for index in running]
        code, message, fix = explain(self.rules, site, trap.detail, chain)
        if machine.read(layout.register("is_guess"), 1)[0] and trap.detail != Problem.NO_SAMPLE:
            fix = f"{fix} {_IN_A_GUESS}".lstrip()
        fix = fix if seed is None else f"{fix} It happens {when}with seed {seed}.".lstrip()
        line = self._report.line_at(site.place)
        return RuleError([Diagnostic(site.place, "error", code, message, fix, line)])


def load(
    file: str | Path,
    params: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    overrides: Iterable[str] = (),
    engine: Engine = "native",
    decks: str | Iterable[str] | None = None,
) -> Game:
    """Reads a rule file, or a shipped game by its name. Raises RuleError.

    `params` sets parameters, or any field by its path; `overrides` does so as `--set` does.
    `decks` names each seat's deck, as `--decks` does.
    """
    report = Report()
    given = [f"{name}={_as_yaml(value)}" for name, value in (params or {}).items()]
    if decks is not None:
        given.append(seating(decks.split(",") if isinstance(decks, str) else decks))
    return build_game(
        read_source(file, report, [*given, *overrides]), report, players=players, engine=engine
    )


def _as_yaml(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {_as_yaml(one)}' for key, one in value.items())}}}"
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
    save_format: int = SAVE_FORMAT,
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
        refuse(file.place, "player-count", message, fix)
    rules = check_rules(file if tests else evolve(file, tests=()), report, players, save_format)
    report.raise_errors()
    return Game(source, report, lower_rules(rules, report), engine)
