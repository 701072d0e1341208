"""Checks catalog entries and house rules: their texts, triggers and standing effects."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from rulekit.check import model
from rulekit.check.actions import Routine, Status
from rulekit.check.code.calls import has_part
from rulekit.check.code.convert import fixed_text, typed
from rulekit.check.code.fields import entry_scope, field_at, fields_at, keywords_at, layers
from rulekit.check.code.members import built_in_members
from rulekit.check.code.plain_words import with_words, words_at
from rulekit.check.scope import Checker, Me, Scope, Subject, operate, subject_parameters
from rulekit.check.sections.components import held_type
from rulekit.check.statements.blocks import Context, check_block, names_assigned
from rulekit.check.terms import Formula, Term, Value, Var
from rulekit.check.types import CELL, ENTRY, PIECE, PLACE, SPACE, TARGET, ZONE, Type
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


def declare_events(checker: Checker) -> None:
    checker.events.update(_BUILT_IN_EVENTS)
    for event in checker.file.events:
        if event.name.name in _BUILT_IN_EVENTS:
            checker.refuse_name(event.name, f"`{event.name.name}` is a built-in event.")
        elif checker.claim("event", event.name):
            checker.events[event.name.name] = tuple(
                (name.name, held_type(holds)) for name, holds in event.values
            )
    lists = [one.triggers for one in checker.file.rules]
    for triggers in lists + [one.triggers for one in checker.entries.values()]:
        for trigger in triggers:
            event_name = trigger.event.name
            if trigger.before and event_name not in _BUILT_IN_EVENTS:
                single = {
                    name for name, kind in checker.events.get(event_name, ()) if not kind.item
                }
                changed = checker.changed_values.setdefault(event_name, set())
                changed |= single & names_assigned(trigger.body)


def check_entries(checker: Checker) -> None:
    taken = built_in_members(Scope(checker, ""), PIECE) | {
        name for name, status in checker.rules.statuses.items() if status.on.holder == "piece"
    }
    for entry in checker.rules.entries:
        for layer in layers(checker, entry.id, entry.top_level):
            for word in layer.keywords or ():
                fix = "Declare it under the top-level `keywords`."
                checker.no_such("keyword", word, checker.rules.keywords, fix)
            for field in layer.fields:
                if field.name.name in taken and not isinstance(field.value, tree.PlainWords):
                    checker.refuse_name(
                        field.name, f"Every piece already has a `{field.name.name}`."
                    )
        entry.faces = tuple(
            _face(checker, entry.id, level) for level in range(1, entry.top_level + 1)
        )
    for declared in checker.file.zones:
        for zone in checker.rules.zones_called(declared.name.name):
            zone.picture = _picture(checker, declared.picture) if declared.picture else None


def _face(checker: Checker, entry: int, level: int) -> model.Face:
    scope = entry_scope(checker, entry, level)
    texts = {
        name.name: text for layer in layers(checker, entry, level) for name, text in layer.texts
    }
    terms = {
        name: field_at(checker, name, entry, level) for name in fields_at(checker, entry, level)
    }
    words = words_at(checker, entry, level)
    return model.Face(
        {name: fixed_text(scope, with_words(scope, text, words)) for name, text in texts.items()},
        keywords_at(checker, entry, level),
        {name: (term.type, term.value) for name, term in terms.items() if isinstance(term, Value)},
        words,
    )


def _picture(checker: Checker, picture: written.Picture) -> tuple[str, str]:
    catalogs = [catalog.name.name for catalog in checker.file.catalogs]
    fields = {
        name
        for entry in checker.rules.entries
        for name, (kind, _) in entry.faces[0].fields.items()
        if kind == ENTRY or kind.is_unknown
    }
    checker.used |= {picture.bands.name, picture.by.name}
    checker.no_such("catalog", picture.bands, catalogs)
    checker.no_such("field that names an entry,", picture.by, sorted(fields))
    return picture.bands.name, picture.by.name


def _places(scope: Scope, name: tree.Name) -> tuple[range, Type]:
    rules = scope.rules
    scope.checker.used.add(name.name)
    if zones := rules.zones_called(name.name):
        return range(zones[0].places.start, zones[-1].places.stop), ZONE
    if name.name in ("board", "track"):
        has_part(scope, name.name, name.name, name.place)
        return (
            (range(1, rules.board.size + 1), CELL)
            if name.name == "board"
            else (rules.spaces, SPACE)
        )
    known = [*(zone.declared_name for zone in rules.zones.values()), "board", "track"]
    scope.unknown(name, f"There is no zone `{name.name}`.", known)
    return range(0), PLACE


def _active_places(scope: Scope, names: Sequence[tree.Name]) -> tuple[range, ...]:
    return tuple(sorted({_places(scope, name)[0] for name in names}, key=lambda span: span.start))


def check_abilities(checker: Checker) -> None:
    rules = checker.rules
    for rule in checker.file.rules:
        scope = Scope(checker, "in a standing effect")
        rules.house_rules[rule.title.text] = fixed_text(scope, rule.text)
        for trigger in rule.triggers:
            _trigger(checker, trigger, rule.title.text, model.Ability(), "")
        for effect in rule.standing_effects:
            _standing_effect(checker, effect, rule.title.text, model.Ability(), "")
    for declared in checker.file.statuses:
        if status := rules.statuses.get(declared.name.name):
            for effect in declared.standing_effects:
                _standing_effect(checker, effect, status.name, model.Ability(), "", status)
    # What a catalog's defaults give is checked once, for all the entries that have it.
    shared: dict[Place, tuple[written.Trigger | written.StandingEffect, list[model.Entry]]] = {}
    for entry in rules.entries:
        declared_entry = checker.entries[entry.id]
        own: list[written.Trigger | written.StandingEffect]
        own = [*declared_entry.triggers, *declared_entry.standing_effects]
        for one in own:
            shared.setdefault(one.place, (one, []))[1].append(entry)
    copiers: dict[str, set[int]] = {}
    for entry in rules.entries:
        for key in checker.entries[entry.id].copies:
            copiers.setdefault(key.text, set()).add(entry.id)
    for one, owners in shared.values():
        ability = model.Ability(
            frozenset(entry.id for entry in owners), frozenset(copiers.get(one.key, ()))
        )
        title = owners[0].name if len(owners) == 1 else owners[0].catalog
        if isinstance(one, written.Trigger):
            _trigger(checker, one, title, ability, owners[0].catalog)
        else:
            _standing_effect(checker, one, title, ability, owners[0].catalog)
    _acting(checker, sorted({one.key for one, _ in shared.values()}))


def _trigger(
    checker: Checker, declared: written.Trigger, title: str, ability: model.Ability, catalog: str
) -> None:
    event, at, me = declared.event.name, declared.place, Me()
    subject, variables = subject_parameters(catalog)
    scope = Scope(checker, "in a trigger", me=me, subject=subject if catalog else None, chance=True)
    if event not in checker.events:
        message, fix = f"There is no event `{event}`.", "Declare it under `events`."
        scope.unknown(declared.event, message, checker.events, fix)
        return
    kinds = dict(checker.events[event])
    crossing = None
    if declared.crossing:
        crossing, kinds["to" if event == "entering" else "from"] = _places(scope, declared.crossing)
    elif event in ("entering", "leaving"):
        scope.fail(
            at, "unknown-name", f"`{event}` needs a place.", f"Write, say, `when {event} board`."
        )
    if declared.before and event.startswith("turn_") and event in _BUILT_IN_EVENTS:
        scope.fail(at, "not-allowed-here", "A turn has no `before` trigger.", "Write `when`.")
    about_itself = next(iter(kinds.values()), None) in (PIECE, TARGET) and not declared.any
    if declared.zones and (about_itself or not catalog):
        message = (
            "This trigger runs wherever its piece is." if catalog else "A rule is not in any zone."
        )
        fix = "Leave the zones out" + (", or write `when any ...`." if catalog else ".")
        scope.fail(declared.zones[0].place, "not-allowed-here", message, fix)
    if catalog and not about_itself:
        in_play = tuple(
            filter(None, (range(1, checker.rules.board.size + 1), checker.rules.spaces))
        )
        ability = evolve(ability, places=_active_places(scope, declared.zones) or in_play)
        if not ability.places and not checker.file.all_boards and checker.file.track is None:
            message = "This game has no board or track, so say where the piece must be."
            scope.fail(at, "not-allowed-here", message, f"Write, say, `{declared.key} in hand`.")
    changed = checker.changed_values.get(event, ())
    values = {
        name: Var(kind, name, declared.before and name in changed) for name, kind in kinds.items()
    }
    routine = Routine(
        f"{title}: {declared.key}", at, (me.var, *variables, *values.values()), "trigger"
    )
    routine.shared = tuple(values.values()) if changed else ()
    context = Context(may_cancel=declared.before, event_values=frozenset(values.values()))
    routine.body = check_block(evolve(scope, locals=values), declared.body, context)
    checker.rules.routines.append(routine)
    checker.rules.triggers.append(model.Trigger(event, crossing, declared.before, ability, routine))


def _standing_effect(
    checker: Checker,
    declared: written.StandingEffect,
    title: str,
    ability: model.Ability,
    catalog: str,
    status: Status | None = None,
) -> None:
    subject, (this, entry, level) = subject_parameters(catalog)
    scope = Scope(checker, "in a standing effect", subject=subject if catalog else None)
    if status:
        this = Var(Type(status.on.holder), "this")
        scope = scope.having("this", this)
    ability = evolve(ability, places=_active_places(scope, declared.zones))
    body = check_block(scope, declared.body, Context(is_standing_effect=True))
    title = f"{title}: {declared.key}"
    checker.rules.standings.append(
        model.StandingEffect(title, declared.place, ability, status, (this, entry, level), body)
    )


def _acting(checker: Checker, keys: list[str]) -> None:
    """One formula that gives, for any piece, the piece that it acts as."""
    this = Var(PIECE, "this")
    body: Term = Value(PIECE, 0)
    for entry in checker.rules.entries:
        declared = checker.entries[entry.id]
        for key in declared.copies:
            if key.text not in keys:
                message = f"No entry has a `{key.text}` to copy."
                checker.report.error(key.place, "unknown-name", message, suggest(key.text, keys))
        if bool(declared.copies) != bool(declared.acts_as):
            fix = "Write both, as in `acts as: below(this)` and `copies: [while on board]`."
            checker.report.error(
                entry.place, "not-allowed-here", "`acts as` and `copies` go together.", fix
            )
        if declared.acts_as:
            at = declared.acts_as.place
            kind = operate("kind", at, this)
            subject = Subject(this, kind, operate("level", at, this), entry.catalog)
            other = typed(Scope(checker, "in `acts as`", subject=subject), declared.acts_as, PIECE)
            body = operate("if", at, operate("==", at, kind, Value(ENTRY, entry.id)), other, body)
            checker.rules.acts_as = Formula("acts as", at, (this,), body)
