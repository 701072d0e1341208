"""Plays a game with other values for some of its numbers, each time with bots that practised it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from rulekit.bots import Bot
from rulekit.game import Game
from rulekit.lab.measuring.study import RANDOM_GAMES, Study, open_study, play_randomly
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.measuring.worth import Trial
from rulekit.lab.playing.bench import Bench, variant
from rulekit.lab.playing.budget import is_endless, without_learning
from rulekit.lab.playing.panel import Panel
from rulekit.source import RuleError


@frozen
class Points:
    """Every point has the same seeds, and as many learners with as much practice."""

    bench: Bench
    game: Game
    bots: Sequence[Bot]
    practice: int
    learners: int
    stage: int = 0

    def panel(self, game: Game) -> Panel:
        try:
            return self.bench.trainer.panel(game, self.bots, self.practice, self.learners)
        except RuleError as error:
            if not is_endless(error):
                raise
        return Panel.of(without_learning(self.bots))

    def open(self, values: Mapping[str, object], games: int) -> Study:
        """Raises RuleError, since the rules may well fail with these values."""
        game = variant(self.game, values)
        random = play_randomly(self.bench, game, min(games, RANDOM_GAMES))
        return open_study(self.bench, game, self.panel(game), random, self.stage)


def play_point(study: Study, stage: str, games: int) -> None:
    """Brings the main games up to this many. The worths that are targets share twice as many."""
    study.play_main(stage, games)
    if any(quantity.kind == "worth" for _, quantity in targets_of(study.game.rules)):
        study.find_subjects()
        trials = [Trial(one.experiment) for one in study.targeted()]
        seeds = games // len(study.sides.teams) // max(len(trials) // 2, 1)
        study.scales.play(stage, dict.fromkeys(trials, seeds))


def point_parts(game: Game) -> int:
    """The games that a point plays, for each of its main games."""
    worths = sum(len(one.entries) for _, one in targets_of(game.rules))
    return 1 + min(worths, 2)


def usual_practice(bench: Bench, game: Game, bots: Sequence[Bot]) -> int:
    try:
        return bench.trainer.usual_practice(game, bots)
    except RuleError as error:
        if not is_endless(error):
            raise
    return 1
