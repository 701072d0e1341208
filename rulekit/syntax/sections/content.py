"""The sections that hold a game's content: catalogs, keywords, tables, definitions, procedures."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_LEVELS
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, Words
from rulekit.syntax import declarations as d
from rulekit.syntax.code.reading import read_expression
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.abilities import TRIGGERS, WHILE_IN, ability_key
from rulekit.syntax.sections.drawings import DRAWING, is_drawing
from rulekit.syntax.sections.shapes import (
    Key,
    KeyGroup,
    Reading,
    Shape,
    Values,
    each,
    fields,
    is_empty,
    key_words,
    list_of,
    record,
)
from rulekit.syntax.tree import Expr, Name, PlainWords, Text
from rulekit.syntax.words import VALUE_WORDS

# Any other key is a field of the designer's own, so few can be known for slips by name alone.
_SLIPS = {
    "colour": "color",
    "keyword": "keywords",
    "act as": "acts as",
    **dict.fromkeys(("effects", "efect", "effct", "affect", "do"), "effect"),
}


def _text(key: Scalar, node: Node, reading: Reading) -> tuple[Name, Text]:
    return v.NAME.read(key, reading), v.PROSE.read(node, reading)


def _effect(key: Scalar, node: Node, reading: Reading) -> d.Procedure:
    body = v.BLOCK.read(node, reading)
    return d.Procedure(*v.signature(key, reading), body)


def _meant(key: Scalar, node: Node) -> str | None:
    """The built-in key that a field's key may be a slip for."""
    words, known = key_words(key.text).lower(), _ENTRY.schema["properties"]
    if words in known or words in _SLIPS:
        return _SLIPS.get(words, words)
    first, space, rest = words.partition(" ")
    # Most fields are one word or number, which is no slip for text or statements.
    if isinstance(node, Scalar) and " " not in node.text:
        return None
    near = difflib.get_close_matches(first, ("text", "effect", "when", "before", "while"), 1, 0.7)
    if near:
        trial = Report()
        read_expression(node, trial)
        if trial.has_errors:
            return near[0] + space + rest
    return None


def _field(key: Scalar, node: Node, reading: Reading) -> d.Definition:
    if isinstance(node, Words):
        return d.Definition(v.NAME.read(key, reading), (), PlainWords(node.place, node.text))
    if is_drawing(key, node, reading):
        return d.Definition(v.NEW_NAME.read(key, reading), (), DRAWING.read(node, reading))
    meant = _meant(key, node)
    # `colour: red` is meant as a field, if `red` is something that the file declares.
    items = node.items if isinstance(node, Sequence) else (node,)
    is_own = all(isinstance(item, Scalar) and item.text in reading.declared for item in items)
    if meant and meant != key.text and not is_own:
        message = f"`{key.text}` would be a field of your own, which the game does not act on."
        reading.refuse(key.place, "unknown-key", message, f"Did you mean `{meant}`?")
    value = v.DATUM.read(node, reading)
    return d.Definition(*v.signature(key, reading, VALUE_WORDS), value)


def _copies(node: Node, reading: Reading) -> tuple[d.Title, ...] | d.Definition:
    """The keys that it copies, or a count, which is a field like any other."""
    first = re.match(r"\W*(\w+)", node.text) if isinstance(node, Scalar) else None
    if first and (first[1].isdecimal() or first[1] in reading.declared):
        return d.Definition(Name(node.place, "copies"), (), v.EXPRESSION.read(node, reading))
    return _COPIED.read(node, reading)


def _entry(name: Name, values: Values) -> d.Entry:
    if isinstance(values.get("copies"), d.Definition):
        values["fields"] = (*values.get("fields", ()), values.pop("copies"))
    return d.Entry(name, **fields(values))


def _not_by_level(key: Scalar, node: Node, reading: Reading) -> None:
    message = f"`{key.text}` cannot differ by level: only fields, keywords and text can."
    fix = "Write it on the entry itself. Its code can ask `if level == 2`."
    reading.refuse(key.place, "unknown-key", message, fix)


def _level(key: Scalar, node: Node, reading: Reading) -> d.Level:
    values = fields(_LEVEL.read(node, reading))
    values.pop("refused", None)
    digits = key_words(key.text).removeprefix("level").strip()
    if not re.fullmatch("[0-9]{1,9}", digits) or not 2 <= int(digits) <= MAX_LEVELS:
        message = (
            f"There is no `{key.text}`: these keys run from `level 2` to `level {MAX_LEVELS}`."
        )
        reading.refuse(key.place, "wrong-form", message, "What the entry itself says is level 1.")
    return d.Level(int(digits), key.place, **values)


ENTRY_KEYWORDS = Key(
    "keywords", list_of(v.NAME), "Words from the `keywords` section.", harmless=True
)
TEXTS = KeyGroup("^[^(]*text$", _text, v.PROSE.schema, v.TEXT.help, "texts", ("text",))
EFFECTS = KeyGroup(
    r"^[^(]*effect ?(\(.*)?$",
    _effect,
    v.BLOCK.schema,
    "Statements, run by `card.effect()`. May take values: `effect(target)`.",
    "effects",
    ("effect",),
)
FIELDS = KeyGroup(
    "",
    _field,
    {"anyOf": [v.DATUM.schema, DRAWING.schema["anyOf"][0] | {"type": "object"}]},
    "A field of your own: any expression, or a shape.",
    "fields",
)
_LEVEL_KEY = "^level ?-?[0-9]+$"
_COPIED = list_of(v.TITLE.into(lambda title: evolve(title, text=ability_key(title.text))))
_OWN_KEYS = (
    Key("name", v.WORDS, "Its name for people, if that is not its key.", "title", harmless=True),
    v.GLYPH,
    v.COLOR,
    Key("acts as", v.EXPRESSION, "The piece whose keys it `copies`."),
    Key(
        "copies",
        Shape(_copies, _COPIED.schema),
        "How many `deal` makes of it; or with `acts as`, the keys taken from that piece's entry.",
        harmless=True,
    ),
)
_FIXED = [f"^{key.name}$" for key in _OWN_KEYS]
_FIXED += (TRIGGERS.pattern, WHILE_IN.pattern, EFFECTS.pattern, _LEVEL_KEY)
_LEVEL = record(
    "a level",
    ENTRY_KEYWORDS,
    KeyGroup(
        "|".join(_FIXED), _not_by_level, {"not": {}}, "This cannot differ by level.", "refused"
    ),
    TEXTS,
    FIELDS,
)
_ENTRY = record(
    "an entry",
    *_OWN_KEYS,
    ENTRY_KEYWORDS,
    TRIGGERS,
    WHILE_IN,
    TEXTS,
    EFFECTS,
    KeyGroup(
        _LEVEL_KEY,
        _level,
        _LEVEL.schema,
        "The fields, keywords and text that differ from this level up.",
        "levels",
        ("level 2",),
    ),
    FIELDS,
)
_ENTRIES = each("pawn: {glyph: P}", v.NEW_NAME, _ENTRY, _entry, listed=True)


def catalog_of(name: Name, entries: tuple[d.Entry, ...]) -> d.Catalog:
    defaults = next((entry for entry in entries if entry.name.name == "defaults"), None)
    return d.Catalog(name, defaults, tuple(entry for entry in entries if entry is not defaults))


def _table(node: Node, reading: Reading) -> tuple[tuple[tuple[Expr, ...], Expr], ...]:
    if not isinstance(node, Mapping) or not node.pairs:
        reading.wrong_form(node, "keys and values", "Write a row a line, as in `rock: 3`.")
    rows = tuple(_rows(node, (), reading))
    width = len(rows[0][0])
    if odd := next((keys for keys, _ in rows if len(keys) != width), None):
        message = f"This row is {len(odd)} keys deep, but the table's first is {width}."
        reading.refuse(odd[-1].place, "wrong-form", message, "Nest every row equally far.")
    return rows


def _rows(
    node: Node, keys: tuple[Expr, ...], reading: Reading
) -> Iterator[tuple[tuple[Expr, ...], Expr]]:
    if not isinstance(node, Mapping) or not node.pairs:
        yield keys, v.DATUM.read(node, reading)
        return
    for key, value in node.pairs:
        words = key.text.split()
        is_name = len(words) > 1 and all(word.isidentifier() for word in words)
        yield from _rows(
            value, (*keys, (v.NAME if is_name else v.DATUM).read(key, reading)), reading
        )


def _keyword_text(node: Node, reading: Reading) -> Text | None:
    return None if is_empty(node) else v.PROSE.read(node, reading)


CATALOGS = each("cards: [ace, king]", v.NEW_NAME, _ENTRIES, catalog_of)
KEYWORDS = each(
    "swift: May be played at once.",
    v.NEW_NAME,
    Shape(_keyword_text, v.PROSE.schema),
    d.Keyword,
    listed=True,
)
TABLES = each("prices: {wood: 2}", v.NEW_NAME, Shape(_table, {"type": "object"}), d.Table)
DEFINITIONS = each(
    "open(column): column.top is empty",
    v.SIGNATURE,
    v.DATUM,
    lambda head, value: d.Definition(*head, value),
)
PROCEDURES = each(
    "draw(p): put top(deck) in p.hand",
    v.SIGNATURE,
    v.BLOCK,
    lambda head, body: d.Procedure(*head, body),
)
