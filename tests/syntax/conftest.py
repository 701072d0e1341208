"""Reads small rule files, and writes trees in a short form that shows their grouping."""

import textwrap

import attrs
import pytest

from rulekit.source import Report, read_text
from rulekit.syntax import parse_rules, tree

HEAD = "rulekit: 1\nname: Test\nplayers: 2\n"


def short(node):
    match node:
        case tree.Name():
            return node.name
        case tree.Number():
            return str(node.value)
        case tree.Binary():
            return f"({short(node.left)} {node.op} {short(node.right)})"
        case tree.Unary():
            return f"({node.op} {short(node.operand)})"
        case tree.Field():
            return f"{short(node.subject)}.{node.name}"
        case tuple():
            return f"[{' '.join(map(short, node))}]"
        case None:
            return "_"
    if not attrs.has(type(node)):
        return str(node)
    parts = [
        getattr(node, field.name) for field in attrs.fields(type(node)) if field.name != "place"
    ]
    return f"{type(node).__name__}({' '.join(map(short, parts))})"


class Reader:
    """Lines are counted from the first of the text given; `name` and `players` come after it."""

    short = staticmethod(short)

    def read(self, text, head=HEAD):
        report = Report()
        rules = parse_rules(read_text(f"{text}\n{head}", report).root, report)
        return rules, report.diagnostics

    def rules(self, text, head=HEAD):
        rules, found = self.read(textwrap.dedent(text).strip("\n"), head)
        assert [str(each) for each in found] == []
        return rules

    def mistakes(self, text, head=HEAD):
        return self.read(textwrap.dedent(text).strip("\n"), head)[1]

    def under(self, key, code):
        """The code starts at line 2, column 3."""
        return f"{key}: |\n{textwrap.indent(code, '  ')}"

    def value(self, code):
        return short(self.rules(self.under("standing", code)).standing)

    def block(self, code):
        return short(self.rules(self.under("setup", code)).setup)[1:-1]

    def check(self, text, at, code, *words, head=HEAD):
        """The text has one mistake, which marks `at` (with any context before a `^`)."""
        rules, found = self.read(text, head)
        assert [each.code for each in found] == [code], [str(each) for each in found]
        context, _, marked = at.rpartition("^")
        before = text[: text.index(context + marked) + len(context)]
        place = found[0].place
        assert (place.line, place.column) == (
            before.count("\n") + 1,
            len(before.split("\n")[-1]) + 1,
        )
        assert not marked or place.length == len(marked)
        for word in words:
            assert word in str(found[0])
        return rules


@pytest.fixture(scope="session")
def reader():
    return Reader()
