"""Rich consoles that print text as it is."""

from __future__ import annotations

import os
import sys

from rich.console import Console


def console(*, errors: bool = False) -> Console:
    """Markup is off, since Rich would eat `[fire, water]`; piped lines are never wrapped."""
    stream = sys.stderr if errors else sys.stdout
    is_terminal = stream.isatty()
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=not is_terminal,
        color_system="auto" if is_terminal and not os.environ.get("NO_COLOR") else None,
        force_terminal=is_terminal,
    )
