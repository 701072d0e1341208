"""The rules in words, as the `rules` command shows them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from attrs import frozen
from rich.text import Text

from rulekit.game.moves import spoken
from rulekit.game.words import Json
from rulekit.present.text.layout import Flow, show, two_columns
from rulekit.present.text.styles import Styles
from rulekit.source import suggest
from rulekit.source.nodes import spaced


@frozen
class Topic:
    section: str
    heading: str
    name: str
    label: Text
    text: Text


def topics(styles: Styles) -> Iterator[Topic]:
    for section in styles.rules["sections"]:
        for one in section["topics"]:
            words = Text(" ").join(filter(None, [Text(one["text"]), Text(one["note"], "dim")]))
            lines = [words, Text("May be refused:" * bool(one["refusals"]), "dim")]
            lines += (Text(f"- {reason}") for reason in one["refusals"])
            lines += _drawn(styles, one["drawing"]) if "drawing" in one else ()
            text = Text("\n").join(filter(None, lines))
            yield Topic(section["name"], section["title"], one["name"], Text(one["title"]), text)
    for catalog in styles.rules["catalogs"]:
        for kind in catalog["entries"]:
            label, text = (
                styles.beside_glyph(kind, styles.titles.shown(kind)),
                _entry_text(styles, kind),
            )
            yield Topic(catalog["name"], catalog["title"], kind, label, text)


def _drawn(styles: Styles, shape: Json) -> list[Text]:
    return [*styles.drawing(shape), *[Text(f"({shape['note']})", "dim")] * bool(shape["note"])]


def _entry_text(styles: Styles, kind: str) -> Text:
    """All of level 1, and then what each level changes."""
    entry, drawn = styles.entries[kind], []
    lines: list[Text] = []
    before: list[Text] = []
    for level, face in enumerate(entry["faces"], 1):
        shapes = [
            (name, spaced(", ".join(filter(None, row))))
            for name, rows in face["shapes"]
            for row in rows
        ]
        parts = [Text(f"{face['card']['type_line']}.", "italic")] * bool(face["card"]["type_line"])
        parts += [Text(text) for _, text in face["texts"]]
        parts += [Text(f"{spaced(word).capitalize()}.", "italic") for word in face["keywords"]]
        parts += [Text(f"({name}: {value})", "dim") for name, value in (*shapes, *face["fields"])]
        new = [part for part in parts if part not in before]
        new += [
            Text(f"Not {spaced(word)}.", "italic")
            for word in (entry["faces"][level - 2]["keywords"] if level > 1 else ())
            if word not in face["keywords"]
        ]
        if new:
            lines.append(Text(" ").join([Text(f"Level {level}:", "bold")] * (level > 1) + new))
        lines += (
            line for one in face["drawings"] if one not in drawn for line in _drawn(styles, one)
        )
        before, drawn = parts, face["drawings"]
    return Text("\n").join(lines)


def show_rules(styles: Styles, name: str = "") -> None:
    """Everything, or the one thing or section with this name."""
    out, found = styles.out, list(topics(styles))
    if name:
        known = [word for topic in found for word in (topic.name, topic.section)]
        wanted = {spoken(name), spoken(name).rstrip("0123456789 ")}  # `gebo2` is a level of one
        found = [one for one in found if wanted & {spoken(one.name), spoken(one.section)}]
        if not found:
            fix = suggest(name, known) or "`rules` alone shows them all."
            out.print(f"The rules have no `{name}`. {fix}")
    else:
        show(out, Text(styles.rules["name"], "bold"), Text(styles.rules["text"].strip()))
    for title, group in groupby(found, lambda topic: topic.heading):
        listed, table = list(group), two_columns()
        for topic in listed:
            table.add_row(Text("  ") + topic.label, topic.text)
        has_text = any(topic.text for topic in listed)
        names = Flow([Text(""), *(topic.label for topic in listed)])
        heading = Text(title, "bold underline")
        show(out, "", heading, table if has_text else names)
