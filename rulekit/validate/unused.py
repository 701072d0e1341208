"""Warns of what a file declares and never uses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from rulekit.source import Place, Report
from rulekit.syntax import RuleFile, tree
from rulekit.syntax import declarations as written

_DECLARING = (
    written.Parameter, written.Definition, written.Procedure, written.Table, written.Entry,
    written.Catalog,
)  # fmt: skip


def _uses(
    node: Any, inside: tuple[str, ...] = (), prose: bool = False
) -> Iterator[tuple[str, str]]:
    """Each name that is used outside its own declaration, and how."""
    parts = tree.parts_of(node)
    match node:
        case tree.Name(name=name) | tree.Call(subject=None, name=name) if name not in inside:
            yield name, "text" if prose else "code"
        case tree.Call(subject=tree.Expr()):
            yield node.name, "effect"
        case tree.Field() if not prose:
            yield f".{node.name}", "code"
        case tree.Announce():
            yield node.event.name, "event"
        case tree.Takes():
            yield from ((verb.name, "move") for verb in node.verbs)
        case written.Entry() if node.fields:
            # In `cost: cost * 2` the second is a parameter's name.
            parts = (*tree.parts_of(evolve(node, fields=())), *(one.value for one in node.fields))
    if isinstance(node, _DECLARING):
        inside = (*inside, node.name.name)
    for part in parts:
        in_prose = prose or (isinstance(part, tree.Text) and not isinstance(node, tree.Say))
        yield from _uses(part, inside, in_prose)


def names_in_code(file: RuleFile) -> set[str]:
    """Those that the rules use, bare or after a dot."""
    uses = _uses(evolve(file, tests=(), faces=()))
    return {name.lstrip(".") for name, how in uses if how == "code"}


def warn_of_unused(file: RuleFile, dealt: Iterable[str], own: set[str], report: Report) -> None:
    """Only of what is written in the files named in `own`: a variant need not use all its base.

    `dealt` names the cards that are in some deck.
    """
    uses: dict[str, set[str]] = defaultdict(set)
    for name, how in _uses(evolve(file, tests=(), faces=())):
        uses[name].add(how)
    for name in ["decks"] * bool(file.decks) + [*dealt]:
        uses[name].add("code")
    for name, _ in _uses(file.tests):
        uses[name].add("tests")

    def warn(place: Place, message: str, fix: str) -> None:
        if place.file in own:
            report.warning(place, "unused", message, fix)

    if file.position and not (uses["repeats"] or uses[".repeats"]):
        fix = "Add an ending or a condition that does, as in `when: repeats == 2`."
        warn(file.position[0].place, "Nothing asks for `repeats`, so `position` does nothing.", fix)
    entries = (one for catalog in file.catalogs for one in (catalog.defaults, *catalog.entries))
    members = {field.name.name for entry in entries if entry for field in entry.fields}
    members |= {stat.name.name for stat in file.stats}
    for parameter in file.parameters:
        name, at = parameter.name.name, parameter.name.place
        is_read_for_a_player = "code" in uses[f".{name}"] and name not in members
        if "code" not in uses[name] and not is_read_for_a_player:
            what = "is only used in text" if "text" in uses[name] else "is never used by the rules"
            message = f"The parameter `{name}` {what}, so changing it changes nothing in play."
            fix = "Write its name in the rule that it is meant for, or delete it."
            warn(at if at.file in own else parameter.value_place, message, fix)
    shapes = [one.name for one in file.definitions if isinstance(one.value, tree.Drawing)]
    for sort, names in {
        "definition": [one.name for one in file.definitions if one.name not in shapes],
        "shape": shapes,
        "procedure": [one.name for one in file.procedures],
        "table": [one.name for one in file.tables],
    }.items():
        for one in names:
            if not uses[one.name]:
                warn(one.place, f"The {sort} `{one.name}` is never used.", "Use it, or delete it.")
    for catalog in file.catalogs:
        for entry in () if "code" in uses[catalog.name.name] else catalog.entries:
            if "code" not in uses[name := entry.name.name]:
                message = (
                    f"The entry `{name}` is never used: no rule names it, "
                    f"or its catalog `{catalog.name.name}`."
                )
                warn(entry.name.place, message, "Bring it into play, or delete it.")
        for entry in filter(None, (catalog.defaults, *catalog.entries)):
            for effect in entry.effects:
                if "effect" not in uses[name := effect.name.name]:
                    uses[name].add("effect")  # once is enough
                    fix = f"Run it from a move or a trigger, as in `piece.{name}()`."
                    warn(effect.name.place, f"No rule ever runs an entry's `{name}`.", fix)
    for event in file.events:
        if "event" not in uses[name := event.name.name]:
            message = f"The event `{name}` is never announced, so no trigger for it can run."
            warn(event.name.place, message, f"Write `announce {name}` where it happens.")
    for move in file.moves if file.flow is not None or file.turn else ():
        if "move" not in uses[name := move.verb.name]:
            fix = f"Offer it in `flow`, as in `me takes {name}`."
            warn(move.verb.place, f"No player is ever offered the move `{name}`.", fix)
