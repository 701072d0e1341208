"""Turns whatever stops a command into a message and an exit status."""

from __future__ import annotations

import os

import click

from rulekit.source import RuleError
from rulekit.source.diagnostics import printable
from rulekit.source.overrides import is_unusable
from rulekit.terminal.diagnostics import print_diagnostics

FAILED, UNUSABLE = 1, 2


def explain(error: Exception) -> int:
    if isinstance(error, RuleError):
        print_diagnostics(error.diagnostics, errors=True)
        return UNUSABLE if is_unusable(error) else FAILED
    if os.environ.get("RULEKIT_TRACEBACK"):
        raise error
    if isinstance(error, OSError):
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    elif isinstance(error, MemoryError):
        message = f"out of memory. {error}"
    else:
        message = (
            f"rulekit itself went wrong ({type(error).__name__}: {error}). This is not a mistake "
            "in your file. Set RULEKIT_TRACEBACK=1 to see the details for a bug report."
        )
    click.echo(f"error: {printable(message)}", err=True)
    return UNUSABLE
