"""The forms that parts of a rule file take. Each both reads a node and gives its JSON Schema."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

from attrs import Factory, frozen

from rulekit.source.diagnostics import Report, suggest
from rulekit.source.nodes import Mapping, Node, Place, Scalar, Sequence, spaced
from rulekit.source.variants.merge import REMOVED
from rulekit.syntax.code.tokens import plain_name

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")
T_co = TypeVar("T_co", covariant=True)
Schema: TypeAlias = dict[str, Any]
Values: TypeAlias = dict[str, Any]


class Unreadable(Exception):
    """Gives up the declaration being read, whose mistake has been reported."""


@frozen
class Reading:
    """What one reading of a file shares."""

    report: Report
    declared: frozenset[str] = frozenset()  # the designer's own names, as far as keys show them
    catalogs: frozenset[str] = frozenset()
    seats: tuple[str, ...] = ()  # all that there can be
    broken: set[str] = Factory(set)
    entries: frozenset[str] = frozenset()  # in lower case

    def refuse(self, place: Place, code: str, message: str, fix: str = "") -> NoReturn:
        self.report.error(place, code, message, fix)
        raise Unreadable

    def wrong_form(self, node: Node, wanted: str, fix: str) -> NoReturn:
        if is_empty(node):
            self.refuse(node.place, "missing-value", f"This needs {wanted}.", fix)
        if isinstance(node, Scalar):
            found = f"`{node.text}`" if re.fullmatch(".{1,40}", node.text) else "this text"
        else:
            found = "a list" if isinstance(node, Sequence) else "keys and values"
        self.refuse(node.place, "wrong-form", f"This needs {wanted}, not {found}.", fix)


@frozen
class Shape(Generic[T_co]):
    read: Callable[[Node, Reading], T_co]
    schema: Schema

    def into(self, make: Callable[[T_co], T]) -> Shape[T]:
        return Shape(lambda node, reading: make(self.read(node, reading)), self.schema)


@frozen
class Key:
    """One key of a record."""

    name: str
    shape: Shape[Any]
    help: str
    field: str = ""  # where its value goes, if not under its own name
    required: bool = False
    harmless: bool = False  # a mistake in it changes nothing that code relies on


@frozen
class KeyGroup:
    """Any number of keys that match a pattern, such as an entry's triggers."""

    pattern: str
    read: Callable[[Scalar, Node, Reading], Any]
    schema: Schema
    help: str
    field: str
    examples: tuple[str, ...] = ()


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def key_words(text: str) -> str:
    return " ".join(spaced(text).split())


def names_in(node: Node | None, depth: int) -> Iterator[str]:
    """The names that a node seems to declare, down to some depth."""
    if isinstance(node, Sequence):
        for item in node.items:
            yield from [_as_name(item)] if isinstance(item, Scalar) else names_in(item, depth)
    elif isinstance(node, Mapping) and depth:
        for key, value in node.pairs:
            yield _as_name(key)
            yield from names_in(value, depth - 1)


def _as_name(key: Scalar) -> str:
    return plain_name("_".join(key.text.partition("(")[0].split()))


def scalar(
    wanted: str, fix: str, convert: Callable[[Scalar, Reading], T | None], schema: Schema
) -> Shape[T]:
    """One value, typed from its text by `convert`, which gives None for text that does not fit."""

    def read(node: Node, reading: Reading) -> T:
        value = convert(node, reading) if isinstance(node, Scalar) and not is_empty(node) else None
        if value is None:
            reading.wrong_form(node, wanted, fix)
        return value

    return Shape(read, schema)


def one_of(wanted: str, meanings: dict[str, T]) -> Shape[T]:
    def convert(node: Scalar, reading: Reading) -> T | None:
        return meanings.get(key_words(node.text).lower())

    fix = f"Use one of: {', '.join(meanings)}."
    return scalar(wanted, fix, convert, {"enum": list(meanings)})


def list_of(item: Shape[T]) -> Shape[tuple[T, ...]]:
    """A list; one item may stand without brackets."""

    def read(node: Node, reading: Reading) -> tuple[T, ...]:
        nodes = node.items if isinstance(node, Sequence) else (node,)
        found = []
        for each in nodes:
            with contextlib.suppress(Unreadable):
                found.append(item.read(each, reading))
        if len(found) < len(nodes):
            raise Unreadable
        return tuple(found)

    return Shape(read, {"anyOf": [{"type": "array", "items": item.schema}, item.schema]})


def each(
    example: str,
    key: Shape[K],
    value: Shape[V],
    make: Callable[[K, V], T],
    *,
    listed: bool = False,
) -> Shape[tuple[T, ...]]:
    """Keys of the designer's choosing. With `listed`, a list of keys with no values will do."""

    def read(node: Node, reading: Reading) -> tuple[T, ...]:
        pairs: tuple[tuple[Node, Node], ...] = ()
        if isinstance(node, Mapping):
            pairs = node.pairs
        elif listed and isinstance(node, Sequence):
            pairs = tuple((item, Scalar("", item.place)) for item in node.items)
        elif not is_empty(node):
            reading.broken.update(names_in(node, 1))
            reading.wrong_form(node, "keys and values", f"Write one a line, as in `{example}`.")
        found = []
        for name, content in pairs:
            if isinstance(name, Scalar) and (slip := re.match(r"(\w+) *\{[\w ]+$", name.text)):
                message = f"A `:` is missing after `{slip[1]}`."
                reading.report.error(
                    name.place, "bad-name", message, f"Write `{slip[1]}: {{...}}`."
                )
                reading.broken.add(slip[1])
                continue
            parts: list[Any] = []
            for shape, part in ((key, name), (value, content)):
                with contextlib.suppress(Unreadable):
                    parts.append(shape.read(part, reading))
            if len(parts) == 2:
                found.append(make(*parts))
            elif isinstance(name, Scalar):
                # A move goes by its first word, and an ending by its title.
                reading.broken.update((_as_name(name), name.text, *name.text.split()[:1]))
            else:
                reading.broken.update(names_in(name, 1))
        return tuple(found)

    schema = {"type": ["object", "null"], "additionalProperties": _removable(value.schema)}
    listing = {"type": "array", "items": key.schema}
    return Shape(read, {"anyOf": [schema, listing]} if listed else schema)


def record(
    what: str, *parts: Key | KeyGroup, short: str = "", partial: bool = False
) -> Shape[Values]:
    """Keys that the language names, read into a dict by field, with `place` added.

    A plain value stands for the key `short`. A mistake gives up the whole record, because code
    that used it would be misjudged, unless the key is harmless or the record `partial`.
    """
    keys = {part.name: part for part in parts if isinstance(part, Key)}
    groups = [part for part in parts if isinstance(part, KeyGroup)]
    known = [*keys, *(example for group in groups for example in group.examples)]

    def part_for(words: str) -> Key | KeyGroup | None:
        return keys.get(words) or next(
            (one for one in groups if re.match(one.pattern, words)), None
        )

    def read(node: Node, reading: Reading) -> Values:
        if short and not isinstance(node, Mapping):
            node = Mapping(((Scalar(short, node.place), node),), node.place)
        if not isinstance(node, Mapping) and not is_empty(node):
            reading.broken.update(names_in(node, 2) if isinstance(node, Sequence) else ())
            fix = f"Write them below it, indented. The keys of {what} are: {', '.join(known)}."
            reading.wrong_form(node, "keys and values", fix)
        pairs = node.pairs if isinstance(node, Mapping) else ()
        given = {key_words(key.text) for key, _ in pairs}
        values: Values = {"place": node.place}
        gathered: dict[str, list[Any]] = {}
        sound = True
        # With no key of its own it belongs in another section, which is one mistake.
        is_misplaced = not any(map(part_for, given))
        for key, value in pairs:
            words = key_words(key.text)
            part = part_for(words)
            if part is None and is_misplaced and not sound:
                reading.broken.update((_as_name(key), *names_in(value, 2)))
                continue
            if part is None:
                part = keys.get(_unknown_key(key, reading, what, known))
                if part is None or part.name in given:
                    reading.broken.update((_as_name(key), *names_in(value, 2)))
                    sound = False
                    continue
                given.add(part.name)  # read as what was meant, so that nothing else goes missing
            try:
                if isinstance(part, KeyGroup):
                    gathered.setdefault(part.field, []).append(part.read(key, value, reading))
                else:
                    field = part.field or part.name.replace(" ", "_")
                    values[field] = part.shape.read(value, reading)
            except Unreadable:
                if isinstance(part, KeyGroup):
                    reading.broken.add(_as_name(key))
                sound = sound and (isinstance(part, KeyGroup) or part.harmless)
        missing = [key for key in keys.values() if key.required and key.name not in given]
        if missing and (sound or partial):  # otherwise it may be the key that was not understood
            message = (
                f"{' and '.join(f'`{key.name}`' for key in missing)} must be given for {what}."
            )
            fix = " ".join(
                f"Add `{key.name}`: {key.help[0].lower()}{key.help[1:]}" for key in missing
            )
            reading.report.error(node.place, "missing-key", message, fix)
        if (missing or not sound) and not partial:
            raise Unreadable
        return values | {field: tuple(found) for field, found in gathered.items()}

    schema = _record_schema(list(keys.values()), groups)
    return Shape(read, {"anyOf": [schema, keys[short].shape.schema]} if short else schema)


def fields(values: Values) -> Values:
    """A record's values, for a declaration that keeps no place of its own."""
    return {field: value for field, value in values.items() if field != "place"}


def _unknown_key(key: Scalar, reading: Reading, what: str, known: list[str]) -> str:
    """Reports the key, and gives the one that was probably meant."""
    fix = suggest(key_words(key.text), known) or f"Use one of: {', '.join(known)}."
    reading.report.error(key.place, "unknown-key", f"`{key.text}` is not a key of {what}.", fix)
    return next((name for name in known if f"`{name}`" in fix), "")


def _record_schema(keys: list[Key], groups: list[KeyGroup]) -> Schema:
    properties = {key.name: _described(key.shape.schema, key.help) for key in keys}
    # Editors offer only the spelling with spaces, but the one with underscores is right too.
    patterns = {f"^{name}$": schema for name, schema in properties.items() if " " in name}
    others: Schema | bool = False
    for group in groups:
        schema = _described(group.schema, group.help)
        properties |= dict.fromkeys(group.examples, schema)
        if group.pattern:
            patterns[group.pattern] = schema
        else:
            others = schema
    return {
        "type": ["object", "null"],
        "properties": properties,
        "patternProperties": {key.replace(" ", "[ _]"): value for key, value in patterns.items()},
        "additionalProperties": others,
    }


def _described(schema: Schema, description: str) -> Schema:
    return {"description": description, **_removable(schema)}


def _removable(schema: Schema) -> Schema:
    """A variant may take any key away from the game that it extends."""
    return {"anyOf": [*schema.get("anyOf", [schema]), {"const": REMOVED}]}
