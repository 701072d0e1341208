"""The shapes of single values: names, numbers, flags, colours, types, ranges, prose and code."""

from __future__ import annotations

import re
from typing import Any, get_args, get_type_hints

from rulekit.source.diagnostics import suggest
from rulekit.source.limits import MAX_NUMBER, MIN_NUMBER
from rulekit.source.nodes import Node, Scalar, Sequence
from rulekit.syntax import tree
from rulekit.syntax.code.expressions import Expressions, whole_number
from rulekit.syntax.code.reading import read_binders, read_block, read_expression, read_prose
from rulekit.syntax.code.tokens import plain_name
from rulekit.syntax.declarations import Holds, Title
from rulekit.syntax.sections.shapes import (
    Key,
    Reading,
    Schema,
    Shape,
    Unreadable,
    key_words,
    scalar,
)
from rulekit.syntax.words import JOINING_WORDS, RESERVED_WORDS, VALUE_WORDS, report_reserved

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = r"[-+]?[0-9]+"
_TYPES: tuple[Any, ...] = get_args(get_type_hints(Holds)["word"])
_NEWER_TYPES = ("link",)  # a catalog of one of these names is meant, and not the type
_IRREGULAR = {"entry": "entries", "piece or player": "pieces or players"}
_PLURALS = {_IRREGULAR.get(word, f"{word}s"): word for word in _TYPES}

STRING: Schema = {"type": "string"}
_ANY_SCALAR: Schema = {"type": ["string", "number", "boolean"]}


def name_at(key: Scalar, start: int, end: int, reading: Reading) -> tree.Name:
    """The name that a stretch of a key spells, with underscores for its spaces."""
    text = key.text[start:end]
    place = key.place_at(end - len(text.lstrip()), len(text.strip()) or 1)
    name = plain_name("_".join(text.split()))
    if not name.isidentifier():
        fix = "A name is letters, digits and `_`, and starts with a letter."
        if "," in name:
            fix = f"A list goes in brackets: `[{text.strip()}]`."
        message = f"`{text.strip()}` cannot be a name." if name else "A name is missing here."
        reading.refuse(place, "bad-name", message, fix)
    return tree.Name(place, name)


def _unreserved(name: tree.Name, reserved: frozenset[str], reading: Reading) -> tree.Name:
    if name.name in reserved:
        report_reserved(reading.report, name.place, name.name)
        raise Unreadable
    return name


def _name(reserved: frozenset[str]) -> Shape[tree.Name]:
    def convert(node: Scalar, reading: Reading) -> tree.Name:
        return _unreserved(name_at(node, 0, len(node.text), reading), reserved, reading)

    return scalar("a name", "Write one word, such as `hand`.", convert, STRING)


def signature(
    key: Scalar, reading: Reading, reserved: frozenset[str] = RESERVED_WORDS
) -> tuple[tree.Name, tuple[tree.Name, ...]]:
    """Reads a name and its parameters from a key: `name` or `name(a, b)`."""
    match = re.fullmatch(r"([^()]*)(?:\(([^()]*)\)\s*)?", key.text)
    if not match:
        reading.wrong_form(key, "a name", "Write `draw`, or with values `draw(p, amount)`.")
    name = _unreserved(name_at(key, *match.span(1), reading), reserved, reading)
    parameters: dict[str, tree.Name] = {}
    start = match.start(2)
    for piece in match[2].split(",") if match[2] and match[2].strip() else ():
        parameter = name_at(key, start, start + len(piece), reading)
        if parameter.name in parameters:
            message = f"`{parameter.name}` names two values here."
            reading.refuse(parameter.place, "bad-name", message, "Give each a name of its own.")
        parameters[parameter.name] = _unreserved(parameter, RESERVED_WORDS, reading)
        start += len(piece) + 1
    return name, tuple(parameters.values())


def _verb(key: Scalar, reading: Reading) -> tuple[tree.Name, str]:
    words = key.text.split()
    verb = name_at(key, 0, key.text.index(words[0]) + len(words[0]), reading)
    return _unreserved(verb, JOINING_WORDS, reading), " ".join(words)


def _number(text: str, node: Scalar, reading: Reading) -> int | None:
    if not re.fullmatch(_WHOLE, text):
        return None
    value = whole_number(text, node.place, reading.report)
    if value is None:
        raise Unreadable
    return value


def number(low: int = MIN_NUMBER, high: int = MAX_NUMBER) -> Shape[int]:
    def convert(node: Scalar, reading: Reading) -> int | None:
        value = _number(node.text.strip(), node, reading)
        return value if value is not None and low <= value <= high else None

    wanted = "a whole number" + (f" from {low}" if low > MIN_NUMBER else "")
    wanted += f" to {high}" if high < MAX_NUMBER else ""
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return scalar(wanted, "Write it in digits, such as `2`.", convert, schema)


def _number_or_flag(node: Scalar, reading: Reading) -> int | bool | None:
    text = node.text.strip()
    return _FLAGS[text.lower()] if text.lower() in _FLAGS else _number(text, node, reading)


def check_order(low: float | None, high: float | None, node: Node, reading: Reading) -> None:
    if low is not None and high is not None and low > high:
        message = "This range is empty: it starts above where it ends."
        reading.refuse(node.place, "wrong-form", message, "Put the smaller number first.")


def _number_range(node: Scalar, reading: Reading) -> tuple[int, int] | None:
    first, _, last = node.text.partition("..")
    low, high = (_number(end.strip(), node, reading) for end in (first, last))
    check_order(low, high, node, reading)
    return None if low is None or high is None else (low, high)


def _bounds(node: Scalar, reading: Reading) -> tuple[tree.Expr | None, tree.Expr | None] | None:
    reader = Expressions(node, reading.report)
    tokens = reader.code.tokens()
    if len(tokens) > 1 and ".." in (tokens[0].text, tokens[-1].text):
        open_below = tokens[0].text == ".."
        parsed = reader.parse(tokens[1:] if open_below else tokens[:-1], "expression")
        end = tree.Broken(node.place) if parsed is None else reader.expression(parsed)
        return (None, end) if open_below else (end, None)
    match read_expression(node, reading.report):
        case tree.Binary(op="..", left=low, right=high):
            return low, high
        case tree.Broken() as broken:
            return broken, broken
    return None


def _color(node: Scalar, reading: Reading) -> str:
    import webcolors

    text = "".join(key_words(node.text).split()).lower()
    try:
        return str(webcolors.normalize_hex(text) if "#" in text else webcolors.name_to_hex(text))
    except ValueError:
        fix = suggest(text, webcolors.names()) or 'Write a name, such as `teal`, or `"#33aa88"`.'
        reading.refuse(node.place, "wrong-form", f"`{node.text.strip()}` is not a colour.", fix)


def _glyph(node: Scalar, reading: Reading) -> str | None:
    text = plain_name(node.text.strip())
    return text if len(text) <= 2 and text.isprintable() else None


def _holds(node: Scalar, reading: Reading) -> Holds:
    text = key_words(node.text).lower().removeprefix("a ")
    text = re.sub(r"player(s?) or (?:a )?piece\1$|piece or a player$", r"piece\1 or player\1", text)
    word: Any = text.removeprefix("list of ")
    is_list = word != text
    is_catalog = word.replace(" ", "_") in map(str.lower, reading.catalogs)
    word = _PLURALS.get(word, word) if is_list else word
    if is_catalog and (word not in _TYPES or word in _NEWER_TYPES):
        word = "entry"
    if word not in _TYPES:
        fix = suggest(word, _PLURALS if is_list else _TYPES)
        if word in _PLURALS:
            fix = f"Write `{_PLURALS[word]}` for one, or `list of {word}`."
        reading.refuse(node.place, "wrong-form", f"`{node.text.strip()}` is not a type.", fix)
    return Holds(word, is_list, node.place)


def _datum(node: Node, reading: Reading) -> tree.Expr:
    """An expression; `yes` or `off` alone is a flag, unless the designer has made it a name."""
    if isinstance(node, Scalar):
        text = node.text.strip()
        if text.lower() in _FLAGS and text not in reading.declared:
            return tree.Name(node.place, "true" if _FLAGS[text.lower()] else "false")
    return read_expression(node, reading.report)


def _binders(node: Node, reading: Reading) -> tuple[tree.Binder, ...]:
    if isinstance(node, Sequence):
        return tuple(binder for item in node.items for binder in _binders(item, reading))
    if not isinstance(node, Scalar):
        reading.wrong_form(node, "what is chosen", "The form is `card in me.hand, cell in board`.")
    binders = read_binders(node, reading.report)
    if binders is None:
        raise Unreadable
    return binders


def _prose(node: Node, reading: Reading) -> tree.Text:
    if not isinstance(node, Scalar):
        fix = "If the text starts with a bracket or a brace, or holds a `:`, put it in quotes."
        reading.wrong_form(node, "text", fix)
    return read_prose(node, reading.report)


def _title(node: Scalar, reading: Reading) -> Title:
    return Title(" ".join(node.text.split()), node.place)


NAME = _name(frozenset())  # of something declared elsewhere
NEW_NAME = _name(VALUE_WORDS)
NEW_VARIABLE = _name(RESERVED_WORDS)
SIGNATURE = scalar("a name", "Write `draw`, or `draw(p, amount)`.", signature, STRING)
VERB = scalar("a verb", "Write one word, such as `play`.", _verb, STRING)
TITLE = scalar("some words", "Write them on one line.", _title, _ANY_SCALAR)
WORDS = TITLE.into(lambda title: title.text)
FLAG = scalar(
    "`true` or `false`",
    "`yes` and `no` will do too.",
    lambda node, _: _FLAGS.get(node.text.strip().lower()),
    {"enum": [True, False, *(word for word in _FLAGS if word not in ("true", "false"))]},
)
NUMBER_OR_FLAG = scalar(
    "a whole number, `true` or `false`",
    "Write one such as `10`. A value that is worked out goes under `definitions`.",
    _number_or_flag,
    {"anyOf": [{"type": "integer"}, FLAG.schema]},
)
NUMBER_RANGE = scalar(
    "a range of whole numbers",
    "Write it with two dots: `2..6`.",
    _number_range,
    {"type": "string", "pattern": rf"^{_WHOLE}\s*\.\.\s*{_WHOLE}$"},
)
BOUNDS = scalar("a range", "Write it with two dots: `0..10`.", _bounds, STRING)
HOLDS = scalar(
    "a type",
    f"Use one of: {', '.join(_TYPES)}; a catalog; or a list, as in `list of cells`.",
    _holds,
    {"anyOf": [{"enum": [*_TYPES, *(f"list of {plural}" for plural in _PLURALS)]}, STRING]},
)
PROSE = Shape(_prose, {"type": ["string", "number", "boolean", "null"]})
EXPRESSION = Shape(
    lambda node, reading: read_expression(node, reading.report),
    {"type": ["string", "integer", "boolean", "array"]},
)
DATUM = Shape(_datum, EXPRESSION.schema)
BLOCK = Shape(lambda node, reading: read_block(node, reading.report), {"type": ["string", "null"]})
BINDERS = Shape(_binders, {"type": ["string", "array", "null"]})

TEXT = Key("text", PROSE, "Words for people. Values go in braces: {start_score}.", harmless=True)
SHOWN = Key("shown", FLAG, "With `false`, it is left out of displays.", harmless=True)
COLOR = Key(
    "color",
    scalar("a colour", 'Write a name, such as `teal`, or `"#33aa88"` in quotes.', _color, STRING),
    'A common colour name, or "#rrggbb" in quotes.',
    harmless=True,
)
GLYPH = Key(
    "glyph",
    scalar("one or two characters", "Write one such as `X` or `●`.", _glyph, _ANY_SCALAR),
    "One or two characters that stand for a piece.",
    harmless=True,
)
