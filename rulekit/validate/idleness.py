"""Warns of what random games show never to happen: one move, or anything at all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekit.check.uses import has_chance
from rulekit.game import Game
from rulekit.source import Diagnostic, Place, Report
from rulekit.validate.playing import Played
from rulekit.validate.reach import Reached


def idle_warnings(
    game: Game, played: Sequence[Played], reached: Reached, report: Report
) -> Iterator[Diagnostic]:
    """The games must have met no error, which may have cut them short."""
    count = sum(one.games for one in played)
    games = f"{count:,} random game{'s' * (count != 1)}"

    def warning(at: Place, code: str, message: str, fix: str) -> Diagnostic:
        return Diagnostic(at, "warning", code, message, fix, report.line_at(at))

    at = game.section_place("flow", "turn", "moves")
    if not any(one.legal for one in played):
        if game.compiled.choices or not has_chance(game.rules):
            message = f"Nothing can happen in this game: in {games}, nobody had anything to decide."
            fix = "Check that the flow reaches a move, and that no ending holds from the start."
            yield warning(at, "nothing-happens", message, fix)
    elif not any(one.has_effects or one.unfinished for one in played):
        message = (
            f"Nothing can happen in this game: in {games}, no move changed the table or the result."
        )
        yield warning(at, "nothing-happens", message, "Give the moves something to `do`.")
    legal = {index for one in played for index in one.legal}
    made = {site.rule for site in reached if site.starts == "move"}
    told = {one.place for one in report.diagnostics}  # that it is never offered, or cannot hold
    for index, move in enumerate(game.rules.moves):
        if index not in legal and move.title not in made and move.routine.place not in told:
            message = f"The move `{move.title}` was never legal, in {games} or in any test."
            fix = (
                "Check its `choose` and `only if`. If it is only rare, write a test that makes it."
            )
            yield warning(move.routine.place, "never-legal", message, fix)
