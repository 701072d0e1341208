"""An entry's cells in a spreadsheet's columns of plain words: texts can show them, rules cannot."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve

from rulekit.check.code.fields import field_names, layers
from rulekit.check.scope import Checker, Scope
from rulekit.syntax import tree


def words_at(checker: Checker, entry: int, level: int) -> dict[str, str]:
    return {
        one.name.name: one.value.text
        for layer in layers(checker, entry, level)
        for one in layer.fields
        if isinstance(one.value, tree.PlainWords)
    }


def word_columns(checker: Checker) -> set[str]:
    """The names of all the columns of plain words."""
    return checker.once(
        "word columns",
        lambda: {
            name
            for one in checker.rules.entries
            for name in words_at(checker, one.id, one.top_level)
        },
    )


def with_words(scope: Scope, text: tree.Text, words: Mapping[str, str]) -> tree.Text:
    """An entry's text with its `words` in the place of each `{column}`. A blank cell gives none."""
    checker = scope.checker
    if not word_columns(checker):
        return text
    fields = field_names(checker, scope.subject.catalog if scope.subject else "")
    blank = word_columns(checker) - fields

    def filled(part: str | tree.Expr) -> str | tree.Expr:
        if not isinstance(part, tree.Name):
            return part
        return words.get(
            part.name, "" if part.name in blank and part.name not in checker.names else part
        )

    return evolve(text, parts=tuple(map(filled, text.parts)))
