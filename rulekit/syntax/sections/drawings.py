"""Shapes, drawn as rows of text: under `shapes`, or as a field of an entry."""

from __future__ import annotations

import re

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.syntax import declarations as d
from rulekit.syntax.code.reading import read_expression
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.shapes import Key, Reading, Shape, each, is_empty, record
from rulekit.syntax.tree import Drawing, Name, Row

_MARKS = re.compile(r"[xX#._\s]+")


def _rows(node: Node, reading: Reading) -> tuple[Row, ...]:
    given = node.items if isinstance(node, Sequence) else (node,)
    texts = [one for one in given if isinstance(one, Scalar) and not is_empty(one)]
    if not texts or len(texts) < len(given):
        fix = "Draw it under a `|`, a row a line, with `x` for a cell and `.` for a gap."
        reading.wrong_form(node, "rows of text", fix)
    lines = [
        (text, line)
        for text in texts
        for line in re.finditer(r"([^\S\n]*)(\S(?:.*\S)?)", text.text)
    ]
    for text, line in lines:
        if text.place_at(line.start(2)).line != text.place_at(line.end(2) - 1).line:
            message = "The rows of this shape run together into one."
            reading.refuse(text.place, "missing-bar", message, "Write `|` after the colon.")
    return tuple(
        Row(text.place_at(line.start(2), len(line[2])), line[2], bool(line[1]))
        for text, line in lines
    )


DRAWING = record(
    "a shape",
    Key(
        "shape",
        Shape(_rows, {"type": ["string", "array"]}),
        "Its rows, with `x` for a cell, an entry's name for one that holds it, and `.` for a gap.",
        "rows",
        required=True,
    ),
    Key("turned", v.FLAG, "Whether it may be turned."),
    Key("mirrored", v.FLAG, "Whether it may be mirrored."),
    short="shape",
).into(lambda values: Drawing(name="", **values))


def _named(name: Name, drawing: Drawing) -> d.Definition:
    return d.Definition(name, (), evolve(drawing, name=name.name))


SHAPES = each("corner: {shape: [x ., x x], turned: true}", v.NEW_NAME, DRAWING, _named)


def is_drawing(key: Scalar, node: Node, reading: Reading) -> bool:
    """Whether an entry's field is drawn. One that can be read as a value stays a value."""
    if isinstance(node, Mapping):
        return node.get("shape") is not None
    if key.text != "shape" or is_empty(node):
        return False
    items = node.items if isinstance(node, Sequence) else (node,)
    texts = [item.text.strip() for item in items if isinstance(item, Scalar)]
    if len(texts) < len(items) or not texts:
        return False
    if all(_MARKS.fullmatch(text) for text in texts):
        return not any(text.partition(".")[0].strip() in reading.declared for text in texts)
    read_expression(node, trial := Report())
    return trial.has_errors and all(re.fullmatch(r"[^(),\[\]=<>+]*", text) for text in texts)
