"""Checks the statements that change something: stats, statuses and pieces."""

from __future__ import annotations

from collections.abc import Callable

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Guard, Way
from rulekit.check.code.convert import (
    converted,
    fixed_text,
    listed,
    need,
    number,
    typed,
)
from rulekit.check.code.expressions import is_allowed, prohibition
from rulekit.check.code.lists import as_items, without
from rulekit.check.code.members import flag_of, is_of_both, member
from rulekit.check.scope import Scope, operate
from rulekit.check.terms import (
    FALSE,
    MISTAKE,
    NO_VALUE,
    TRUE,
    Binder,
    Let,
    Op,
    Read,
    Stat,
    Term,
    Value,
    Var,
    is_op,
    operands,
    parts,
)
from rulekit.check.types import (
    CELL,
    ENTRY,
    LINK,
    NUMBER,
    PIECE,
    PLACE,
    PLACES,
    PLAYER,
    ZONE,
    Type,
    list_of,
)
from rulekit.source.nodes import Place
from rulekit.syntax import tree

_OPERATORS: dict[Way, str] = {"+=": "+", "-=": "-", "at least": "max", "at most": "min"}


def for_either(target: Term, at: Place, change: Callable[[Term], Actions]) -> Actions:
    """Changes a stat that pieces and players both have, for whichever this is; or anything else."""
    inner = target.body if isinstance(target, Let) else target
    test, *sides = operands(inner, "if") or [inner]
    if not is_op(test, "is player"):
        return change(target)
    named = [actions.Bind(at, target.var, target.value)] if isinstance(target, Let) else []
    return (*named, actions.If(at, test, *map(change, sides)))


def assigned_value(scope: Scope, node: tree.Assign, kind: Type) -> Term:
    if node.op != "=" and kind != NUMBER and not kind.is_unknown:
        what = "a number or a list" if node.op in ("+=", "-=") else "a number"
        message = f"`{node.op}` changes {what}, but this is {kind}."
        return scope.fail(node.target.place, "wrong-type", message, "Use `=`.")
    return typed(scope, node.value, kind)


def new_value(scope: Scope, node: tree.Assign, old: Term) -> Term:
    """What an assignment leaves in something that held `old`."""
    at = node.value.place
    if old.type.item is None or node.op not in ("+=", "-="):
        return combined(old, node.op, assigned_value(scope, node, old.type), node.place)
    value = scope.term(node.value)
    if value.type.is_unknown:
        return MISTAKE
    if node.op == "-=":
        return without(scope, (old, node.target.place), (value, at), node.place)
    added, _ = as_items(scope, (value, at), old)
    return operate("join", node.place, old, need(scope, added, old.type, at))


def combined(old: Term, way: Way, value: Term, at: Place) -> Term:
    return value if way == "=" else operate(_OPERATORS[way], at, old, value)


def assign(scope: Scope, node: tree.Assign, target: Term) -> Actions:
    """A change to anything but a local name."""
    at = node.place
    is_stat = isinstance(target, Read) and target.stat in scope.rules.stats
    if isinstance(target, Read) and is_stat and target.type.item and node.op != "=":
        holder = Var(target.holder.type, "holder")
        whole = new_value(scope, node, Read(target.type, target.stat, holder))
        change = actions.Change(at, target.stat, holder, "=", whole)
        return actions.Bind(at, holder, target.holder), change
    if target.type == ZONE and node.op in ("+=", "-="):
        message = f"`{node.op}` changes a number or a list, but this is a zone."
        scope.fail(
            node.target.place, "wrong-type", message, "Move a piece with `put card in zone`."
        )
        return ()
    value = assigned_value(scope, node, target.type)
    if isinstance(target, Read):
        status = scope.rules.statuses.get(target.stat.name)
        if status and target.stat in (status.on, status.value):
            fix = f"Write `... is {status.name}` or `... is not {status.name}`."
            scope.fail(node.target.place, "not-allowed-here", f"`{status.name}` is a status.", fix)
        return (actions.Change(at, target.stat, target.holder, node.op, value),)
    if isinstance(target, Op) and target.op in ("kind", "owner", "level"):
        piece = Var(PIECE, "piece")
        new = combined(Op(target.type, target.op, (piece,), at), node.op, value, at)
        return actions.Bind(at, piece, target.args[0]), actions.Refit(at, piece, target.op, new)
    if not target.type.is_unknown:
        message = "This cannot be changed while the game is played."
        fix = "Only a stat, a name from `let`, or a piece's owner, kind or level can."
        scope.fail(node.target.place, "not-allowed-here", message, fix)
    return ()


def set_status(scope: Scope, node: tree.SetStatus, *, is_standing_effect: bool) -> Actions:
    name, at, subject = node.name.name, node.subject.place, scope.term(node.subject)

    def mark(holder: Term) -> Actions:
        return _set_status(scope, node, holder, is_standing_effect)

    if not is_of_both(scope, subject, name):
        return mark(subject)
    return for_either(member(scope, subject, name, at), at, lambda read: mark(parts(read)[0]))


def _set_status(
    scope: Scope, node: tree.SetStatus, subject: Term, is_standing_effect: bool
) -> Actions:
    name, at = node.name.name, node.place
    found = flag_of(scope, subject, name, node.subject.place)
    if found is None:
        message, fix = f"There is no status or flag `{name}`.", "Declare it under `statuses`."
        scope.unknown(node.name, message, scope.checker.flags(), fix)
        return ()
    stat, holder = found
    status = next((one for one in scope.rules.statuses.values() if one.on is stat), None)
    held = status.value if status and node.on else None
    if (held is None) != (node.value is None):
        form = f"... is {name}(value)" if held else f"... is {'not ' * (not node.on)}{name}"
        message = f"`{name}` needs a value." if held else f"`{name}` takes no value here."
        scope.fail(node.name.place, "wrong-arguments", message, f"Write `{form}`.")
    if node.duration and (is_standing_effect or status is None or not node.on):
        message = "Only a status that is being given, and not by a standing effect, has a duration."
        fix = "Leave the duration out" + (
            f", or declare `{name}` under `statuses`." if not status else "."
        )
        scope.fail(at, "not-allowed-here", message, fix)
    if is_standing_effect and held:
        scope.fail(at, "not-allowed-here", "A standing effect cannot give a status with a value.")
    if is_standing_effect or status is None:
        return (actions.Change(at, stat, holder, "=", TRUE if node.on else FALSE),)
    value = typed(scope, node.value, held.type) if held and node.value else None
    count = node.duration and node.duration.count
    turns = typed(scope, count, NUMBER) if count else number(1)
    if node.duration:
        _warn_of_my(scope, node, node.duration)
        player = typed(scope, node.duration.player, PLAYER) if node.duration.player else None
        return (actions.SetStatus(at, status, holder, node.duration.kind, turns, value, player),)
    return (actions.SetStatus(at, status, holder, "on" if node.on else "off", turns, value),)


def _warn_of_my(scope: Scope, node: tree.SetStatus, duration: tree.Duration) -> None:
    """`my` counts the holder's turns, which surprises unless the holder is the speaker."""
    is_own = isinstance(node.subject, tree.Name) and node.subject.name in ("me", "this", "owner")
    if duration.my and not is_own:
        word = "until" if duration.kind == "until" else "during"
        message = f"`my` means `their` here: it counts the turns of whoever is {node.name.name}."
        fix = (
            f"For the turn of the player who is acting, write `{word} the next turn of me`. "
            "Otherwise write `their`."
        )
        scope.checker.report.warning(duration.my.place, "whose-turn", message, fix)


def forbid(scope: Scope, node: tree.Forbid) -> Actions:
    found = prohibition(scope, node.can)
    if found is None:
        return ()
    stat, holder = found
    usual = f"That piece cannot {stat.name}" if node.can.passive else f"You cannot {stat.name} now"
    reason = scope.checker.reason(fixed_text(scope, node.reason) or usual)
    return (actions.Change(node.place, stat, holder, "=", number(reason)),)


def each_piece(scope: Scope, node: tree.Expr, act: Callable[[Term], Action]) -> Action:
    """Does something to one piece, or to each of a list."""
    term, at = scope.term(node), node.place
    if listed(scope, term, at) is None:
        return act(need(scope, term, PIECE, at))
    piece = Var(PIECE, "piece")
    binder = Binder(piece, need(scope, term, list_of(PIECE), at))
    return actions.EachPiece(at, (binder,), (act(piece),))


def _destination(scope: Scope, node: tree.Put) -> Term:
    term, at = scope.term(node.where), node.where.place
    if term.type in (PIECE, LINK):
        term = need(scope, term, PLACE if term.type == PIECE else CELL, at)
    if term.type in (list_of(CELL), list_of(LINK)):
        term = need(scope, term, list_of(CELL), at)
        scope.rules.has_footprints = True
    elif term.type not in PLACES and not term.type.is_unknown:
        message = f"A piece goes on a cell or a space, or in a zone, but this is {term.type}."
        return scope.fail(at, "wrong-type", message)
    if node.under and CELL in (term.type, term.type.item) and not scope.rules.board.has_stacks:
        fix = "Write `on`, or give the board `stacks: true`."
        return scope.fail(at, "wrong-type", "Nothing goes under a cell.", fix)
    return term


def put(scope: Scope, node: tree.Put) -> Actions:
    at, where = node.place, _destination(scope, node)
    if isinstance(node.what, tree.New):
        return (_make(scope, node.what, where, node),)
    goal = Var(where.type, "destination")
    moving = each_piece(
        scope, node.what, lambda piece: actions.Put(at, piece, goal, node.under, node.force)
    )
    if isinstance(moving, actions.Put):
        return (actions.Put(at, moving.piece, where, node.under, node.force),)
    if where.type.item:
        message = "One piece can cover a list of cells, but this is a list of pieces."
        fix = "Put them one by one, under a `for`."
        scope.fail(node.what.place, "wrong-type", message, fix)
    return actions.Bind(at, goal, where), moving


def swap(scope: Scope, node: tree.Swap) -> Actions:
    at, steps, sides = node.place, list[Action](), []
    for side in (node.one, node.other):
        term = scope.term(side)
        is_cell = term.type in (CELL, LINK)
        term = term if is_cell else need(scope, term, PIECE, side.place)
        if not isinstance(term, Var | Value):
            steps.append(actions.Bind(at, name := Var(term.type, "swapped"), term))
            term = name
        sides.append([need(scope, term, kind, at) for kind in (PIECE, CELL if is_cell else PLACE)])
    (one, back), (other, where) = sides
    return (*steps, actions.Swap(at, one, where, False, node.force, other, back))


def _make(scope: Scope, new: tree.New, where: Term, node: tree.Put) -> Action:
    known = {stat.name: stat for stat in scope.rules.stats if stat.holder == "piece"}
    level: Term = number(1)
    stats: list[tuple[Stat, Term]] = []
    for name, value in new.stats:
        if name.name == "level":
            level = typed(scope, value, NUMBER)
        elif stat := known.get(name.name):
            stats.append((stat, typed(scope, value, stat.type)))
        elif name.name == "owner":
            scope.unknown(name, "Pieces have no stat `owner`.", (), "Write `owned by ...`.")
        else:
            scope.unknown(name, f"Pieces have no stat `{name.name}`.", [*known, "level"])
    kind = typed(scope, new.kind, ENTRY)
    owner = typed(scope, new.owner, PLAYER) if new.owner else NO_VALUE
    return actions.Make(node.place, kind, owner, level, tuple(stats), where, node.under)


def remove(scope: Scope, node: tree.Remove) -> Actions:
    return (
        each_piece(scope, node.what, lambda piece: actions.Remove(node.place, piece, node.force)),
    )


def shuffle(scope: Scope, node: tree.Shuffle) -> Actions:
    term = scope.term(node.zone)
    zone = converted(scope, term, ZONE, node.zone.place) if term.type != PIECE else None
    if zone is None:
        message = f"Only a zone can be shuffled, but this is {term.type}."
        scope.fail(node.zone.place, "wrong-type", message)
    return (actions.Shuffle(node.place, zone or MISTAKE),)


def implied_guards(scope: Scope, binders: tuple[Binder, ...], body: Actions) -> list[Guard]:
    """An option is not offered if it would move or remove a chosen piece that cannot be."""
    chosen, guards = [binder.var for binder in binders], []
    for action in body:
        if isinstance(action, actions.Put | actions.Remove) and not action.force:
            verb = "be moved" if isinstance(action, actions.Put) else "be removed"
            for piece in [
                action.piece,
                *([action.other] if isinstance(action, actions.Swap) else []),
            ]:
                if piece in chosen or (
                    is_op(piece, "piece at", "its piece") and parts(piece)[0] in chosen
                ):
                    guards.append(prohibition_guard(scope.rules.prohibitions[verb], piece))
    return guards


def prohibition_guard(stat: Stat, holder: Term) -> Guard:
    return Guard(is_allowed(stat, holder, stat.place), Read(NUMBER, stat, holder))
