"""Settles what each column of a spreadsheet holds: values and code, or plain words.

That waits until the whole game is known, since it depends on which columns the rules read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_MISTAKES
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, Words, node_at, spaced
from rulekit.source.sheets.entries import Sheet
from rulekit.source.sheets.layers import replaced
from rulekit.source.sheets.values import (
    WHAT_A_VALUE_IS,
    is_date,
    items_of,
    made_a_date,
    plain_value,
    problem_with_number,
)
from rulekit.source.sheets.vocabulary import (
    as_name,
    code_in,
    declared_names,
    folded,
    holds_prose,
    holds_rules,
    is_built_in,
    keys_in,
    members_in,
    words_in,
)

Pair = tuple[Scalar, Node]

_SIGNS = re.compile(r"""[-+*/%<>=()\[\]]|\w\.+\w|\b(?:is|not|if|and|or|in|has|can|cannot)\b""")
_SUM = re.compile(r"[\w ()]+(?:[-+*/%][\w ()]+)+")
_STATEMENT = re.compile(
    r"\w ?[-+]= ?\w|\b(?:me|opponent|owner|this)\.[a-z]"
    r"|^(?:put|remove|announce|shuffle) [^.]*[_(.]\w"
    r"|^[a-z_]+\([^()]*\)$"
)
_SENTENCE = re.compile(r"[-+]?[0-9]* ?[A-Z][a-z]*(?:[ ,:.!][^=_]*)?")
# Likely headers that no field can have. Unless rules read one, its column is only for people.
_TAKEN = ("kind", "level", "number", "owner", "zone", "new", "no")
# Where a field is named on its own, and not after a dot.
_NAMING_SECTIONS = ("zones", "decks", "label")


def settle_columns(root: Mapping, sheets: list[Sheet], report: Report) -> Mapping:
    if not sheets:
        return root
    tables = [
        _Table(sheet, catalog, root, report)
        for sheet in sheets
        if isinstance(catalog := node_at(root, ["catalogs", sheet.catalog.text]), Mapping)
    ]
    _find_read(root, tables)
    for table in tables:
        section = root.pair("catalogs")
        assert section and isinstance(section[1], Mapping)
        root = replaced(
            root, section[0], replaced(section[1], table.sheet.catalog, table.settled())
        )
    _check_keywords(root, tables, report)
    if any(table.bad_values for table in tables):  # as code, those cells would only baffle
        report.raise_errors()
    return root


def _pairs_in(entry: Node) -> Iterator[Pair]:
    """An entry's keys, with those of its levels."""
    for pair in entry.pairs if isinstance(entry, Mapping) else ():
        yield from _pairs_in(pair[1]) if isinstance(pair[1], Mapping) else [pair]


def _field_name(key: Scalar) -> str:
    return "_".join(key.text.partition("(")[0].split())


def _find_read(root: Mapping, tables: list[_Table]) -> None:
    """A column that only another reads counts once that one does."""
    own = [table.catalog for table in tables]
    catalogs = root.get("catalogs")
    others = [pair for pair in root.pairs if pair[0].text not in ("catalogs", "tests")]
    if isinstance(catalogs, Mapping):
        others += (pair for pair in catalogs.pairs if not any(pair[1] is one for one in own))
    members = members_in(text for key, node in others for text in code_in(node, key.text))
    members |= words_in(text for key in _NAMING_SECTIONS for text in code_in(root.get(key), key))
    members.update(keys_in(node_at(root, ["stats", "piece"]), 1))  # they start as printed
    count = -1
    while count != (count := sum(len(table.read) for table in tables) + len(members)):
        for table in tables:
            members |= table.note_reads(members)


class _Table:
    """One sheet's catalog, with what the rule files and `--set` have laid over it."""

    def __init__(self, sheet: Sheet, catalog: Mapping, root: Mapping, report: Report) -> None:
        self.sheet, self.catalog, self.report = sheet, catalog, report
        self.names = declared_names(root)
        self.keywords = {name.lower(): name for name in keys_in(root.get("keywords"), 1)}
        self.columns: dict[str, list[Pair]] = {}
        for _, entry in catalog.pairs:
            for pair in _pairs_in(entry):
                self.columns.setdefault(_field_name(pair[0]), []).append(pair)
        own = (
            Scalar(one.keys[-1], catalog.place)
            for one in sheet.columns
            if not is_built_in(one.keys[-1])
        )
        self.fields = {_field_name(key) for key in own} & self.columns.keys()
        self._drawn = {"shape"} if root.get("board") or root.get("boards") else set()
        self.fields -= self._drawn
        self.read = self.columns.keys() - self.fields
        self._followed: set[str] = set()
        self.words: set[str] = set()
        self._lists: set[str] = set()  # the columns in which a lone value is a list of one
        self._named_lists = {
            name for key in ("catalogs", "definitions") for name in keys_in(root.get(key), 1)
        }
        self.bad_values = 0

    def note_reads(self, members: set[str]) -> set[str]:
        """Follows the code of the columns that are read. Gives the names after its dots."""
        self.read |= self.fields & members
        new = self.read - self._followed - {"keywords"}
        self._followed |= self.read
        code = {
            name: [text for key, node in self.columns[name] for text in code_in(node, key.text)]
            for name in new
        }
        # A text may show a column of words in braces, so that alone does not make it values.
        bare = words_in(text for name in new if not holds_prose(name) for text in code[name])
        self.read |= self.fields & bare
        return members_in(text for texts in code.values() for text in texts)

    def settled(self) -> Mapping:
        for name in self.fields:
            self._settle(name)
        return self._entries(self.catalog, depth=0)

    def _settle(self, name: str) -> None:
        nodes = [node for _, node in self.columns[name]]
        cells = [node for node in nodes if isinstance(node, Scalar) and node.text]
        values = [plain_value(cell, self.names) for cell in cells]
        others = [cell for cell, value in zip(cells, values, strict=True) if value is None]
        if name not in self.read and (name in _TAKEN or not all(map(self._is_sum, others))):
            self.words.add(name)
            self._check_words(name, [cell for cell in cells if cell.place.header])
        elif any(isinstance(value, Sequence) for value in (*nodes, *values)):
            self._lists.add(name)

    def _is_sum(self, cell: Scalar) -> bool:
        """Arithmetic on the game's own names, such as `cost * 2`."""
        words = [word for word in words_in([cell.text]) if not word.isdigit()]
        is_known = all(
            word in self.names or word in self.fields or word == "level" for word in words
        )
        return bool(words and is_known and _SUM.fullmatch(cell.text))

    def _check_words(self, name: str, cells: list[Scalar]) -> None:
        if code := next((cell for cell in cells if _STATEMENT.search(cell.text)), None):
            message = f"This looks like rule code, but no rule reads or runs `{name}`."
            fix = (
                "Statements go under a header such as `Effect`, `When played` or `While in hand`. "
                "To leave the column out, start its header with `#`."
            )
            self.report.error(code.place, "bad-cell", message, fix)
        # A column of dates is meant as one. Among other words, a date was most likely made of them.
        dates = [cell for cell in cells if is_date(cell.text)]
        has_pairs = any(re.fullmatch("[0-9]+[-/][0-9]+", cell.text) for cell in cells)
        if has_pairs or 2 * len(dates) <= len(cells):
            for cell in dates:
                self.report.warning(cell.place, "bad-cell", *made_a_date(cell.text))

    def _entries(self, node: Mapping, depth: int) -> Mapping:
        pairs: list[Pair] = []
        for key, value in node.pairs:
            if isinstance(value, Mapping):
                value = self._entries(value, depth + 1)
            elif depth and isinstance(value, Scalar):
                if _field_name(key) in self.words:
                    key, value = (
                        evolve(key, text=key.text.partition("(")[0]),
                        Words(value.text, value.place),
                    )
                elif value.place.header:
                    value = self._value(key, value)
            pairs.append((key, value))
        return evolve(node, pairs=tuple(pairs))

    def _value(self, key: Scalar, cell: Scalar) -> Node:
        if key.text == "keywords":
            return self._keywords(cell)
        if holds_rules(key.text):
            return self._statements(key, cell)
        if key.text == "copies" and not cell.text[0].isdigit():  # a count is as any other number
            listed = Sequence(tuple(items_of(cell)), cell.place) if cell.text[0] == "[" else cell
            return plain_value(cell, {}) or listed
        if (is_built_in(key.text) and key.text != "copies") or key.text in self._drawn:
            return cell
        value = plain_value(cell, self.names)
        is_item = isinstance(value, Scalar) and value.text not in self._named_lists
        if value and is_item and _field_name(key) in self._lists:
            return Sequence((value,), cell.place, flow=True)
        return value or self._code(key, cell)

    def _keywords(self, cell: Scalar) -> Node:
        words: list[Scalar] = []
        for item in items_of(cell):
            parts = item.text.split()
            is_several = folded(item.text) not in self.keywords and all(
                folded(one) in self.keywords for one in parts
            )
            for name in map(folded, parts if is_several else [item.text]):
                words.append(Scalar(self.keywords.get(name, name or item.text), item.place))
        return Sequence(tuple(words), cell.place, flow=True)

    def _statements(self, key: Scalar, cell: Scalar) -> Node:
        is_sentence = _SENTENCE.fullmatch(cell.text) and not re.search(r"\w[.(]\w", cell.text)
        if not is_sentence or as_name(cell.text.split()[0]) in self.names.values():
            return cell
        message = f"`{spaced(key.text)}` holds rule code, and this cell reads as plain words."
        fix = "Put the words under the header `Text`, and code here, such as `me.score += 2`."
        self.report.error(cell.place, "bad-cell", message, fix)
        return Scalar("", cell.place)

    def _code(self, key: Scalar, cell: Scalar) -> Node:
        """A cell of a column of values that is no plain value: an expression, or a mistake."""
        problem = problem_with_number(cell.text)
        strangers = (one.lower() for one in words_in(code_in(cell)) if one[0].isupper())
        is_phrase = any(one not in self.names and one not in self.columns for one in strangers)
        is_code = _SIGNS.search(cell.text) and cell.text.lower() != "n/a"
        is_code = is_code and (not is_phrase or bool(re.search(r"\w[.(][a-z]", cell.text)))
        if problem is None and (is_code or cell.text.isidentifier()):
            return cell  # the checker knows more names
        message = f"Rules read `{_field_name(key)}`, and `{cell.text[:40]}` is no value."
        self.report.error(cell.place, "bad-cell", *problem or (message, WHAT_A_VALUE_IS))
        self.bad_values += 1
        if self.bad_values >= MAX_MISTAKES:
            message = f"Reading stops here, after {MAX_MISTAKES} mistakes."
            self.report.fail(cell.place, "too-many-mistakes", message, "Fix those and try again.")
        return cell


def _check_keywords(root: Mapping, tables: list[_Table], report: Report) -> None:
    """`card is swift` would never hold, if `swift` is only found outside the `Keywords` column."""
    catalogs = root.get("catalogs")
    assert isinstance(catalogs, Mapping) or not tables
    given = words_in(
        text
        for _, catalog in (catalogs.pairs if isinstance(catalogs, Mapping) else ())
        for _, entry in (catalog.pairs if isinstance(catalog, Mapping) else ())
        for key, node in _pairs_in(entry)
        if key.text == "keywords"
        for text in code_in(node)
    )
    for table in tables:
        unused = {name: word for name, word in table.keywords.items() if word not in given}
        for name in sorted(table.fields - table.read) if unused else ():
            for key, cell in table.columns[name]:
                word = unused.get(name) or (
                    isinstance(cell, Scalar) and unused.get(folded(cell.text))
                )
                if word and key.place.header:
                    message = f"`{word}` is a keyword, which no entry gets from this column."
                    fix = f"Write `{word}` under the header `Keywords` for each entry that has it."
                    report.error(cell.place, "bad-cell", message, fix)
