"""Reads `strategies`: ways of playing, each an ordered list of preferences."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from rulekit.source import nodes
from rulekit.source.nodes import Node, Scalar
from rulekit.syntax import declarations as d
from rulekit.syntax import tree
from rulekit.syntax.code.expressions import Expressions
from rulekit.syntax.code.lines import join_lines
from rulekit.syntax.code.tokens import Token
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.shapes import (
    Key,
    Reading,
    Shape,
    Unreadable,
    each,
    fields,
    record,
    scalar,
)

_FORM = "Write a move, as in `buy gold`, `stop if pot >= 20` or `buy card with highest card.cost`."
_RANKINGS = (("with", "highest"), ("with", "lowest"))
_BOT = r"random|greedy|(mcts|trained)(:[1-9][0-9]{0,6})?"


def _preferences(node: Node, reading: Reading) -> tuple[d.Preference, ...]:
    if isinstance(node, nodes.Sequence):
        return tuple(one for item in node.items for one in _preferences(item, reading))
    if not isinstance(node, Scalar) or not node.text.strip():
        reading.wrong_form(node, "preferences, one a line", _FORM)
    reader = Expressions(node, reading.report)
    lines = join_lines(reader.code.tokens(), "statement")
    found = []
    for line in lines:
        with suppress(Unreadable):
            found.append(_preference(reader, line.tokens, reading))
    return tuple(found)


def _preference(reader: Expressions, tokens: Sequence[Token], reading: Reading) -> d.Preference:
    """A verb and values; then perhaps `if` or `where`; then perhaps `with highest` or `lowest`."""

    def expression(lead: Token, part: Sequence[Token]) -> tree.Expr:
        if not part:
            message = f"Something must follow `{lead.text}`."
            reading.refuse(reader.place(lead), "missing-value", message, _FORM)
        if (parsed := reader.parse(part, "expression")) is None:
            raise Unreadable
        return reader.expression(parsed)

    words = [token.text for token in tokens]
    pairs = enumerate(pairwise(words))
    ranked = next((at for at, pair in pairs if pair in _RANKINGS), len(tokens))
    tested = next((at for at in range(1, ranked) if words[at] in ("if", "where")), ranked)
    verb, *values = tokens[: max(tested, 1)]
    for token in (verb, *values):
        is_value = token is not verb and token.type == "NUMBER"
        if not is_value and (token.type != "NAME" or token.text in ("with", "or", "and", "else")):
            message = f"`{token.text}` cannot stand here in a preference."
            reading.refuse(reader.place(token), "syntax", message, _FORM)
    test = expression(tokens[tested], tokens[tested + 1 : ranked]) if tested < ranked else None
    highest = None
    if ranked < len(tokens):
        highest = expression(tokens[ranked + 1], tokens[ranked + 2 :])
        if words[ranked + 1] == "lowest":
            highest = tree.Unary(highest.place, "-", highest)
    return d.Preference(reader.name(verb), tuple(map(reader.expression, values)), test, highest)


def _bot(node: Scalar, reading: Reading) -> str | None:
    text = "".join(node.text.lower().split())
    return text if re.fullmatch(_BOT, text) else None


STRATEGIES = each(
    "careful: stop if pot >= 20",
    v.NAME,
    record(
        "a strategy",
        Key(
            "prefers",
            Shape(_preferences, {"type": ["string", "array"]}),
            "Moves, one a line, the most wanted first: `buy card with highest card.cost`.",
            field="preferences",
            required=True,
        ),
        Key(
            "otherwise",
            scalar(
                "a bot",
                "Use `random`, `greedy`, `mcts` or `trained`; the last two may take a number.",
                _bot,
                {"type": "string", "pattern": f"^({_BOT})$"},
            ),
            "The bot that decides what the preferences leave open. By default `greedy`.",
        ),
        v.TEXT,
        short="prefers",
    ),
    lambda name, values: d.Strategy(name, **fields(values)),
)
