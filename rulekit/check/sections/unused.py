"""Checks what nothing uses, so that its mistakes are found too."""

from __future__ import annotations

from difflib import get_close_matches

from rulekit.check.code.fields import field_names, fields_at, read_field
from rulekit.check.code.formulas import use_definition, use_table
from rulekit.check.scope import Checker, Me, Scope, subject_parameters
from rulekit.check.statements.blocks import check_procedure
from rulekit.check.terms import MISTAKE
from rulekit.check.types import UNKNOWN

_NEARLY = 0.75  # as alike as `cots` is to `cost`


def check_unused(checker: Checker) -> None:
    file, used = checker.file, set(checker.used)
    scope = Scope(checker, "here", me=Me(), past=True, previews=True)
    checked = len(checker.rules.routines)
    for definition in file.definitions:
        if definition.name.name not in used:
            use_definition(
                scope, definition, [MISTAKE] * len(definition.parameters), definition.name.place
            )
    for table in file.tables:
        if table.name.name not in used:
            use_table(scope, table, table.rows[0][0] if table.rows else (), table.name.place)
    procedures = [(0, one) for one in file.procedures]
    procedures += [
        (entry, one) for entry, declared in checker.entries.items() for one in declared.effects
    ]
    for entry, one in procedures:
        if one.name.name not in used:
            check_procedure(checker, one, (UNKNOWN,) * len(one.parameters), one.name.place, entry)
    subject, _ = subject_parameters()
    for listed in checker.rules.entries:
        for name, field in fields_at(checker, listed.id, listed.top_level).items():
            if name not in checker.used:
                read_field(
                    scope, subject, name, [MISTAKE] * len(field.parameters), field.name.place
                )
    del checker.rules.routines[checked:]
    checker.used = used
    _warn_of_misspelt_fields(checker)


def _warn_of_misspelt_fields(checker: Checker) -> None:
    """A field that no rule reads, in an entry that lacks one of nearly that name which they do."""
    read = field_names(checker) & checker.used
    for catalog in checker.file.catalogs:
        for entry in filter(None, (catalog.defaults, *catalog.entries)):
            for fields in (entry.fields, *(level.fields for level in entry.levels)):
                given = {field.name.name: field.name.place for field in fields}
                for name in given.keys() - read:
                    lacking = {one.casefold(): one for one in sorted(read - given.keys())}
                    for near in get_close_matches(name.casefold(), lacking, 1, _NEARLY):
                        message = (
                            f"No rule reads `{name}`, and `{lacking[near]}` is not given here."
                        )
                        fix = f"Did you mean `{lacking[near]}`?"
                        checker.report.warning(given[name], "misspelt-field", message, fix)
