"""Parses the tokens of one line by grammar/rules.lark, whose tables are kept between runs."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import io
import os
import sys
import tempfile
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import lark
from attrs import frozen

from rulekit.source import cache_folder, data_folder
from rulekit.syntax.code.tokens import Token
from rulekit.syntax.words import JOINING_WORDS, YIELDING_WORDS

Start: TypeAlias = Literal["statement", "value", "expression", "binders"]
Branch: TypeAlias = lark.Tree[Any]
Parsed: TypeAlias = Branch | Token

_END = Token("$END", "", 0, 0)
_AFTER_A_NAME = frozenset({"=", "+=", "-=", "."})


@frozen
class ParseFailure:
    """Where a line stopped making sense, and the words, signs and token types that could follow."""

    index: int  # the number of tokens, if the line ended too soon
    expected: frozenset[str]


def build_parser(*, strict: bool = False) -> lark.Lark:
    return lark.Lark(
        _grammar_text(),
        parser="lalr",
        lexer="basic",
        start=["statement", "value", "expression", "binders"],
        keep_all_tokens=True,
        maybe_placeholders=False,
        strict=strict,
    )


def load_parser(folder: Path) -> lark.Lark:
    """The parser saved in `folder`; a new one if that is missing, damaged or open to others."""
    version = f"{lark.__version__} {sys.version_info[:2]} {_grammar_text()}"
    file = folder / f"grammar-{hashlib.sha256(version.encode()).hexdigest()[:16]}"
    with contextlib.suppress(OSError):
        if _is_private(folder):
            saved = file.read_bytes()
            if hashlib.sha256(saved[32:]).digest() == saved[:32]:
                return lark.Lark.load(io.BytesIO(saved[32:]))
    parser = build_parser()
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _is_private(folder):
            tables = io.BytesIO()
            parser.save(tables)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                draft = Path(scratch, file.name)
                draft.write_bytes(hashlib.sha256(tables.getvalue()).digest() + tables.getvalue())
                draft.replace(file)
    return parser


def _grammar_text() -> str:
    return (data_folder("grammar") / "rules.lark").read_text(encoding="utf-8")


def _is_private(folder: Path) -> bool:
    """Whether nobody else can write there. Saved tables are a pickle, and unsafe otherwise."""
    status = folder.stat()
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


@functools.cache
def _parser() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and its terminal for each keyword and sign."""
    parser = load_parser(cache_folder() / "grammar")
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def parse(tokens: Sequence[Token], start: Start) -> Parsed | ParseFailure:
    terminals = _parser()[1]
    if YIELDING_WORDS.isdisjoint(token.text for token in tokens):
        return _parse(tokens, start, terminals)
    others = {text: name for text, name in terminals.items() if text not in YIELDING_WORDS}
    as_names = _parse(tokens, start, others)
    as_words = _parse(tokens, start, terminals)
    if not isinstance(as_names, ParseFailure):
        is_idle = any(  # `hide [a, b]`: an item of a list is no statement
            getattr(one.children[0], "data", "") == "index"
            for one in (as_names.find_data("run") if isinstance(as_names, lark.Tree) else ())
        )
        return as_words if is_idle and not isinstance(as_words, ParseFailure) else as_names
    is_worse = isinstance(as_words, ParseFailure) and as_words.index < as_names.index
    return as_names if is_worse else as_words


def _parse(
    tokens: Sequence[Token], start: Start, terminals: dict[str, str]
) -> Parsed | ParseFailure:
    parser, every = _parser()
    state: Any = parser.parse_interactive("", start).parser_state
    table = state.parse_conf.states
    index = 0
    while True:
        choices = table[state.position]
        token, width = _next_token(tokens, index, terminals, choices)
        try:
            result: Parsed = state.feed_token(token, token is _END)
        except lark.UnexpectedToken:
            spelling = {name: text for text, name in every.items()}
            names = table[state.position]
            return ParseFailure(index, frozenset(spelling.get(name, name) for name in names))
        if token is _END:
            return result
        index += width


def _next_token(
    tokens: Sequence[Token], index: int, terminals: dict[str, str], choices: Container[str]
) -> tuple[Token, int]:
    """The token as the grammar can take it here, and how many words it is made of."""
    if index == len(tokens):
        return _END, 0
    token = tokens[index]
    terminal = terminals.get(token.text, "")
    if token.type == "NAME":
        following = tokens[index + 1] if index + 1 < len(tokens) else _END
        pair = f"{token.text} {following.text}"
        if terminals.get(pair, "") in choices:
            return Token(terminals[pair], pair, token.start, following.end), 2
        if token.text in JOINING_WORDS:
            is_name = index > 0 and tokens[index - 1].text == "."
        elif token.text == "end":  # too useful a name to reserve
            is_name = following.type != "TEXT"
        else:
            is_name = following.text in _AFTER_A_NAME and "NAME" in choices
            is_name = is_name or terminal not in choices
        if is_name:
            return token, 1
    return (Token(terminal, token.text, token.start, token.end) if terminal else token), 1
