"""`rulekit tune`."""

from __future__ import annotations

import os
from typing import Any

import click

from rulekit.cli import options
from rulekit.cli.lab import Request, lab_options


@click.command("tune")
@options.file
@click.option(
    "--write",
    is_flag=True,
    help="Put the values into FILE or its CSV files, and change nothing else.",
)
@click.option(
    "--vary",
    metavar="NAME[=A..B]",
    multiple=True,
    help="Search only this parameter, field, entry or catalog. Repeatable. "
    "[default: every parameter with a range]",
)
@click.option(
    "--trials", type=click.IntRange(1, 10_000), help="The most sets of values to try. [default: 40]"
)
@lab_options("The most games for any one set of values. [default: sized to the game]")
def command(
    file: str, write: bool, vary: tuple[str, ...], trials: int | None, **given: Any
) -> None:
    """Find the smallest change of numbers that meets the targets.

    Exits 1, and writes nothing, if none is found.

    \b
    Example:
      rulekit tune my-game.yaml --write
    """
    from rulekit.lab.searching.numbers import read_variations
    from rulekit.lab.searching.tuning import TRIALS, tune
    from rulekit.lab.showing.exports import tune_rows
    from rulekit.lab.showing.phrases import spelt
    from rulekit.lab.showing.search_pages import tune_page

    request = Request(given)
    game = request.open(file)
    if write and not os.path.isfile(file):
        raise click.UsageError(
            f"{file} ships with rulekit, so it is not changed. "
            f"Make a copy of your own first: rulekit new NAME --from {file}"
        )
    if write and any(not one.lstrip().startswith("targets.") for one in request.changes):
        raise click.UsageError(
            "--write would leave out what --set changes. Make that change in the file first."
        )
    values = read_variations(game, vary)
    with request.settings() as settings:
        report = tune(game, vary=values, trials=trials or TRIALS, **settings)
    request.deliver(report, tune_page(report), tune_rows(report))
    if report["verdict"] == "missed":
        raise click.exceptions.Exit(1)
    if write and report["values"]:
        _write(file, {name: spelt(value) for name, value in report["values"].items()})


def _write(file: str, values: dict[str, str]) -> None:
    from rulekit.source import write_parameters
    from rulekit.source.diagnostics import printable

    written = write_parameters(file, values)
    lines = []
    if names := [name for name in values if name not in written.by_hand]:
        lines.append(f"Wrote {', '.join(names)} to {' and '.join(written.files)}")
    if written.by_hand:
        lines.append("A workbook is never written to. Make these changes in it yourself:")
        lines += (f"  {one}" for one in written.by_hand.values())
    click.echo("\n".join(map(printable, lines)), err=True)
