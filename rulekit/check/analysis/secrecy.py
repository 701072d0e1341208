"""Plans how a sample forgets what the rules write in secret, and what it imagines in its place.

Beside a secret value lies its cover: what everyone could work out for it. A sample starts from the
covers. Where even those say nothing, it draws from all that the rules could have written.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from attrs import frozen

from rulekit.check import actions
from rulekit.check.actions import Action
from rulekit.check.analysis.flows import ANYWHERE, UNSEEN, Flows
from rulekit.check.analysis.possible import Possible, Trait, Values, ends
from rulekit.check.model import Rules
from rulekit.check.terms import TRAITS, Stat, Term, Value, Var, is_op, walk
from rulekit.check.types import ENTRY, NUMBER, Type

MOST_DRAWN = 30  # traits of pieces; each needs two bits of one word
_MOST_GUESSES = 1000  # with more values than this, a secret is left at its cover


@frozen
class Veil:
    """What is unknown of a piece that is made in secret."""

    traits: frozenset[Trait]
    kind: int  # that stands for it until it is drawn, if its kind is among those


def rolls(term: Term) -> bool:
    return any(is_op(part, "roll") for part in walk(term))


class Secrecy:
    """Each part is worked out when first asked for, and costs nothing in a game with no secrets."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._all = list(rules.actions()) if rules.has_secrets else []
        self._declared = rules.declared_places
        self._has_loose_pool = any(not pool.name for pool in rules.pools)
        # By kind (0 for a stat of the game or a player) and trait.
        self.guesses: dict[tuple[int, Trait], set[int]] = {}
        self.unsure: set[Trait] = set()  # those of which it is secret even whether they were set
        self.veils: dict[actions.Make, Veil] = {}
        writes = [one for one in self._all if self._writes_a_face(one)]
        for action in writes:
            self._plan_write(action)
        for action in self._all:
            if isinstance(action, actions.Change) and action.stat in rules.secret_stats:
                self._plan_stat(action)
        for group in self._secret_makes():
            self._plan_makes(group)
        self.has_covers = bool(writes or self.veils)
        traits = dict.fromkeys(
            trait for (kind, trait), some in self.guesses.items() if kind and some
        )
        # The kind comes first, since what else a piece may be depends on it.
        self.drawn = sorted(traits, key=lambda trait: trait != "kind")[:MOST_DRAWN]

    @cached_property
    def flows(self) -> Flows:
        return Flows(self.rules)

    @cached_property
    def _possible(self) -> Possible:
        return self.flows.possible

    @cached_property
    def has_removals(self) -> bool:
        """Whether a piece may leave the game without anyone being told which it was."""
        removals = (one for one in self._all if isinstance(one, actions.Remove))
        return self._has_loose_pool and any(self._may_be_unseen(one, one.piece) for one in removals)

    @cached_property
    def quiet_choices(self) -> frozenset[actions.Ask]:
        """Those with a `may`, for which it is secret whether the player has any option."""
        asks = (one for one in self._all if isinstance(one, actions.Ask) and one.optional)
        return frozenset(
            one
            for one in asks
            if self.flows.is_secret(one, *(term for part in one.binders for term in part.terms))
        )

    @cached_property
    def has_selections(self) -> bool:
        return any(isinstance(one, actions.Select) for one in self.rules.actions())

    @property
    def has_untold_decisions(self) -> bool:
        return self.rules.has_private_blocks or bool(self.quiet_choices) or self.has_selections

    @cached_property
    def pools(self) -> list[tuple[int, ...]]:
        """The places among which faces are dealt again. Those with no kind in common stay apart.

        A board goes by its first cell, and is on its own unless pieces may come to it unseen.
        """
        rules, found = self.rules, [pool.places for pool in self.rules.pools]
        if not self._has_loose_pool:
            return found
        zones = (place for place in found.pop() if place > rules.board.size)
        units: list[tuple[int, ...]] = [(place,) for place in zones]
        boards = [rules.board.places_of(part) for part in rules.hidden_boards]
        if boards and any(map(self._mixes, self._all)):
            units += boards
        else:
            found += [places[:1] for places in boards]
        groups = [list(range(len(units)))] * bool(units)
        if len({entry.catalog for entry in rules.entries}) > 1:
            groups = _joined([{*self._possible.kinds_at(places)} for places in units])
        return found + [tuple(units[index][0] for index in group) for group in groups]

    def _mixes(self, action: Action) -> bool:
        """Whether it may be secret which piece this puts in a hidden place."""
        if not isinstance(action, actions.Put):
            return False
        moves = [(action.piece, action.where)]
        moves += [(action.other, action.back)] if isinstance(action, actions.Swap) else []
        is_unsure = self.flows.settings[action].is_unsure
        return any(
            self.flows.may_hide(where)
            and (is_unsure or self._may_be_unseen(action, piece) or self._is_secret(action, piece))
            for piece, where in moves
        )

    def is_open(self, change: actions.Change) -> bool:
        """Whether everyone can work out what a change does to a secret stat."""
        return not (self.is_unsure(change) or self._is_secret(change, change.value))

    def is_unsure(self, change: actions.Change) -> bool:
        """Whether it is secret if a change to a secret stat is made, or whose it changes."""
        return self.flows.settings[change].is_unsure or self.flows.is_secret(change, change.holder)

    def usual_value(self, change: actions.Change) -> int:
        """The middle of the values that a change may add or take away, or 0 if they are many."""
        found = sorted(_few(self._possible.values(change.value, {}), NUMBER))
        return found[len(found) // 2] if found else 0

    def leaves_unknown(self, action: Action, trait: Trait) -> bool:
        """Whether all know that a write to a hidden piece was made, and samples draw its value."""
        return trait in self.drawn and trait not in self.unsure and self._sets_anew(action)

    def _is_secret(self, action: Action, value: Term) -> bool:
        """Of a value that is written somewhere hidden, so that its own rolls are not told."""
        return rolls(value) or self.flows.is_secret(action, value)

    def _may_be_unseen(self, action: Action, piece: Term) -> bool:
        return bool(self.flows.sources(action, piece) & {UNSEEN, ANYWHERE})

    def _writes_a_face(self, action: Action) -> bool:
        match action:
            case actions.Change(stat=stat) | actions.SetStatus(status=actions.Status(on=stat)):
                return stat.holder == "piece" and bool(self.rules.pools)
            case actions.Remove():  # it keeps what standing effects made of its stats
                effects = (
                    one
                    for source in self.rules.standings
                    for one in actions.actions_in(source.body)
                )
                stats = (one.stat for one in effects if isinstance(one, actions.Change))
                return self._has_loose_pool and any(
                    one.holder == "piece" and one.stored for one in stats
                )
        return isinstance(action, actions.Refit) and self._has_loose_pool

    def _sets_anew(self, action: Action) -> bool:
        """Whether it gives a piece that may be hidden a value that owes nothing to its old one."""
        match action:
            case actions.Change(way="=", holder=piece):
                return self._may_be_unseen(action, piece)
            case actions.Refit(piece=piece, field=field, value=value):
                is_step = any(is_op(part, field) and piece in walk(part) for part in walk(value))
                return not is_step and self._may_be_unseen(action, piece)
        return False

    def _plan_write(self, action: Action) -> None:
        if not isinstance(action, actions.Change | actions.Refit) or not self._sets_anew(action):
            return
        trait: Trait = action.stat if isinstance(action, actions.Change) else action.field
        piece = action.holder if isinstance(action, actions.Change) else action.piece
        for kind in filter(None, self._possible.values(piece, {})):
            self._add_guesses(kind, trait, action.value, piece)
        if self.flows.settings[action].is_unsure and action.value.type.item is None:
            self.unsure.add(trait)

    def _plan_stat(self, change: actions.Change) -> None:
        if change.way == "=" and not self.is_open(change):
            self._add_guesses(0, change.stat, change.value)
            if self.is_unsure(change):
                self.unsure.add(change.stat)

    def _add_guesses(self, kind: int, trait: Trait, value: Term, its: Term | None = None) -> None:
        """`its` is a term that stands for the piece or its kind, and so is known here."""
        given: dict[Term, Values] = {its: frozenset([kind])} if isinstance(its, Var) else {}
        found = _few(self._possible.values(value, given), value.type)
        if isinstance(trait, Stat) and trait.type == NUMBER:
            found = {one if trait.low is None else max(one, trait.low) for one in found}
            found = {one if trait.high is None else min(one, trait.high) for one in found}
        elif trait == "level":
            found &= set(range(1, self.rules.entries[kind - 1].top_level + 1))
        self.guesses.setdefault((kind, trait), set()).update(found)

    def _terms_of(self, make: actions.Make) -> dict[Trait, Term]:
        stats = (one for one in self.rules.stats if one.holder == "piece")
        terms: dict[Trait, Term] = dict(
            zip(TRAITS, (make.kind, make.owner, make.level), strict=True)
        )
        return terms | {one: Value(one.type, one.start) for one in stats} | dict(make.stats)

    def _secret_makes(self) -> Iterator[list[actions.Make]]:
        """Those whose pieces a seat may not be told of, in groups that it cannot tell apart."""
        makes = [one for one in self._all if isinstance(one, actions.Make) and self.rules.pools]
        makes = [
            one
            for one in makes
            if self.flows.may_hide(one.where)
            and (
                self.flows.settings[one].is_unsure
                or any(self._is_secret(one, term) for term in self._terms_of(one).values())
            )
        ]
        for group in _joined([{*self._possible.values(one.where, {})} for one in makes]):
            yield [makes[index] for index in group]

    def _plan_makes(self, group: Sequence[actions.Make]) -> None:
        written = [(one, self._terms_of(one)) for one in group]
        is_unsure = any(self.flows.settings[one].is_unsure for one in group)

        def is_unknown(trait: Trait) -> bool:
            fixed = {term.value for _, its in written if isinstance(term := its[trait], Value)}
            is_secret = any(self._is_secret(one, its[trait]) for one, its in written)
            return is_secret or (is_unsure and len(fixed) > 1)

        unknown = set(filter(is_unknown, written[0][1]))
        if all(self._declared.issuperset(self._possible.values(one.where, {})) for one in group):
            unknown.difference_update(TRAITS)  # everyone is told what such a pool holds
        if unknown & {"kind", "level"}:  # a sample prints on the face that it draws
            unknown.update(stat for one in group for stat, _ in one.stats if stat.printed)
        kinds = {one: _few(self._possible.values(one.kind, {}), ENTRY) for one in group}
        every = sorted(set().union(*kinds.values()))
        if not unknown or not every:
            return
        if "kind" in unknown:
            self.guesses.setdefault((every[0], "kind"), set()).update(every)
        for make, terms in written:
            self.veils[make] = Veil(frozenset(unknown), every[0])
            for kind in kinds[make]:
                for trait in unknown - {"kind"}:
                    value = terms[trait]
                    if isinstance(trait, Stat) and trait not in dict(make.stats):
                        value = Value(trait.type, trait.start_for(kind, 1))
                    self._add_guesses(kind, trait, value, make.kind)


def _few(values: Values, kind: Type) -> set[int]:
    """The values that are worth drawing from: none if there are too many, or if they are pieces."""
    kind = kind.item or kind
    if not values or kind.has_pieces:
        return set()
    if isinstance(values, range) and ends(values)[1] - ends(values)[0] >= _MOST_GUESSES:
        return set()
    return (set(values) - {0} or {0}) if kind.may_be_nothing else set(values)


def _joined(sets: Iterable[set[int]]) -> list[list[int]]:
    """The indices of sets, in groups that share nothing with one another."""
    groups: list[tuple[set[int], list[int]]] = []
    for index, items in enumerate(sets):
        near = [group for group in groups if group[0] & items]
        groups = [group for group in groups if not group[0] & items]
        members = [one for _, indices in near for one in indices]
        groups.append((items.union(*(held for held, _ in near)), sorted([*members, index])))
    return sorted(members for _, members in groups)
