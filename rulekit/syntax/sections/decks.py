"""The section `decks`. A deck is an entry of a catalog, with cards and rules of its own."""

from __future__ import annotations

import re

from attrs import evolve

from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.sheets.vocabulary import as_name, folded
from rulekit.syntax import declarations as d
from rulekit.syntax import tree
from rulekit.syntax.sections import content
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.abilities import TRIGGERS, WHILE_IN, standing_effect_under
from rulekit.syntax.sections.shapes import (
    Key,
    Reading,
    Shape,
    Values,
    each,
    fields,
    is_empty,
    list_of,
    record,
)

Counts = tuple[tuple[tree.Name, tree.Expr], ...]

_COUNTED = re.compile(r"([0-9]{1,9}) ?x? (.+)")


def _card(node: Node, reading: Reading) -> tree.Name:
    return tree.Name(node.place, as_name(v.WORDS.read(node, reading)))


def _listed_card(node: Node, reading: Reading) -> tuple[tree.Name, tree.Expr]:
    """`imp`, or `3 imp`."""
    text = v.WORDS.read(node, reading)
    counted = _COUNTED.fullmatch(text)
    count, name = (int(counted[1]), counted[2]) if counted else (1, text)
    return tree.Name(node.place, as_name(name)), tree.Number(node.place, count)


_COUNTS = each("imp: 3", Shape(_card, v.STRING), v.EXPRESSION, lambda *pair: pair)
_LIST = list_of(Shape(_listed_card, v.STRING))


def _cards(node: Node, reading: Reading) -> Counts | tree.Expr:
    if isinstance(node, Scalar) and not is_empty(node):
        return v.EXPRESSION.read(node, reading)
    return (_LIST if isinstance(node, Sequence) else _COUNTS).read(node, reading)


_RECORD = record(
    "a deck",
    Key(
        "cards",
        Shape(_cards, {"type": ["object", "array", "string", "null"]}),
        "Cards with their counts; the field that holds the counts; or a list of entries.",
    ),
    Key("shared", v.FLAG, "With `true`, it is never a seat's own deck."),
    Key("name", v.WORDS, "Its name for people, if that is not its key.", "title", harmless=True),
    v.GLYPH,
    v.COLOR,
    content.ENTRY_KEYWORDS,
    TRIGGERS,
    standing_effect_under("always", "A standing effect, for as long as `owner` has this deck."),
    content.TEXTS,
    content.EFFECTS,
    content.FIELDS,
    short="cards",
)


def _deck(node: Node, reading: Reading) -> Values:
    """A key that is the name of a card gives its count, as if it were under `cards`."""
    bare: Counts = ()
    if isinstance(node, Mapping):
        cards = tuple(pair for pair in node.pairs if folded(pair[0].text) in reading.entries)
        bare = _COUNTS.read(evolve(node, pairs=cards), reading)
        node = evolve(node, pairs=tuple(pair for pair in node.pairs if pair not in cards))
        for key in (key for key, _ in node.pairs if re.match(WHILE_IN.pattern, key.text)):
            message = "A deck is not in any place, so its standing effect names none."
            reading.refuse(key.place, "unknown-key", message, "Write it under `always`.")
    return fields(_RECORD.read(node, reading)) | {"bare": bare}


DECKS = each(
    "embers: {imp: 3, bolt: 2}",
    v.NEW_NAME,
    Shape(_deck, _RECORD.schema),
    lambda *named: named,
    listed=True,
)
SEAT_DECKS = list_of(Shape(_card, v.STRING))


def with_decks(file: d.RuleFile, key: Scalar, read: list[tuple[tree.Name, Values]]) -> d.RuleFile:
    """Adds the decks, a catalog that has an entry for each, and a rule for each that has any."""
    decks, entries, rules = [], [], []
    for name, values in read:
        cards, bare = values.pop("cards", ()), values.pop("bare")
        counts, source = (cards, None) if isinstance(cards, tuple) else ((), cards)
        decks.append(d.Deck(name, (*counts, *bare), source, values.pop("shared", None), bool(bare)))
        triggers, effects = (
            tuple(evolve(one, body=_for_owners(name, one)) for one in values.pop(sort, ()))
            for sort in ("triggers", "standing_effects")
        )
        if triggers or effects:
            rules.append(d.Rule(d.Title(name.name, name.place), None, triggers, effects))
        entries.append(d.Entry(name, **values))
    catalog = content.catalog_of(tree.Name(key.place, "decks"), tuple(entries))
    return evolve(
        file, decks=tuple(decks), catalogs=(*file.catalogs, catalog), rules=(*file.rules, *rules)
    )


def _for_owners(deck: tree.Name, rule: d.Trigger | d.StandingEffect) -> tree.Block:
    """The rule's statements, for each seat that has the deck, as `owner`."""
    at = rule.place
    owner = tree.Name(at, "owner")
    test = None if deck.name == "defaults" else tree.Binary(at, "is", owner, evolve(deck, place=at))
    return (tree.For(at, (tree.Binder(owner, tree.Name(at, "players"), None, test),), rule.body),)
