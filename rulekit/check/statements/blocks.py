"""Checks blocks of statements: their local names, their control flow and their calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Routine
from rulekit.check.code import decks
from rulekit.check.code.convert import fixed_text, listed, need_players, typed
from rulekit.check.code.expressions import check_binders, local, unknown_verb
from rulekit.check.code.fields import subject_of
from rulekit.check.code.formulas import fits_parameters, parameter_names
from rulekit.check.code.members import piece_or_entry
from rulekit.check.scope import Checker, Me, Scope, subject_parameters
from rulekit.check.statements import changes, showing, starts
from rulekit.check.statements.events import announce
from rulekit.check.statements.selections import check_choices, with_selection
from rulekit.check.terms import NO_VALUE, TRUE, Read, Term, Var
from rulekit.check.types import FLAG, NOTHING, NUMBER, PLAYER, UNKNOWN, Type, list_of
from rulekit.source import limits
from rulekit.source.diagnostics import suggest
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree
from rulekit.syntax.words import YIELDING_WORDS

_IN_STANDING_EFFECTS = (
    tree.Let,
    tree.If,
    tree.For,
    tree.Assign,
    tree.SetStatus,
    tree.Forbid,
    tree.BrokenStmt,
)


@frozen
class Context:
    """What a statement may do, from where it stands."""

    is_standing_effect: bool = False
    in_loop: bool = False
    may_cancel: bool = False
    may_stop: bool = True
    in_phase: bool = False
    outer: frozenset[Term] = frozenset()  # local names from outside a simultaneous phase
    event_values: frozenset[Term] = frozenset()  # in a trigger


def statements_in(node: Any) -> Iterator[tree.Stmt]:
    """Every statement under a declaration, a block or a statement."""
    if isinstance(node, tree.Stmt):
        yield node
    for part in () if isinstance(node, tree.Expr) else tree.parts_of(node):
        yield from statements_in(part)


def _last_assignments(block: tree.Block) -> dict[str, int]:
    """For each name that a block assigns to, the last of its statements that does."""
    return {
        node.target.name: index
        for index, statement in enumerate(block)
        for node in statements_in(statement)
        if isinstance(node, tree.Assign) and isinstance(node.target, tree.Name)
    }


def names_assigned(block: tree.Block) -> set[str]:
    """The names from outside a block that it assigns to."""
    found, own = set(), set()
    for node in block:
        if isinstance(node, tree.Let):
            own.add(node.name.name)
        elif isinstance(node, tree.Assign) and isinstance(node.target, tree.Name):
            found |= {node.target.name} - own
        for part in tree.parts_of(node):
            if isinstance(part, tuple) and part and isinstance(part[0], tree.Stmt):
                found |= names_assigned(part) - own
    return found


def check_block(scope: Scope, block: tree.Block, context: Context = Context()) -> Actions:
    done: list[Action] = []
    assigned = _last_assignments(block) if any(isinstance(one, tree.Let) for one in block) else {}
    for index, node in enumerate(block):
        if isinstance(node, tree.Let):
            value = scope.term(node.value)
            is_assigned = assigned.get(node.name.name, -1) > index
            var = _new_local(scope, node, value, block[index + 1 :] if is_assigned else (), context)
            done.append(actions.Bind(node.place, var, value))
            scope = scope.having(var.name, var)
        elif isinstance(node, tree.BrokenStmt):
            for name in node.names:
                scope = scope.having(name.name, Var(UNKNOWN, name.name, changes=True))
        elif context.is_standing_effect and not isinstance(node, _IN_STANDING_EFFECTS):
            message = "A standing effect only says how things are: it cannot do this."
            scope.fail(node.place, "not-allowed-here", message, "Use a `when ...` trigger instead.")
        else:
            done.extend(_statement(scope, node, context))
    return tuple(done)


def _new_local(
    scope: Scope, node: tree.Let, value: Term, rest: tree.Block, context: Context
) -> Var:
    """The name that a `let` makes. `rest` is the rest of the block, if that assigns to it."""
    name = node.name.name
    item = value.type.item
    changes = bool(rest) and (item is None or (not item.item and name in names_assigned(rest)))
    if NOTHING not in (value.type, item) or not changes:
        return local(scope, node.name, value, changes=changes)

    # `let best = nothing` and `let seen = []` take their types from what is put in them later.
    def look_ahead() -> Type:
        trial = Var(UNKNOWN, name, changes=True)
        check_block(scope.having(name, trial), rest, context)
        return scope.checker.once((trial, "lists" if item else "holds"), lambda: value.type)

    key = (
        node.place,
        tuple(
            term.type
            for term in scope.locals.values()
            if isinstance(term, Var) and not term.changes
        ),
    )
    return local(scope, node.name, Term(scope.checker.once(key, look_ahead)), changes=True)


def _statement(scope: Scope, node: tree.Stmt, context: Context) -> Actions:
    at = node.place
    looping = evolve(context, in_loop=True)
    if context.in_phase and isinstance(node, tree.Turn | tree.Together | tree.End | tree.Eliminate):
        message = "This cannot happen inside `together`."
        scope.fail(at, "not-allowed-here", message, "Move it to after the phase.")
    match node:
        case tree.Assign():
            target = scope.term(node.target)
            return changes.for_either(target, at, lambda one: _assign(scope, node, one, context))
        case tree.SetStatus():
            return changes.set_status(scope, node, is_standing_effect=context.is_standing_effect)
        case tree.Forbid():
            if not context.is_standing_effect:
                fix = "Put it under a `while ...` key, or in a status."
                scope.fail(at, "not-allowed-here", "`cannot` is a standing effect.", fix)
            return changes.forbid(scope, node)
        case tree.Put():
            return changes.put(scope, node)
        case tree.Deal():
            return decks.deal(scope, node)
        case tree.Remove():
            return changes.remove(scope, node)
        case tree.Swap():
            return changes.swap(scope, node)
        case tree.Hide():
            return showing.hide(scope, node)
        case tree.Show():
            return showing.show(scope, node)
        case tree.Reset():
            return starts.reset(scope, node)
        case tree.Shuffle():
            return changes.shuffle(scope, node)
        case tree.Eliminate():
            return (actions.Eliminate(at, typed(scope, node.player, PLAYER)),)
        case tree.Say():
            parts = (
                part if isinstance(part, str) else scope.term(part) for part in node.text.parts
            )
            return (actions.Say(at, tuple(parts), node.wait),)
        case tree.Announce():
            return announce(scope, node, lambda inner: check_block(inner, node.body, context))
        case tree.Jump():
            return _jump(scope, node, context)
        case tree.End():
            return _end(scope, node)
        case tree.Run():
            return _run(scope, node.call)
        case tree.If():
            test = typed(scope, node.test, FLAG)
            sides = [check_block(scope, side, context) for side in (node.then, node.otherwise)]
            return (actions.If(at, test, *sides),)
        case tree.For():
            inner, binders = check_binders(scope, node.binders)
            return (actions.For(at, binders, check_block(inner, node.body, looping)),)
        case tree.Repeat():
            times = typed(scope, node.times, NUMBER) if node.times else None
            body = check_block(scope, node.body, looping)
            return (actions.Repeat(at, times, body) if times else actions.While(at, TRUE, body),)
        case tree.While():
            test = typed(scope, node.test, FLAG)
            return (actions.While(at, test, check_block(scope, node.body, looping)),)
        case tree.Turn():
            player, me = typed(scope, node.player, PLAYER), Me(outer=(*scope.locals.values(),))
            return (
                actions.Turn(
                    at, me.var, player, check_block(evolve(scope, me=me), node.body, context)
                ),
            )
        case tree.Together():
            me = Me(outer=(*scope.locals.values(),))
            phase = Context(may_stop=False, in_phase=True, outer=frozenset(scope.locals.values()))
            return (
                actions.Together(at, me.var, check_block(evolve(scope, me=me), node.body, phase)),
            )
        case tree.SeenBy():
            viewers = need_players(scope, scope.term(node.viewers), node.viewers.place)
            return (actions.SeenBy(at, viewers, check_block(scope, node.body, context)),)
        case tree.Takes():
            return (_takes(scope, node, context),)
        case tree.Ask():
            return _ask(scope, node, context)
    raise TypeError(node)


def _assign(scope: Scope, node: tree.Assign, target: Term, context: Context) -> Actions:
    at = node.target.place
    if context.is_standing_effect and not isinstance(target, Read) and not target.type.is_unknown:
        scope.fail(
            at, "not-allowed-here", "A standing effect can only change what a stat reads as."
        )
    elif context.is_standing_effect and target.type.item is not None:
        scope.fail(at, "not-allowed-here", "A standing effect cannot change a list.")
    elif not isinstance(target, Var):
        return changes.assign(scope, node, target)
    elif target.type == UNKNOWN:
        value = scope.term(node.value)
        if value.type.may_be_nothing and value.type not in (NOTHING, UNKNOWN):
            scope.checker.once((target, "holds"), lambda: value.type)
        if isinstance(node.value, tree.Binary) and node.value.op == "+" and value.type.is_unknown:
            value = scope.term(node.value.right)
        items = (listed(scope, value, at) or value).type
        if not items.is_unknown and NOTHING not in (items, items.item):
            scope.checker.once((target, "lists"), lambda: list_of(items.item or items))
    elif target in context.outer:
        message = f"`{target.name}` is from outside `together`, so it cannot change inside it."
        scope.fail(at, "not-allowed-here", message, "Keep it in a player's stat.")
    elif not target.changes and target in context.event_values and not target.type.item:
        message = "Only a `before` trigger of an event under `events` can change its values."
        fix = "Give the new value a name of its own, with `let`; or `cancel`, and do it otherwise."
        scope.fail(at, "not-allowed-here", message, fix)
    elif not target.changes:
        is_nested = target.type.item and target.type.item.item
        what = "a list of lists" if is_nested else "not from `let`"
        message = f"`{target.name}` is {what}, so it cannot be changed."
        scope.fail(
            at, "not-allowed-here", message, "Give the new value a name of its own, with `let`."
        )
    else:
        return (actions.Bind(node.place, target, changes.new_value(scope, node, target)),)
    return ()


def _takes(scope: Scope, node: tree.Takes, context: Context) -> Action:
    at, last = node.place, node.verbs[-1]
    for verb in node.verbs:
        if verb.name not in scope.rules.prohibitions:
            unknown_verb(scope, verb)
    verbs = tuple(dict.fromkeys(verb.name for verb in node.verbs))
    otherwise = None if node.otherwise is None else check_block(scope, node.otherwise, context)
    player = typed(scope, node.player, PLAYER)
    if not node.repeats:
        return actions.Takes(at, player, verbs, otherwise)
    meaning = scope.locals.get(last.name) or scope.checker.names.get(last.name)
    is_test = isinstance(meaning, written.Definition) or getattr(meaning, "type", None) == FLAG
    if is_test and last.name in scope.checker.closing_words:
        message = f"Here `until` names the move that ends the others, and `{last.name}` is a value."
        fix = f"To go on until it holds, put this line under `until {last.name}:`."
        scope.fail(last.place, "wrong-type", message, fix)
    if otherwise is None:
        return actions.While(at, TRUE, (actions.Takes(at, player, verbs, None, last.name),))
    fix = f"With nothing else to do, the player can still say `{last.name}`. Take the `else` away."
    scope.fail(at, "not-allowed-here", "A `takes` with `until` has no `else`.", fix)
    return actions.Takes(at, player, verbs, otherwise)


def _jump(scope: Scope, node: tree.Jump, context: Context) -> Actions:
    allowed, message = {
        "leave": (context.in_loop, "`leave` leaves a loop, and this is not in one."),
        "stop": (context.may_stop, "`stop` cannot be used inside `together`."),
        "cancel": (context.may_cancel, "Only a `before ...` trigger can `cancel`."),
    }[node.word]
    if not allowed:
        scope.fail(node.place, "not-allowed-here", message)
    return (actions.Jump(node.place, node.word),)


def _end(scope: Scope, node: tree.End) -> Actions:
    title = fixed_text(scope, node.ending)
    titles = [ending.title.text for ending in scope.checker.file.endings]
    if title in titles:
        return (actions.End(node.place, titles.index(title)),)
    name = tree.Name(node.ending.place, title)
    scope.unknown(name, f'There is no ending "{title}".', titles, "Add it under `endings`.")
    return ()


def _ask(scope: Scope, node: tree.Ask, context: Context) -> Actions:
    player = typed(scope, node.player, PLAYER)
    inner, binders, selection = check_choices(scope, node.binders)
    body = check_block(inner, node.body, context)
    guards = tuple(changes.implied_guards(scope, binders, body))
    prompt, otherwise = fixed_text(scope, node.prompt), check_block(scope, node.otherwise, context)
    ask = actions.Ask(
        node.place, player, node.optional, node.verb.name, binders, guards, prompt, body, otherwise
    )
    return with_selection(scope, ask, selection) if selection else (ask,)


def _run(scope: Scope, call: tree.Call) -> Actions:
    name, at, checker = call.name, call.place, scope.checker
    args = [scope.term(argument) for argument in call.arguments]
    checker.used.add(name)
    if call.subject is not None:
        return _run_effect(
            scope, piece_or_entry(scope, scope.term(call.subject), call.subject.place), call, args
        )
    meaning = checker.names.get(name)
    if isinstance(meaning, written.Procedure):
        if not fits_parameters(scope, name, parameter_names(meaning), len(args), at):
            return ()
        routine, me = check_procedure(checker, meaning, tuple(arg.type for arg in args), at)
        return (actions.Run(at, routine, (_me_for(scope, me, name, at), *args)),)
    if meaning is not None:
        fix = "Only what is under `procedures` can stand on a line of its own."
        scope.fail(at, "wrong-type", f"`{name}` is a value, and does nothing.", fix)
    elif name not in checker.file.broken_names:
        fix = suggest(name, [one.name.name for one in checker.file.procedures])
        if name in scope.rules.prohibitions:
            fix = f"To have a player make that move, write `me takes {name}`."
        elif name in YIELDING_WORDS:
            forms = {
                "swap": "Write `swap a with b`.",
                "deal": fix or "Write `deal cards into pile`.",
            }
            fix = forms.get(name, "Leave out the brackets.")
        scope.fail(at, "unknown-name", f"There is no procedure `{name}`.", fix)
    return ()


def _me_for(scope: Scope, callee: Me, name: str, at: Place) -> Term:
    if callee.used:
        return scope.acting_in(callee, name, at)
    return scope.me.var if scope.me else NO_VALUE


def _run_effect(scope: Scope, owner: Term, call: tree.Call, args: Sequence[Term]) -> Actions:
    name, at, checker = call.name, call.place, scope.checker
    every = [
        (entry, one) for entry, declared in checker.entries.items() for one in declared.effects
    ]
    found = {entry: one for entry, one in every if one.name.name == name}
    if not found:
        message, fix = f"No entry has an effect `{name}`.", "An effect's key ends in `effect`."
        scope.unknown(tree.Name(at, name), message, [one.name.name for _, one in every], fix)
    if not all(
        fits_parameters(scope, name, parameter_names(one), len(args), at) for one in found.values()
    ):
        return ()
    kinds = tuple(arg.type for arg in args)
    checked = {
        entry: check_procedure(checker, one, kinds, at, entry) for entry, one in found.items()
    }
    callees = (me for _, me in checked.values())
    neediest = max(callees, key=lambda me: (me.used, me.parameter), default=Me())
    me = _me_for(scope, neediest, name, at)
    held = Var(owner.type, "owner")
    subject = subject_of(held, at)
    routines = {entry: routine for entry, (routine, _) in checked.items()}
    values = (me, subject.this, subject.entry, subject.level, *args)
    return actions.Bind(at, held, owner), actions.RunEffect(at, subject.entry, routines, values)


def check_procedure(
    checker: Checker,
    declared: written.Procedure,
    kinds: tuple[Type, ...],
    at: Place,
    entry: int = 0,
) -> tuple[Routine, Me]:
    """A procedure, or an entry's effect, for values of these types."""
    name, place = declared.name.name, declared.name.place
    values = {
        word: Var(kind, word) for word, kind in zip(parameter_names(declared), kinds, strict=True)
    }
    me = Me()
    scope = Scope(checker, "in a procedure", values, me, chance=True)
    fresh = Routine(name, place, (me.var, *values.values()), "procedure")
    if entry:
        owner = checker.rules.entries[entry - 1]
        subject, variables = subject_parameters(owner.catalog)
        scope = evolve(scope, subject=subject)
        fresh = Routine(
            f"{owner.name}: {name}", place, (me.var, *variables, *values.values()), "effect"
        )
    routine, me = checker.once((place, kinds, entry), lambda: (fresh, me))
    if routine is fresh:
        checker.calls += 1
        if checker.calls > limits.MAX_NESTED_USES:
            message = f"Procedures may call one another at most {limits.MAX_NESTED_USES} deep."
            scope.fail(at, "limit", message)
        else:
            routine.body = check_block(scope, declared.body)
            checker.rules.routines.append(routine)
        checker.calls -= 1
    return routine, me
