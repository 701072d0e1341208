"""What can be measured in a game, and which of those things each of its `targets` means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from rulekit.check.actions import Ask
from rulekit.check.model import Entry, Move, Rules
from rulekit.check.types import ENTRY, FLAG, PIECE
from rulekit.game.moves import spoken
from rulekit.source import Report, suggest
from rulekit.syntax.declarations import Target

# fmt: off
Kind = Literal[
    "seat", "wins", "stakes", "draws", "losses", "unfinished", "decisions", "real choices",
    "lead changes", "comebacks", "ending", "measure", "move", "worth",
]
# fmt: on
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@frozen
class Quantity:
    """A share of games, a mean per game, or a worth. `index` is its seat, ending or measure."""

    name: str
    kind: Kind
    is_share: bool = False
    index: int = 0
    entries: tuple[int, ...] = ()  # of a worth: their ids
    verb: str = ""  # of a worth; without one, each entry's headline worth is meant


def quantities(rules: Rules) -> dict[str, Quantity]:
    """All that a target can name, by its spoken name. The designer's own measures come last, so
    that they replace anything else of the same name."""
    found = [
        Quantity("draws", "draws", True),
        Quantity("losses", "losses", True),
        Quantity("unfinished", "unfinished", True),
        Quantity("decisions", "decisions"),
        Quantity("real choices", "real choices"),
    ]
    if rules.standing:
        found += [
            Quantity("lead changes", "lead changes"),
            Quantity("comebacks", "comebacks", True),
        ]
    for seat, player in enumerate(rules.players):
        found.append(Quantity(f"{ORDINALS[seat]} seat wins", "seat", True, seat))
        found.append(Quantity(f"{player.name} wins", "wins", True, seat))
        if rules.has_stakes:
            found.append(Quantity(f"{ORDINALS[seat]} seat stakes", "stakes", index=seat))
    if rules.is_cooperative:
        found.append(Quantity("win rate", "wins", True))
    for index, ending in enumerate(rules.endings):
        found.append(Quantity(f"ended by {ending.title}", "ending", True, index))
    verbs = dict(_verbs(rules))
    uses = [(verb, entry) for verb, names in verbs.items() if names for entry in rules.entries]
    names = [*verbs, *(f"{verb} {entry.name}" for verb, entry in uses)]
    moves = [Quantity(name, "move") for name in names]
    measures = [
        Quantity(measure.title, "measure", measure.body.type == FLAG, index)
        for index, measure in enumerate(rules.measures)
    ]
    every = (*_worths(rules, uses), *moves, *found, *measures)
    return {spoken(quantity.name): quantity for quantity in every}


def forms_of(rules: Rules) -> list[Move | Ask]:
    """Every move, and every choice inside a rule."""
    return [*rules.moves, *(one for one in rules.actions() if isinstance(one, Ask))]


def _verbs(rules: Rules) -> Iterator[tuple[str, bool]]:
    """Each, and whether it may name an entry."""
    forms = forms_of(rules)
    naming = {one.verb for one in forms if any(b.var.type in (ENTRY, PIECE) for b in one.binders)}
    return ((form.verb, form.verb in naming) for form in forms)


def _worths(rules: Rules, uses: list[tuple[str, Entry]]) -> Iterator[Quantity]:
    for catalog in dict.fromkeys(entry.catalog for entry in rules.entries):
        ids = tuple(entry.id for entry in rules.entries if entry.catalog == catalog)
        yield Quantity(f"worth of {catalog}", "worth", True, entries=ids)
    for entry in rules.entries:
        yield Quantity(f"worth of {entry.name}", "worth", True, entries=(entry.id,))
    for verb, entry in uses:
        yield Quantity(f"worth of {verb} {entry.name}", "worth", True, 0, (entry.id,), verb)


def check_targets(rules: Rules, report: Report) -> list[tuple[Target, Quantity]]:
    """Pairs each target with what it is about, and reports those that make no sense."""
    known = quantities(rules) if rules.targets else {}
    resolved = []
    for target in rules.targets:
        title, place = target.title.text, target.title.place
        quantity = known.get(spoken(title))
        ends = [end for end in (target.low, target.high) if end is not None]
        if quantity is None:
            if not _is_empty_seat(spoken(title), rules):
                message = f"The lab measures nothing called `{title}`."
                report.error(place, "unknown-target", message, _fix(title, known))
        elif quantity.kind == "worth" and not all(-1 <= end <= 1 for end in ends):
            message = f"`{title}` is in points of win rate, so it lies between -100% and 100%."
            report.error(place, "bad-target", message, "Write a range such as `5%..20%`.")
        elif (
            quantity.kind != "worth"
            and quantity.is_share
            and not all(0 <= end <= 1 for end in ends)
        ):
            message = f"`{title}` is a share of games, so it lies between 0% and 100%."
            report.error(place, "bad-target", message, "Write a range such as `45%..55%`.")
        elif target.is_share and not quantity.is_share:
            message = f"`{title}` is a number for each game, not a share of games."
            report.error(place, "bad-target", message, "Leave out the `%`, as in `40..90`.")
        else:
            resolved.append((target, quantity))
    return resolved


def _is_empty_seat(title: str, rules: Rules) -> bool:
    """A game for several counts of players may set a target for a seat that is not taken now."""
    empty = ORDINALS[len(rules.players) : rules.seat_counts.stop - 1]
    return title in (f"{ordinal} seat {what}" for ordinal in empty for what in ("wins", "stakes"))


def _fix(title: str, known: dict[str, Quantity]) -> str:
    if spoken(title) in ("lead changes", "comebacks"):
        return "Add `standing`, which says who is ahead."
    return suggest(title, [quantity.name for quantity in known.values()]) or (
        "Name `first seat wins`, `draws`, `unfinished`, `decisions`, a move, `worth of` an entry, "
        "or a title that you add under `measures`."
    )


def targets_of(rules: Rules) -> list[tuple[Target, Quantity]]:
    """Raises RuleError for a target that makes no sense."""
    report = Report()
    targets = check_targets(rules, report)
    report.raise_errors()
    return targets
