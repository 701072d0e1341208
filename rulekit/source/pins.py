"""Holds a file of tests to the values in its `set`, so that tuning the game does not fail them."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.overrides import field_path


def pin_tests(root: Mapping, file: Mapping, report: Report) -> Mapping:
    """Each test of the file is given those values that the game no longer has."""
    pins, own, tests = file.get("set"), file.get("tests"), root.get("tests")
    if not (isinstance(pins, Mapping) and isinstance(own, Mapping) and isinstance(tests, Mapping)):
        return root
    changed = evolve(pins, pairs=tuple(_changed(root, pins, [], report)))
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


def _changed(
    root: Mapping, pins: Mapping, above: list[Scalar], report: Report
) -> Iterator[tuple[Scalar, Node]]:
    for key, value in pins.pairs:
        steps = [*above, *(Scalar(step.strip(), key.place) for step in key.text.split("."))]
        if isinstance(value, Mapping):
            yield from _changed(root, value, steps, report)
        elif path := field_path(root, steps, report):
            now: Node | None = root
            for name in (*(step.text for step in path), "value"):  # a parameter may have a range
                now = now.get(name) if isinstance(now, Mapping) else now
            if _texts(now) != _texts(value):
                yield Scalar(".".join(step.text for step in steps), key.place), value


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
