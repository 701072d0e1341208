"""Checks a choice of several things at once, which is then made one thing at a time.

A thing is on offer only if the selection can still be finished with it. That is the built-in
`completes`. Its values are: the name for a list that is tried, the name for that list with all that
may yet join it, the picks, the rest, the fewest, the most, whether order counts, the test, and the
hope that the test can still be passed.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from attrs import Factory, define, evolve

from rulekit.check import actions
from rulekit.check.actions import Actions, Guard
from rulekit.check.analysis.outlook import Outlook
from rulekit.check.code.convert import is_something, need_list, number, typed
from rulekit.check.code.expressions import check_binders, local
from rulekit.check.code.space import are_placements
from rulekit.check.scope import Scope, operate
from rulekit.check.statements.changes import implied_guards
from rulekit.check.terms import TRUE, Binder, Let, Op, Term, Value, Var, is_op, mentions, query
from rulekit.check.types import FLAG, NUMBER, UNKNOWN, list_of
from rulekit.source import limits
from rulekit.source.nodes import Place
from rulekit.syntax import tree

_TOO_FEW = "There are not enough to choose from"
_NOT_THESE = "These cannot be chosen together"


@define
class Selection:
    """What has been checked of one. Its `guards` are about the whole list."""

    node: tree.Several
    name: Var
    source: Term
    least: Term
    most: Term
    guards: list[Guard] = Factory(list)
    known: list[tuple[Var, Term]] = Factory(list)  # worked out once for a search, for the guards

    @property
    def at(self) -> Place:
        return self.node.name.place

    def take(self, guards: Sequence[Guard]) -> list[Guard]:
        """Keeps the guards that are about the list, and gives the others."""
        self.guards += (one for one in guards if mentions(one.test, self.name))
        return [one for one in guards if not mentions(one.test, self.name)]

    def spare_prohibited(self, scope: Scope, body: Actions) -> None:
        """Leaves out the pieces that the body would move or remove, and cannot."""
        for action in body if scope.rules.has_prohibitions else ():
            if isinstance(action, actions.EachPiece) and action.binders[0].source is self.name:
                each = evolve(action.binders[0], source=self.source)
                tests = tuple(one.test for one in implied_guards(scope, (each,), action.body))
                self.source = query(each.var, evolve(each, where=tests)) if tests else self.source

    def settle_for_all(self) -> None:
        """Where there are too few to pick from, all of them will do."""
        at = self.at
        there = operate("max", at, operate("count", at, self.source), number(1))
        self.least, self.most = (operate("min", at, end, there) for end in (self.least, self.most))

    def _knowing(self, term: Term) -> Term:
        for name, value in reversed(self.known):
            term = Let(term.type, name, value, term)
        return term

    def completes(self, picks: Term, tests: Sequence[Term]) -> Term:
        at, pool = self.at, Var(self.name.type, "pool")
        rest = operate("without", at, self.source, picks)
        test = reduce(lambda a, b: operate("and", at, a, b), tests) if tests else TRUE
        hope, in_order = Outlook(self.name, pool, at).hope(test), Value(FLAG, self.node.in_order)
        values = (self.name, pool, picks, rest, self.least, self.most, in_order, test, hope)
        return self._knowing(Op(FLAG, "completes", values, at))

    def is_possible(self, *more: Term, guards: int | None = None) -> Term:
        """Whether any list passes so many of the guards, and `more` tests."""
        tests = [*(one.test for one in self.guards[:guards]), *more]
        return self.completes(Value(self.name.type, ()), tests)

    def opening_guard(self, scope: Scope) -> Guard:
        """For the move that begins it. Its reason is that of the first guard that leaves no way."""
        reasons = [number(scope.checker.reason(_TOO_FEW)), *(one.reason for one in self.guards)]
        reason = reasons.pop()
        while reasons:
            earlier = reasons.pop()
            reason = operate("if", self.at, self.is_possible(guards=len(reasons)), reason, earlier)
        return Guard(self.is_possible(), reason)

    def made(self, ask: actions.Ask, head: tuple[Var, ...] | None) -> Actions:
        """The statements that ask for it. `ask` has the player, the words and the blocks."""
        at, kind = self.at, self.name.type
        picks, item = Var(kind, "picks", changes=True), Var(kind.item or UNKNOWN, self.name.name)
        longer = operate("join", at, picks, operate("list", at, item))
        may_go_on = self.completes(longer, [one.test for one in self.guards])
        binder = Binder(item, operate("without", at, self.source, picks), (may_go_on,))
        fault: Term = number(0)
        for guard in reversed(self.guards):
            fault = operate("if", at, guard.test, fault, guard.reason)
        select = actions.Select(
            ask.place, ask.player, ask.optional, ask.verb, (binder,), (), ask.prompt,
            (actions.Bind(at, self.name, picks), *ask.body), ask.otherwise,
            picks, self.source, self.least, self.most,
            self._knowing(Let(NUMBER, self.name, picks, fault)),
            self.node.least is self.node.most is not None, self.node.in_order, head,
        )  # fmt: skip
        return actions.Bind(at, picks, Value(kind, ())), select


def check_choices(
    scope: Scope, nodes: tuple[tree.Binder, ...]
) -> tuple[Scope, tuple[Binder, ...], Selection | None]:
    """Gives the scope that knows what is chosen, the single things, and any selection."""
    inner, binders, selection = evolve(scope, chance=False), list[Binder](), None
    for node in nodes:
        if selection:
            message = f"`{selection.name.name}` is several things, so it must be chosen last."
            fix = f"Put `{node.name.name}` before it, or ask for it in the block with `must`."
            scope.fail(node.name.place, "not-allowed-here", message, fix)
        if isinstance(node, tree.Several):
            inner, selection = _check_several(inner, node)
            continue
        inner, (binder,) = check_binders(inner, (node,))
        if binder.var.type.item is not None and not are_placements(binder.source):
            _refuse_lists(scope, node)
        binders.append(_of_things(binder, node.source.place))
    return evolve(inner, chance=True), tuple(binders), selection


def _refuse_lists(scope: Scope, node: tree.Binder) -> Term:
    message = "A player chooses one thing at a time, but these are lists."
    fix = (
        "Let them choose its items, as in `2 cards in me.hand` or `any number of cards in me.hand`."
    )
    return scope.fail(node.source.place, "wrong-type", message, fix)


def _check_several(scope: Scope, node: tree.Several) -> tuple[Scope, Selection]:
    at = node.source.place
    source = need_list(scope, scope.term(node.source), at)
    if source.type.item and source.type.item.item:
        source = _refuse_lists(scope, node)
    each = Binder(Var(source.type.item or UNKNOWN, "item"), source)
    if (things := _of_things(each, at)) is not each:
        source = query(each.var, things)
    least = typed(scope, node.least, NUMBER) if node.least else number(0)
    most = typed(scope, node.most, NUMBER) if node.most else number(limits.MAX_NUMBER)
    name = local(scope, node.name, Term(list_of(each.var.type)))
    inner, selection = scope.having(name.name, name), Selection(node, name, source, least, most)
    if node.where:
        reason = number(scope.checker.reason(_NOT_THESE))
        selection.guards.append(Guard(typed(inner, node.where, FLAG), reason))
    return inner, selection


def _of_things(binder: Binder, at: Place) -> Binder:
    """Leaves `nothing`, as a step off the board gives, out of what can be chosen."""
    if not binder.var.type.may_be_nothing or is_op(binder.source, "contents"):
        return binder
    if (
        isinstance(fixed := binder.source, Value)
        and isinstance(fixed.value, tuple)
        and all(fixed.value)
    ):
        return binder
    return evolve(binder, where=(is_something(binder.var, at), *binder.where))


def with_selection(scope: Scope, ask: actions.Ask, selection: Selection) -> Actions:
    """A `must` or a `may` that ends in a selection."""
    selection.spare_prohibited(scope, ask.body)
    if not ask.binders:
        if ask.optional:  # to choose none is to skip
            selection.least = operate("max", selection.at, selection.least, number(1))
        elif not ask.otherwise:
            selection.settle_for_all()
        return selection.made(ask, None)
    player = Var(ask.player.type, "chooser")
    rest = evolve(ask, player=player, optional=False, otherwise=())
    body = selection.made(rest, tuple(binder.var for binder in ask.binders))
    *first, last = ask.binders
    binders = (*first, evolve(last, where=(*last.where, selection.is_possible())))
    return (
        actions.Bind(ask.place, player, ask.player),
        evolve(ask, player=player, binders=binders, body=body),
    )
