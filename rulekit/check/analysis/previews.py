"""Refuses an `afterwards` or a `position` that has no true answer, or would tell a secret."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulekit.check import actions
from rulekit.check.actions import Action, Routine, actions_in
from rulekit.check.analysis.calls import Calls
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.analysis.flows import Flows
from rulekit.check.analysis.sight import Sight, Unseen
from rulekit.check.model import Move, Rules
from rulekit.check.terms import Op, Term, is_op, operands, row_of, walk
from rulekit.check.uses import terms_of
from rulekit.source.diagnostics import Report

_UNFORESEEN = {
    actions.Shuffle: "shuffles",
    actions.Ask: "asks a player",
    actions.Takes: "asks a player",
    actions.Turn: "starts a turn",
    actions.Together: "starts a simultaneous phase",
}
_LATER = (
    "in the `turn`, after `takes`, or in a trigger that the move sets off: `afterwards` runs "
    "neither."
)


def check_previews(rules: Rules, report: Report) -> None:
    moves = rules.previewed_moves
    if not moves and not rules.position:
        return
    checks = _Checks(rules, report)
    for move in moves:
        checks.refuse_unforeseen(move)
        checks.refuse_circle(move)
    checks.refuse_derived()
    checks.refuse_looking_back()
    if rules.has_secrets and not report.has_errors:
        _refuse_secrets(rules, report)


def _inside(terms: Iterable[Term]) -> Iterator[Term]:
    return (part for term in terms for part in walk(term, into_formulas=True))


class _Checks:
    def __init__(self, rules: Rules, report: Report) -> None:
        self._rules, self._report, self._calls = rules, report, Calls(rules)

    def _played(self, move: Move) -> list[Action]:
        """The statements that a move may run, without those of triggers."""
        routines: list[Routine] = [move.effect]
        found: list[Action] = []
        for routine in routines:  # which grows as it is read
            for action in actions_in(routine.body):
                found.append(action)
                if isinstance(action, actions.Run | actions.RunEffect):
                    routines += [one for one in self._calls.by(action) if one not in routines]
        return found

    def _previews(self, move: Move) -> list[Op]:
        parts = _inside(guard.test for guard in move.guards)
        return [part for part in parts if isinstance(part, Op) and part.op == "afterwards"]

    def _asked(self, terms: Iterable[Term]) -> Iterator[Op]:
        """Every built-in that working these out may come to, through `can` and `afterwards` too."""
        waiting, seen = list(terms), set[object]()
        while waiting:
            for part in walk(waiting.pop(), into_formulas=True):
                if not isinstance(part, Op) or part in seen:
                    continue
                seen.add(part)
                yield part
                for moves in operands(part, "has move")[1:]:
                    for index in Evaluator().value(moves, {}):
                        waiting += terms_of(self._rules.moves[index])
                if part.op == "afterwards":
                    waiting += self._read_by(self._rules.moves[Evaluator().value(part.args[1], {})])

    def _read_by(self, move: Move) -> list[Term]:
        return [term for action in self._played(move) for term in terms_of(action)]

    def refuse_unforeseen(self, move: Move) -> None:
        played = self._played(move)
        for action in played:
            does = _UNFORESEEN.get(type(action), "")
            if any(row_of(part).reads == "chance" for part in _inside(terms_of(action))):
                does = "uses chance"
            if does:
                message = f"`afterwards` cannot tell how `{move.title}` ends, since here it {does}."
                self._report.error(action.place, "not-allowed-here", message, f"Do that {_LATER}")
        makes = any(isinstance(action, actions.Make) for action in played)
        for preview in self._previews(move):
            if makes and preview.type.has_pieces:
                message = f"This could give a piece that `{move.title}` has yet to make."
                fix = "Ask about it inside the brackets, as in `afterwards(cell.piece.kind)`."
                self._report.error(preview.place, "not-allowed-here", message, fix)

    def refuse_circle(self, move: Move) -> None:
        own = self._previews(move)
        for preview in own:
            if any(part in own for part in self._asked([preview.args[0], *self._read_by(move)])):
                message = (
                    f"To tell if `{move.title}` is allowed, this would have to try `{move.title}` "
                    "again, and so on without end."
                )
                fix = (
                    f"Ask `can {move.verb}` in the `turn` or an ending, and not in the move's `do` "
                    "or inside `afterwards`."
                )
                self._report.error(preview.place, "circular", message, fix)

    def refuse_derived(self) -> None:
        """What is worked out while pieces move cannot itself try a move, or compare positions."""
        rules = self._rules
        sights = (
            *(zone.seen_by for zone in rules.zones.values()),
            *rules.secret_stats.values(),
            *rules.screens.values(),
            *rules.backs.values(),
        )
        formulas = filter(None, (*sights, rules.acts_as, *rules.position))
        asking = [(one.place, [one.body]) for one in formulas]
        for source in rules.standings:
            asking += [(one.place, [*terms_of(one)]) for one in actions_in(source.body)]
        for place, terms in asking:
            for part in self._asked(terms):
                if is_op(part, "afterwards", "repeats"):
                    message = (
                        f"This comes to `{part.op}`, which a standing effect, `seen by`, "
                        "`acts as` and `position` may not use."
                    )
                    fix = "Work it out in the `turn`, and keep the answer in a stat."
                    self._report.error(place, "not-allowed-here", message, fix)
                    break

    def refuse_looking_back(self) -> None:
        """`previous` keeps the world, and not the positions that came before it."""
        for part in self._asked(one.body for one in self._rules.invariants):
            if part.op == "previous" and any(one.op == "repeats" for one in self._asked(part.args)):
                message = "`previous` cannot look back at `repeats`."
                self._report.error(part.place, "not-allowed-here", message, "Keep it in a stat.")


def _refuse_secrets(rules: Rules, report: Report) -> None:
    flows = Flows(rules)
    for part in rules.position:
        try:
            Sight(flows, rules.seats, part.place).of_position(part)
        except Unseen as found:
            message = f"`repeats` would give a secret away: the position takes in {found.what}."
            fix = "Under `position`, list only what everyone sees, such as `count(deck)`."
            report.error(part.place, "not-allowed-here", message, fix)
    for move in () if report.has_errors else rules.previewed_moves:
        try:
            for seat in rules.seats:
                Sight(flows, [seat], move.routine.place).of_move(move, frozenset([seat]))
        except Unseen as found:
            message = (
                f"`afterwards` in `{move.title}` would give a secret away: this reads {found.what}."
            )
            fix = f"Read only what the player sees before moving, or do this {_LATER}"
            report.error(found.place, "not-allowed-here", message, fix)
