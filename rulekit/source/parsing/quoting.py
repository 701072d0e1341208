"""Which unquoted values YAML would misread, and how to write them instead."""

from __future__ import annotations

import re

from rulekit.source.nodes import spaced
from rulekit.source.parsing.text import Page

QUOTED = re.compile(r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'(?!')""", re.DOTALL)
CURLY_QUOTED = re.compile(
    r"[\u201c-\u201e][^\u201c-\u201e\n]*[\u201c\u201d\"]|\u2018[^\u2018\n]*\u2019"
)
_SIGN = re.compile(r"[!&*@%`|>,\]}]|[-?:](?= |$)")
_ALIAS = re.compile(r"[&*][\w-]+(?:$| +(?=[\[{]))")


def is_prose(key: str) -> bool:
    return spaced(key).endswith("text") or key in ("name", "prompt", "label")


def quote(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def ask_for_quotes(
    page: Page, row: int, span: tuple[int, int], at: int, code: str, why: str
) -> None:
    """Reports the character in column `at`, and shows its line with `span` in quotes."""
    start, end = span
    fix = page.rewritten(row, start, end, quote(page.lines[row][start:end]))
    page.error(page.place(row, at), code, why, fix)


def check_start(page: Page, row: int, start: int, end: int) -> bool:
    """Reports a key or value that starts with one of YAML's signs. True if it does."""
    text = page.lines[row][start:end]
    if _ALIAS.match(text):
        page.error(
            page.place(row, start),
            "yaml-alias",
            f"`{text[0]}` makes a YAML anchor or alias, and rule files allow none.",
            "Write the value out, or share it through a parameter, `defaults` or `extends`. "
            f"If it is plain text, put it in quotes: {quote(text)}",
            broken=True,
        )
    elif text[:2].strip() == ":" and page.lines[row][:start].rstrip().endswith(":"):
        fix = page.rewritten(row, start, start + 2, "")
        page.error(page.place(row, start), "special-start", "This colon is one too many.", fix)
    elif sign := _SIGN.match(text):
        why = f"YAML gives `{sign[0]}` at the start its own meaning, so this needs quotes."
        ask_for_quotes(page, row, (start, end), start, "special-start", why)
    else:
        return False
    return True
