"""The sections that check a game: invariants, measures, targets and tests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from rulekit.source.limits import MAX_PLAYERS
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.overrides import seating
from rulekit.syntax import declarations as d
from rulekit.syntax.code.reading import read_conditions
from rulekit.syntax.code.tokens import Code
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.shapes import (
    Key,
    Reading,
    Shape,
    Values,
    each,
    fields,
    key_words,
    list_of,
    record,
    scalar,
)
from rulekit.syntax.tree import Name

_END = r"(?:(-?[0-9]{1,12}(?:\.[0-9]{1,12})?) ?(%?))?"
_TARGET = rf"^{_END} *\.\. *{_END}$"
_TITLES = list_of(v.TITLE)


def _target(node: Scalar, reading: Reading) -> tuple[float | None, float | None, bool] | None:
    match = re.match(_TARGET, node.text.strip())
    if not match or not (match[1] or match[3]):
        return None
    is_share = "%" in node.text  # `45..55%` is a share at both ends
    low, high = (
        float(Decimal(end) / (100 if is_share else 1)) if end else None for end in match.group(1, 3)
    )
    v.check_order(low, high, node, reading)
    return low, high, is_share


def _moves(node: Node, reading: Reading) -> tuple[d.Title, ...]:
    """A list, or a block with a move a line."""
    if not isinstance(node, Scalar):
        return _TITLES.read(node, reading)
    code = Code(node)
    lines = re.finditer(r"^[^\S\n]*([^\s#][^\n#]*)", code.text, re.MULTILINE)
    return tuple(
        d.Title(" ".join(line[1].split()), code.place(at, at + len(line[1].rstrip())))
        for line in lines
        for at in [line.start(1)]
    )


def _options(node: Node, reading: Reading) -> Values:
    is_count = isinstance(node, Scalar) and node.text.strip().isdecimal()
    options = v.number(0).read(node, reading) if is_count else _moves(node, reading)
    return {"options": options, "options_place": node.place}


def _winners(names: tuple[Name, ...]) -> tuple[Name, ...]:
    return () if [name.name for name in names] in (["nobody"], ["none"]) else names


def _overrides(node: Node, reading: Reading, path: str = "") -> Iterator[str]:
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield from _overrides(value, reading, f"{path}.{key.text}" if path else key.text)
    elif not path:
        reading.wrong_form(node, "keys and values", "Write one a line, as in `start_score: 3`.")
    elif isinstance(node, Scalar) and node.text.strip():
        yield f"{path}={node.text.strip()}"
    else:
        yield f"{path}={_one_line(node, reading)}"


def _one_line(node: Node, reading: Reading) -> str:
    if isinstance(node, Sequence):
        return f"[{', '.join(_one_line(item, reading) for item in node.items)}]"
    if isinstance(node, Mapping) or len(node.text.strip().splitlines()) != 1:
        reading.wrong_form(node, "a value on one line", "Write one such as `3` or `[a, b]`.")
    return node.text.strip()


_LINES = {"type": ["array", "string", "null"]}
_STEP_KEYS = (
    Key("given", v.BLOCK, "Statements that set the scene. They raise no triggers and no endings."),
    Key("moves", Shape(_moves, _LINES), "Moves to make: a list, or one a line."),
    Key(
        "expect",
        Shape(lambda node, reading: read_conditions(node, reading.report), v.EXPRESSION.schema),
        "Conditions that must hold, one a line.",
    ),
    Key(
        "options",
        Shape(_options, {"type": ["array", "string", "integer"]}),
        "All the moves on offer, or how many there are.",
    ),
    Key(
        "refused",
        each("play a1: The cell is taken", v.TITLE, v.TITLE, lambda *refusal: refusal),
        "Moves, each with words from the reason that refuses it.",
    ),
    Key("ending", v.TITLE, "The title of the ending that was reached, or `none`."),
    Key("winners", list_of(v.NAME).into(_winners), "The players who have won."),
    Key("decider", v.NAME, "The player who decides next."),
)
_STEP_ORDER = [*(key.name for key in _STEP_KEYS), "then"]


def _in_order(shape: Shape[Values]) -> Shape[Values]:
    """A key that acts comes before those that look, whatever order they are written in."""

    def read(node: Node, reading: Reading) -> Values:
        keys = [key for key, _ in node.pairs] if isinstance(node, Mapping) else []
        steps = [key for key in keys if key_words(key.text) in _STEP_ORDER]
        for one, other in pairwise(steps):
            first, second = (_STEP_ORDER.index(key_words(key.text)) for key in (one, other))
            if second < first and (other.text in ("given", "moves") or one.text == "then"):
                reading.report.warning(
                    other.place,
                    "key-order",
                    f"`{other.text}` is taken before `{one.text}`, though it is written after.",
                    "Move it up, or make it a later step under `then`.",
                )
        return fields(shape.read(node, reading))

    return Shape(read, shape.schema)


def _step(values: Values) -> d.Step:
    options = values.pop("options", {})
    return d.Step(**values, **options)


def _test(title: d.Title, values: Values) -> d.Test:
    own = {key.name: values.pop(key.name) for key in _STEP_KEYS if key.name in values}
    steps = (_step(own), *values.pop("then", ()))
    if "decks" in values:
        values["overrides"] = (*values.get("overrides", ()), seating(values.pop("decks")))
    return d.Test(title, steps, **values)


def _seed(node: Scalar, _: Reading) -> int | None:
    """Reads a seed. It is wider than a game's numbers, so any played game can become a test."""
    text = node.text.strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,20}", text) else None


_SEED = scalar("a whole number", "Write it in digits, such as `7`.", _seed, {"type": "integer"})
_TEST = record(
    "a test",
    Key(
        "set",
        Shape(lambda node, reading: tuple(_overrides(node, reading)), {"type": "object"}),
        "Parameters that differ for this test.",
        field="overrides",
    ),
    Key("seed", _SEED, "Fixes the dice and the shuffles. By default 0."),
    Key("players", v.number(1, MAX_PLAYERS), "The number of seats."),
    Key("decks", list_of(v.WORDS), "The deck of each seat."),
    Key("after", v.TITLE, "Another test's title, to go on from where it ends."),
    *_STEP_KEYS,
    Key(
        "then",
        list_of(_in_order(record("a step of a test", *_STEP_KEYS, partial=True)).into(_step)),
        "A list of further steps.",
    ),
    partial=True,
)

TITLED_VALUES = each("Points add up: total == 10", v.TITLE, v.EXPRESSION, lambda *titled: titled)
TARGETS = each(
    "first seat wins: 45%..55%",
    v.TITLE,
    scalar(
        "a range",
        "Write one such as `45%..55%`, `40..90` or `..10%`.",
        _target,
        {"type": "string", "pattern": _TARGET},
    ),
    lambda title, ends: d.Target(title, *ends),
)
TESTS = each("A line wins: {moves: [play a1]}", v.TITLE, _in_order(_TEST), _test)
