"""Runs the tests that a rule file carries."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, frozen

from rulekit.check.model import Step, Test
from rulekit.game import Game, IllegalMove, State, build_game
from rulekit.game.moves import spoken
from rulekit.game.session import Engine
from rulekit.source import Diagnostic, Place, Report, RuleError, Source, read_bundle, read_source
from rulekit.syntax import parse_rules


@frozen
class Result:
    title: str
    place: Place
    failures: tuple[Diagnostic, ...]  # none if it passed
    state: State | None  # where it stopped


class _Failed(Exception):
    def __init__(self, place: Place, message: str) -> None:
        self.place, self.message = place, message


def run_tests(file: str | Path, engine: Engine = "native") -> list[Result]:
    """Raises RuleError if the file itself is wrong."""
    report = Report()
    return list(run_tests_of(read_source(file, report, tests=True), report, engine))


def run_tests_of(source: Source, report: Report, engine: Engine = "native") -> Iterator[Result]:
    base = build_game(source, report, engine=engine, tests=True)
    titles = {test.written.title.text: test for test in base.rules.tests}
    chains: dict[Test, list[Test]] = {}
    groups: dict[tuple[tuple[str, ...], int | None], list[Test]] = {}
    for test in base.rules.tests:
        after = test.written.after
        chain = chains[test] = [*(chains[titles[after.text]] if after else ()), test]
        overrides = tuple(override for link in chain for override in link.written.overrides)
        players = next(
            (link.written.players for link in reversed(chain) if link.written.players), None
        )
        groups.setdefault((overrides, players), []).append(test)
    for (overrides, players), tests in groups.items():
        try:
            needed = {link.written.title.text for test in tests for link in chains[test]}
            game = _variant(base, overrides, players, needed) if overrides or players else base
        except RuleError as error:
            yield from (
                Result(one.written.title.text, one.written.title.place, error.diagnostics, None)
                for one in tests
            )
            continue
        for test in tests:
            yield _run(game, [link.written.title.text for link in chains[test]], report)


def _variant(base: Game, overrides: tuple[str, ...], players: int | None, titles: set[str]) -> Game:
    """The game with other parameters, and only the tests that are meant for them."""
    report = Report()
    source = read_bundle(
        base.source.bundle, report, (*base.source.overrides, *overrides), tests=True
    )
    file = parse_rules(source.root, report)
    file = evolve(file, tests=tuple(test for test in file.tests if test.title.text in titles))
    return build_game(source, report, players=players, engine=base.engine, tests=True, file=file)


def _run(game: Game, titles: list[str], report: Report) -> Result:
    chain = [test for test in game.rules.tests if test.written.title.text in titles]
    title, state = chain[-1].written.title, None
    seed = next((test.written.seed for test in reversed(chain) if test.written.seed), 0)
    try:
        state = game.new_state(seed, check=True)
        for test in chain:
            for step in test.steps:
                _take(state, step, title.place)
    except _Failed as failed:
        message = f'The test "{title.text}" failed. {failed.message}'
        found = Diagnostic(
            failed.place, "error", "failed-test", message, "", report.line_at(failed.place)
        )
        return Result(title.text, title.place, (found,), state)
    except RuleError as error:
        found_in = (
            evolve(one, message=f'In the test "{title.text}": {one.message}')
            for one in error.diagnostics
        )
        return Result(title.text, title.place, tuple(found_in), state)
    return Result(title.text, title.place, (), state)


def _go_on(state: State) -> None:
    """A game that is built for tests stops after setup."""
    if state.current_player is None and not state.is_over:
        state.run("advance")


def _take(state: State, step: Step, at: Place) -> None:
    written = step.written
    steps = [one for test in state.game.rules.tests for one in test.steps]
    if step.given:
        options = state.run("arrange", [one.given for one in steps if one.given].index(step.given))
        if options < 0:
            raise _Failed(step.given.place, "A `given` cannot ask for a decision.")
        if options == 0 and state.current_player is not None:
            raise _Failed(step.given.place, "This leaves the player who is deciding with no move.")
    _go_on(state)
    for move in written.moves:
        try:
            state.apply(move.text)
        except IllegalMove as reason:
            raise _Failed(move.place, f"`{move.text}` was refused: {reason}") from None
        _go_on(state)
    expectations = [formula for one in steps for formula in one.expect]
    for formula in step.expect:
        if not state.read("expectation", expectations.index(formula)):
            raise _Failed(formula.place, "This was expected to hold, and does not.")
    _check_options(state, step, at)
    _check_outcome(state, step, at)


def _check_options(state: State, step: Step, at: Place) -> None:
    written, legal = step.written, [move.text for move in state.legal_moves()]
    at = written.options_place or at
    if isinstance(written.options, int) and written.options != len(legal):
        raise _Failed(at, f"Expected {written.options} options, but there are {len(legal)}.")
    if isinstance(written.options, tuple) and {spoken(one.text) for one in written.options} != set(
        map(spoken, legal)
    ):
        raise _Failed(at, f"The options are: {', '.join(legal) or 'none'}.")
    for move, words in written.refused:
        try:
            state.clone().apply(move.text)
        except IllegalMove as reason:
            if spoken(words.text) not in spoken(str(reason)):
                raise _Failed(
                    words.place, f"`{move.text}` was refused for another reason: {reason}"
                ) from None
        else:
            raise _Failed(move.place, f"`{move.text}` was expected to be refused, but is allowed.")


def _check_outcome(state: State, step: Step, at: Place) -> None:
    written, names = step.written, state.game.players
    ending = state.ending or "none"
    if written.ending and written.ending.text != ending:
        raise _Failed(
            written.ending.place, f"Expected the ending {written.ending.text}, but it is {ending}."
        )
    winners = [names[seat] for seat in state.winners]
    if written.winners is not None:
        place = written.winners[0].place if written.winners else at
        if not state.is_over:
            raise _Failed(place, "The game was expected to be over, but it goes on.")
        if {name.name for name in written.winners} - {"nobody"} != set(winners):
            raise _Failed(place, f"The winners are: {', '.join(winners) or 'nobody'}.")
    decider = "nobody" if state.current_player is None else names[state.current_player]
    if written.decider and written.decider.name != decider:
        raise _Failed(
            written.decider.place, f"Expected {written.decider.name} to decide, but {decider} does."
        )
