"""Reads lines: from a person, with Tab completion, or from a pipe."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import Console

from rulekit.source.diagnostics import printable

if TYPE_CHECKING:
    from prompt_toolkit.history import History


class Keyboard:
    """Raises EOFError at the end of input."""

    def __init__(self, out: Console) -> None:
        self._out = out
        self.is_live = sys.stdin is not None and sys.stdin.isatty()
        self._lines = _script_lines()
        self._histories: dict[int | None, History] = {}  # a seat's moves may be secret

    def ask(self, prompt: str, phrases: Sequence[str] = (), seat: int | None = None) -> str:
        """A line, which only a person may leave empty. Tab completes any of `phrases`."""
        if not self.is_live:
            line = next(self._lines, None)
            if line is None:
                raise EOFError
            self._out.print(prompt + line)
            return line
        if self._out.is_terminal and not self._out.is_dumb_terminal:
            return self._edit(printable(prompt), phrases, seat).strip()
        self._out.print(prompt, end="")
        return input().strip()

    def wipe(self) -> None:
        """Clears the screen, and what has scrolled off it."""
        if self._out.legacy_windows:  # it ignores escape sequences
            os.system("cls")
        elif self._out.is_terminal and not self._out.is_dumb_terminal:
            self._out.file.write("\x1b[H\x1b[2J\x1b[3J")
            self._out.file.flush()
        else:
            self._out.line(self._out.height)

    def _edit(self, prompt: str, phrases: Sequence[str], seat: int | None) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.shortcuts import CompleteStyle

        from rulekit.terminal.play.completion import Phrases

        # Asking where the cursor is serves only menus, and stalls terminals that do not answer.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        return PromptSession[str](
            prompt,
            completer=Phrases(phrases),
            complete_style=CompleteStyle.READLINE_LIKE,
            history=self._histories.setdefault(seat, InMemoryHistory()),
        ).prompt()


def _script_lines() -> Iterator[str]:
    """Piped lines as editors save them, without blank lines and comments."""
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    start = stream.peek(2)[:2] if isinstance(stream, io.BufferedReader) else b""
    is_wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    for raw in io.TextIOWrapper(stream, "utf-16", "replace") if is_wide else stream:
        for line in _decoded(raw).lstrip("\ufeff").splitlines():
            # A move may hold a `#`, but a comment starts its line or has a space on both sides.
            text = f"{line.strip()} ".replace("\t", " ").partition(" # ")[0].strip()
            if text and not text.startswith("#"):
                yield text


def _decoded(raw: bytes | str) -> str:
    try:
        return raw if isinstance(raw, str) else raw.decode()
    except UnicodeDecodeError as error:
        return error.object.decode("cp1252", "replace")
