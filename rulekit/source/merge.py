"""Lays a variant's changes over its base."""

from __future__ import annotations

from attrs import evolve

from rulekit.source.diagnostics import Report, suggest
from rulekit.source.nodes import Mapping, Node, Scalar, spaced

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
        if path == ("params",) and old is not None:
            if isinstance(old, Mapping) and not isinstance(new, Mapping):
                new = _as_value(key, new)
            elif isinstance(new, Mapping) and not isinstance(old, Mapping):
                old = _as_value(old_key, old)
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


def _as_value(key: Scalar, value: Node) -> Mapping:
    return Mapping(((Scalar("value", key.place), value),), value.place)
