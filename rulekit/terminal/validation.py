"""Shows what `rulekit validate` found, to a person or as JSON data."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from rulekit.game import State
from rulekit.game.words import Json
from rulekit.lab.showing.phrases import count_of
from rulekit.present.marks import Marks
from rulekit.present.names import quoted
from rulekit.present.scene import scene
from rulekit.present.text.console import console
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table
from rulekit.source import RuleError
from rulekit.source.diagnostics import printable
from rulekit.terminal.diagnostics import print_diagnostics
from rulekit.validate.validation import Finding, Validation

_TABLES = 5  # more would push the first failures off the screen
_INDENT = " " * 6


def print_validation(validation: Validation) -> None:
    out, tables = console(), 0
    for finding in validation.findings:
        print_diagnostics([finding.diagnostic])
        if finding.state and (tables := tables + 1) <= _TABLES:
            _print_position(out, finding.state)
            continue
        if finding.test:
            _print_game(out, finding)
        out.print()
    if validation.unreached:
        out.print("No test and no random game reached these rules:")
        for site in validation.unreached:
            at = site.place
            out.print(printable(f"  {at.file}:{at.line}:{at.column}: {site.rule}"), soft_wrap=True)
    if not validation.is_unusable:
        out.print(_summary(validation), soft_wrap=True)


def _print_position(out: Console, state: State) -> None:
    with suppress(RuleError):  # the rules may be too broken to be shown
        trace = state.trace()
        last = f"after `{state.history[-1]}`" if state.history else "before any move"
        if state.history and state.is_arranged:
            last += " and the `given` that follows"
        out.print(f"{_INDENT}The table {last}:")
        # Only the very last move, since a `given` may lie between it and any other.
        moves = [at for at, event in enumerate(trace) if event["kind"] == "move"]
        moved = trace[moves[-1] :] if moves and not state.is_arranged else ()
        # With every piece face up: a test keeps no secrets from its author.
        seen = scene(state, state.current_player, Marks().after(moved), is_open=True)
        show_table(Styles(state.game, out), seen)


def _print_game(out: Console, finding: Finding) -> None:
    if finding.save:
        command = printable(f"rulekit replay --trace {quoted(finding.save)}")
        out.print(f"{_INDENT}To watch it happen: {command}", soft_wrap=True)
    out.print(f"{_INDENT}To keep it as a test, paste this under `tests:`\n")
    out.print(finding.test, end="", soft_wrap=True)


def _summary(validation: Validation) -> Text:
    errors, warnings = validation.count("error"), validation.count("warning")
    verdict = (count_of(errors, "error"), "bold red") if errors else ("ok", "bold green")
    facts = [count_of(warnings, "warning")] * bool(warnings)
    if validation.failed_tests:
        facts.append(f"{validation.failed_tests:,} of {count_of(validation.tests, 'test')} failed")
    elif validation.tests:
        facts.append(f"{count_of(validation.tests, 'test')} passed")
    if validation.games:
        facts.append(f"{count_of(validation.games, 'random game')} played (seed {validation.seed})")
    return Text.assemble(f"{printable(validation.file)}: ", verdict, *(f", {one}" for one in facts))


def as_data(validations: Sequence[Validation]) -> Json:
    return {
        "ok": not any(one.count("error") for one in validations),
        "diagnostics": [_finding(finding) for one in validations for finding in one.findings],
        "files": [
            {
                "file": one.file,
                "tests": one.tests,
                "failed_tests": one.failed_tests,
                "games": one.games,
                "seed": one.seed,
                "unreached": [
                    {"rule": site.rule, "file": site.place.file, "line": site.place.line}
                    for site in one.unreached
                ],
            }
            for one in validations
        ],
    }


def _finding(finding: Finding) -> Json:
    found, at = finding.diagnostic, finding.diagnostic.place
    data: Json = {
        "file": at.file,
        "line": at.line,
        "column": at.column,
        "severity": found.severity,
        "code": found.code,
        "message": f"{found.message} {found.fix}".rstrip(),
    }
    if finding.test:
        save = finding.save and str(finding.save)
        data |= {"moves": finding.moves, "save": save, "test": finding.test}
    return data
