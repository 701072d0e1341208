"""Says in words what a move chooses, as a rulebook would."""

from __future__ import annotations

from rulekit.check.actions import Select, selection_in
from rulekit.check.analysis.zones import zone_named
from rulekit.check.model import Move, Rules
from rulekit.check.terms import Binder, Lookup, Term, Value, walk
from rulekit.check.types import PIECE, ZONE
from rulekit.present.names import noun
from rulekit.source.limits import MAX_NUMBER
from rulekit.source.nodes import spaced


def chosen_in(rules: Rules, move: Move) -> list[str]:
    """Such as `a card from your hand`, and then `a pile`."""
    selection = selection_in(move.routine.body)
    several = [_several(rules, move, selection)] if selection else []
    return [_one(rules, move, binder) for binder in move.binders] + several


def _one(rules: Rules, move: Move, binder: Binder) -> str:
    kind, zone = binder.var.type, zone_named(rules, binder.source)
    name = noun(binder.var.name, zone.declared_name if zone and kind == ZONE else kind.name)
    origin = _origin(rules, move, binder.source) if kind == PIECE else ""
    return f"{_article(name)} {name}{origin}"


def _article(name: str) -> str:
    if name.endswith("s") and not name.endswith("ss"):
        return "the"
    return "an" if name[0] in "aeiou" and not name.startswith(("uni", "use", "one")) else "a"


def _several(rules: Rules, move: Move, selection: Select) -> str:
    """Such as `2 cards from your hand`. A name that is no plural follows, in brackets."""
    name, origin = spaced(selection.binders[0].var.name), _origin(rules, move, selection.source)
    amount, order = _amount(selection), ", in order" * selection.in_order
    if name.endswith("s") and len(name) > 2:
        return f"{amount}{' of' * (amount == 'any number')} {name}{origin}{order}"
    return f"{amount}{origin}{f' ({name})' * (len(name) > 2)}{order}"


def _amount(selection: Select) -> str:
    """`some`, where the number is worked out in play."""
    if not (isinstance(selection.least, Value) and isinstance(selection.most, Value)):
        return "some"
    least, most = selection.least.value, selection.most.value
    if most == MAX_NUMBER:
        return f"at least {least}" if least else "any number"
    return str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"


def _origin(rules: Rules, move: Move, source: Term) -> str:
    """Blank unless it is a shared zone, or one of the mover's own."""
    zone = zone_named(rules, source)
    if zone is None or zone.number:
        return ""
    if not zone.each_player:
        return f" from the {spaced(zone.name)}"
    owners = [one.keys for one in walk(source) if isinstance(one, Lookup)]
    return f" from your {spaced(zone.name)}" * (owners == [move.routine.parameters[:1]])
