"""All that `rulekit validate` does for one file, in order."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from attrs import Factory, define, evolve, frozen

from rulekit.check import check_rules
from rulekit.check.model import Rules
from rulekit.game import Game, Saved, State, write_save
from rulekit.lab.leaks import find_leaks
from rulekit.lab.measuring.targets import check_targets
from rulekit.lower import lower_rules
from rulekit.lower.sites import Site
from rulekit.present.faces.cramped import warn_of_long_texts
from rulekit.present.pictures import check_art
from rulekit.source import (
    Diagnostic,
    InputError,
    Place,
    Report,
    RuleError,
    Source,
    cache_folder,
    read_source,
)
from rulekit.source.files import Reader
from rulekit.source.folders import read_file
from rulekit.source.overrides import is_unusable
from rulekit.syntax import RuleFile, parse_rules
from rulekit.validate.clamping import warn_of_clamped_setup
from rulekit.validate.idleness import idle_warnings
from rulekit.validate.playing import Failure, Played, play_randomly
from rulekit.validate.reach import reached_on, unreached
from rulekit.validate.recording import moves_as_test
from rulekit.validate.tests import Result, run_tests_of, with_plain_tests
from rulekit.validate.warnings import warn


@frozen
class Finding:
    diagnostic: Diagnostic
    state: State | None = None  # where a test stopped
    moves: tuple[str, ...] | None = None  # of a random game that went wrong
    save: Path | None = None  # that game, unless it could not be written
    test: str = ""  # that game, to paste


@define
class Validation:
    file: str
    findings: list[Finding] = Factory(list)
    is_unusable: bool = False  # the file is missing, or an override is wrong
    tests: int = 0
    failed_tests: int = 0
    games: int = 0
    seed: int = 0
    unreached: tuple[Site, ...] = ()

    def count(self, severity: str) -> int:
        return sum(one.diagnostic.severity == severity for one in self.findings)


def validate(
    file: str | Path,
    overrides: Sequence[str] = (),
    *,
    seed: int = 0,
    quick: bool = False,
    random_games: int | None = None,
    reader: Reader = read_file,
) -> Validation:
    """Mistakes are in the result, and never raised. `quick` leaves out the random games."""
    validation, report = Validation(str(file), seed=seed), Report()
    try:
        source = read_source(file, report, overrides, tests=True, pictures=True, reader=reader)
        validation.file = source.file
        parsed = parse_rules(source.root, report)
        games = check_source(source, parsed, report)
    except RuleError as error:
        validation.is_unusable = is_unusable(error)
        found = dict.fromkeys((*report.diagnostics, *error.diagnostics))
        validation.findings = [Finding(one) for one in found]
        return validation
    warn(source, parsed, games[0].rules, report)
    warn_of_clamped_setup(games[0], report)
    warn_of_long_texts(games[0], report)
    validation.findings = [Finding(one) for one in report.diagnostics]
    results = run_tests_of(source, parsed, report)
    _add_results(validation, results)
    if not quick:
        played = _play(validation, games, parsed, random_games, report)
        reached = frozenset[Site]().union(*(one.reached for one in played))
        validation.findings += _leaks(games[-1], seed, report)
        for game in {result.state.game for result in results if result.state}:
            reached |= reached_on(game.sessions.current().machine, game.compiled)
        validation.unreached = unreached(games[0].compiled, reached)
        if not validation.count("error"):
            validation.findings += map(Finding, idle_warnings(games[0], played, reached, report))
    return validation


def nothing_to_check() -> Validation:
    message = "There is no rule file here: a .yaml file with a `rulekit:` line."
    fix = "Name one, or start one with `rulekit new NAME`."
    found = Diagnostic(Place(".", 1, 1), "error", "missing-file", message, fix)
    return Validation(".", [Finding(found)], is_unusable=True)


def check_source(source: Source, file: RuleFile, report: Report) -> list[Game]:
    """The game for each count of seats. Raises RuleError with every error that needs no play."""
    check_art(report)
    checked = [check_rules(with_plain_tests(file), report)]
    file = evolve(file, tests=())
    if not report.has_errors:
        checked[0] = check_rules(file, report)
    for seats in checked[0].seat_counts[1:]:
        checked.append(_check_seats(file, seats, report))
    _check_targets(file, checked[-1], report)
    report.raise_errors()
    return [Game(source, report, lower_rules(rules, report), "native") for rules in checked]


def _check_seats(file: RuleFile, seats: int, report: Report) -> Rules:
    """The report keeps one mistake for each place, so only what is new says how many play."""
    own = Report()
    rules = check_rules(file, own, seats)
    for one in own.diagnostics:
        tell = report.error if one.severity == "error" else report.warning
        tell(one.place, one.code, f"With {seats} players: {one.message}", one.fix)
    return rules


def _check_targets(file: RuleFile, rules: Rules, report: Report) -> None:
    """After another error, what a target names may be missing through no fault of its own."""
    own = Report()
    check_targets(rules, own)
    is_whole = not report.has_errors
    for one in own.diagnostics:
        is_slip = one.code == "bad-target" or one.fix.startswith("Did you mean")
        if is_whole or (is_slip and not file.broken_names):
            report.error(one.place, one.code, one.message, one.fix)


def _add_results(validation: Validation, results: Sequence[Result]) -> None:
    """One mistake that stops many tests is told once."""
    validation.tests = len(results)
    validation.failed_tests = sum(bool(result.failures) for result in results)
    stopped: dict[tuple[Place, str], list[Finding]] = {}
    for result in results:
        for one in result.failures:
            stopped.setdefault((one.place, one.code), []).append(Finding(one, result.state))
    for first, *others in stopped.values():
        found, count = first.diagnostic, len(others)
        also = f" This stops {count} other test{'s' * (count > 1)} too." * bool(count)
        validation.findings.append(
            evolve(first, diagnostic=evolve(found, message=found.message + also))
        )


def _play(
    validation: Validation,
    games: Sequence[Game],
    file: RuleFile,
    wanted: int | None,
    report: Report,
) -> list[Played]:
    runs = [play_randomly(game, validation.seed, len(games), wanted) for game in games]
    failures: dict[tuple[Place, str], Failure] = {}
    unfinished = longest = 0
    for played in runs:
        validation.games += played.games
        unfinished, longest = unfinished + played.unfinished, played.longest
        for failure in played.failures:
            failures.setdefault((failure.diagnostic.place, failure.diagnostic.code), failure)
    titles = {test.title.text for test in file.tests}
    validation.findings += [_kept(failure, titles) for failure in failures.values()]
    if unfinished:
        at = file.endings[0].title.place if file.endings else games[0].rules.routines[1].place
        message = (
            f"{unfinished:,} of {validation.games:,} random games had not ended after "
            f"{longest:,} decisions."
        )
        fix = (
            "Check that every game comes to an ending. If they are only long, allow more, as in "
            f"`limits: {{decisions: {2 * longest}}}`."
        )
        found = Diagnostic(at, "warning", "never-finishes", message, fix, report.line_at(at))
        validation.findings.append(Finding(found))
    return runs


def _leaks(game: Game, seed: int, report: Report) -> list[Finding]:
    """With the most seats, since some secrets get out only to a third player."""
    return [
        Finding(
            Diagnostic(
                one.place, "warning", "secret-leak", one.message, one.fix, report.line_at(one.place)
            )
        )
        for one in find_leaks(game, seed)
    ]


def _kept(failure: Failure, titles: set[str]) -> Finding:
    """The save goes in rulekit's own folder, named after what it holds, so it replaces nothing."""
    game, found = failure.game, failure.diagnostic
    title = f"A random game that went wrong at line {found.place.line}"
    while title in titles:
        title += " again"
    titles.add(title)
    test = moves_as_test(game, failure.seed, failure.moves, title)
    saved = Saved("", game.recipe, failure.seed, failure.moves)
    stem = re.sub(r"[^A-Za-z0-9]+", "-", Path(game.source.file).stem)[:40]
    name = f"{stem}-{hashlib.sha256(saved.text().encode()).hexdigest()[:8]}.json"
    path = cache_folder() / "failures" / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_save(path, saved)
    except (OSError, InputError):
        return Finding(found, moves=failure.moves, test=test)
    return Finding(found, moves=failure.moves, save=path, test=test)
