"""Runs the tests that a rule file carries."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from rulekit.engines import Engine
from rulekit.game import Game, State, build_game
from rulekit.source import (
    Diagnostic,
    InputError,
    Place,
    Report,
    RuleError,
    Source,
    read_source,
)
from rulekit.source.diagnostics import without_seed
from rulekit.source.overrides import FILE as COMMAND_LINE
from rulekit.source.overrides import apply_overrides, is_seating
from rulekit.syntax import RuleFile, parse_rules, tree
from rulekit.syntax.declarations import Step, Test, Title
from rulekit.validate.probes import Prober, findings, quoted
from rulekit.validate.steps import Failed, arrange, take_steps


@frozen
class Result:
    title: str
    place: Place
    failures: tuple[Diagnostic, ...]  # none if it passed
    state: State | None  # where it stopped


@frozen
class _Setting:
    """What a test changes about the game. Each is compiled once."""

    overrides: tuple[str, ...] = ()
    players: int | None = None


def run_tests(file: str | Path, engine: Engine = "native") -> list[Result]:
    """Raises RuleError if the file itself is wrong."""
    report = Report()
    source = read_source(file, report, tests=True)
    parsed = parse_rules(source.root, report)
    build_game(source, report, engine=engine, tests=True, file=with_plain_tests(parsed))
    return run_tests_of(source, parsed, report, engine)


def with_plain_tests(file: RuleFile) -> RuleFile:
    """Without the tests that are for other parameters or seats, and may make no sense for these."""
    chains = _chains(file)
    plain = (test for test in file.tests if _setting(chains[test.title.text]) == _Setting())
    return evolve(file, tests=tuple(plain))


def run_tests_of(
    source: Source, file: RuleFile, report: Report, engine: Engine = "native"
) -> list[Result]:
    """In written order. The file must have no errors, but for those of tests that change it."""
    groups: dict[_Setting, list[list[Test]]] = {}
    chains = _chains(file)
    for chain in chains.values():
        groups.setdefault(_setting(chain), []).append(chain)
    results = {
        result.title: result
        for setting, group in groups.items()
        for result in _Group(source, report, engine, setting, group).run(file)
    }
    return [results[title] for title in chains]


def _chains(file: RuleFile) -> dict[str, list[Test]]:
    """Each test, after those that it goes on from."""
    chains: dict[str, list[Test]] = {}
    for test in file.tests:
        chains[test.title.text] = [*(chains.get(test.after.text, ()) if test.after else ()), test]
    return chains


def _setting(chain: Sequence[Test]) -> _Setting:
    players = next((test.players for test in reversed(chain) if test.players), None)
    return _Setting(tuple(override for test in chain for override in test.overrides), players)


@frozen
class _Group:
    source: Source
    report: Report  # for the text of the files
    engine: Engine
    setting: _Setting
    chains: Sequence[Sequence[Test]]

    def run(self, file: RuleFile) -> Iterator[Result]:
        needed = {test.title.text for chain in self.chains for test in chain}
        tests = tuple(test for test in file.tests if test.title.text in needed)
        report = Report()
        report.texts.update(self.report.texts)
        try:
            if self.setting.overrides:
                root = apply_overrides(self.source.root, self.setting.overrides, report)
                pairs = tuple(pair for pair in root.pairs if pair[0].text != "tests")
                file = parse_rules(evolve(root, pairs=pairs), report)
            file = evolve(file, tests=tests)
            game = self._build(file, report)
        except RuleError as error:
            yield from (self._stopped(chain[-1].title, error, None) for chain in self.chains)
            return
        outcomes = [(chain, *self._play(game, chain)) for chain in self.chains]
        unmet = {
            failed.place: failed.expectation
            for _, _, failed in outcomes
            if isinstance(failed, Failed) and failed.expectation
        }
        probing = self._with_probes(file, report, unmet) if unmet else None
        for chain, state, failed in outcomes:
            title = chain[-1].title
            if isinstance(failed, RuleError):
                yield self._stopped(title, failed, state)
            elif failed:
                message = failed.message or self._explain(failed, chain, probing)
                message = f'The test "{title.text}" failed. {message}'
                if given := [one for one in self.setting.overrides if not is_seating(one)]:
                    message += f" It runs with `set` {', '.join(given)}."
                line = self.report.line_at(failed.place)
                found = Diagnostic(failed.place, "error", "failed-test", message, failed.fix, line)
                yield Result(title.text, title.place, (found,), state)
            else:
                yield Result(title.text, title.place, (), state)

    def _build(self, file: RuleFile, report: Report) -> Game:
        source = evolve(self.source, overrides=(*self.source.overrides, *self.setting.overrides))
        return build_game(
            source, report, players=self.setting.players, engine=self.engine, tests=True, file=file
        )

    def _play(
        self, game: Game, chain: Sequence[Test]
    ) -> tuple[State | None, Failed | RuleError | None]:
        state = None
        try:
            seed = next((test.seed for test in reversed(chain) if test.seed), 0)
            state = game.new_state(seed, check=True)
            take_steps(state, [test.title for test in chain])
        except (Failed, RuleError) as failed:
            return state, failed
        return state, None

    def _stopped(self, title: Title, error: RuleError, state: State | None) -> Result:
        found = []
        for one in error.diagnostics:
            if isinstance(error, InputError) or one.place.file == COMMAND_LINE:
                # It is about the test's `set` or `players`.
                one = evolve(one, place=title.place, source_line=self.report.line_at(title.place))
            if one.severity == "error":
                message = one.message.replace("`--set`", "`set`")
                fix = without_seed(one.fix)  # the test says so
                message = f'In the test "{title.text}": {message}'
                found.append(evolve(one, message=message, fix=fix))
        return Result(title.text, title.place, tuple(found), state)

    def _with_probes(
        self, file: RuleFile, report: Report, unmet: dict[Place, tree.Expr]
    ) -> Game | None:
        """The game again, with one more test for each expectation that failed."""
        prober = Prober(self.report, frozenset(zone.name.name for zone in file.zones))
        probes = (
            Test(_probe_title(place), (Step(given=prober.probe(test)),))
            for place, test in unmet.items()
        )
        try:
            return self._build(evolve(file, tests=(*file.tests, *probes)), report)
        except RuleError:
            return None

    def _explain(self, failed: Failed, chain: Sequence[Test], probing: Game | None) -> str:
        assert failed.expectation
        found = ""
        if probing and (state := self._play(probing, chain)[0]):
            title = _probe_title(failed.place)
            (step,) = next(one for one in probing.rules.tests if one.written.title == title).steps
            state.words = array("q", state.words)
            state.words[probing.registers["halted"]] = 0  # a game that is over must still tell
            try:
                if step.given:
                    arrange(state, step)
            except RuleError:
                pass
            else:
                found = findings(state.trace())
        expected = quoted(failed.expectation, self.report)
        return f"Expected `{expected}`, but {found or 'that is not so'}."


def _probe_title(place: Place) -> Title:
    return Title("", place)
