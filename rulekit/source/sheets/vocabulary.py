"""What a rule file's words tell about its spreadsheets, before any of its code is parsed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator

from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, spaced

_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*"?|(?<!\S)#[^\n]*')
_BRACED = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"(?:\w|[^\x00-\x7f\s])+")
_MEMBER = re.compile(rf"(?<!\.)\.({_WORD.pattern})")
_APOSTROPHES = re.compile("['\u2018\u2019\u02bc`\u00b4]")
# The sections whose keys are names of values, and how deep in each they stand.
_NAME_DEPTHS = {"params": 1, "zones": 1, "definitions": 1, "catalogs": 2, "decks": 1, "players": 1}
_NO_CODE = ("tests", "keywords")  # of the game's own
_RULES = re.compile(r"(when|before|while)( .*)?|[^(]*effect ?(\(.*)?|acts as")
_OWN_KEYS = ("name", "glyph", "color", "keywords", "copies")


def as_name(text: str) -> str:
    """`Miller's Café` as `Millers_Café`: the letters and digits, with `_` between the words."""
    text = _APOSTROPHES.sub("", unicodedata.normalize("NFKC", _APOSTROPHES.sub("", text)[:200]))
    return "_".join("".join(one if f"a{one}".isidentifier() else " " for one in text).split())


def folded(text: str) -> str:
    """The name that some words stand for, whatever their capitals and punctuation."""
    return as_name(text).lower()


def holds_rules(key: str) -> bool:
    """Whether this key of an entry holds code that the language itself gives a meaning."""
    return bool(_RULES.fullmatch(spaced(key)))


def holds_prose(key: str) -> bool:
    return "(" not in key and key.endswith("text")


def is_built_in(key: str) -> bool:
    return key in _OWN_KEYS or holds_rules(key) or holds_prose(key)


def code_in(node: Node | None, key: str = "") -> Iterator[str]:
    """The stretches of a tree that may be code, with the values in its prose."""
    if isinstance(node, Mapping):
        for name, value in node.pairs:
            yield from code_in(value, name.text)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from code_in(item, key)
    elif node is not None and key != "name":
        is_prose = holds_prose(key) or key == "label"
        quoted = [node.text] if is_prose else re.findall('"[^"\n]*"', node.text)
        yield from (inside for text in quoted for inside in _BRACED.findall(text))
        yield "" if is_prose else _NOT_CODE.sub(" ", node.text)


def words_in(code: Iterable[str]) -> set[str]:
    return set(_WORD.findall("\n".join(code)))


def members_in(code: Iterable[str]) -> set[str]:
    """The names that follow a dot, as `cost` does in `card.cost`."""
    return set(_MEMBER.findall("\n".join(code)))


def keys_in(node: Node | None, depth: int) -> Iterator[str]:
    """The names that a section declares, down to some depth."""
    if isinstance(node, Sequence):
        yield from ("_".join(one.text.split()) for one in node.items if isinstance(one, Scalar))
    elif isinstance(node, Mapping) and depth:
        for key, value in node.pairs:
            yield "_".join(key.text.partition("(")[0].split())
            yield from keys_in(value, depth - 1) if depth > 1 else ()


def declared_names(root: Mapping) -> dict[str, str]:
    """The names of the game's values, each under its own spelling and in lower case."""
    names = [name for key, deep in _NAME_DEPTHS.items() for name in keys_in(root.get(key), deep)]
    return {name.lower(): name for name in names} | {name: name for name in names}


class Vocabulary:
    """The words that the code of some rule files uses, which decide how a sheet's are spelt."""

    def __init__(self, *trees: Mapping) -> None:
        sections = [pair for tree in trees for pair in tree.pairs if pair[0].text not in _NO_CODE]
        code = [text for key, node in sections for text in code_in(node, key.text)]
        self.members = members_in(code)
        self.words = words_in(code)
        for tree in trees:
            for key in ("events", "zones"):  # which a trigger's header names
                self.words.update(keys_in(tree.get(key), 1))
        self._spellings = {word.lower(): word for word in sorted(self.words)}
        self._member_spellings = {word.lower(): word for word in sorted(self.members)}

    def spelt(self, name: str) -> str:
        """In lower case, unless the rules only ever write the name with capitals."""
        return (
            name.lower()
            if name.lower() in self.words
            else self._spellings.get(name.lower(), name.lower())
        )

    def spelt_as_field(self, name: str) -> str:
        return self._member_spellings.get(name.lower(), name.lower())

    def knows_header(self, text: str) -> bool:
        """Whether a cell reads as a header of this game's."""
        key = " ".join(text.lower().split())
        is_short = len(key) <= 40 and not key.endswith(".")
        return is_short and (is_built_in(key) or folded(key) in self._member_spellings)
