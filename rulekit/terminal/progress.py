"""A progress bar on standard error, where a person is there to see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulekit.terminal.console import console


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many more are done."""
    out = console(errors=True)
    if out.color_system is None:
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=out, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total)
        yield lambda more: bar.advance(task, more)
