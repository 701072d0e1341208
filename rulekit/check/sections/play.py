"""Checks how a game is played: its moves, setup, flow and endings, and what measures them."""

from __future__ import annotations

from attrs import evolve

from rulekit.check import actions, model
from rulekit.check.actions import Guard, Routine
from rulekit.check.built_ins import LINES
from rulekit.check.code.convert import as_lines, fixed_text, need, need_players, number, typed
from rulekit.check.code.previews import previews_last, tied
from rulekit.check.code.seating import players_in
from rulekit.check.scope import Checker, Me, Scope, negate, operate
from rulekit.check.sections.decks import before_setup
from rulekit.check.statements.blocks import check_block, statements_in
from rulekit.check.statements.changes import implied_guards, prohibition_guard
from rulekit.check.statements.selections import Selection, check_choices
from rulekit.check.terms import (
    TRUE,
    Apply,
    Binder,
    Formula,
    Term,
    Value,
    Var,
    has_preview,
    mentions,
    query,
)
from rulekit.check.types import FLAG, NUMBER, PLAYER, UNKNOWN, Type, list_of
from rulekit.source.diagnostics import suggest
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_PLAYERS = list_of(PLAYER)


def add_closing_moves(checker: Checker) -> None:
    """The word after `takes ... until` is a move that does nothing, unless the file has one."""
    for node in statements_in(checker.file):
        if isinstance(node, tree.Takes) and node.repeats:
            word, moves = node.verbs[-1], checker.file.moves
            if word.name not in {*(move.verb.name for move in moves), *checker.file.broken_names}:
                checker.closing_words.add(word.name)
                closing = written.Move(word, word.name)
                checker.file = evolve(checker.file, moves=(*moves, closing))


def check_moves(checker: Checker) -> None:
    forms: dict[tuple[str, tuple[Type, ...]], str] = {}
    for declared in checker.file.moves:
        me, verb, at = Me(), declared.verb.name, declared.verb.place
        scope = Scope(checker, "in a move", me=me)
        inner, binders, selection = check_choices(scope, declared.choose)
        asking = evolve(inner, chance=False, previews=True)
        chosen = (*(binder.var for binder in binders), *([selection.name] if selection else []))
        move = (number(len(checker.rules.moves)), me.var, *chosen)
        guards = [prohibition_guard(checker.rules.prohibitions[verb], me.var)]
        for reason, test in declared.guards:
            term = tied(typed(asking, test, FLAG), move)
            guards.append(Guard(term, number(checker.reason(fixed_text(scope, reason)))))
        routine = Routine(declared.title, at, (me.var, *(binder.var for binder in binders)), "move")
        routine.body = check_block(inner, declared.body)
        effect = evolve(routine, parameters=(me.var, *chosen))
        guards = previews_last([*guards, *implied_guards(scope, binders, routine.body)])
        if selection:
            selection.spare_prohibited(scope, routine.body)
            guards = selection.take(guards)
        guards += _preferences(asking, declared, binders, guards, selection, move)
        kinds = tuple(binder.var.type for binder in binders)
        if selection:
            guards.append(selection.opening_guard(scope))
            kinds += (selection.name.type.item or UNKNOWN,)
            rest = actions.Ask(at, me.var, False, verb, (), (), "", routine.body, ())
            routine.body = selection.made(rest, routine.parameters[1:])
        other = forms.setdefault((verb, kinds), declared.title)
        if other != declared.title and not any(kind.is_unknown for kind in kinds):
            message = f"This move and `{other}` would both be written `{verb} ...` in the same way."
            scope.fail(
                at,
                "duplicate-name",
                message,
                f"Join the words: `{declared.title.replace(' ', '_')}`.",
            )
        text = fixed_text(scope, declared.text)
        checker.rules.moves.append(
            model.Move(verb, declared.title, text, binders, tuple(guards), routine, effect)
        )
        checker.rules.routines.append(routine)


def _preferences(
    scope: Scope,
    move: written.Move,
    binders: tuple[Binder, ...],
    firm: list[Guard],
    selection: Selection | None,
    previewed: tuple[Term, ...],
) -> list[Guard]:
    """The guards for `if possible`. Each refuses an option only if that leaves another."""
    at, me = move.verb.place, scope.acting(move.verb.place)
    if not (binders or selection) or not isinstance(me, Var):
        for reason, _ in move.preferences[:1]:
            fix = "Add `choose`, or move this under `only if`."
            scope.fail(reason.place, "missing-key", "`if possible` picks among choices.", fix)
        return []
    guards: list[Guard] = []
    *first, last = binders or [Binder(Var(FLAG, "once"), Value(list_of(FLAG), (1,)))]
    for reason, expression in move.preferences:
        test = tied(typed(scope, expression, FLAG), previewed)
        wanted = selection.is_possible(test) if selection else test
        needed = (wanted, *(guard.test for guard in (*firm, *guards)))
        needed = needed[1:] + needed[:1] if selection or has_preview(test) else needed
        rows = query(last.var, *first, evolve(last, where=(*last.where, *needed)))
        possible: Term = Apply(
            FLAG, Formula(move.title, at, (me,), operate("exists", at, rows)), (me,)
        )
        if selection and mentions(test, selection.name):
            selection.known.append((Var(FLAG, "possible"), possible))
            possible = selection.known[-1][0]
        allowed = operate("or", at, test, negate(possible, at))
        guard = Guard(allowed, number(scope.checker.reason(fixed_text(scope, reason))))
        guards += selection.take([guard]) if selection else [guard]
    return guards


def check_flow(checker: Checker) -> None:
    file, at = checker.file, checker.file.place
    setup, flow = (
        Routine(title, block[0].place if block else at, (Var(PLAYER, "me"),), "flow")
        for title, block in (("setup", file.setup), ("flow", file.flow))
    )
    checker.rules.routines[:0] = setup, flow
    scope = Scope(checker, "in `setup`", chance=True)
    setup.body = before_setup(scope) + check_block(scope, file.setup)
    scope = Scope(checker, "in `flow`, outside a turn", chance=True)
    if file.flow is not None:
        flow.body = check_block(scope, file.flow)
        for statement in file.turn[:1]:
            fix = "Put it in the `flow`, under `turn of p:`."
            scope.fail(
                statement.place, "not-allowed-here", "A game with a `flow` has no `turn`.", fix
            )
    elif file.turn or file.moves:
        at = flow.place = file.turn[0].place if file.turn else file.moves[0].verb.place
        player, me = Var(PLAYER, "player"), Me()
        named = dict.fromkeys(move.verb.name for move in file.moves)
        verbs = tuple(verb for verb in named if verb not in checker.closing_words)
        body: actions.Actions = (actions.Takes(at, me.var, verbs, None),)
        if file.turn:
            own = Routine("turn", at, (me.var,), "flow")
            own.body = check_block(evolve(scope, me=me), file.turn)
            checker.rules.routines.append(own)
            body = (actions.Run(at, own, (me.var,)),)
        turn = actions.Turn(at, me.var, player, body)
        each = actions.For(at, (Binder(player, players_in(scope, at)),), (turn,))
        flow.body = (actions.While(at, TRUE, (each,)),)
    elif not checker.report.has_errors:
        fix = "Add `moves`, or a `flow`."
        checker.report.error(at, "missing-key", "Nothing happens in this game.", fix)


def _formula(checker: Checker, title: str, expression: tree.Expr, kind: Type) -> Formula:
    """A formula of `me`."""
    me, at = Me(), expression.place
    scope = Scope(checker, "here", me=me)
    term = scope.term(expression)
    if kind == LINES:
        term = as_lines(term, at) or term
    body = need_players(scope, term, at) if kind == _PLAYERS else need(scope, term, kind, at)
    return Formula(title, at, (me.var,), body)


def check_endings(checker: Checker) -> None:
    for declared in checker.file.endings:
        title, scope = declared.title.text, Scope(checker, "in an ending's text")
        if declared.at_once and declared.when is None:
            scope.fail(declared.title.place, "missing-key", "`checked` needs a `when` to check.")
        winners = _formula(checker, title, declared.winners, _PLAYERS) if declared.winners else None
        if declared.highest and declared.lowest:
            fix = "List them all under `highest`, with `-` before those that should be low."
            scope.fail(
                declared.lowest[0].place,
                "not-allowed-here",
                "An ending has `highest` or `lowest`, not both.",
                fix,
            )
        ranks = [*declared.highest, *(tree.Unary(one.place, "-", one) for one in declared.lowest)]
        if winners is None and ranks:
            at = declared.title.place
            winners = Formula(title, at, (Var(PLAYER, "me"),), players_in(scope, at))
        checker.rules.endings.append(
            model.Ending(
                title,
                declared.title.place,
                fixed_text(scope, declared.text),
                _formula(checker, title, declared.when, FLAG) if declared.when else None,
                declared.at_once,
                winners,
                tuple(_formula(checker, title, value, NUMBER) for value in ranks),
                _formula(checker, title, declared.stakes, NUMBER) if declared.stakes else None,
                _formula(checker, title, declared.show, LINES) if declared.show else None,
            )
        )


def check_measures(checker: Checker) -> None:
    file, rules = checker.file, checker.rules
    rules.standing = _formula(checker, "standing", file.standing, NUMBER) if file.standing else None
    for title, test in file.invariants:
        term = typed(Scope(checker, "in an invariant", past=True), test, FLAG)
        rules.invariants.append(Formula(title.text, title.place, (), term))
    for title, value in file.measures:
        scope = Scope(checker, "in a measure")
        term = scope.term(value)
        term = term if term.type == FLAG else need(scope, term, NUMBER, value.place)
        rules.measures.append(Formula(title.text, title.place, (), term))
    rules.targets = file.targets


def check_tests(checker: Checker) -> None:
    titles = [test.title.text for test in checker.file.tests]
    for index, test in enumerate(checker.file.tests):
        if test.after and test.after.text not in titles[:index]:
            message = f'No test above this one is called "{test.after.text}".'
            checker.report.error(
                test.after.place, "unknown-name", message, suggest(test.after.text, titles[:index])
            )
        checker.rules.tests.append(
            model.Test(test, tuple(_step(checker, test, step) for step in test.steps))
        )


def _step(checker: Checker, test: written.Test, step: written.Step) -> model.Step:
    given = None
    if step.given:
        me = Me()
        given = Routine(test.title.text, step.given[0].place, (me.var,), "given")
        given.body = check_block(Scope(checker, "in a test", me=me, chance=True), step.given)
        checker.rules.routines.append(given)
    expect = tuple(_formula(checker, test.title.text, condition, FLAG) for condition in step.expect)
    return model.Step(step, given, expect)
