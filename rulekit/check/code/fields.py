"""The designer's own fields and keywords of catalog entries, level by level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulekit.check.analysis.constants import fold
from rulekit.check.code.convert import number, unify
from rulekit.check.code.formulas import fits_parameters, parameter_names, use_formula
from rulekit.check.scope import Checker, Me, Scope, Subject, operate, subject_parameters
from rulekit.check.terms import MISTAKE, NO_VALUE, Formula, Stat, Term, Value, Var
from rulekit.check.types import ENTRY, FLAG, PIECE, Constant, Type
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax.tree import PlainWords


def layers(checker: Checker, entry: int, level: int) -> list[written.Entry | written.Level]:
    """The parts of an entry that count at this level, the one that prevails last."""
    declared = checker.entries[entry]
    reached = sorted(
        (one for one in declared.levels if one.number <= level), key=lambda one: one.number
    )
    return [declared, *reached]


def keywords_at(checker: Checker, entry: int, level: int) -> tuple[str, ...]:
    given = [
        layer.keywords for layer in layers(checker, entry, level) if layer.keywords is not None
    ]
    return tuple(word.name for word in given[-1]) if given else ()


def fields_at(checker: Checker, entry: int, level: int) -> dict[str, written.Definition]:
    return checker.once(
        ("fields", entry, level),
        lambda: {
            one.name.name: one
            for layer in layers(checker, entry, level)
            for one in layer.fields
            if not isinstance(one.value, PlainWords)
        },
    )


def field_names(checker: Checker, catalog: str = "") -> set[str]:
    """The names of the fields of one catalog, or of all."""
    return checker.once(
        ("field names", catalog),
        lambda: {
            name
            for entry in checker.rules.entries
            if catalog in ("", entry.catalog)
            for name in fields_at(checker, entry.id, entry.top_level)
        },
    )


def subject_of(term: Term, at: Place) -> Subject:
    """Where the fields of a piece or an entry come from."""
    if term.type == ENTRY:
        return Subject(NO_VALUE, term, number(1))
    return Subject(term, operate("kind", at, term), operate("level", at, term))


def _by_face(
    scope: Scope,
    name: object,
    kind: Type,
    values: dict[tuple[int, int], Constant],
    subject: Subject,
) -> Term:
    """Looks a value up by entry and level, or by entry alone where levels make no difference."""
    blank = kind.blank
    varies = scope.checker.once(
        ("varies", name),
        lambda: any(
            values.get((entry, level), blank) != values.get((entry, 1), blank)
            for entry in {entry for entry, _ in values}
            for level in range(2, scope.rules.top_level + 1)
        ),
    )
    keys = (subject.entry, subject.level) if varies else (subject.entry,)
    return scope.lookup(name, kind, lambda entry, level=1: values.get((entry, level), blank), *keys)


def _faces(checker: Checker) -> Iterator[tuple[int, int]]:
    levels = range(1, checker.rules.top_level + 1)
    return ((entry, level) for entry in checker.entries for level in levels)


def has_keyword(scope: Scope, subject: Subject, keyword: str) -> Term:
    checker = scope.checker
    values: dict[tuple[int, int], Constant] = checker.once(
        ("keyword", keyword),
        lambda: {face: 1 for face in _faces(checker) if keyword in keywords_at(checker, *face)},
    )
    return _by_face(scope, ("has keyword", keyword), FLAG, values, subject)


def start_of(scope: Scope, stat: Stat, subject: Subject) -> Term:
    """Where a piece's stat starts: at what its entry prints, or else at the stat's own start."""
    if not stat.printed:
        return Value(stat.type, stat.start)
    values = scope.checker.once(
        ("starts", stat), lambda: {face: stat.start_for(*face) for face in _faces(scope.checker)}
    )
    return _by_face(scope, ("start", stat), stat.type, values, subject)


def entry_scope(checker: Checker, entry: int, level: int) -> Scope:
    """The scope for what is fixed about an entry: its texts, and its plain fields."""
    catalog = checker.rules.entries[entry - 1].catalog
    subject = Subject(Var(PIECE, "this"), Value(ENTRY, entry), number(level), catalog)
    return Scope(checker, "in a field", me=Me(), subject=subject, previews=True)


def field_at(checker: Checker, name: str, entry: int, level: int) -> Term | None:
    """One entry's field, if it has it and it takes no values. A Value where it is fixed."""
    level = min(level, checker.rules.entries[entry - 1].top_level)
    definition = fields_at(checker, entry, level).get(name)
    if definition is None or definition.parameters:
        return None

    def check() -> Term:
        return fold(entry_scope(checker, entry, level).term(definition.value))

    with checker.inside(
        f"{checker.rules.entries[entry - 1].name}.{name}", definition.name.place
    ) as safe:
        return checker.once(("field", name, entry, level), check) if safe else MISTAKE


def read_field(scope: Scope, subject: Subject, name: str, args: Sequence[Term], at: Place) -> Term:
    checker = scope.checker
    checker.used.add(name)
    match subject.entry, subject.level:
        case Value(value=int(entry)), Value(value=int(level)) if entry and not args:
            if isinstance(found := field_at(checker, name, entry, level), Value):
                return found
    owners = checker.once(
        ("owners", name),
        lambda: {
            face: definition
            for face in _faces(checker)
            if (definition := fields_at(checker, *face).get(name))
        },
    )
    forms = checker.once(
        ("forms", name),
        lambda: [*dict.fromkeys(tuple(parameter_names(one)) for one in owners.values())],
    )
    if not all(fits_parameters(scope, name, form, len(args), at) for form in forms):
        return MISTAKE
    with checker.inside(name, at) as safe:
        if not safe:
            return MISTAKE
        table = checker.once(("fixed field", name), lambda: _fixed_values(scope, name, owners))
        if table is not None:
            return (
                MISTAKE
                if table[0].is_unknown
                else _by_face(scope, ("field", name), *table, subject)
            )
        kinds = tuple(arg.type for arg in args)
        formula, me = checker.once(
            ("field", name, kinds), lambda: _formula(scope, name, owners, kinds)
        )
    return use_formula(scope, formula, me, [subject.this, subject.entry, subject.level, *args], at)


def _fixed_values(
    scope: Scope, name: str, owners: dict[tuple[int, int], written.Definition]
) -> tuple[Type, dict[tuple[int, int], Constant]] | None:
    found = [
        (field_at(scope.checker, name, *face), one.value.place) for face, one in owners.items()
    ]
    values = [(term, at) for term, at in found if isinstance(term, Value)]
    if len(values) < len(found):
        return None
    kind, terms = unify(scope, [*values], f"Every entry's `{name}`")
    pairs = zip(owners, terms, strict=True)
    return kind, {face: term.value for face, term in pairs if isinstance(term, Value)}


def _formula(
    outer: Scope,
    name: str,
    owners: dict[tuple[int, int], written.Definition],
    kinds: tuple[Type, ...],
) -> tuple[Formula, Me]:
    """One formula that picks among the ways in which entries give this field."""
    checker, me = outer.checker, Me()
    _, (this, entry, level) = subject_parameters()
    values = [Var(kind, "value") for kind in kinds]
    groups: dict[Place, dict[tuple[int, int], Constant]] = {}
    for face, definition in owners.items():
        groups.setdefault(definition.name.place, {})[face] = 1
    tests, bodies = [], []
    for place, faces in sorted(groups.items(), key=lambda group: len(group[1])):
        face = next(iter(faces))
        subject = Subject(this, entry, level, checker.rules.entries[face[0] - 1].catalog)
        names = dict(zip(parameter_names(owners[face]), values, strict=True))
        scope = Scope(checker, "in a field", names, me, subject, previews=True)
        tests.append(_by_face(scope, ("gives", place), FLAG, faces, subject))
        bodies.append((scope.term(owners[face].value), owners[face].value.place))
    kind, terms = unify(outer, bodies, f"Every entry's `{name}`")
    body: Term = Value(kind, kind.blank)
    for test, term in zip(tests, terms, strict=True):  # the commonest ends up asked first
        body = operate("if", place, test, term, body)
    return Formula(name, place, (me.var, this, entry, level, *values), body), me
