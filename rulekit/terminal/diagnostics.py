"""Prints diagnostics, each with its source line marked."""

from __future__ import annotations

from collections.abc import Iterable

from rich.cells import cell_len
from rich.text import Text

from rulekit.present.text.console import console
from rulekit.source import Diagnostic

_AROUND = 120  # characters of a very long line, on each side of the place


def print_diagnostics(diagnostics: Iterable[Diagnostic], *, errors: bool = False) -> None:
    out = console(errors=errors)
    for found in diagnostics:
        at, style = found.place, "bold red" if found.severity == "error" else "bold yellow"
        head = f"{at.file}:{at.line}:{at.column}: ", (f"{found.severity}[{found.code}]", style)
        out.print(Text.assemble(*head, f": {found.message}"), soft_wrap=True)
        if line := found.source_line:
            before, rest = line[: at.column - 1], line[at.column - 1 :]
            before = before if len(before) <= _AROUND else "..." + before[-_AROUND // 2 :]
            marked = rest[: min(at.length, _AROUND)]
            rest = rest if len(rest) <= _AROUND else rest[:_AROUND] + "..."
            out.print(f"{at.line:>5} | {before}{rest}", soft_wrap=True)
            marks = "^" * max(cell_len(marked), 1)
            out.print(
                Text.assemble("      | ", " " * cell_len(before), (marks, style)), soft_wrap=True
            )
        if found.fix:
            out.print(f"      {found.fix}", soft_wrap=True)
