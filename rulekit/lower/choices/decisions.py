"""Lowers the two ways in which a player decides: a move, and a choice inside an effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager

from rulekit.check import actions
from rulekit.check.actions import selection_in
from rulekit.check.terms import Term, Var, walk
from rulekit.check.types import PLAYER
from rulekit.core import nodes as core
from rulekit.core.build import call, do, expr, load, op, store
from rulekit.core.nodes import Const, Expr, Stmt
from rulekit.lower.choices.options import add_choice, list_move, list_options, write_option
from rulekit.lower.choices.positions import note_position
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import list_of_values
from rulekit.lower.sites import Decision, Note, Problem
from rulekit.lower.statements.dropouts import asking
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import tell
from rulekit.lower.statements.names import keep_names
from rulekit.lower.statements.routines import run_routine
from rulekit.lower.statements.secrets import all_but


def add_decision(
    code: Code, decision: Decision, lister: Callable[[Code, Expr, core.Local], None]
) -> int:
    """Numbers a new decision. `lister` writes a player's options, moving an address along."""
    unit = code.unit

    def build(inner: Code) -> Expr:
        at = inner.variable(unit.layout.at["OPTIONS"], "at")
        lister(inner, inner.hold(unit.register("decider")), at)
        return at

    unit.decisions.append(decision)
    number = len(unit.decisions)
    unit.function(f"options {number}", code.title, code.place, 0, build)
    return number


def read_chosen(code: Code, choice: int, player: Expr, *, is_quiet: bool = False) -> list[Expr]:
    """Reads what was chosen, and tells it. A quiet choice is told only to the player."""
    form, address = code.unit.choices[choice], code.unit.layout.at["CHOSEN"]
    values = [code.hold(load(address + 1 + index)) for index in range(len(form.types))]
    if not form.goes_on:
        note = Note("move", (PLAYER, *form.types), form.verb, unspoken=form.unspoken)
        tell_move(code, note, player, values, is_quiet=is_quiet)
    return values


def tell_move(
    code: Code, note: Note, player: Expr, values: Sequence[Expr], *, is_quiet: bool = False
) -> None:
    untold = None
    if is_quiet or code.rules.has_private_blocks:
        others = all_but(code, op("shl", 1, player))
        untold = code.hold(others if is_quiet else op("and", others, code.unit.register("untold")))
        code.emit(do("count_untold", untold))
    tell(code, note, [player, *values], untold=untold)


def names_needed(code: Code, terms: Iterable[Term]) -> list[Var]:
    """The local names that a decision's options depend on."""
    found = (part for term in terms for part in walk(term))
    return list(dict.fromkeys(one for one in found if isinstance(one, Var) and one in code.names))


def recalling(code: Code, names: Sequence[Var]) -> AbstractContextManager[None]:
    """Knows the names that were kept in `asked` for the waiting decision."""
    kept = code.hold(code.unit.register("asked"))
    return code.knowing(names, [code.hold(load(kept, index + 1)) for index in range(len(names))])


def decide(
    code: Code, number: int, player: Expr, decided: Sequence[Stmt], otherwise: Sequence[Stmt]
) -> None:
    code.effort += 1
    with asking(code, player):
        is_open = call("open_decision", number, player, code.site())
        code.branch(is_open, [core.Pause(), *decided], otherwise)


def takes(code: Code, action: actions.Takes) -> None:
    player, moves = code.required(action.player, Problem.NO_PLAYER), code.rules.moves
    offered = [
        index for verb in action.verbs for index, move in enumerate(moves) if move.verb == verb
    ]

    def lister(inner: Code, decider: Expr, at: core.Local) -> None:
        for index in offered:
            inner.set(at, list_move(inner, index, decider, at))

    decision = Decision(code.site(), "", tuple(offered), is_move=True)
    number = code.unit.once(action, lambda: add_decision(code, decision, lister))
    cases: list[core.Body] = [()] * (max(offered) + 1)
    for index in offered:
        with code.capture() as case:
            code.emit(
                run_routine(code, moves[index].routine, [player, *read_chosen(code, index, player)])
            )
        cases[index] = tuple(case)
    with code.capture() as decided:
        note_position(code, player)
        chosen: Expr = load(code.unit.layout.at["CHOSEN"])
        chosen = code.hold(chosen) if action.last else chosen
        switch = core.Switch(chosen, tuple(cases))
        code.emit(*(cases[offered[0]] if len(offered) == 1 else [switch]))
        me, code.me = code.me, player
        end_if_due(code, has_me=True)
        code.me = me
        for index in (one for one in offered if moves[one].verb == action.last):
            with code.when(op("eq", chosen, index)):
                code.run((actions.Jump(action.place, "leave"),))
    with code.capture() as otherwise:
        if action.otherwise is None:
            code.emit(code.failure(Problem.NO_MOVE, player))
        else:
            code.run(action.otherwise)
    decide(code, number, player, decided, otherwise)


def ask(code: Code, action: actions.Ask) -> None:
    unit, player = code.unit, code.required(action.player, Problem.NO_PLAYER)
    terms = [
        *(term for binder in action.binders for term in binder.terms),
        *(guard.test for guard in action.guards),
    ]
    needed, goes_on = names_needed(code, terms), selection_in(action.body) is not None
    choice = add_choice(unit, action.verb, action.binders, goes_on=goes_on)
    skip = [add_choice(unit, "skip", ())] if action.optional else []

    def lister(inner: Code, decider: Expr, at: core.Local) -> None:
        with recalling(inner, needed):
            list_options(inner, choice, action.binders, action.guards, action.player, decider, at)
        if skip:
            with inner.when(op("ne", at, unit.layout.at["OPTIONS"])):
                write_option(inner, at, skip)

    is_quiet = action in unit.layout.secrecy.quiet_choices
    decision = Decision(code.site(), action.prompt, (choice, *skip), False, is_quiet)
    number = add_decision(code, decision, lister)
    if needed:
        values = [code.value(var) for var in needed]
        code.emit(store(unit.register("asked"), list_of_values(code, values)))
    taken = code.variable(0, "taken")
    with code.capture() as accepted:
        code.set(taken, 1)
        with code.knowing(
            [binder.var for binder in action.binders], read_chosen(code, choice, player)
        ):
            code.emit(
                do("note_rule", unit.site(action.place, f"{code.title}: {action.verb}", "choice"))
            )
            keep_names(code, (binder.var for binder in action.binders))
            code.run(action.body)
    with code.capture() as decided:
        with code.capture() as declined:
            for one in skip:
                read_chosen(code, one, player, is_quiet=is_quiet)
        code.branch(
            op("eq", load(unit.layout.at["CHOSEN"]), choice) if skip else Const(1),
            accepted,
            declined,
        )
    code.place = action.place
    decide(code, number, player, decided, [])
    if action.otherwise:
        with code.when(op("eq", taken, expr(0))):
            code.run(action.otherwise)
