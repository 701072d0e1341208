"""Builds the tree of a file from the YAML parser's events, never from values that it makes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NoReturn

from attrs import evolve

from rulekit.source.diagnostics import CONTROL
from rulekit.source.limits import MAX_YAML_DEPTH
from rulekit.source.nodes import Mapping, Node, Place, Scalar, Sequence, spaced
from rulekit.source.parsing.quoting import CURLY_QUOTED, quote
from rulekit.source.parsing.scalars import block_scalar, plain_scalar, quoted_scalar
from rulekit.source.parsing.text import Page, remove_tabs
from rulekit.source.parsing.traps import mask_traps, refuse_depth

_COLON = re.compile(" *:")
_TIGHT_COLON = re.compile(r"([^\W\d][\w -]*): ?(?=\S)")
_IN_BRACKETS = "Put a comma between items, and quotes around one that holds `: `, `[` or `{`."


def parse(page: Page) -> Node | None:
    """The file's tree, or None if it is empty."""
    import yaml

    remove_tabs(page)
    text = mask_traps(page)
    # libyaml is only a short cut: whatever it refuses, the pure parser judges and describes.
    mistakes = page.mistakes
    if yaml.__with_libyaml__:
        try:
            return _Builder(page, text, yaml.parse(text, yaml.CBaseLoader)).document()
        except yaml.YAMLError:
            page.mistakes = mistakes
    loader = yaml.BaseLoader(text)
    try:
        return _Builder(page, text, iter(loader.get_event, None)).document()
    except yaml.MarkedYAMLError as error:
        _reword(page, error.problem_mark, f"{error.context} {error.problem}")
    except (ValueError, OverflowError):  # an escape past the end of Unicode
        _reword(page, loader.get_mark(), "escape")


def _reword(page: Page, mark: Any, problem: str) -> NoReturn:
    """Says what the parser found, in a designer's words."""
    row = min(mark.line, len(page.lines) - 1)
    line = page.lines[row]
    code, message, fix = "yaml-syntax", "This cannot be read.", "Write it as `name: value`."
    if "escape" in problem:
        message = "Inside double quotes, a backslash starts a special character."
        fix = "Type the backslash twice, or use single quotes."
    elif "flow" in problem:
        message, fix = "This does not fit the brackets around it.", _IN_BRACKETS
    elif not line[: mark.column].strip(" ") or "mapping values" in problem:
        code, message = "bad-indent", "This line does not line up with those above it."
        fix = "Indent it as far as the lines that it belongs with. A list has `- ` on every item."
    page.report.fail(page.place(row, min(mark.column, len(line))), code, message, fix)


class _Builder:
    def __init__(self, page: Page, text: str, events: Iterator[Any]) -> None:
        self.page = page
        self.masked = text.split("\n")
        self.events = events

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if type(event).__name__.startswith(("Scalar", "Mapping", "Sequence")):
                if root is not None:
                    _reword(self.page, event.start_mark, "")
                root = self._node(event, 1)
        self.page.stop_if_broken()
        return root

    def _node(self, event: Any, depth: int) -> Node:
        kind = type(event).__name__
        if event.anchor or getattr(event, "tag", None):
            _reword(self.page, event.start_mark, "")
        if kind == "ScalarEvent":
            return self._scalar(event)
        place = self.page.place(event.start_mark.line, event.start_mark.column)
        if depth > MAX_YAML_DEPTH:
            refuse_depth(self.page, place)
        nodes: list[Node] = []
        for inner in self.events:
            if type(inner).__name__.endswith("EndEvent"):
                break
            nodes.append(self._node(inner, depth + 1))
        flow = bool(event.flow_style)
        if kind == "SequenceStartEvent":
            return Sequence(tuple(self._mend_items(nodes) if flow else nodes), place, flow)
        pairs = [self._pair(key, value) for key, value in zip(nodes[::2], nodes[1::2], strict=True)]
        return self._mapping(self._mend_pairs(pairs) if flow else pairs, place, flow)

    def _scalar(self, event: Any) -> Scalar:
        start = event.start_mark.line, event.start_mark.column
        end = event.end_mark.line, event.end_mark.column
        if event.style in ("|", ">"):
            return block_scalar(self.page, event.value, start)
        if event.style:
            scalar = quoted_scalar(self.page, event.value, start, end)
            if found := CONTROL.search(scalar.text):
                self.page.refuse_control(scalar.place_at(found.start(), 2), found[0])
            return scalar
        if not event.value:
            return Scalar("", self.page.place(start[0], start[1] - 1))
        scalar = plain_scalar(self.page, self.masked, start, end)
        if start[0] == end[0] and CURLY_QUOTED.fullmatch(scalar.text):
            inner = scalar.text[1:-1]
            fix = self.page.rewritten(start[0], start[1], end[1], quote(inner))
            message = "These are curly quotes, and YAML knows only straight ones."
            self.page.error(scalar.place, "curly-quotes", message, fix)
            return Scalar(inner, scalar.place_at(1, len(inner)))
        return scalar

    def _pair(self, key: Node, value: Node) -> tuple[Scalar, Node]:
        if not isinstance(key, Scalar):
            message = "Brackets cannot stand where a name belongs."
            self.page.report.fail(key.place, "bad-key", message, "Put the text in quotes.")
        if isinstance(value, Scalar) and not value.text and not value.anchors:
            value = Scalar("", key.place)
        return key, value

    def _mapping(self, pairs: list[tuple[Scalar, Node]], place: Place, flow: bool) -> Mapping:
        kept: dict[str, tuple[Scalar, Node]] = {}
        for key, value in pairs:
            name = spaced(key.text)
            if name == "<<":
                message = "Rule files do not use YAML's `<<` to merge fields."
                fix = "Write the fields out, or share them through `defaults` or `extends`."
                self.page.error(key.place, "merge-key", message, fix, broken=True)
            elif name not in kept:
                kept[name] = key, value
            else:
                first, old = kept[name]
                message = f"`{key.text}` is given twice: it is also on line {first.place.line}."
                self.page.error(key.place, "duplicate-key", message, "Keep one, or rename one.")
                if isinstance(old, Mapping) and isinstance(value, Mapping):
                    # What only the second declares stays known, or each use would be an error.
                    names = set(map(spaced, old.names()))
                    more = tuple(pair for pair in value.pairs if spaced(pair[0].text) not in names)
                    kept[name] = first, evolve(old, pairs=old.pairs + more)
        return Mapping(tuple(kept.values()), place, flow)

    def _is_plain(self, node: Scalar) -> bool:
        return self.masked[node.place.line - 1].startswith("x", node.place.column - 1)

    def _mend_items(self, nodes: list[Node]) -> list[Node]:
        """Rejoins items that a comma inside a call cut apart, as in `[score(me, 2)]`."""
        groups: list[list[Node]] = []
        opened = 0
        for node in nodes:
            plain = isinstance(node, Scalar) and self._is_plain(node)
            if opened > 0 and plain:
                groups[-1].append(node)
            else:
                groups.append([node])
                opened = 0
            if plain and isinstance(node, Scalar):
                opened += node.text.count("(") - node.text.count(")")
        return [self._rejoin(group) for group in groups]

    def _mend_pairs(self, pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
        """Deals with a name in braces that has no colon after it: `{value:2}` or `{text: A, b}`."""
        groups: list[tuple[Scalar, list[Node]]] = []
        for key, value in pairs:
            row, start = key.place.line - 1, key.place.column - 1
            after = start + key.place.length
            if value.place != key.place or _COLON.match(self.masked[row], after):
                groups.append((key, [value]))
            elif self._is_plain(key) and (tight := _TIGHT_COLON.match(key.text)):
                at = tight.end()
                fix = self.page.rewritten(row, start + at, start + at, " ")
                message = "A colon needs a space after it."
                self.page.error(key.place_at(at - 1), "missing-space", message, fix)
                name = Scalar(tight[1].rstrip(), key.place_at(0, at - 1))
                groups.append((name, [Scalar(key.text[at:], key.place_at(at, len(key.text) - at))]))
            elif groups and isinstance(last := groups[-1][1][0], Scalar) and self._is_plain(last):
                groups[-1][1].append(key)
            else:
                message = f"In braces, `{key.text}` needs a colon and a value."
                fix = "Write `{name: value}`; or `[a, b]` for a list; or put text in quotes."
                self.page.error(key.place, "missing-colon", message, fix, broken=True)
                break
        return [(key, self._rejoin(group)) for key, group in groups]

    def _rejoin(self, group: list[Node]) -> Node:
        """The one value that commas cut into this group."""
        if len(group) == 1:
            return group[0]
        first, last = group[0].place, group[-1].place
        row, start, end = first.line - 1, first.column - 1, last.column - 1 + last.length
        comma = self.page.place(row, start + first.length)
        message = "Inside brackets, this comma cuts the value in two."
        if last.line != first.line:
            self.page.error(comma, "comma-in-value", message, "Put it in quotes.", broken=True)
            return group[0]
        text = self.page.lines[row][start:end]
        fix = self.page.rewritten(row, start, end, quote(text))
        self.page.error(comma, "comma-in-value", message, fix)
        return Scalar(text, self.page.place(row, start, len(text)))
