"""The section that says what goes where on each catalog's cards."""

from __future__ import annotations

from rulekit.source.faces.sizes import CARD_SIZES
from rulekit.source.faces.words import CORNERS
from rulekit.syntax.declarations import CardFace
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.shapes import Key, Values, each, fields, list_of, one_of, record
from rulekit.syntax.tree import Name

_NAMES = list_of(v.NAME)
_PARTS = (
    Key("title", _NAMES, "The field at the top of the card, if not its `name`.", "title"),
    *(Key(one, _NAMES, "The field or piece stat in this corner.", one) for one in CORNERS),
    Key("type line", _NAMES, "The fields in the line above the text.", "type line"),
    Key("text", _NAMES, "What is in the text box, in order: [keywords, text, flavour].", "text"),
    Key(
        "picture",
        v.NAME.into(lambda name: (name,)),
        "The field that gives each card's PNG or JPEG file.",
    ),
)


def _face(catalog: Name, values: Values) -> CardFace:
    parts = tuple((key.name, values.pop(key.name)) for key in _PARTS if key.name in values)
    return CardFace(catalog, parts, **fields(values))


FACES = each(
    "cards: {top left: cost}",
    v.NAME,
    record(
        "a card's face",
        *_PARTS,
        Key("back", v.WORDS, "A PNG or JPEG file for the cards' backs."),
        Key("size", one_of("a size", {one: one for one in CARD_SIZES}), "The size to print at."),
        Key("count", v.EXPRESSION, "How many of each card to print: a number, or a field."),
        partial=True,
    ),
    _face,
)
