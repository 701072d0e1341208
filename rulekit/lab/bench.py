"""Plays the games of an experiment, on this machine or on a cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from attrs import define, evolve, frozen

from rulekit.bots import Batch, Bot, Cancelled, Results, Runner, draw_seed, merge, reuse
from rulekit.bots.readiness import Progress as Progress
from rulekit.bots.readiness import ready
from rulekit.game import Game
from rulekit.lab.cluster import ClusterError, connect
from rulekit.lab.phrases import spelt
from rulekit.lab.samples import Played
from rulekit.source import RuleError, refuse_option

# A seed stands for an endless row of games. A stage that must not meet the luck of an earlier
# one starts a multiple of this far along it.
FRESH = 2**32


@frozen
class Match:
    game: Game
    bots: Sequence[Bot]
    count: int
    first: int = 0
    ban: tuple[int, int, int] | None = None


@define
class Bench:
    seed: int
    runner: Runner
    progress: Progress | None
    cancelled: Callable[[], bool] | None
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
            if self.progress:
                self.progress(stage, done, total)

        jobs = self.runner.jobs
        tables = [ready(one.game, one.bots, jobs, self.progress, self.cancelled) for one in matches]
        advance(0)
        for match in matches:
            reuse(match.game)
        batches = (
            Batch(one.game.recipe, bots, self.seed, one.first, one.count, one.ban, detail=True)
            for one, bots in zip(matches, tables, strict=True)
        )
        parts: list[list[Results]] = [[] for _ in matches]

        def gather() -> list[Played]:
            pairs = zip(matches, parts, strict=True)
            return [Played(one.game.rules, merge(found)) for one, found in pairs if found]

        try:
            at = 0
            for part, is_last in self.runner.parts(batches):
                parts[at].append(part)
                at += is_last
                advance(part.games)
            return gather()
        except KeyboardInterrupt:
            self.cut_short = gather()
            raise

    def try_values(
        self, stage: str, match: Match, values: Mapping[str, object]
    ) -> Played | RuleError:
        """Plays with other values for some parameters, with which the rules may well fail."""
        try:
            return self.play(stage, [evolve(match, game=variant(match.game, values))])[0]
        except ClusterError:
            raise
        except RuleError as error:
            return error


@contextmanager
def open_bench(
    seed: int | None,
    jobs: int | None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Iterator[Bench]:
    """Ctrl-C only ends the `with`, and sets `interrupted`, so that a report can still be made."""
    check_count("--jobs", jobs)
    with ExitStack() as stack:
        runner = stack.enter_context(connect(cluster)) if cluster else Runner(jobs)
        seed = draw_seed() if seed is None else seed
        bench = Bench(seed, stack.enter_context(runner), progress, cancelled)
        try:
            yield bench
        except KeyboardInterrupt:
            bench.interrupted = True


def check_count(option: str, count: int | None) -> None:
    if count is not None and count < 1:
        refuse_option(option, f"`{option}` cannot be {count}.", "Ask for at least 1.")


def extended(*parts: Played) -> Played:
    return Played(parts[0].rules, merge([part.results for part in parts]))


def variant(game: Game, values: Mapping[str, object]) -> Game:
    """The game with other values for some parameters. Raises RuleError."""
    overrides = (*game.recipe.overrides, *(f"{name}={spelt(one)}" for name, one in values.items()))
    return evolve(game.recipe, overrides=overrides).build() if values else game
