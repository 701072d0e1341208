"""What rulekit tells a designer about a mistake."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from rulekit.source.nodes import Place


@frozen
class Diagnostic:
    place: Place
    severity: Literal["error", "warning"]
    code: str
    message: str
    fix: str = ""
    source_line: str = ""

    def __str__(self) -> str:
        at = self.place
        head = f"{at.file}:{at.line}:{at.column}: {self.severity}[{self.code}]: {self.message}"
        return f"{head} {self.fix}".rstrip()


class RuleError(Exception):
    """The rules are wrong: found when loading them, or while playing."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InputError(RuleError):
    """What was asked for is unusable: a missing file, a bad override, a damaged save."""


class Report:
    """Collects every diagnostic of one load, each once."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # by file name, for quoting lines
        self._found: dict[tuple[Place, str], Diagnostic] = {}

    def error(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self._add(Diagnostic(place, "error", code, message, fix, self.line_at(place)))

    def warning(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self._add(Diagnostic(place, "warning", code, message, fix, self.line_at(place)))

    def _add(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.place, diagnostic.code), diagnostic)

    def line_at(self, place: Place) -> str:
        lines = self.texts.get(place.file, "").split("\n")
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(sorted(self._found.values(), key=lambda found: found.place))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def raise_errors(self) -> None:
        if self.has_errors:
            raise RuleError(self.diagnostics)


def suggest(word: str, known: Iterable[str]) -> str:
    """A fix for an unknown word: the nearest known one, else a short list of them."""
    names = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), names, n=1, cutoff=0.7)
    if near:
        return f"Did you mean `{names[near[0]]}`?"
    if 0 < len(names) <= 12:
        return f"Use one of: {', '.join(names.values())}."
    return ""
