"""Lays a variant's changes over its base."""

from __future__ import annotations

from attrs import evolve

from rulekit.source.diagnostics import Report, suggest
from rulekit.source.nodes import Mapping, Node, Scalar, spaced
from rulekit.source.variants.seats import in_full, ordinary_key, seat_keys, with_seats_raised

REMOVED = "(removed)"


def merge(base: Mapping, changes: Mapping, report: Report, path: tuple[str, ...] = ()) -> Mapping:
    pairs = {spaced(key.text): (key, value) for key, value in base.pairs}
    for key, new in changes.pairs:
        name = spaced(key.text)
        old_key, old = pairs.get(name, (key, None))
        if _is(new, REMOVED):
            if pairs.pop(name, None) is None:
                fix = suggest(key.text, base.names()) or "Delete this line."
                message = f"There is no `{key.text}` here to remove."
                report.error(key.place, "nothing-to-remove", message, fix)
            continue
        if isinstance(old, Mapping) and _is(new, ""):
            continue  # a heading with nothing under it changes nothing
        if ordinary := ordinary_key((*path, name)):
            new = with_seats_raised(new, ordinary, report)
            # A parameter is always merged. A stat's short form is only where a seat is given.
            is_merged = path == ("params",) or seat_keys(new, ordinary)
            if old and is_merged and Mapping in (type(old), type(new)):
                old, new = in_full(old, ordinary, old_key), in_full(new, ordinary, key)
        if isinstance(new, Mapping):
            under = old if isinstance(old, Mapping) else evolve(new, pairs=())
            new = merge(under, new, report, (*path, name))
        # The key keeps the base's spelling, and stands where its value was last given whole.
        kept = isinstance(old, Mapping) and isinstance(new, Mapping)
        pairs[name] = old_key if kept else evolve(key, text=old_key.text), new
    return evolve(base, pairs=tuple(pairs.values()))


def without(mapping: Mapping, *names: str) -> Mapping:
    pairs = tuple(pair for pair in mapping.pairs if spaced(pair[0].text) not in names)
    return evolve(mapping, pairs=pairs)


def _is(node: Node, text: str) -> bool:
    return isinstance(node, Scalar) and node.text == text
