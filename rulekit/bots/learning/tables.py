"""Gathers the learner's constants, and hands out its rows of weights."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import Factory, define

from rulekit.bots.memory import record_of


@define
class Tables:
    start: int  # the address of the first word
    words: list[int] = Factory(list)
    links: dict[str, int] = Factory(dict)
    rows: int = 0
    paces: dict[int, float] = Factory(dict)  # of the rows that learn more slowly than the rest

    def add(self, words: Iterable[int]) -> int:
        """Gives their address."""
        row = list(words)  # first, as working them out may add other words
        self.words.extend(row)
        return self.start + len(self.words) - len(row)

    def add_list(self, items: Iterable[int]) -> int:
        row = list(items)
        return self.add([len(row), *row])

    def add_records(self, record: str, values: Iterable[dict[str, int]]) -> int:
        fields = record_of(record)
        return self.add(one.get(name, 0) for one in values for name in fields)

    def take_rows(self, count: int) -> int:
        """Gives the first."""
        self.rows += count
        return self.rows - count
