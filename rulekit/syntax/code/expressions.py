"""Builds expressions, and texts with values in braces, from parsed lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_EXPRESSION_DEPTH, MAX_NUMBER, MIN_NUMBER
from rulekit.source.nodes import Place, Scalar
from rulekit.syntax import tree
from rulekit.syntax.code.grammar import Branch, Parsed, ParseFailure, Start, parse
from rulekit.syntax.code.mistakes import report_mistake
from rulekit.syntax.code.tokens import Code, Token
from rulekit.syntax.words import RESERVED_WORDS, report_reserved

_BRACES = r"\{\{|\}\}|\{[^{}]*\}|[{}]"
_IN_PROSE = re.compile(_BRACES)
_IN_QUOTES = re.compile(rf'\\["\\]|{_BRACES}')


def whole_number(text: str, place: Place, report: Report) -> int | None:
    """The value of some digits, perhaps signed; None, and a diagnostic, past 32 bits."""
    digits = text.lstrip("+-").lstrip("0") or "0"
    negative = text.startswith("-")
    if len(digits) <= len(str(MAX_NUMBER)) and int(digits) <= MAX_NUMBER + negative:
        return -int(digits) if negative else int(digits)
    fix = f"Numbers have 32 bits: they run from {MIN_NUMBER:,} to {MAX_NUMBER:,}."
    report.error(place, "limit", "This number is too large.", fix)
    return None


def branches(parts: Sequence[Parsed], rule: str) -> list[Branch]:
    return [part for part in parts if not isinstance(part, Token) and part.data == rule]


def children(branch: Branch) -> list[Any]:
    """Which of these are tokens is fixed by the grammar, where a type checker cannot see it."""
    return branch.children


def _levels(parsed: Parsed) -> Iterator[list[Parsed]]:
    level = [parsed]
    while level:
        yield level
        level = [child for part in level if not isinstance(part, Token) for child in part.children]


class Expressions:
    """Reads the expressions of one scalar."""

    def __init__(self, scalar: Scalar, report: Report) -> None:
        self.code = Code(scalar)
        self.report = report

    def parse(self, tokens: Sequence[Token], start: Start, depth: int = 0) -> Parsed | None:
        """The parsed line, or None once its mistake is reported."""
        return self.accept(tokens, parse(tokens, start), start, depth)

    def accept(
        self, tokens: Sequence[Token], result: Parsed | ParseFailure, start: Start, depth: int = 0
    ) -> Parsed | None:
        if isinstance(result, ParseFailure):
            report_mistake(self.code, self.report, tokens, result, start)
            return None
        # Everything after this works by recursion, so the depth is measured first, without.
        depth -= start == "statement"
        if (
            depth + len(tokens) > MAX_EXPRESSION_DEPTH
            and depth + sum(1 for _ in _levels(result)) > MAX_EXPRESSION_DEPTH
        ):
            message = f"This expression is more than {MAX_EXPRESSION_DEPTH} deep."
            fix = "Each link of a chain and each `let` counts. Move a part into a definition."
            self.report.error(self.place(result), "limit", message, fix)
            return None
        return result

    def place(self, first: Parsed, last: Parsed | None = None) -> Place:
        last = first if last is None else last
        while not isinstance(first, Token):
            first = first.children[0]
        while not isinstance(last, Token):
            last = last.children[-1]
        return self.code.place(first.start, last.end)

    def name(self, token: Token) -> tree.Name:
        return tree.Name(self.place(token), token.text)

    def new_name(self, token: Token) -> tree.Name:
        name = self.name(token)
        if name.name in RESERVED_WORDS:
            report_reserved(self.report, name.place, name.name)
        return name

    def expression(self, parsed: Parsed) -> tree.Expr:
        if isinstance(parsed, Token):
            if parsed.type == "NUMBER":
                return self._number(parsed.text, self.place(parsed))
            return self.quoted(parsed) if parsed.type == "TEXT" else self.name(parsed)
        parts, build = children(parsed), self.expression
        place = self.place(parsed)
        match parsed.data:
            case "group":
                return build(parts[1])
            case "field":
                return tree.Field(self.place(parts[2]), build(parts[0]), parts[2].text)
            case "call" if parts[1].text == ".":
                subject, name = build(parts[0]), parts[2]
                return tree.Call(self.place(name), subject, name.text, self.items(parts[4:]))
            case "call":
                return tree.Call(self.place(parts[0]), None, parts[0].text, self.items(parts[2:]))
            case "index":
                return tree.Index(place, build(parts[0]), self.items(parts[2:]))
            case "list":
                return tree.ListOf(place, self.items(parts[1:]))
            case "unary":
                sign, operand = parts
                if sign.text == "-" and isinstance(operand, Token) and operand.type == "NUMBER":
                    return self._number(f"-{operand.text}", place)
                return tree.Unary(place, sign.text, build(operand))
            case "binary":
                op = parts[1].text
                plain = {"not in": "in", "is not": "is"}.get(op, op)
                binary = tree.Binary(place, plain, build(parts[0]), build(parts[2]))
                return binary if op == plain else tree.Unary(place, "not", binary)
            case "chain":
                return self._chain(parsed)
            case "can":
                can = self.can(parts)
                return tree.Unary(place, "not", can) if "cannot" in parts[1].text else can
            case "either":
                return tree.Choice(place, build(parts[2]), build(parts[0]), build(parts[4]))
            case "quantified":
                word = parts[0].text
                return tree.Quantified(place, word, self.binders(parts[1]), build(parts[3]))
            case "query":
                return tree.Query(place, build(parts[0]), self.binders(parts[2]))
        return self._filtered(parts, place)

    def items(self, parts: Sequence[Any]) -> tuple[tree.Expr, ...]:
        """What stands between an opening bracket, which is left off, and the closing one."""
        return tuple(map(self.expression, parts[:-1:2]))

    def can(self, parts: Sequence[Any]) -> tree.Can:
        subject, word, verb = parts[:3]
        passive = word.text.endswith(" be")
        return tree.Can(
            self.place(subject, verb), self.expression(subject), self.name(verb), passive
        )

    def binders(self, parsed: Any) -> tuple[tree.Binder, ...]:
        return tuple(
            (self._several if one.data == "several" else self._binder)(one.children)
            for one in parsed.children[::2]
        )

    def _several(self, parts: Sequence[Any]) -> tree.Binder:
        amount, name, _, source, *rest = parts
        where = self.expression(rest.pop().children[1]) if branches(rest, "where") else None
        if rest and rest[1].text != "order":
            message, fix = (
                "Only `in order` can come here.",
                "The form is `2 cards in deck in order`.",
            )
            self.report.error(self.place(*rest), "syntax", message, fix)
        word = getattr(amount.children[0], "text", "")
        most = None if word == "any number" else self.expression(amount.children[-1])
        least = most if len(amount.children) == 1 else None
        if len(amount.children) == 3:
            least = self.expression(amount.children[0])
        return tree.Several(
            self.new_name(name), self.expression(source), None, where, least, most, bool(rest)
        )

    def _binder(self, parts: Sequence[Any]) -> tree.Binder:
        tests = {part.data: self.expression(part.children[1]) for part in parts[3:]}
        name, source = self.new_name(parts[0]), self.expression(parts[2])
        return tree.Binder(name, source, tests.get("as_long_as"), tests.get("where"))

    def _filtered(self, parts: Sequence[Any], place: Place) -> tree.Expr:
        if isinstance(parts[0], Token) and parts[0].type == "NAME":
            binder = self._binder(parts)
            return tree.Query(place, binder.name, (binder,))
        self.report.error(
            self.place(parts[0]),
            "syntax",
            "A single name goes here, to stand for each item.",
            "The form is `p in players where p.score > 3`, or `p.score for p in players`.",
        )
        return tree.Broken(place)

    def _number(self, text: str, place: Place) -> tree.Expr:
        value = whole_number(text, place, self.report)
        return tree.Broken(place) if value is None else tree.Number(place, value)

    def _chain(self, parsed: Branch) -> tree.Expr:
        left, op, right = children(parsed)
        place = self.place(parsed)
        if not branches([left], "chain"):
            return tree.Binary(place, op.text, self.expression(left), self.expression(right))
        middle = left.children[2]
        if not self._can_repeat(middle):
            self.report.error(
                self.place(middle),
                "syntax",
                "This would be worked out twice, once for each comparison.",
                "Name it first, as in `let n = roll(6)`, and then write `2 <= n <= 5`.",
            )
            return tree.Broken(place)
        ends = self.expression(middle), self.expression(right)
        link = tree.Binary(self.place(middle, right), op.text, *ends)
        return tree.Binary(place, "and", self._chain(left), link)

    @staticmethod
    def _can_repeat(middle: Parsed) -> bool:
        """Whether it may be worked out twice: dice would differ, and nested chains double."""
        for level in _levels(middle):
            calls = [call.children[0] for call in branches(level, "call")]
            if any(isinstance(name, Token) and name.text in ("roll", "random") for name in calls):
                return False
            if any(branches(chain.children, "chain") for chain in branches(level, "chain")):
                return False
        return True

    def quoted(self, token: Token) -> tree.Text:
        return tree.Text(self.place(token), self._parts(token.start + 1, token.end - 1, _IN_QUOTES))

    def prose(self) -> tree.Text:
        text = self.code.text
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        return tree.Text(self.code.place(start, end), self._parts(start, end, _IN_PROSE))

    def _parts(self, start: int, end: int, marks: re.Pattern[str]) -> tuple[str | tree.Expr, ...]:
        text = self.code.scalar.text
        parts: list[str | tree.Expr] = []
        plain: list[str] = []
        for mark in marks.finditer(text, start, end):
            plain.append(text[start : mark.start()])
            start = mark.end()
            if mark[0] in ("{{", "}}") or mark[0][0] == "\\":
                plain.append(mark[0][1])
            else:
                parts += "".join(plain), self._hole(mark.start(), mark.end())
                plain = []
        parts.append("".join(plain) + text[start:end])
        return tuple(part for part in parts if part != "")

    def _hole(self, start: int, end: int) -> tree.Expr:
        place = self.code.place(start, end)
        if tokens := self.code.tokens(start + 1, end - 1):
            parsed = self.parse(tokens, "expression")
            return tree.Broken(place) if parsed is None else self.expression(parsed)
        brace = self.code.text[start]
        self.report.error(
            place,
            "syntax",
            "These braces are empty." if end - start > 1 else f"This `{brace}` has no partner.",
            f"A value in text is written `{{me.score}}`, and a plain brace `{brace * 2}`.",
        )
        return tree.Broken(place)
