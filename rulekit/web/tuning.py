"""Tries other values of the parameters against the file's own, in the background."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress

from attrs import Factory, define, evolve

from rulekit.bots import Cancelled
from rulekit.bots.threads import cores
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.showing.phrases import spelt
from rulekit.play.table import Refused
from rulekit.present.parameters import controls
from rulekit.source import RuleError
from rulekit.web.host import Host

_GAMES, _SEED = 600, 1
_BOT = "mcts:24"  # a first look, in seconds; `rulekit compare` takes its time


@define(eq=False)
class Trial:
    game: Game
    values: dict[str, int | bool] = Factory(dict)
    result: Json = Factory(dict)  # the lab's latest
    problem: str = ""


class Tuning:
    def __init__(self, host: Host) -> None:
        self._host, self._table = host, host.table
        self._trial = Trial(host.table.game)
        self._tasks: set[asyncio.Task[None]] = set()

    def panel(self) -> Json:
        game = self._table.game
        if self._trial.game is not game:  # the file has changed under it
            self._begin(self._trial.values)
        trial = self._trial
        return {
            "parameters": list(controls(game).values()),
            "overrides": game.recipe.overrides,
            "values": trial.values,
            "games": trial.result.get("games", 0),
            "most_games": _GAMES,
            "is_done": trial.result.get("games") == _GAMES,
            "metrics": [_row(one) for one in _shown(game, trial.result.get("metrics", []))],
            "problem": trial.problem,
        }

    def attempt(self, values: Json) -> None:
        self._check(values)
        self._begin(values)

    def write(self, values: Json) -> None:
        """The table then follows the file, as after any other edit. Raises RuleError."""
        self._check(values)
        game = self._table.game
        values = _differing(game, values)
        _varied(game, values)  # values that break the game are not written
        self._table.file.write(_as_texts(values))

    async def stop(self) -> None:
        await asyncio.gather(*self._tasks)

    def _check(self, values: Json) -> None:
        for name, value in values.items():
            if not _fits(controls(self._table.game).get(name), value):
                raise Refused(f"`{name}` cannot be set to that.")

    def _begin(self, values: Json) -> None:
        game = self._table.game
        self._trial = Trial(game, _differing(game, values))
        if self._trial.values:
            task = asyncio.create_task(self._run(self._trial))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _run(self, trial: Trial) -> None:
        def is_stale() -> bool:
            return self._host.is_closed or self._trial is not trial

        results = _results(trial, is_stale)
        try:
            with suppress(Cancelled):
                while result := await asyncio.to_thread(next, results, None):
                    trial.result = result
                    self._host.announce()
        except RuleError as error:
            trial.problem = f"{error.diagnostics[0].message} {error.diagnostics[0].fix}"
            self._host.announce()


def _results(trial: Trial, cancelled: Callable[[], bool]) -> Iterator[Json]:
    from rulekit.lab.comparison import compare_stream  # slow to import, so not on the event loop

    other = _varied(trial.game, trial.values)
    jobs = max(cores() - 1, 1)  # one is left for the game on the table
    if not cancelled():
        yield from compare_stream(
            trial.game,
            other,
            _GAMES,
            players=_BOT,
            seed=_SEED,
            jobs=jobs,
            cancelled=cancelled,
            worths=False,
        )


def _fits(parameter: Json | None, value: object) -> bool:
    return parameter is not None and type(value) is type(parameter["value"])


def _differing(game: Game, values: Json) -> Json:
    parameters = controls(game)
    return {
        name: value
        for name, value in values.items()
        if _fits(parameters.get(name), value) and value != parameters[name]["value"]
    }


def _as_texts(values: Json) -> dict[str, str]:
    return {name: spelt(value) for name, value in values.items()}


def _varied(game: Game, values: Json) -> Game:
    changes = [f"{name}={text}" for name, text in _as_texts(values).items()]
    return evolve(game.recipe, overrides=(*game.recipe.overrides, *changes)).build()


def _shown(game: Game, metrics: list[Json]) -> list[Json]:
    """Seat balance and length. With no decisions to count, the game's first measure stands in."""
    known = {one["name"]: one for one in metrics if None not in (one["before"], one["after"])}
    names = [name for name in known if name.endswith(" seat wins")]
    length = ["decisions"]
    if not game.compiled.decisions:
        length = [measure.title for measure in game.rules.measures[:1]]
    return [known[name] for name in (*names, "draws", *length) if name in known]


def _row(metric: Json) -> Json:
    sides = [
        dict(zip(("mean", "low", "high"), (metric[side], *metric[f"{side}_interval"]), strict=True))
        for side in ("before", "after")
    ]
    return {"sides": sides, **{key: metric[key] for key in ("name", "is_share", "changed")}}
