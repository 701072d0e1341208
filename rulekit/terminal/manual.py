"""The rules in words, as the `rules` command shows them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from attrs import frozen
from rich.text import Text

from rulekit.check.model import Entry
from rulekit.check.types import ENTRY, Constant, Type
from rulekit.game.moves import spoken
from rulekit.source import suggest
from rulekit.source.nodes import spaced
from rulekit.terminal.flow import Flow, show, two_columns
from rulekit.terminal.looks import Looks


@frozen
class Topic:
    section: str
    name: str
    label: Text
    text: Text


def field_text(looks: Looks, kind: Type, value: Constant) -> Text:
    """A list of entries that all have a glyph is drawn as those."""
    if kind.item == ENTRY and isinstance(value, tuple):
        entries = [looks.rules.entries[one - 1] for one in value if isinstance(one, int) and one]
        if all(entry.glyph and looks.symbol(entry.glyph, "") for entry in entries):
            gap = Text(" ", f"on {looks.ground}")
            return gap.join(looks.token(entry, narrow=True) for entry in entries)
    return Text(spaced(looks.rules.describe(kind, value)))


def topics(looks: Looks) -> Iterator[Topic]:
    rules = looks.rules
    for title, text in rules.house_rules.items():
        if text:
            yield Topic("rules", title, Text(spaced(title)), Text(text.strip()))
    for move in rules.moves:
        lines = [Text(move.text.strip())] if move.text else []
        if reasons := rules.reasons_against(move):
            lines += [Text("May be refused:", "dim"), *(Text(f"- {one}") for one in reasons)]
        yield Topic("moves", move.verb, Text(spaced(move.title)), Text("\n").join(lines))
    for entry in rules.entries:
        label = looks.beside_glyph(entry, spaced(entry.name))
        yield Topic(entry.catalog, entry.name, label, _entry_text(looks, entry))
    sections = {
        "keywords": rules.keywords.items(),
        "statuses": [(one.name, one.text) for one in rules.statuses.values()],
        "zones": [(one.name, one.text) for one in rules.zones.values() if one.shown and one.text],
        "stats": [(one.name, one.text) for one in rules.stats if one.shown and one.text],
        "endings": [(one.title, one.text) for one in rules.endings],
    }
    for section, pairs in sections.items():
        for name, text in pairs:
            yield Topic(section, name, Text(spaced(name)), Text(text.strip()))


def _entry_text(looks: Looks, entry: Entry) -> Text:
    """All of level 1, and then what each level changes."""
    lines: list[Text] = []
    before: list[Text] = []
    for level, face in enumerate(entry.faces, 1):
        parts = [Text(" ".join(text.split())) for text in face.texts.values() if text]
        parts += [Text(f"{spaced(word).capitalize()}.", "italic") for word in face.keywords]
        for name, (kind, value) in face.fields.items():
            if value:
                described = spaced(looks.rules.describe(kind, value))
                parts.append(Text(f"({spaced(name)}: {described})", "dim"))
        new = [part for part in parts if part not in before]
        new += [
            Text(f"Not {spaced(word)}.", "italic")
            for word in (entry.faces[level - 2].keywords if level > 1 else ())
            if word not in face.keywords
        ]
        if new:
            lines.append(Text(" ").join([Text(f"Level {level}:", "bold")] * (level > 1) + new))
        before = parts
    return Text("\n").join(lines)


def show_rules(looks: Looks, name: str = "") -> None:
    """Everything, or the one thing or section with this name."""
    out, found = looks.out, list(topics(looks))
    if name:
        known = [word for topic in found for word in (topic.name, topic.section)]
        wanted = {spoken(name), spoken(name).rstrip("0123456789 ")}  # `gebo2` is a level of one
        found = [one for one in found if wanted & {spoken(one.name), spoken(one.section)}]
        if not found:
            fix = suggest(name, known) or "`rules` alone shows them all."
            out.print(f"The rules have no `{name}`. {fix}")
    else:
        show(out, Text(looks.rules.name, "bold"), Text(looks.rules.text.strip()))
    for section, group in groupby(found, lambda topic: topic.section):
        listed, table = list(group), two_columns()
        for topic in listed:
            table.add_row(Text("  ") + topic.label, topic.text)
        has_text = any(topic.text for topic in listed)
        names = Flow([Text(""), *(topic.label for topic in listed)])
        heading = Text(spaced(section).capitalize(), "bold underline")
        show(out, "", heading, table if has_text else names)
