"""Rich consoles that print text as it is."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from rulekit.source.diagnostics import printable


class _SafeConsole(Console):
    """Whatever a rule file says, the only escape sequences printed are the console's own."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterator[Segment]:
        for text, style, control in super().render(renderable, options):
            yield Segment(text if control else printable(text), style, control)


def console(*, errors: bool = False) -> Console:
    """Markup is off, since Rich would eat `[fire, water]`; piped lines are never wrapped."""
    stream = sys.stderr if errors else sys.stdout
    is_terminal = stream.isatty()
    return _SafeConsole(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=not is_terminal,
        color_system="auto" if is_terminal and not os.environ.get("NO_COLOR") else None,
        force_terminal=is_terminal,
    )
