"""Finds the experiments that can be made on each entry, and the one that speaks for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Literal

import numpy as np
from attrs import astuple, evolve, field, frozen

from rulekit.bots.experiments import Experiment
from rulekit.bots.results import MoveKind
from rulekit.check import actions
from rulekit.check.actions import Action, Ask, actions_in
from rulekit.check.model import Entry, Move, Rules
from rulekit.check.terms import Term, Value, is_op, parts
from rulekit.check.types import ENTRY, PIECE, TARGET
from rulekit.lab.measuring.decks import Lineups, fellows_in, is_token, lineups_with, stand_ins_among
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.targets import forms_of
from rulekit.lab.showing.phrases import doing

_MOSTLY, _NOW_AND_THEN = 0.75, 0.1


@frozen
class Subject:
    """One question about one entry."""

    entry: Entry
    question: Literal["use", "text", "deck"]
    verb: str = ""  # of a use
    stand_ins: tuple[int, ...] = field(default=(), eq=False)  # for the deck
    is_headline: bool = field(default=False, eq=False)  # its worth is the entry's
    is_judged: bool = field(default=False, eq=False)  # it may be found dominant or weak
    lineups: Lineups = field(default=(), eq=False)  # the decks that it is judged in

    @property
    def kind(self) -> MoveKind:
        return self.verb, self.entry.id

    @property
    def name(self) -> str:
        start = {"use": self.verb, "text": "the text of", "deck": "being dealt"}[self.question]
        return f"{start} {self.entry.name}"

    @property
    def phrase(self) -> str:
        """As a sentence names it: `buying Ace`."""
        if self.question == "use":
            return doing(self.verb, self.entry.title)
        return self.name.removesuffix(self.entry.name) + self.entry.title

    @property
    def family(self) -> tuple[str, str, str]:
        """The same for the subjects whose worths can be set side by side."""
        return self.entry.catalog, self.question, self.verb * (not self.is_headline)

    @property
    def experiment(self) -> Experiment:
        """For no seats yet."""
        usual = Experiment((), lineups=self.lineups)
        if self.question == "use":
            return evolve(usual, banned=(self.kind,))
        if self.question == "text":
            return evolve(usual, blanked=self.entry.id)
        return evolve(usual, swapped=self.entry.id, stand_ins=self.stand_ins)


def find_subjects(random: Played, main: Played) -> list[Subject]:
    """`random` must have been logged. Between them, the two show what each move does."""
    survey = _Survey(random, main)
    return [one for entry in main.rules.entries for one in survey.subjects_of(entry)]


class _Survey:
    def __init__(self, random: Played, main: Played) -> None:
        self._rules, details = main.rules, (random.detail, main.detail)
        self._open, self._gained, self._applied = (
            sum((getattr(one, name) for one in details), Counter[MoveKind]())
            for name in ("open", "gained", "applied")
        )
        self._made = random.results.moves + main.results.moves
        self._fired = random.detail.fired + main.detail.fired
        self._dealt = [0, *map(sum, zip(*(one.dealt for one in details), strict=True))]
        self._gateways = _gateways(random)
        forms = [(form.verb, *_named_in(form)) for form in forms_of(self._rules)]
        self._applying = {verb for verb, name, body in forms if name and _applies(name, body)}
        self._keeping = {verb for verb, name, body in forms if name and _keeps(name, body)}

    def subjects_of(self, entry: Entry) -> list[Subject]:
        kinds = [kind for kind, _ in self._open.most_common() if kind[1] == entry.id]
        uses = [Subject(entry, "use", verb) for verb, _ in kinds]
        taking = [one for one in uses if self._takes(one.kind)]
        holding = self._rules.decks.holding(entry.id)
        in_decks = stand_ins_among(fellows_in(self._rules, holding, entry))
        is_made = is_token(self._rules, entry) and not any(self._gains(one.kind) for one in uses)
        taking = [] if in_decks else taking  # one who has the deck has no say in having the card
        stand_ins = in_decks or (() if taking or is_made else self._stand_ins(entry))
        deck = [Subject(entry, "deck", stand_ins=stand_ins)] if stand_ins else []
        applying = [one for one in uses if self._applied[one.kind] or one.verb in self._applying]
        text = [Subject(entry, "text")] if self._fired[entry.id, 0] else []
        best = next(iter((*taking, *deck, *applying, *text)), None)
        is_judged = not (is_made or is_ingredient(self._rules, entry, has_fired=bool(text)))
        # Moving what one was dealt between one's own zones may be the real choice, or a discard.
        kept = [one for one in uses if deck and one.verb in self._keeping and one not in applying]
        judged = [best, *(() if in_decks else kept)] * is_judged
        lineups = lineups_with(self._rules, entry.id)
        return [
            evolve(one, is_headline=one is best, is_judged=one in judged, lineups=lineups)
            for one in (*uses, *deck, *text)
        ]

    def _takes(self, kind: MoveKind) -> bool:
        """Whether it is how a seat comes by the entry, and not only now and then."""
        return self._gains(kind) or kind in self._gateways

    def _gains(self, kind: MoveKind) -> bool:
        made = self._made[kind]
        return self._gained[kind] > _MOSTLY * made and made > _NOW_AND_THEN * self._dealt[kind[1]]

    def _stand_ins(self, entry: Entry) -> tuple[int, ...]:
        """The other entries of its catalog, each about as often as it is dealt."""
        others = {
            one.id: self._dealt[one.id]
            for one in self._rules.entries
            if one.catalog == entry.catalog and one is not entry and self._dealt[one.id]
        }
        return stand_ins_among(others) if self._dealt[entry.id] else ()


def _gateways(played: Played) -> set[MoveKind]:
    """The uses of an entry that a seat nearly always makes before any of its other uses."""
    log, slots, found = played.log(), played.detail.slots, set()
    holders = log.games * len(played.rules.players) + log.seats
    for entry in {entry for _, entry in slots.values()} - {0}:
        own = [slot for slot, kind in slots.items() if kind[1] == entry]
        rows = np.isin(log.slots, own)
        seats, first = np.unique(holders[rows], return_index=True)
        for slot in own:
            goes_on = np.isin(seats, holders[rows & (log.slots != slot)])
            if goes_on.any() and np.mean(log.slots[rows][first][goes_on] == slot) > _MOSTLY:
                found.add(slots[slot])
    return found


def _named_in(form: Move | Ask) -> tuple[Term | None, list[Action]]:
    """The name that its statements have for the entry or piece that is chosen, and those."""
    if isinstance(form, Move):
        names, body = form.routine.parameters[1:], form.routine.body
    else:
        names, body = tuple(binder.var for binder in form.binders), form.body
    return next((one for one in names if one.type in (ENTRY, PIECE, TARGET)), None), [
        *actions_in(body)
    ]


def _applies(name: Term, body: list[Action]) -> bool:
    """Whether a move does more with what it names than put it away, or guess at it."""
    return any(_reads(term, name) for action in body for term in _working_terms(action))


def _keeps(name: Term, body: list[Action]) -> bool:
    """Whether a move puts what it names in a zone that is not a fixed, shared one."""
    puts = (one for one in body if isinstance(one, actions.Put) and one.piece is name)
    return any(not isinstance(one.where, Value) for one in puts)


def _working_terms(action: Action) -> Iterator[Term]:
    if isinstance(action, actions.Remove | actions.Show | actions.Say):
        return
    is_discard = isinstance(action, actions.Put) and action.where.type.name == "zone"
    for part in () if is_discard else astuple(action, recurse=False):
        yield from (
            one for one in (part if isinstance(part, tuple) else [part]) if isinstance(one, Term)
        )


def _reads(term: Term, name: Term) -> bool:
    is_guess = is_op(term, "==", "contains") and not any(
        isinstance(one, Value) for one in parts(term)
    )
    return term is name or (not is_guess and any(_reads(one, name) for one in parts(term)))


def is_ingredient(rules: Rules, entry: Entry, *, has_fired: bool) -> bool:
    """It does nothing itself, but other entries are made of it, so its worth is really theirs."""
    return not has_fired and any(
        (kind.item or kind) == ENTRY
        and entry.id in (value if isinstance(value, tuple) else [value])
        for other in rules.entries
        if other.catalog != entry.catalog
        for face in other.faces
        for kind, value in face.fields.values()
    )
