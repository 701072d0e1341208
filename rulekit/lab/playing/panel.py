"""The bots of a report: where they learn, several that have each practised on their own."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from rulekit.bots import Bot, Runner
from rulekit.bots.learning.cache import Course, cached_model, keep_course, run_course
from rulekit.bots.learning.model import Model
from rulekit.bots.readiness import Progress, is_untrained
from rulekit.check.uses import has_chance
from rulekit.game import Game, Recipe

LEARNERS = 8
STAGE = "Training"
_EFFORT = 7e9  # of each learner's practice: roughly nanoseconds of one core
_SCOUTING = 1 / 4  # of that, for a first learner that shows how many games fit in it
_OVERRUN = 8  # times that, at which a learner stops though it has games left
_FEWEST_GAMES, _MOST_GAMES = 32, 8192
_VARIETY = 0.3  # of a win, shared among a seat's decisions: how much worse a move may be
_MOST_VARIETY = 0.02
_OPENING = 0.08  # of a game


@frozen
class Panel:
    tables: tuple[tuple[Bot, ...], ...]  # for each learner, the bot in each seat
    practice: int = 0  # games, for each learner

    @classmethod
    def of(cls, bots: Sequence[Bot]) -> Panel:
        """Of bots that do not learn."""
        return cls((tuple(bots),))

    @property
    def names(self) -> list[str]:
        return [str(bot) for bot in self.tables[0]]

    @property
    def learners(self) -> int:
        return len(self.tables) * bool(self.practice)

    def alone(self, seat: int) -> Panel:
        """The bot of one seat, in all of them."""
        return evolve(self, tables=tuple((one[seat],) * len(one) for one in self.tables))

    def against(self, other: Panel, seats: Sequence[int]) -> Panel:
        """Its own bots in these seats, and the other's in the rest."""
        count = max(len(self.tables), len(other.tables))
        pairs = ((self.table(at), other.table(at)) for at in range(count))
        tables = (
            tuple((own if seat in seats else theirs)[seat] for seat in range(len(own)))
            for own, theirs in pairs
        )
        return Panel(tuple(tables), max(self.practice, other.practice))

    def searching(self, simulations: int) -> Panel:
        """Its learners, with search on top."""
        tables = (
            tuple(
                evolve(bot, simulations=bot.simulations or simulations) if bot.model else bot
                for bot in one
            )
            for one in self.tables
        )
        return evolve(self, tables=tuple(tables))

    def table(self, number: int) -> tuple[Bot, ...]:
        return self.tables[number % len(self.tables)]


@frozen
class Trainer:
    runner: Runner
    progress: Progress | None
    cancelled: Callable[[], bool] | None
    first_seed: int = 1  # of the learners; it is fixed, so that they can be cached

    def usual_practice(self, game: Game, bots: Sequence[Bot]) -> int:
        """Games for each learner, in steps so coarse that a small edit seldom changes them."""
        if not any(map(is_untrained, bots)):
            return 0
        [scout] = self._models(game, [Course(_native(game), 0, None, _EFFORT * _SCOUTING)])
        games = min(max(scout.games / _SCOUTING, _FEWEST_GAMES), _MOST_GAMES)
        return round(2 ** (round(2 * math.log2(games)) / 2))

    def panel(self, game: Game, bots: Sequence[Bot], practice: int, count: int = LEARNERS) -> Panel:
        """Trains the learners that are not cached. Raises RuleError or Cancelled."""
        if not any(map(is_untrained, bots)):
            return Panel.of(bots)
        seeds = range(self.first_seed, self.first_seed + count)
        models = self._models(
            game, [Course(_native(game), seed, practice, _OVERRUN * _EFFORT) for seed in seeds]
        )
        if not models[0].games:  # there are no choices to learn about
            return Panel.of(
                [evolve(bot, model=models[0]) if is_untrained(bot) else bot for bot in bots]
            )
        decisions = models[0].usual_length(game) / len(bots)
        variety = min(_VARIETY / decisions, _MOST_VARIETY)
        # With no dice to part them, games would keep to each learner's few favourite lines.
        opening = 0 if has_chance(game.rules) else int(_OPENING * decisions) * len(bots)
        varied = [evolve(one, temperature=variety, opening=opening) for one in models]
        tables = (
            tuple(evolve(bot, model=model) if is_untrained(bot) else bot for bot in bots)
            for model in varied
        )
        return Panel(tuple(tables), practice)

    def _models(self, game: Game, courses: Sequence[Course]) -> list[Model]:
        found = {course: cached_model(game, course) for course in courses}
        lacking = [course for course, model in found.items() if model is None]
        jobs = self.runner.jobs // max(len(lacking), 1) or 1
        total = sum(course.games or 0 for course in lacking)

        def tell(done: int) -> None:
            if self.progress:
                self.progress(STAGE, done, max(total, done))

        shared = [evolve(course, jobs=jobs) for course in lacking]
        models = self.runner.map(run_course, shared, tell, self.cancelled)
        for course, model in zip(lacking, models, strict=True):
            keep_course(game, course, model)
            found[course] = model
        return [model for model in found.values() if model]


def _native(game: Game) -> Recipe:
    """Both engines would learn the same, and the interpreter would take hours."""
    return evolve(game.recipe, engine="native")
