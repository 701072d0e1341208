"""One card's face as plain data, and its corners as they stand on a piece."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from rulekit.check.model import Entry, Face, Rules
from rulekit.check.types import ENTRY, FLAG, Constant, Type
from rulekit.game.words import Json
from rulekit.present.faces.layout import Layout
from rulekit.present.names import constant_text, heading
from rulekit.source.faces.words import CORNERS, FLAVOUR
from rulekit.source.nodes import spaced

_BLANKS = ("", "0")
_PLAIN_TEXTS = ("rule", "rules", "card", "game", "effect", "ability")  # as in `Rules Text`
_NEW_PARAGRAPH = re.compile(r"\n(?! *[a-z])")  # not where a sentence was only wrapped


def describe_card(
    rules: Rules, layout: Layout, entry: Entry, face: Face, fields: Sequence[tuple[str, str]]
) -> Json:
    """`fields` are those worth listing, in words.

    A line's `style` is keywords, text, flavour or fields. `picture` and `back` are pictures' keys.
    `reminders` are further lines, for where there is room: what its keywords mean.
    A card that is not `is_full` has only a name and a sign.
    """

    def joined(part: str, gap: str) -> str:
        return gap.join(filter(None, (_words(rules, entry, face, n) for n in layout.parts[part])))

    placed = {spaced(name) for names in layout.parts.values() for name in names}
    rest = [field for field in fields if layout.lists_the_rest and field[0] not in placed]
    corners = [
        {
            "at": corner,
            "name": name,
            "label": "" if name in ("glyph", "name") else spaced(name),
            "value": _in_a_corner(rules, entry, face, name),
            "is_stat": name in layout.stats and name not in face.words,
        }
        for corner in CORNERS
        for name in layout.parts[corner]
    ]
    card: Json = {
        "title": joined("title", " ") or entry.title,
        "type_line": joined("type line", " \N{MIDDLE DOT} "),
        "corners": [corner for corner in corners if corner["value"] or corner["is_stat"]],
        "lines": list(_lines(rules, layout, entry, face, rest)),
        "reminders": [
            {"style": "reminder", "label": heading(word), "text": " ".join(text.split())}
            for word in face.keywords
            if "keywords" in placed and (text := rules.keywords.get(word))
        ],
        "picture": joined("picture", "") or None,
        "back": layout.back or None,
        "size": layout.size,
        "is_own": layout.is_own,
        "placed": sorted(placed),
    }
    is_wordy = any(line["style"] != "fields" for line in card["lines"])
    is_full = is_wordy or any(card[key] for key in ("is_own", "type_line", "picture", "corners"))
    return card | {"printed": corners_on(card), "is_full": is_full}


def text_label(name: str) -> str:
    """`Attack`, for an entry's `attack_text`. Blank for a name that only means its text."""
    label = heading(name.removesuffix("text")).strip()
    return "" if label.lower() in _PLAIN_TEXTS else label


def corners_on(card: Json, held: Mapping[str, str] | None = None) -> list[Json]:
    """The corners to draw, where a piece's stats have these values, as `corner_text` writes them.

    A corner's `change` from its `printed` value is up, down, other or blank.
    """
    corners = []
    for corner in card["corners"]:
        printed = corner["value"]
        value = (held or {}).get(corner["name"], printed) if corner["is_stat"] else printed
        if printed or value not in _BLANKS:
            change = _change(printed, value) if printed else ""
            corners.append(corner | {"value": value or "-", "printed": printed, "change": change})
    # A sheet often has 0 and 0 in the columns that only some of its cards use.
    for group in (
        [one for one in corners if one["is_stat"]],
        [one for one in corners if one["at"].startswith("bottom")],
    ):
        if all(one["value"] == one["printed"] == "0" for one in group):
            corners = [one for one in corners if one not in group]
    return corners


def corner_text(rules: Rules, kind: Type, value: Constant) -> str:
    """An entry is its glyph, if it has one. Blank for nothing, and for a flag that is off."""
    if kind == FLAG:
        return "yes" if value else ""
    if kind == ENTRY and isinstance(value, int):
        entry = rules.entries[value - 1]
        return (entry.glyph or entry.title) if value else ""
    if kind.item and isinstance(value, tuple):
        return " ".join(corner_text(rules, kind.item, item) for item in value)
    return constant_text(rules, kind, value)


def _change(printed: str, value: str) -> str:
    if value in (printed, "?"):
        return ""
    try:
        return "up" if int(value) > int(printed) else "down"
    except ValueError:
        return "other"


def _in_a_corner(rules: Rules, entry: Entry, face: Face, name: str) -> str:
    if name in face.fields:
        return corner_text(rules, *face.fields[name])
    return _words(rules, entry, face, name)


def _words(rules: Rules, entry: Entry, face: Face, name: str) -> str:
    """What the entry has under this name, on one line."""
    if name in face.fields:
        kind, value = face.fields[name]
        if kind == FLAG or value == () or (kind == ENTRY and not value):
            return heading(name) if value else ""
        return constant_text(rules, kind, value)
    built_in = {
        "name": entry.title,
        "glyph": entry.glyph or "",
        "keywords": ", ".join(map(heading, face.keywords)),
    }
    if name in face.words:
        return face.words[name].replace("\n", " ")
    return " ".join(face.texts.get(name, built_in.get(name, "")).split())


def _lines(
    rules: Rules, layout: Layout, entry: Entry, face: Face, rest: Sequence[tuple[str, str]]
) -> Iterator[Json]:
    """`text` stands for each of the entry's texts that has no other place."""
    placed = {name for names in layout.parts.values() for name in names} - {"text"}
    texts = [name for name in face.texts if name not in placed]
    for listed in layout.parts["text"]:
        for name in texts if listed == "text" else [listed]:
            written = face.words.get(name) or face.texts.get(name)
            parts = _NEW_PARAGRAPH.split(written or _words(rules, entry, face, name))
            for number, words in enumerate(filter(None, map(str.split, parts))):
                line = _line(face, name, " ".join(words))
                yield line | {"label": ""} if number else line
    if rest:
        listed = " \N{MIDDLE DOT} ".join(map(" ".join, rest))
        yield {"style": "fields", "label": "", "text": listed}


def _line(face: Face, name: str, words: str) -> Json:
    style, label = "text", ""
    if name in FLAVOUR:
        style = "flavour"
    elif name in face.fields:
        label = "" if face.fields[name][0] == FLAG else heading(name)
    elif name == "keywords":
        style = "keywords"
    elif name in face.texts:
        label = text_label(name)
    return {"style": style, "label": label, "text": words}
