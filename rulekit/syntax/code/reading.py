"""Reads the code that a YAML node holds: a value, conditions, choices, statements or prose."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_EXPRESSION_DEPTH
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.syntax import tree
from rulekit.syntax.code.expressions import Expressions, branches, children
from rulekit.syntax.code.lines import join_lines
from rulekit.syntax.code.statements import Statements, introduced
from rulekit.syntax.words import VALUE_WORDS


def read_expression(node: Node, report: Report) -> tree.Expr:
    """Any `let` lines, and then one expression. A YAML list is a list."""
    if isinstance(node, Sequence):
        return tree.ListOf(node.place, tuple(read_expression(item, report) for item in node.items))
    if isinstance(node, Mapping):
        _report_mapping(node, report)
        return tree.Broken(node.place)
    text = node.text
    if text.isascii():  # most values are one word or one small number, and need no parser
        if text.isidentifier() and text not in VALUE_WORDS:
            return tree.Name(node.place_at(0, len(text)), text)
        if text.isdigit() and len(text) < 10:
            return tree.Number(node.place_at(0, len(text)), int(text))
    values = list(_values(node, report))
    sound = [value for value in values if not isinstance(_body(value), tree.Broken)]
    if len(values) == 1:
        return values[0]
    if len(sound) == len(values):
        report.error(
            _body(values[1]).place,
            "syntax",
            "This line starts a second value, where one is needed.",
            "To join it to the line above, start it with `and`, `or` or a sign, or indent it.",
        )
    return tree.Broken(node.place)


def read_conditions(node: Node, report: Report) -> tuple[tree.Expr, ...]:
    """An expression for each line, each under the `let` lines above it."""
    if isinstance(node, Sequence):
        return tuple(found for item in node.items for found in read_conditions(item, report))
    if isinstance(node, Mapping):
        return (read_expression(node, report),)
    return tuple(_values(node, report))


def read_block(node: Node, report: Report) -> tree.Block:
    if isinstance(node, Scalar):
        return Statements(node, report).block()
    if isinstance(node, Mapping):
        _report_mapping(node, report)
    else:
        fix = "Put `|` after the key, and the statements below it, one a line, with no dashes."
        report.error(node.place, "wrong-form", "This is a list, where statements are needed.", fix)
    return (tree.BrokenStmt(node.place),)


def read_binders(scalar: Scalar, report: Report) -> tuple[tree.Binder, ...] | None:
    """`a in xs, b in ys`, or one a line; None if not even their names can be made out."""
    reader = Expressions(scalar, report)
    binders: list[tree.Binder] = []
    for line in join_lines(reader.code.tokens(), "binders"):
        if (parsed := reader.parse(line.tokens, "binders")) is not None:
            binders += reader.binders(parsed)
            continue
        words = [",", *(token.text for token in line.tokens)]
        firsts = [token for word, token in zip(words, line.tokens, strict=False) if word == ","]
        named = [name for name, word in pairwise(line.tokens) if word.text == "in"]
        if firsts != named or any(name.type != "NAME" for name in named):
            return None
        binders += (tree.Binder(name, tree.Broken(name.place)) for name in map(reader.name, named))
    return tuple(binders)


def read_prose(scalar: Scalar, report: Report) -> tree.Text:
    return Expressions(scalar, report).prose()


def _values(scalar: Scalar, report: Report) -> Iterator[tree.Expr]:
    """The expressions that a node holds, of which there is at least one."""
    reader = Expressions(scalar, report)
    lets: list[tuple[tree.Name, tree.Expr]] = []
    lines = join_lines(reader.code.tokens(), "value")
    if not lines:
        fix = "Write one, such as `3` or `me.score + 1`."
        report.error(scalar.place, "missing-value", "A value is missing here.", fix)
        yield tree.Broken(scalar.place)
    for line in lines:
        place = reader.place(line.tokens[0], line.tokens[-1])
        dashes = [token for token in line.tokens if token.indent is not None and token.text == "-"]
        if len(dashes) > 1 and dashes[0] is line.tokens[0]:
            fix = "Under a `|`, write the lines without dashes."
            report.error(place, "syntax", "These dashes would be read as minus signs.", fix)
            yield tree.Broken(place)
            continue
        parsed = reader.parse(line.tokens, "value", len(lets))
        if parsed is None and (len(lets) >= MAX_EXPRESSION_DEPTH - 1 or line is lines[-1]):
            yield tree.Broken(place)
            return
        if parsed is None and (names := introduced(line.tokens)):
            lets.append((reader.name(names[0]), tree.Broken(place)))
        elif parsed is None:
            yield tree.Broken(place)
        elif let := branches([parsed], "let"):
            _, name, _, value = children(let[0])
            lets.append((reader.new_name(name), reader.expression(value)))
            if line is lines[-1]:
                fix = "Write the value that uses it on the next line."
                report.error(place, "missing-value", "No value follows this `let`.", fix)
                yield tree.Broken(place)
        else:
            body = reader.expression(parsed)
            for local, meaning in reversed(lets):
                body = tree.Given(body.place, local, meaning, body)
            yield body


def _body(value: tree.Expr) -> tree.Expr:
    while isinstance(value, tree.Given):
        value = value.body
    return value


def _report_mapping(node: Mapping, report: Report) -> None:
    report.error(
        node.place,
        "wrong-form",
        "YAML reads this as keys and values, because of a `:` or braces, but code is needed here.",
        "Put `|` after the key above, and the code on the lines below it, with no braces.",
    )
