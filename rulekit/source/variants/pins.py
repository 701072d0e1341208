"""Holds a file of tests to the values in its `set`, so that tuning the game does not fail them."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, node_at, spaced
from rulekit.source.overrides import field_path, owner_of_value
from rulekit.source.variants.merge import REMOVED
from rulekit.source.variants.seats import ordinary_key, seat_keys


def pin_tests(root: Mapping, file: Mapping, report: Report) -> Mapping:
    """Gives each test of the file those values of its `set` that the game no longer has."""
    pins, own, tests = file.get("set"), file.get("tests"), root.get("tests")
    if not (isinstance(pins, Mapping) and isinstance(own, Mapping) and isinstance(tests, Mapping)):
        return root
    changed = evolve(pins, pairs=tuple(_changed(root, pins, report)))
    if not changed.pairs:
        return root
    titles = set(own.names())
    pinned = tuple(
        (title, _pinned(test, changed) if title.text in titles else test)
        for title, test in tests.pairs
    )
    pairs = (
        (key, evolve(tests, pairs=pinned) if node is tests else node) for key, node in root.pairs
    )
    return evolve(root, pairs=tuple(pairs))


def _changed(root: Mapping, pins: Mapping, report: Report) -> Iterator[tuple[Scalar, Node]]:
    found = [
        (steps, [step.text for step in path], value)
        for steps, value in _flattened(pins, [])
        if (path := field_path(root, steps, report))
    ]
    pinned = [[*map(spaced, keys)] for _, keys, _ in found]
    for steps, keys, value in found:
        now, at = node_at(root, keys), steps[-1].place
        if owner := owner_of_value(keys):
            whole, ordinary = node_at(root, owner), ordinary_key(owner)
            now = whole.get(ordinary) if isinstance(whole, Mapping) else whole
            for seat in seat_keys(whole, ordinary):  # a value is pinned for every seat
                if [*map(spaced, (*owner, seat))] not in pinned:
                    yield Scalar(".".join((*owner, seat)), at), Scalar(REMOVED, at)
        if _texts(now) != _texts(value):
            yield Scalar(".".join(step.text for step in steps), at), value


def _flattened(pins: Mapping, above: list[Scalar]) -> Iterator[tuple[list[Scalar], Node]]:
    for key, value in pins.pairs:
        steps = [*above, *(Scalar(step.strip(), key.place) for step in key.text.split("."))]
        yield from _flattened(value, steps) if isinstance(value, Mapping) else [(steps, value)]


def _texts(node: Node | None) -> object:
    if isinstance(node, Sequence):
        return [_texts(item) for item in node.items]
    return node.text.strip() if isinstance(node, Scalar) else None


def _pinned(test: Node, pins: Mapping) -> Node:
    """A test's own values come last, and so win. One that goes on from another has that one's."""
    if not isinstance(test, Mapping) or test.pair("after"):
        return test
    key, own = test.pair("set") or (Scalar("set", pins.place), evolve(pins, pairs=()))
    if not isinstance(own, Mapping):
        return test
    others = (pair for pair in test.pairs if pair[0] is not key)
    return evolve(test, pairs=((key, evolve(own, pairs=(*pins.pairs, *own.pairs))), *others))
