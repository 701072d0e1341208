"""The command line. Each command is a module here, which imports what it needs when it runs."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

_COMMANDS = (
    "new", "validate", "play", "replay", "simulate", "train", "balance", "compare", "sweep",
    "tune", "matchups", "rulebook", "cards", "schema",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"rulekit.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:  # click would exit 1, which says that the rules failed
            from rulekit.cli.options import INTERRUPTED

            click.echo("\nStopped.", err=True)
            raise click.exceptions.Exit(INTERRUPTED) from None
        except Exception as error:
            from rulekit.cli.errors import explain

            raise click.exceptions.Exit(explain(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulekit", prog_name="rulekit")
def cli() -> None:
    """Check, play and balance a tabletop game that is written as one rule file.

    \b
    Example:
      rulekit play duel
    """


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by `>&-`
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console has every glyph
    cli(prog_name="rulekit")
