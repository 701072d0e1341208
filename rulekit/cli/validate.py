"""`rulekit validate`: checks rule files, runs their tests and plays them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.source.files import Reader


@click.command("validate")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Leave out the random games.")
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    help="Random games for each count of seats. [default: about a second's worth]",
)
@click.option("--watch", is_flag=True, help="Check again at each save, until Ctrl-C.")
@options.overrides
@options.seed
@options.as_json
def command(
    paths: tuple[str, ...],
    quick: bool,
    games: int | None,
    watch: bool,
    overrides: tuple[str, ...],
    seed: int | None,
    as_json: bool,
) -> None:
    """Find the mistakes in rule files.

    Checks each file, runs its tests, and plays random games of it. A PATH is a file, a folder or
    a shipped game. With none, it takes every rule file under games/, else under this folder.

    \b
    Example:
      rulekit validate duel
      rulekit validate my-game.yaml --watch
    """
    from rulekit.source import find_rule_files
    from rulekit.source.folders import read_file
    from rulekit.source.watching import Watcher

    def check(files: Sequence[Path], reader: Reader) -> int:
        return _check(files, reader, overrides, seed or 0, quick, games, as_json)

    if not watch:
        raise click.exceptions.Exit(check(find_rule_files(paths), read_file))

    def noted(path: Path) -> bytes:
        watcher.note(path)
        return read_file(path)

    status = 0
    try:
        while True:
            watcher, files = Watcher(), find_rule_files(paths)
            for file in files:
                watcher.note(file)
            status = check(files, noted)
            click.echo("Watching for the next save. Ctrl-C stops.", err=True)
            watcher.wait(lambda: find_rule_files(paths))
            if not as_json:
                click.clear()
    except KeyboardInterrupt:
        raise click.exceptions.Exit(status) from None


def _check(
    files: Sequence[Path],
    reader: Reader,
    overrides: Sequence[str],
    seed: int,
    quick: bool,
    games: int | None,
    as_json: bool,
) -> int:
    import json

    from rulekit.cli.errors import FAILED, UNUSABLE
    from rulekit.terminal.validation import as_data, print_validation
    from rulekit.validate.validation import nothing_to_check, validate

    validations = []
    each = (
        validate(file, overrides, seed=seed, quick=quick, random_games=games, reader=reader)
        for file in files
    )
    for validation in each if files else [nothing_to_check()]:
        validations.append(validation)
        if not as_json:
            print_validation(validation)
    if as_json:
        click.echo(json.dumps(as_data(validations), indent=2))
    if any(one.is_unusable for one in validations):
        return UNUSABLE
    return FAILED if any(one.count("error") for one in validations) else 0
