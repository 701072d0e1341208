"""Builds statements from parsed lines, and nests them into blocks by their indentation."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_NESTING
from rulekit.source.nodes import Place, Scalar
from rulekit.syntax import tree
from rulekit.syntax.code.expressions import Expressions, branches, children
from rulekit.syntax.code.grammar import Branch, ParseFailure, parse
from rulekit.syntax.code.lines import Line, join_lines
from rulekit.syntax.code.mistakes import (
    BARE_VALUE,
    BARE_VALUE_FIX,
    FOREIGN_WORDS,
    lacks_colon,
    stray_line,
)
from rulekit.syntax.code.tokens import Token

_ELSE_WORDS = frozenset({"else", "elif", "elsif", "elseif", "otherwise"})


def introduced(tokens: Sequence[Token]) -> list[Token]:
    """The local names that a line with a mistake seems to introduce."""
    return [
        name
        for word, name in pairwise(tokens)
        if word.text.lower() in ("let", "var", "const") and name.type == "NAME"
    ]


class Statements(Expressions):
    """Reads the block that one scalar holds."""

    def __init__(self, scalar: Scalar, report: Report) -> None:
        super().__init__(scalar, report)
        self._lines = join_lines(self.code.tokens(), "statement")[::-1]  # the next is the last

    def block(self, outer: int = -1, depth: int = 0) -> tree.Block:
        """The statements that come next, while they are indented further than `outer`."""
        statements = []
        indents: set[int] = set()
        while self._lines and (line := self._lines[-1]).indent > outer:
            if indents and line.indent not in indents:
                self.report.error(
                    self.place(line.tokens[0]),
                    "indentation",
                    "This line does not line up with any block above it.",
                    "Indent it exactly as far as the other statements of its block.",
                )
            indents.add(line.indent)
            statements.append(self._statement(depth))
        return tuple(statements)

    def _statement(self, depth: int, *, is_else: bool = False) -> tree.Stmt:
        """The next statement with its blocks. An `else` line gives an If, whatever follows it."""
        if depth > MAX_NESTING:
            return self._too_deep()
        line, parsed = self._next_line()
        if parsed is None:
            self.block(line.indent, depth + 1)  # for its own mistakes
            self._otherwise(line, depth)
            names = tuple(map(self.name, introduced(line.tokens)))
            return tree.BrokenStmt(self.place(line.tokens[0], line.tokens[-1]), names)
        if parsed.data != "compound":
            simple = self._simple(parsed)
            if isinstance(simple, tree.Takes):
                return evolve(simple, otherwise=self._otherwise(line, depth))
            return simple
        head, _, *rest = parsed.children
        body = (self._simple(rest[0]),) if rest else self.block(line.indent, depth + 1)
        if not body:
            self.report.error(
                self.place(line.tokens[-1]),
                "indentation",
                f"Nothing is indented under this `{line.tokens[-1].text}`.",
                "Write its statements on the next lines, indented further than this one.",
            )
        otherwise = self._otherwise(line, depth) if head.data in ("if_", "else_if", "ask") else ()
        if head.data in ("else_", "else_if") and not is_else:
            self.report.error(
                self.place(line.tokens[0]),
                "indentation",
                "This `else` belongs to nothing above it.",
                "Line it up with its `if`, or with the line that has `must`, `may` or `takes`.",
            )
            return tree.BrokenStmt(self.place(head))
        return self._compound(head, body, otherwise or ())

    def _next_line(self) -> tuple[Line, Any]:
        line = self._lines.pop()
        tokens = line.tokens
        result = parse(tokens, "statement")
        cut = stray_line(tokens, result) if isinstance(result, ParseFailure) else None
        if cut and lacks_colon(tokens[:cut]):
            # Its block was taken for the rest of the line, and is put back.
            self.parse(tokens[:cut], "statement")
            self._lines += reversed(join_lines(tokens[cut:], "statement"))
            return line, None
        return line, self.accept(tokens, result, "statement")

    def _otherwise(self, line: Line, depth: int) -> tree.Block | None:
        """The block of the `else` that belongs to `line`, if one comes next."""
        if not self._lines or self._lines[-1].indent != line.indent:
            return None
        words = [token.text for token in self._lines[-1].tokens[:2]]
        if words[0] not in _ELSE_WORDS:
            return None
        is_plain = words[1:] != ["if"]
        statement = self._statement(depth + 1, is_else=True)
        return statement.then if is_plain and isinstance(statement, tree.If) else (statement,)

    def _too_deep(self) -> tree.Stmt:
        place = self.place(self._lines[-1].tokens[0])
        self.report.error(
            place,
            "limit",
            f"Blocks are nested more than {MAX_NESTING} deep here, counting each `else`.",
            "Move the inner ones into a procedure, or look the cases up in a table.",
        )
        self._lines.clear()
        return tree.BrokenStmt(place)

    def _compound(self, head: Branch, body: tree.Block, otherwise: tree.Block) -> tree.Stmt:
        parts, place, build = children(head), self.place(head), self.expression
        match head.data:
            case "if_" | "else_if":
                return tree.If(place, build(parts[1]), body, otherwise)
            case "else_":
                return tree.If(place, tree.Name(place, "true"), body, ())
            case "for_":
                return tree.For(place, self.binders(parts[1]), body)
            case "repeat":
                return tree.Repeat(place, build(parts[1]) if parts[1:] else None, body)
            case "while_":
                test = build(parts[1])
                if parts[0].text == "until":
                    test = tree.Unary(self.place(parts[1]), "not", test)
                return tree.While(place, test, body)
            case "turn":
                return tree.Turn(place, build(parts[1]), body)
            case "together":
                return tree.Together(place, body)
            case "seen_by":
                return tree.SeenBy(place, build(parts[1]), body)
            case "announce":
                return tree.Announce(place, self.name(parts[1]), self.items(parts[3:]), body)
        player, word, verb, *rest = parts
        binders = self.binders(rest.pop(0)) if branches(rest, "binders") else ()
        prompt = self.quoted(rest[1]) if rest else None
        optional = word.text == "may"
        return tree.Ask(
            place, build(player), optional, self.name(verb), binders, prompt, body, otherwise
        )

    def _simple(self, parsed: Branch) -> tree.Stmt:
        parts, place, build = children(parsed), self.place(parsed), self.expression
        match parsed.data:
            case "let":
                return tree.Let(place, self.new_name(parts[1]), build(parts[3]))
            case "assign":
                return tree.Assign(place, build(parts[0]), parts[1].text, build(parts[2]))
            case "mark":
                return self._mark(parts, place)
            case "forbid":
                reason = self.quoted(parts[4]) if parts[3:] else None
                return tree.Forbid(place, self.can(parts), reason)
            case "takes":
                verbs = tuple(map(self.name, parts[2::2]))
                return tree.Takes(place, build(parts[0]), verbs, None, parts[-2].text == "until")
            case "put":
                verb, what, word, where = parts
                piece = self._new(what.children) if branches([what], "new") else build(what)
                return tree.Put(
                    place, piece, build(where), word.text == "under", verb.text != "put"
                )
            case "deal":
                owner = build(parts[3]) if parts[4:] else None
                return tree.Deal(place, build(parts[1]), owner, build(parts[-1]))
            case "remove":
                return tree.Remove(place, build(parts[1]), parts[0].text != "remove")
            case "swap":
                return tree.Swap(place, build(parts[1]), build(parts[3]), parts[0].text != "swap")
            case "hide":
                return tree.Hide(place, build(parts[1]))
            case "show":
                return tree.Show(place, build(parts[1]), build(parts[3]) if parts[2:] else None)
            case "reset":
                return tree.Reset(place, build(parts[1]))
            case "shuffle":
                return tree.Shuffle(place, build(parts[1]))
            case "eliminate":
                return tree.Eliminate(place, build(parts[1]))
            case "say":
                return tree.Say(place, self.quoted(parts[1]), parts[0].text == "wait")
            case "end":
                return tree.End(place, self.quoted(parts[1]))
            case "jump":
                return tree.Jump(place, parts[0].text)
            case "announce":
                return self._compound(parsed, (), ())
        return self._run(build(parts[0]), place)

    def _mark(self, parts: Sequence[Any], place: Place) -> tree.Stmt:
        subject, word, name, *rest = parts
        duration = self._duration(rest.pop().children) if branches(rest, "duration") else None
        value = self.expression(rest[1]) if rest else None
        on = word.text == "is"
        return tree.SetStatus(place, self.expression(subject), self.name(name), on, value, duration)

    def _duration(self, parts: Sequence[Any]) -> tree.Duration:
        if parts[1].text == "this":
            return tree.Duration("this")
        kind: Literal["until", "next"] = "until" if parts[0].text == "until" else "next"
        if parts[1].text == "the":
            return tree.Duration(kind, player=self.expression(parts[4]))
        my = self.name(parts[1]) if parts[1].text == "my" else None
        return tree.Duration(kind, self.expression(parts[3]) if parts[3:] else None, my=my)

    def _new(self, parts: Sequence[Any]) -> tree.New:
        owner = self.expression(parts[3]) if parts[2:] and parts[2].text == "owned by" else None
        settings = [children(setting) for setting in branches(parts, "setting")]
        stats = tuple((self.name(name), self.expression(value)) for name, _, value in settings)
        return tree.New(self.expression(parts[1]), owner, stats)

    def _run(self, value: tree.Expr, place: Place) -> tree.Stmt:
        message, fix = BARE_VALUE, BARE_VALUE_FIX
        match value:
            case tree.Call():
                return tree.Run(place, value)
            case tree.Name(name="break" | "continue" | "return" as word):
                message = f"`{word}` is not a statement of the rule language."
                fix = FOREIGN_WORDS[word]
            case tree.Name(name="end"):
                message = "`end` needs the title of an ending."
                fix = 'Write `end "Title"`. A block needs no `end`: it stops with its indentation.'
            case tree.Name():
                return tree.Run(place, tree.Call(value.place, None, value.name, ()))
            case tree.Field() if value.name.endswith("effect"):
                fix = f"To run it, add brackets: `{value.name}()`."
            case tree.Text():
                fix = "To tell the players, put `say` before it."
        self.report.error(place, "syntax", message, fix)
        return tree.BrokenStmt(place)
