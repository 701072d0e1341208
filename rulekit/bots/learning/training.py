"""Trains a bot by self-play: for a fixed amount of work, or until it has stopped improving."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable
from typing import Literal, NoReturn

import numpy as np
from attrs import evolve, frozen

from rulekit.bots.batches import reuse
from rulekit.bots.bot import Bot
from rulekit.bots.learning.census import LONGEST_GAME, Census, take_census
from rulekit.bots.learning.matches import score_against
from rulekit.bots.learning.model import Model, features_of
from rulekit.bots.learning.rounds import SHORTEST_USUAL, Learner, open_learner
from rulekit.bots.readiness import Progress
from rulekit.bots.runner import Runner
from rulekit.bots.threads import cores
from rulekit.check.uses import has_chance
from rulekit.game import Game

STAGE = "Training"
EFFORT = 36e9  # roughly in nanoseconds of one core
_ROUNDS, _FEWEST_ROUNDS = 300, 80
_FIRST_ROUND, _USUAL_ROUND, _LARGEST_ROUND = 4, 16, 4096  # games
_AVERAGING = 4  # the mean of the weights rests mostly on the last one part in this many
# Fields of `Practice`, each with its first value, its last, and the share of the work between them.
_SETTINGS = {
    "lasting": (0.9, 0.8, 0.5),
    "taste": (0.12, 0.02, 1.0),
    "margin_share": (0.7, 0.0, 0.75),
    "rate": (0.06, 0.006, 1.0),
    "pattern_rate": (0.007, 0.007, 1.0),
}
# In a game of more decisions than this each move matters less, and large steps would drown that.
_SHORT_GAME, _SLOWEST = 160, 1 / 8
_OPENED = {True: 0.3, False: 0.7}  # of games open at random, by whether chance varies them too
_FIRST_CHECKPOINT = 1 / 128  # of the work; each of the others is twice as far on
_CHECKING = 0.2  # of the work so far, for a match against the last checkpoint
_FEWEST_CHECKS, _MOST_CHECKS = 600, 6000  # games in such a match
_SMALL_GAIN = 0.01  # of a win
_VARIED = 0.02  # the temperature in such a match, so that its games differ
_PATIENCE = 1 / 16  # of the work, to wait for any game to end


@frozen
class Training:
    checkpoints: tuple[Model, ...]  # the last is the result
    stopped: Literal["games", "work", "level", "no choices"]
    effort: float  # of one game, at the end


def train_model(
    game: Game,
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
    effort: float | None = None,
) -> Training:
    """Plays `games` games or does this much work, whichever comes first; by default, EFFORT.

    Raises RuleError or Cancelled.
    """
    reuse(game)
    census = take_census(game)
    model = _new_model(game, census, seed)
    if not census.has_choices:
        if not census.has_ended:
            _refuse_endless(game, "random play")
        return Training((model,), "no choices", 0.0)
    with open_learner(game, model, jobs or cores(), cancelled) as learner, Runner(jobs) as runner:
        course = _Course(game, learner, runner, games, effort or (math.inf if games else EFFORT))
        while course.done < 1 and not course.is_level:
            course.go_on()
            if progress:
                progress(STAGE, learner.model.games, round(learner.model.games / course.done))
        return course.finish()


def _new_model(game: Game, census: Census, seed: int) -> Model:
    """Small random weights, with which it plays much as `greedy` does."""
    features = features_of(game, census)
    weights, width = np.zeros(features.size), features.links["WIDTH"]
    rows = weights[: features.links["HEADS"] + width].reshape(-1, width)
    bits = np.random.PCG64([seed, 0]).random_raw(rows.size).reshape(rows.shape)
    rows[:] = (bits >> 11) / 2**52 - 1
    rows[:-1] *= 0.03
    rows[-1] *= 0.3  # the head
    gated = features.links["FIRST_GATED"]
    rows[:, : len(game.players) + 1] = rows[:, gated::2] = 0
    rows[:, gated + 1 :: 2] *= 0.5
    rows[:, gated + 1] = np.arange(len(rows)) == features.progress_row  # the first gate
    rows[list(features.standing_rows), 0] = 1.0
    weights[features.links["SPREADS"]] = max(census.length, SHORTEST_USUAL)
    return Model(census, array("d", weights.tobytes()), seed)


def _refuse_endless(game: Game, players: str) -> NoReturn:
    limit = min(game.rules.decision_limit, LONGEST_GAME)
    message = (
        f"This game never ends, so there is nothing to learn from: no game of {players} came to an "
        f"ending within {limit:,} decisions."
    )
    fix = "Add an ending that play is sure to reach, such as a last round."
    raise game.mistake("endings", "never-ends", message, fix)


class _Course:
    """How far a training has come, and what it does next."""

    def __init__(
        self, game: Game, learner: Learner, runner: Runner, games: int | None, effort: float
    ) -> None:
        self._game, self._learner, self._runner = game, learner, runner
        self._games, self._budget = games, effort
        self._effort = self._rounds = self._ended = self._level_checks = 0
        self._each, self._opened = 0.0, _OPENED[has_chance(game.rules)]
        self._mean = np.array(learner.model.weights)
        self._checkpoints: list[Model] = []
        self._next_checkpoint = _FIRST_CHECKPOINT

    @property
    def done(self) -> float:
        played = self._learner.model.games
        if self._games and self._effort < self._budget:
            return played / self._games
        return min(self._effort / self._budget, 1.0)

    @property
    def is_level(self) -> bool:
        """Whether twice as much practice has twice in a row made it no better."""
        return self._level_checks >= 2

    def go_on(self) -> None:
        count = self._round_size()
        effort, ended = self._play_round(count)
        self._each, self._ended = effort / count, self._ended + ended
        is_overdue = self.done == 1 or self._effort > _PATIENCE * min(self._budget, EFFORT)
        has_ended = self._ended or self._learner.model.census.has_ended
        if is_overdue and not has_ended:
            _refuse_endless(self._game, "random play or of practice")
        if self._next_checkpoint <= self.done < 1:
            while self._next_checkpoint <= self.done:
                self._next_checkpoint *= 2
            self._checkpoints.append(self._averaged())
            if has_ended and not self._games and len(self._checkpoints) > 1:
                self._check_level()

    def finish(self) -> Training:
        if self.is_level:
            return Training(tuple(self._checkpoints), "level", self._each)
        self._play_round(0)  # the last round's games are still to be studied
        checkpoints = (*self._checkpoints, self._averaged())
        return Training(checkpoints, "games" if self._games else "work", self._each)

    def _round_size(self) -> int:
        """Enough games to keep many cores busy, if that leaves enough rounds."""
        count, played = _FIRST_ROUND, self._learner.model.games
        if self._rounds:
            total = self._games or self._budget / self._each
            count = int(max(total / _ROUNDS, min(total / _FEWEST_ROUNDS, _USUAL_ROUND), 2))
            count = min(count, played, _LARGEST_ROUND)
        return min(count, self._games - played) if self._games else count

    def _play_round(self, count: int) -> tuple[int, int]:
        settings = {
            name: first + (last - first) * min(self.done / share, 1)
            for name, (first, last, share) in _SETTINGS.items()
        }
        length = self._learner.model.usual_length(self._game)
        settings["rate"] *= min(max(_SHORT_GAME / length, _SLOWEST), 1)
        settings["opened"] = self._opened
        effort, ended = self._learner.play_round(count, settings)
        self._effort, self._rounds = self._effort + effort, self._rounds + 1
        # Strength swings from round to round, and the mean of the later rounds is steadier.
        share = min(_AVERAGING / self._rounds, 1)
        self._mean += (np.frombuffer(self._learner.model.weights) - self._mean) * share
        return effort, ended

    def _averaged(self) -> Model:
        return evolve(self._learner.model, weights=array("d", self._mean.tobytes()))

    def _check_level(self) -> None:
        games = min(int(_CHECKING * self._effort / self._each), _MOST_CHECKS)
        is_too_late = self._next_checkpoint >= 1 and not self._level_checks
        if games < _FEWEST_CHECKS or is_too_late:
            self._level_checks = 0
            return
        earlier, later = (
            Bot("trained", model=evolve(one, temperature=_VARIED)) for one in self._checkpoints[-2:]
        )
        score = score_against(self._runner, self._game, later, earlier, games)
        self._effort += score.effort
        rules = self._game.rules
        small = _SMALL_GAIN * self._learner.model.features(self._game).win_size
        has_yet_to_win = rules.is_cooperative and not rules.has_stakes and not score.value
        is_level = score.value - score.even + score.gain_error < 2 * small and not has_yet_to_win
        self._level_checks = self._level_checks + 1 if is_level else 0
