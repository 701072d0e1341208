"""Checks catalog entries and house rules: their texts, triggers and standing effects."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from rulekit.check import model
from rulekit.check.actions import Routine, Status
from rulekit.check.code.convert import fixed_text, typed
from rulekit.check.code.fields import entry_scope, field_at, fields_at, keywords_at, layers
from rulekit.check.code.functions import has_part
from rulekit.check.code.members import built_in_members
from rulekit.check.code.statements import Context, check_block
from rulekit.check.scope import Book, Me, Scope, Subject, operate, subject_parameters
from rulekit.check.sections.components import held_type
from rulekit.check.terms import Formula, Term, Value, Var
from rulekit.check.types import CELL, ENTRY, PIECE, PLACE, SPACE, ZONE, Type
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_MOVED = (("piece", PIECE), ("from", PLACE), ("to", PLACE))
_BUILT_IN_EVENTS: dict[str, tuple[tuple[str, Type], ...]] = {
    "moved": _MOVED,
    "entering": _MOVED,
    "leaving": _MOVED,
    "removed": _MOVED[:2],
    "turn_starts": (),
    "turn_ends": (),
}


def declare_events(book: Book) -> None:
    book.events.update(_BUILT_IN_EVENTS)
    for event in book.file.events:
        if event.name.name in _BUILT_IN_EVENTS:
            message = f"`{event.name.name}` is a built-in event."
            book.report.error(event.name.place, "duplicate-name", message, "Pick another name.")
        elif book.claim("event", event.name):
            book.events[event.name.name] = tuple(
                (name.name, held_type(holds)) for name, holds in event.values
            )


def check_entries(book: Book) -> None:
    taken = built_in_members(Scope(book, ""), PIECE) | {
        name for holder, name in book.stats if holder == "piece"
    }
    for entry in book.rules.entries:
        for layer in layers(book, entry.id, entry.top_level):
            for word in layer.keywords or ():
                if word.name not in book.rules.keywords and word.name not in book.file.broken_names:
                    fix = (
                        suggest(word.name, book.rules.keywords)
                        or "Declare it under the top-level `keywords`."
                    )
                    book.report.error(
                        word.place, "unknown-name", f"There is no keyword `{word.name}`.", fix
                    )
            for field in layer.fields:
                if field.name.name in taken:
                    message = f"Every piece already has a `{field.name.name}`."
                    book.report.error(
                        field.name.place, "duplicate-name", message, "Pick another name."
                    )
        entry.faces = tuple(_face(book, entry.id, level) for level in range(1, entry.top_level + 1))
    for declared in book.file.zones:
        if declared.picture:
            book.rules.zones[declared.name.name].picture = _picture(book, declared.picture)


def _face(book: Book, entry: int, level: int) -> model.Face:
    scope = entry_scope(book, entry, level)
    texts = {name.name: text for layer in layers(book, entry, level) for name, text in layer.texts}
    terms = {name: field_at(book, name, entry, level) for name in fields_at(book, entry, level)}
    return model.Face(
        {name: fixed_text(scope, text) for name, text in texts.items()},
        keywords_at(book, entry, level),
        {name: (term.type, term.value) for name, term in terms.items() if isinstance(term, Value)},
    )


def _picture(book: Book, picture: written.Picture) -> tuple[str, str]:
    catalogs = [catalog.name.name for catalog in book.file.catalogs]
    fields = {
        name
        for entry in book.rules.entries
        for name, (kind, _) in entry.faces[0].fields.items()
        if kind == ENTRY or kind.is_unknown
    }
    for name, known, what in (
        (picture.bands, catalogs, "catalog"),
        (picture.by, sorted(fields), "field that names an entry,"),
    ):
        book.used.add(name.name)
        if name.name not in known and name.name not in book.file.broken_names:
            book.report.error(
                name.place,
                "unknown-name",
                f"There is no {what} `{name.name}`.",
                suggest(name.name, known),
            )
    return picture.bands.name, picture.by.name


def _places(scope: Scope, name: tree.Name) -> tuple[range, Type]:
    rules = scope.rules
    scope.book.used.add(name.name)
    if name.name in rules.zones:
        return rules.zones[name.name].places, ZONE
    if name.name in ("board", "track"):
        has_part(scope, name.name, name.name, name.place)
        return (
            (range(1, rules.grid.size + 1), CELL) if name.name == "board" else (rules.spaces, SPACE)
        )
    if name.name not in scope.book.file.broken_names:
        fix = suggest(name.name, [*rules.zones, "board", "track"])
        scope.fail(name.place, "unknown-name", f"There is no zone `{name.name}`.", fix)
    return range(0), PLACE


def _active_places(scope: Scope, names: Sequence[tree.Name]) -> tuple[range, ...]:
    return tuple(sorted({_places(scope, name)[0] for name in names}, key=lambda span: span.start))


def check_abilities(book: Book) -> None:
    rules = book.rules
    for rule in book.file.rules:
        scope = Scope(book, "in a standing effect")
        rules.house_rules[rule.title.text] = fixed_text(scope, rule.text)
        for trigger in rule.triggers:
            _trigger(book, trigger, rule.title.text, model.Ability(), "")
        for standing in rule.standing:
            _standing(book, standing, rule.title.text, model.Ability(), "")
    for declared in book.file.statuses:
        for standing in declared.standing if declared.name.name in rules.statuses else ():
            _standing(
                book,
                standing,
                declared.name.name,
                model.Ability(),
                "",
                rules.statuses[declared.name.name],
            )
    # What a catalog's defaults give is checked once, for all the entries that have it.
    shared: dict[Place, tuple[written.Trigger | written.Standing, list[model.Entry]]] = {}
    for entry in rules.entries:
        declared_entry = book.entries[entry.id]
        own: list[written.Trigger | written.Standing]
        own = [*declared_entry.triggers, *declared_entry.standing]
        for one in own:
            shared.setdefault(one.place, (one, []))[1].append(entry)
    copiers: dict[str, set[int]] = {}
    for entry in rules.entries:
        for key in book.entries[entry.id].copies:
            copiers.setdefault(key.text, set()).add(entry.id)
    for one, owners in shared.values():
        ability = model.Ability(
            frozenset(entry.id for entry in owners), frozenset(copiers.get(one.key, ()))
        )
        title = owners[0].name if len(owners) == 1 else owners[0].catalog
        if isinstance(one, written.Trigger):
            _trigger(book, one, title, ability, owners[0].catalog)
        else:
            _standing(book, one, title, ability, owners[0].catalog)
    _acting(book, sorted({one.key for one, _ in shared.values()}))


def _trigger(
    book: Book, declared: written.Trigger, title: str, ability: model.Ability, catalog: str
) -> None:
    event, at, me = declared.event.name, declared.place, Me()
    subject, variables = subject_parameters(catalog)
    scope = Scope(book, "in a trigger", me=me, subject=subject if catalog else None, chance=True)
    if event not in book.events:
        if event not in book.file.broken_names:
            fix = suggest(event, book.events) or "Declare it under `events`."
            scope.fail(declared.event.place, "unknown-name", f"There is no event `{event}`.", fix)
        return
    kinds = dict(book.events[event])
    crossing = None
    if declared.crossing:
        crossing, kinds["to" if event == "entering" else "from"] = _places(scope, declared.crossing)
    elif event in ("entering", "leaving"):
        scope.fail(
            at, "unknown-name", f"`{event}` needs a place.", f"Write, say, `when {event} board`."
        )
    if declared.before and event.startswith("turn_") and event in _BUILT_IN_EVENTS:
        scope.fail(at, "not-allowed-here", "A turn has no `before` trigger.", "Write `when`.")
    about_itself = next(iter(kinds.values()), None) == PIECE and not declared.any
    if declared.zones and (about_itself or not catalog):
        message = (
            "This trigger runs wherever its piece is." if catalog else "A rule is not in any zone."
        )
        fix = "Leave the zones out" + (", or write `when any ...`." if catalog else ".")
        scope.fail(declared.zones[0].place, "not-allowed-here", message, fix)
    if catalog and not about_itself:
        in_play = tuple(filter(None, (range(1, book.rules.grid.size + 1), book.rules.spaces)))
        ability = evolve(ability, places=_active_places(scope, declared.zones) or in_play)
        if not ability.places and book.file.board is None and book.file.track is None:
            message = "This game has no board or track, so say where the piece must be."
            scope.fail(at, "not-allowed-here", message, f"Write, say, `{declared.key} in hand`.")
    values = {name: Var(kind, name) for name, kind in kinds.items()}
    routine = Routine(
        f"{title}: {declared.key}", at, (me.var, *variables, *values.values()), "trigger"
    )
    routine.body = check_block(
        evolve(scope, locals=values), declared.body, Context(may_cancel=declared.before)
    )
    book.rules.routines.append(routine)
    book.rules.triggers.append(model.Trigger(event, crossing, declared.before, ability, routine))


def _standing(
    book: Book,
    declared: written.Standing,
    title: str,
    ability: model.Ability,
    catalog: str,
    status: Status | None = None,
) -> None:
    subject, (this, entry, level) = subject_parameters(catalog)
    scope = Scope(book, "in a standing effect", subject=subject if catalog else None)
    if status:
        this = Var(Type(status.on.holder), "this")
        scope = scope.having("this", this)
    ability = evolve(ability, places=_active_places(scope, declared.zones))
    body = check_block(scope, declared.body, Context(standing=True))
    title = f"{title}: {declared.key}"
    book.rules.standings.append(
        model.Standing(title, declared.place, ability, status, (this, entry, level), body)
    )


def _acting(book: Book, keys: list[str]) -> None:
    """One formula that gives, for any piece, the piece that it acts as."""
    this = Var(PIECE, "this")
    body: Term = Value(PIECE, 0)
    for entry in book.rules.entries:
        declared = book.entries[entry.id]
        for key in declared.copies:
            if key.text not in keys:
                message = f"No entry has a `{key.text}` to copy."
                book.report.error(key.place, "unknown-name", message, suggest(key.text, keys))
        if bool(declared.copies) != bool(declared.acts_as):
            fix = "Write both, as in `acts as: below(this)` and `copies: [while on board]`."
            book.report.error(
                entry.place, "not-allowed-here", "`acts as` and `copies` go together.", fix
            )
        if declared.acts_as:
            at = declared.acts_as.place
            kind = operate("kind", at, this)
            subject = Subject(this, kind, operate("level", at, this), entry.catalog)
            other = typed(Scope(book, "in `acts as`", subject=subject), declared.acts_as, PIECE)
            body = operate("if", at, operate("==", at, kind, Value(ENTRY, entry.id)), other, body)
            book.rules.acts_as = Formula("acts as", at, (this,), body)
