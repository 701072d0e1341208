"""Shows what `rulekit validate` found, to a person or as JSON data."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from rulekit.checkup.validation import Checkup, Finding
from rulekit.game import State
from rulekit.game.view import Survey
from rulekit.game.words import Json
from rulekit.lab.showing.phrases import count_of
from rulekit.source import RuleError
from rulekit.source.diagnostics import printable
from rulekit.terminal.console import console
from rulekit.terminal.diagnostics import print_diagnostics
from rulekit.terminal.keeping import quoted
from rulekit.terminal.looks import Looks
from rulekit.terminal.table import show_table
from rulekit.terminal.telling import changed_cells

_TABLES = 5  # more would push the first failures off the screen
_INDENT = " " * 6


def print_checkup(checkup: Checkup) -> None:
    out, tables = console(), 0
    for finding in checkup.findings:
        print_diagnostics([finding.diagnostic])
        if finding.state and (tables := tables + 1) <= _TABLES:
            _print_position(out, finding.state)
            continue
        if finding.test:
            _print_game(out, finding)
        out.print()
    if checkup.unreached:
        out.print("No test and no random game reached these rules:")
        for site in checkup.unreached:
            at = site.place
            out.print(printable(f"  {at.file}:{at.line}:{at.column}: {site.rule}"), soft_wrap=True)
    if not checkup.is_unusable:
        out.print(_summary(checkup), soft_wrap=True)


def _print_position(out: Console, state: State) -> None:
    with suppress(RuleError):  # the rules may be too broken to be shown
        view, trace = _open_view(state), state.trace()
        last = f"after `{state.history[-1]}`" if state.history else "before any move"
        if state.history and state.is_arranged:
            last += " and the `given` that follows"
        out.print(f"{_INDENT}The table {last}:")
        # Only the very last move, since a `given` may lie between it and any other.
        moves = [at for at, event in enumerate(trace) if event["kind"] == "move"]
        moved = trace[moves[-1] :] if moves and not state.is_arranged else ()
        show_table(Looks(state.game.rules, out), view, changed_cells(moved))


def _open_view(state: State) -> Json:
    """With every piece face up: a test keeps no secrets from its author."""
    game, seat = state.game, state.current_player
    layout, world = game.compiled.layout, array("q", state.survey(seat))
    pieces = layout.holders["piece"]
    first = pieces.start - layout.at["WORLD"] + game.wording.fields["seen"]
    for piece in range(pieces.count):
        world[first + piece * pieces.size] = -1
    return state.view(seat) | Survey(game.wording, world, 0).table()


def _print_game(out: Console, finding: Finding) -> None:
    if finding.save:
        command = printable(f"rulekit replay --trace {quoted(finding.save)}")
        out.print(f"{_INDENT}To watch it happen: {command}", soft_wrap=True)
    out.print(f"{_INDENT}To keep it as a test, paste this under `tests:`\n")
    out.print(finding.test, end="", soft_wrap=True)


def _summary(checkup: Checkup) -> Text:
    errors, warnings = checkup.count("error"), checkup.count("warning")
    verdict = (count_of(errors, "error"), "bold red") if errors else ("ok", "bold green")
    facts = [count_of(warnings, "warning")] * bool(warnings)
    if checkup.failed_tests:
        facts.append(f"{checkup.failed_tests:,} of {count_of(checkup.tests, 'test')} failed")
    elif checkup.tests:
        facts.append(f"{count_of(checkup.tests, 'test')} passed")
    if checkup.games:
        facts.append(f"{count_of(checkup.games, 'random game')} played (seed {checkup.seed})")
    return Text.assemble(f"{printable(checkup.file)}: ", verdict, *(f", {one}" for one in facts))


def as_data(checkups: Sequence[Checkup]) -> Json:
    return {
        "ok": not any(one.count("error") for one in checkups),
        "diagnostics": [_finding(finding) for one in checkups for finding in one.findings],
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
            for one in checkups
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
