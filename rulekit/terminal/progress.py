"""A progress bar on standard error, where a person is there to see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulekit.present.text.console import console


@contextmanager
def stage_progress(title: str) -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to tell a stage's name, its games done and its total. All share one bar."""
    out = console(errors=True)
    if out.color_system is None:
        yield lambda *_: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), "games"
    with Progress(
        *columns, TimeRemainingColumn(), console=out, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=None)

        def tell(stage: str, done: int, total: int) -> None:
            if stage != bar.tasks[0].description:  # or the last stage's speed would count
                bar.reset(task)
            elif (shown := bar.tasks[0].total) and done < shown and abs(total - shown) < total / 10:
                total = int(shown)  # each new total would start the estimate of the time again
            bar.update(task, description=stage, completed=done, total=total)

        yield tell


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """For a single stage. Gives a function to tell how many more games are done."""
    done = 0
    with stage_progress(title) as tell:

        def advance(more: int) -> None:
            nonlocal done
            done += more
            tell(title, done, total)

        advance(0)
        yield advance
