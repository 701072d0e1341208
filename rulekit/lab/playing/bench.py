"""Plays the games of an experiment, on this machine or on a cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from attrs import define, evolve, frozen

from rulekit.bots import (
    Batch,
    Cancelled,
    Experiment,
    Results,
    Runner,
    draw_seed,
    reuse,
)
from rulekit.bots.readiness import Progress as Progress
from rulekit.game import Game
from rulekit.lab.measuring.samples import Played
from rulekit.lab.playing.cluster import connect
from rulekit.lab.playing.panel import Panel, Trainer
from rulekit.lab.showing.phrases import spelt
from rulekit.source import refuse_option

# A seed stands for an endless row of games. A stage that must not meet the luck of an earlier
# one starts a multiple of this far along it.
FRESH = 2**32
_LANE = 2**26  # how far along each learner's own games start from the last one's


@frozen
class Match:
    """Game N is played by the panel's table N modulo their number."""

    game: Game
    panel: Panel
    count: int
    first: int = 0
    experiment: Experiment | None = None
    logged: bool = False

    def batches(self, seed: int) -> Iterator[tuple[Batch, range]]:
        """One for each table that has games to play, with those games' numbers."""
        tables, (stage, start) = len(self.panel.tables), divmod(self.first, FRESH)
        for offset in range(max(min(tables, self.count), 1)):
            numbers = range(start + offset, start + self.count, tables)
            turn, lane = divmod(numbers.start, tables)
            bots, first = self.panel.tables[lane], stage * FRESH + lane * _LANE + turn
            batch = Batch(self.game.recipe, bots, seed, first, len(numbers), self.experiment)
            yield evolve(batch, detail=True, logged=self.logged), numbers


@define
class Bench:
    seed: int
    runner: Runner
    progress: Progress | None
    cancelled: Callable[[], bool] | None
    trainer: Trainer
    interrupted: bool = False
    # What Ctrl-C left of a stage: its first few matches, of which the last may lack some games.
    cut_short: Sequence[Played] = ()

    def play(self, stage: str, matches: Sequence[Match]) -> list[Played]:
        total, done = sum(match.count for match in matches), 0

        def advance(games: int) -> None:
            nonlocal done
            done += games
            if self.cancelled and self.cancelled():
                raise Cancelled
            if self.progress and total:
                self.progress(stage, done, total)

        advance(0)
        for match in matches:
            reuse(match.game)
        orders = [
            (at, *one) for at, match in enumerate(matches) for one in match.batches(self.seed)
        ]
        parts: list[list[tuple[Results, range]]] = [[] for _ in matches]

        def gather() -> list[Played]:
            return [
                Played.of(match.game.rules, found, len(match.panel.tables))
                for match, found in zip(matches, parts, strict=True)
                # A match that was cut short counts only if it lacks no game in the middle.
                if found and (len(match.panel.tables) == 1 or _games(found) == match.count)
            ]

        try:
            order = taken = 0
            for part, is_last in self.runner.parts(batch for _, batch, _ in orders):
                at, _, numbers = orders[order]
                parts[at].append((part, numbers[taken : taken + part.games]))
                order, taken = (order + 1, 0) if is_last else (order, taken + part.games)
                advance(part.games)
            return gather()
        except KeyboardInterrupt:
            self.cut_short = gather()
            raise


def _games(parts: Sequence[tuple[Results, range]]) -> int:
    return sum(results.games for results, _ in parts)


@contextmanager
def open_bench(
    seed: int | None,
    jobs: int | None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
    learners_from: int = 1,
) -> Iterator[Bench]:
    """Ctrl-C only ends the `with`, and sets `interrupted`, so that a report can still be made."""
    check_count("--jobs", jobs)
    with ExitStack() as stack:
        runner = stack.enter_context(connect(cluster)) if cluster else Runner(jobs)
        seed = draw_seed() if seed is None else seed
        trainer = Trainer(stack.enter_context(runner), progress, cancelled, learners_from)
        bench = Bench(seed, runner, progress, cancelled, trainer)
        try:
            yield bench
        except KeyboardInterrupt:
            bench.interrupted = True


def check_count(option: str, count: int | None) -> None:
    if count is not None and count < 1:
        refuse_option(option, f"`{option}` cannot be {count}.", "Ask for at least 1.")


def in_slices(match: Match, first: int, most: int) -> list[Match]:
    """In slices that grow, so that Ctrl-C leaves every learner about as many games."""
    slices, done = list[Match](), 0
    while done < match.count:
        count = min(max(min(done, match.count // most), first), match.count - done)
        slices.append(evolve(match, first=match.first + done, count=count))
        done += count
    return slices


def variant(game: Game, values: Mapping[str, object]) -> Game:
    """The game with other values for some parameters. Raises RuleError."""
    overrides = (*game.recipe.overrides, *(f"{name}={spelt(one)}" for name, one in values.items()))
    return evolve(game.recipe, overrides=overrides).build() if values else game
