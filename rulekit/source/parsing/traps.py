"""Finds, line by line, what YAML would misread or refuse, and says how to write it.

The parser then gets a copy with each unquoted key and value masked by letters, and the tree takes
their words from the real lines. So one trap hides no other mistake, and PyYAML's two parsers,
which differ on odd characters, see none.
"""

from __future__ import annotations

import re
from typing import NoReturn

from attrs import frozen

from rulekit.source.limits import MAX_YAML_DEPTH
from rulekit.source.nodes import Place, spaced
from rulekit.source.parsing.brackets import CLOSERS, Token, tokens
from rulekit.source.parsing.quoting import (
    CURLY_QUOTED,
    QUOTED,
    ask_for_quotes,
    check_start,
    is_prose,
    quote,
)
from rulekit.source.parsing.text import Page

_DASHES = re.compile(r" *(?:-(?: +|$))*")
_COLON = re.compile(r":(?: +|$)")
_NOTHING_MORE = re.compile(r"$| +#")
_MARKER = re.compile(r"(?:---|\.\.\.)(?: +#.*)?$|%YAML |```\w*$")
_BLOCK = re.compile(r"[|>](?:[+-]?[1-9]?|[1-9][+-])(?= +#|$)")
_COMMENT = re.compile(r"(?<= )#(?= (?!of )|#|$)")
_NUMBER_OR_COLOUR = re.compile(r"#(?:\d|(?:[0-9a-fA-F]{3}){1,2}$)")
_PLACEHOLDER = re.compile(r"\{[^:{}]+\}")
_FIELD = re.compile(r"^(?=[\w ]+: )")
_INNER_FIELD = re.compile(r": (?=\w[\w ]{0,80}: )")
_OPENING = re.compile(f"{QUOTED.pattern}|{CURLY_QUOTED.pattern}|{_PLACEHOLDER.pattern}")
_STATEMENT = re.compile(
    r"(?=[^:]*:(?: |$)) *(?:if [^:]|for \w+ in |repeat [^:]* times|while [^:]*(?:[<>=]| is ))"
)
# Under these, a key is a sentence, and may well start as a statement does.
_SENTENCES = ("only if", "tests", "invariants", "targets", "measures", "endings")
_HASH = "`#` starts a comment, so the rest of this line would be lost."


@frozen
class _Owner:
    """The key or dash that a value belongs to."""

    row: int
    column: int
    key: str = ""


def mask_traps(page: Page) -> str:
    """Reports every trap, and returns the text for the parser."""
    text = _Scan(page).run()
    page.stop_if_broken()
    return text


def refuse_depth(page: Page, place: Place) -> NoReturn:
    message = f"This is nested more than {MAX_YAML_DEPTH} levels deep, which is the limit."
    page.report.fail(place, "too-deep", message, "Use fewer levels.")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_blank(line: str) -> bool:
    return line.lstrip(" ")[:1] in ("", "#")


def _lost_brace(value: str) -> int | None:
    """Where a `{` is missing from fields, as in `columns: 3, rows: 3}`."""
    if not value.endswith("}") or value.count("}") <= value.count("{"):
        return None
    found = (_INNER_FIELD if value[0] == "{" else _FIELD).search(value)
    return found.end() if found else None


class _Scan:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = page.lines
        self.masked = [list(line) for line in page.lines]
        self.waiting: _Owner | None = _Owner(-1, -1)  # for a value on the lines below it

    def run(self) -> str:
        self._drop_markers()
        row = 0
        while row < len(self.lines):
            row = row + 1 if _is_blank(self.lines[row]) else self._line(row)
        return "".join("".join(line) + "\n" for line in self.masked)

    def _drop_markers(self) -> None:
        filled = [row for row, line in enumerate(self.lines) if not _is_blank(line)]
        markers = {row for row in filled if _MARKER.match(self.lines[row])}
        content = [row for row in filled if row not in markers]
        for row in sorted(markers):
            if content and content[0] < row < content[-1]:
                message = "This line ends the rules, but more follows."
                fix = "Delete it, or move what follows to a file of its own."
                self.page.error(self.page.place(row, 0, 3), "second-document", message, fix, True)
            self.lines[row], self.masked[row] = "", []
        self.page.stop_if_broken()

    def _mask(self, row: int, start: int, end: int) -> None:
        self.masked[row][start:end] = "x" * (end - start)

    def _end_of(self, row: int, owner: _Owner, closers: str = "") -> int:
        """The first row after `row` that no longer belongs to the owner."""
        for later in range(row + 1, len(self.lines)):
            line = self.lines[later]
            indent = _indent(line)
            if indent <= owner.column and not _is_blank(line) and line[indent] not in closers:
                return later
        return len(self.lines)

    def _below(self, row: int, owner: _Owner) -> list[int]:
        rows = range(row + 1, self._end_of(row, owner))
        return [later for later in rows if not _is_blank(self.lines[later])]

    def _has_children(self, row: int, owner: _Owner) -> bool:
        for later in range(row + 1, len(self.lines)):
            if not _is_blank(line := self.lines[later]):
                return _indent(line) + line.lstrip(" ").startswith("- ") > owner.column
        return False

    def _line(self, row: int) -> int:
        """Checks what starts on this row, and returns the next row to look at."""
        line = self.lines[row]
        dashes = _DASHES.match(line)
        indent, start = _indent(line), dashes.end() if dashes else 0
        parent = self.waiting if self.waiting and indent > self.waiting.column else None
        self.waiting = None
        if parent and spaced(parent.key) not in ("", *_SENTENCES) and _STATEMENT.match(line):
            return self._missing_bar(parent)
        if colon := self._colon(line, start):
            key = line[start : colon.start()].rstrip(" ")
            self._key(row, start, key)
            return self._value(row, colon.end(), _Owner(row, start, key))
        if start > indent:
            return self._value(row, start, _Owner(row, line.rindex("-", 0, start)))
        if parent and (parent.row >= 0 or line[start] in "[{\"'"):
            return self._value(row, start, parent)
        self._missing_colon(row, start)
        return row + 1

    @staticmethod
    def _colon(line: str, start: int) -> re.Match[str] | None:
        """The colon that ends a key, if the line has one."""
        if opening := _OPENING.match(line, start):
            start = opening.end()
            if _NOTHING_MORE.match(line, start):
                return None
        elif line.startswith(("#", "[", "{", '"', "'"), start):
            return None
        colon = _COLON.search(line, start)
        return None if not colon or _COMMENT.search(line, start, colon.end()) else colon

    def _key(self, row: int, start: int, key: str) -> None:
        span = start, start + len(key)
        if QUOTED.fullmatch(key):
            return
        self._mask(row, *span)
        if not key:
            message, fix = "There is no name before this colon.", "Write it as `name: value`."
            self.page.error(self.page.place(row, start), "bad-key", message, fix, broken=True)
        elif key[0] in "{\"'":
            why = f"A name that starts with `{key[0]}` needs quotes around all of it."
            ask_for_quotes(self.page, row, span, start, "special-start", why)
        elif not check_start(self.page, row, *span) and " #" in key:
            ask_for_quotes(
                self.page, row, span, start + key.index(" #") + 1, "hash-in-value", _HASH
            )

    def _value(self, row: int, start: int, owner: _Owner) -> int:
        line = self.lines[row]
        sign = line[start : start + 1]
        if not sign or (
            sign == "#" and (_COMMENT.match(line, start) or self._has_children(row, owner))
        ):
            self.waiting = owner
            return row + 1
        # `>3` alone is a comparison, though YAML reads it as an empty block.
        block = _BLOCK.match(line, start)
        if block and not (block[0][-1].isdigit() and not self._has_children(row, owner)):
            return self._end_of(row, owner)
        value = line[start : self._comment_at(line, start)].rstrip(" ")
        if sign not in "\"'" and not is_prose(owner.key) and (at := _lost_brace(value)) is not None:
            place, fix = (
                self.page.place(row, start + len(value) - 1),
                self.page.rewritten(row, start + at, start + at, "{"),
            )
            self.page.error(place, "unclosed-bracket", "This `}` has no `{` to close.", fix, True)
            return self._end_of(row, owner)
        if sign in CLOSERS:
            return self._brackets(row, start, owner)
        if sign in "\"'":
            return self._quoted(row, start, owner)
        return self._plain(row, start, owner)

    def _quoted(self, row: int, start: int, owner: _Owner) -> int:
        line = self.lines[row]
        text = "\n".join([line[start:], *self.lines[row + 1 : self._end_of(row, owner)]])
        if found := QUOTED.match(text):
            last = row + found[0].count("\n")
            if _NOTHING_MORE.match(text[found.end() :].partition("\n")[0]):
                return last + 1
        words = line[start : self._comment_at(line, start)].rstrip(" ")
        if found:
            message = "The quotes close before this value ends."
            meant = words[1:-1] if words[-1] == words[0] and words.count(words[0]) % 2 else words
        else:
            message, meant = "This quote is never closed.", words.removeprefix('"')
        fix = self.page.rewritten(row, start, start + len(words), quote(meant))
        self.page.error(self.page.place(row, start), "unclosed-quote", message, fix, broken=True)
        return self._end_of(row, owner)

    @staticmethod
    def _comment_at(line: str, start: int) -> int:
        comment = _COMMENT.search(line, start)
        return comment.start() if comment else len(line)

    def _brackets(self, row: int, start: int, owner: _Owner) -> int:
        opened: list[Token] = []
        words: list[Token] = []
        for token in tokens(self.lines, row, start, self._end_of(row, owner, closers="]}")):
            if token.kind in CLOSERS:
                opened.append(token)
                if len(opened) > MAX_YAML_DEPTH:
                    refuse_depth(self.page, self.page.place(token.row, token.start))
            elif token.kind == "plain":
                words.append(token)
            elif token.kind in ("]", "}"):
                if token.kind != CLOSERS[opened[-1].kind]:
                    break
                opened.pop()
                if not opened:
                    return self._closed(row, start, owner, token, words)
        last = opened[-1]
        self.page.error(
            self.page.place(last.row, last.start),
            "unclosed-bracket",
            f"This `{last.kind}` is never closed.",
            f"End it with `{CLOSERS[last.kind]}`, before any `#`, and indent the lines inside it.",
            broken=True,
        )
        return self._end_of(row, owner, closers="]}")

    def _closed(self, row: int, start: int, owner: _Owner, last: Token, words: list[Token]) -> int:
        """Checks a bracketed value, which may turn out to be the start of some text."""
        line = self.lines[last.row]
        alone = _NOTHING_MORE.match(line, last.end)
        after = "" if alone else line[last.end : self._comment_at(line, last.end)].strip(" ")
        if after and (last.row > row or not (after.strip(",;]}") or is_prose(owner.key))):
            self.page.error(
                self.page.place(last.row, line.index(after, last.end), len(after)),
                "yaml-syntax",
                f"Nothing can follow the closing `{last.kind}`.",
                self.page.rewritten(last.row, last.end, len(line), "")
                if last.row == row
                else f"Move it to a line of its own, or close the bracket on line {row + 1}.",
                broken=True,
            )
        elif after or (is_prose(owner.key) and _PLACEHOLDER.match(self.lines[row], start)):
            return self._plain(row, start, owner)
        for word in words:
            span = word.start, word.end
            self._mask(word.row, *span)
            text = self.lines[word.row][word.start : word.end]
            if (at := f" {text}".find(" #")) >= 0 and not CURLY_QUOTED.fullmatch(text):
                ask_for_quotes(self.page, word.row, span, word.start + at, "hash-in-value", _HASH)
            elif word.opens_item:
                check_start(self.page, word.row, *span)
        return last.row + 1

    def _plain(self, row: int, start: int, owner: _Owner) -> int:
        below = self._below(row, owner)
        keyed = [later for later in below if self._colon(self.lines[later], 0)]
        own_line = row != owner.row
        if keyed and own_line and any(_STATEMENT.match(self.lines[later]) for later in keyed):
            return self._missing_bar(owner)
        if keyed and own_line and not is_prose(owner.key):
            self._missing_colon(row, start)
            return row + 1
        mistakes = self.page.mistakes
        end = self._words_end(row, start, owner, bool(below))
        if self.page.mistakes == mistakes:
            self._check_words(row, start, end, owner, bool(below))
        self._mask(row, start, end)
        if keyed and self.page.mistakes == mistakes:
            self._over_indented(keyed[0], owner)
        for later in below:
            indent = _indent(self.lines[later])
            self._mask(later, indent, self._words_end(later, indent, owner, True))
        # A comment would end the value for YAML, so those inside it are taken out.
        for inner in range(row, below[-1] if below else row):
            self.masked[inner] = list("".join(self.masked[inner]).partition("#")[0])
        return self._end_of(row, owner)

    def _words_end(self, row: int, start: int, owner: _Owner, several: bool) -> int:
        """Where an unquoted value ends on its line. Reports a `#` that looks like part of it."""
        line = self.lines[row]
        if (curly := CURLY_QUOTED.match(line, start)) and _NOTHING_MORE.match(line, curly.end()):
            return curly.end()
        whole = line[: self._comment_at(line, start)].rstrip(" ")
        at = whole.find(" #", start - 1) + 1
        if not at:
            return len(whole)
        meant = at == start or is_prose(owner.key)
        if meant or _NUMBER_OR_COLOUR.match(whole, at):
            fix = self._fix(row, start, len(whole), owner, several)
            message = f"{_HASH} If it is a comment, put a space after the `#`."
            self.page.error(self.page.place(row, at), "hash-in-value", message, fix)
        return len(whole) if meant else len(whole[:at].rstrip(" "))

    def _check_words(self, row: int, start: int, end: int, owner: _Owner, several: bool) -> None:
        line = self.lines[row]
        if CURLY_QUOTED.fullmatch(line, start, end):
            return  # the tree reports these, wherever they stand
        fix = self._fix(row, start, end, owner, several)
        if line[start] in CLOSERS:
            kind = "a list" if line[start] == "[" else "a set of fields"
            message = f"YAML reads a value that starts with `{line[start]}` as {kind}."
            self.page.error(self.page.place(row, start), "bracket-start", message, fix)
        elif line.startswith(("| ", "- "), start):
            message = f"What follows `{line[start]}` here belongs on a line of its own."
            moved = line[start:end].removeprefix("| ")
            fix = f"Move `{moved}` to the next line, indented."
            self.page.error(self.page.place(row, start), "special-start", message, fix, True)
        elif not check_start(self.page, row, start, end) and (
            colon := _COLON.search(line, start, end)
        ):
            message = "YAML reads this colon as the start of another field."
            self.page.error(self.page.place(row, colon.start()), "colon-in-value", message, fix)

    def _fix(self, row: int, start: int, end: int, owner: _Owner, several: bool) -> str:
        if several:
            head = f"{owner.key}:" if owner.key else "-"
            bar = ">" if is_prose(owner.key) else "|"
            return f"Write `{head} {bar}`, and all of the value on indented lines below it."
        return self.page.rewritten(row, start, end, quote(self.lines[row][start:end]))

    def _over_indented(self, row: int, owner: _Owner) -> None:
        above = f"`{owner.key}`" if owner.key else "the list item above"
        self.page.error(
            self.page.place(row, _indent(self.lines[row])),
            "bad-indent",
            f"This line is indented under {above}, which has a value already.",
            f"If it is a field of its own, line it up with {above}. "
            f"If it is part of the value: {self._fix(row, 0, 0, owner, several=True)}",
            broken=True,
        )

    def _missing_bar(self, owner: _Owner) -> int:
        line = self.lines[owner.row]
        colon = self._colon(line, owner.column)
        end = line.index(":", colon.start()) + 1 if colon else owner.column + 1
        self.page.error(
            self.page.place(owner.row, owner.column, len(owner.key)),
            "missing-bar",
            "The lines below are statements with a colon, which YAML reads as fields.",
            self.page.rewritten(owner.row, end, end, " |"),
        )
        self.masked[owner.row][end:] = " |"
        return self._end_of(owner.row, owner)

    def _missing_colon(self, row: int, start: int) -> None:
        line = self.lines[row]
        words = line[start : self._comment_at(line, start)].rstrip(" ")
        end = start + len(words)
        code, message = "missing-colon", "This line needs a name and a colon."
        fix = "Write it as `name: value`. If it continues the line above, indent it further."
        if _COLON.search(words) or words[0] in "[{\"'":
            fix = "Write it as `name: value`, with any quotes around the whole of the name."
        elif words[0] == ":":
            message, fix = "The colon goes after the name.", "Write it as `name: value`."
        elif ":" in words:
            end = line.index(":", start) + 1
            code, message = "missing-space", "A colon needs a space after it."
            fix = self.page.rewritten(row, end, end, " ")
        elif words[0] == "-":
            code, message = "missing-space", "A dash needs a space after it to start a list item."
            fix = self.page.rewritten(row, start + 1, start + 1, " ")
        elif self._has_children(row, _Owner(row, start)):
            name_end = start + len(re.sub(r" +[|>][-+]?$", "", words))
            fix = self.page.rewritten(row, name_end, name_end, ":")
            self.waiting = _Owner(row, start)
        self.page.error(self.page.place(row, start, end - start), code, message, fix, broken=True)
