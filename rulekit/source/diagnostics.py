"""What rulekit tells a designer about a mistake."""

from __future__ import annotations

import difflib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NoReturn

from attrs import evolve, field, frozen

from rulekit.source.nodes import Place

# Characters that a terminal obeys, or that hide or reorder text. Tab and newline are not here.
CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_MISREADINGS = ("colon-in-value", "special-start", "bracket-start", "comma-in-value")
_COMPARED = 500  # names on each side in the alphabet; comparing is slow
_PLACES = 5  # named in one message


def printable(text: str) -> str:
    """The text made safe for a terminal, with every column where it was."""
    return CONTROL.sub("\ufffd", text).replace("\t", " ")


def _printable_place(place: Place) -> Place:
    return evolve(place, file=printable(place.file))


@frozen
class Diagnostic:
    place: Place = field(converter=_printable_place)
    severity: Literal["error", "warning"]
    code: str
    message: str = field(converter=printable)
    fix: str = field(default="", converter=printable)
    source_line: str = field(default="", converter=printable)

    def __attrs_post_init__(self) -> None:
        cell = printable(f"Row {self.place.line}, column `{self.place.header}`: ")
        if self.place.header and cell not in self.message:
            object.__setattr__(self, "message", cell + self.message)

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


def refuse(where: Place | str, code: str, message: str, fix: str = "") -> NoReturn:
    """Raises InputError about a place, or about a whole file or option by its name."""
    place = where if isinstance(where, Place) else Place(where, 1, 1)
    raise InputError([Diagnostic(place, "error", code, message, fix)]) from None


def refuse_option(option: str, message: str, fix: str) -> NoReturn:
    refuse(option, "bad-option", message, fix)


class Report:
    """Collects every diagnostic of one load, each once."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # by file name, for quoting lines
        self._lines: dict[str, list[str]] = {}  # by text
        self._found: dict[tuple[Place, str], Diagnostic] = {}

    def error(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self._add(Diagnostic(place, "error", code, message, fix, self.line_at(place)))

    def warning(self, place: Place, code: str, message: str, fix: str = "") -> None:
        self._add(Diagnostic(place, "warning", code, message, fix, self.line_at(place)))

    def fail(self, place: Place, code: str, message: str, fix: str = "") -> NoReturn:
        """Reports a mistake that leaves nothing more to check, and stops."""
        self.error(place, code, message, fix)
        raise RuleError(self.diagnostics)

    def _add(self, diagnostic: Diagnostic) -> None:
        self._found.setdefault((diagnostic.place, diagnostic.code), diagnostic)

    def line_at(self, place: Place) -> str:
        if place.cell:
            return place.cell
        text = self.texts.get(place.file, "")
        if text not in self._lines:
            self._lines[text] = text.split("\n")
        lines = self._lines[text]
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        every = sorted(self._found.values(), key=lambda found: found.place)
        return tuple(_told_once(_once_a_column(_without_misreadings(every))))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def raise_errors(self) -> None:
        if self.has_errors:
            raise RuleError(self.diagnostics)


def _without_misreadings(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Where YAML would misread a value, whatever else is said of its line is in doubt."""
    lines = {(one.place.file, one.place.line) for one in diagnostics if one.code in _MISREADINGS}
    return [
        one
        for one in diagnostics
        if one.code in (*_MISREADINGS, "duplicate-key")
        or (one.place.file, one.place.line) not in lines
    ]


def _once_a_column(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The same mistake in several cells of a spreadsheet's column is told at the first."""
    alike: dict[object, list[Diagnostic]] = {}
    for found in diagnostics:
        at = found.place
        said = found.message.removeprefix(f"Row {at.line}, ")
        alike.setdefault((at.file, said) if at.header else found, []).append(found)
    told = []
    for first, *others in alike.values():
        rows = [*dict.fromkeys(str(one.place.line) for one in (first, *others))][1:]
        listed = ", ".join(rows[:_PLACES]) + f" and {len(rows) - _PLACES} more" * (
            len(rows) > _PLACES
        )
        also = f" The same goes for row{'s' * (len(rows) > 1)} {listed}."
        told.append(evolve(first, message=first.message + also) if rows else first)
    return told


def _told_once(diagnostics: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """A name that is unknown in many places is one mistake, most likely where it is declared."""
    alike: dict[object, list[Diagnostic]] = {}
    for found in diagnostics:
        alike.setdefault(found.message if found.code == "unknown-name" else found, []).append(found)
    for found in diagnostics:
        group = alike.get(found.message, [])
        if len(group) < 3:
            yield found
        elif found is group[0]:
            first, *others = group
            lines = [
                f"line {at.line}" if at.file == first.place.file else f"{at.file}:{at.line}"
                for at in (other.place for other in others[:_PLACES])
            ]
            listed = ", ".join(dict.fromkeys(lines)) + ", ..." * (len(others) > _PLACES)
            message = f"{found.message} It is also used in {len(others)} other places ({listed})."
            fix = f"{found.fix} Check how it is spelt where it is declared.".lstrip()
            yield evolve(found, message=message, fix=fix)


def without_seed(fix: str) -> str:
    """The fix of an error met in play, less the sentence that gives the game's seed."""
    return re.sub(r"\s*It happens with seed -?[0-9]+\.", "", fix)


def suggest(word: str, known: Iterable[str]) -> str:
    """A fix for an unknown word: the nearest known one, else a short list of them."""
    names = {name.casefold(): name for name in known}
    ordered = sorted(names)
    at = bisect_left(ordered, word.casefold())
    nearby = ordered[max(at - _COMPARED, 0) : at + _COMPARED]
    nearby = [name for name in nearby if len(name) < 2 * len(word)]  # `ice` is not `pieces`
    cutoff = 0.66 if len(word) == 3 else 0.7  # one wrong letter in three still counts
    near = difflib.get_close_matches(word.casefold(), nearby, n=1, cutoff=cutoff)
    if near:
        return f"Did you mean `{names[near[0]]}`?"
    if 0 < len(names) <= 12:
        return f"Use one of: {', '.join(names.values())}."
    return ""
