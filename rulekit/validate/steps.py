"""Takes the steps of a test, and checks what each expects."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from rulekit.check.model import Step
from rulekit.game import IllegalMove, State
from rulekit.game.moves import spoken
from rulekit.source import Place, RuleError, suggest
from rulekit.syntax import tree
from rulekit.syntax.declarations import Title

_SHOWN = 12  # moves in a message


class Failed(Exception):
    """A failed `expect` comes with its expression instead of a message."""

    def __init__(
        self, place: Place, message: str = "", fix: str = "", expectation: tree.Expr | None = None
    ) -> None:
        self.place, self.message, self.fix, self.expectation = place, message, fix, expectation


def take_steps(state: State, titles: Sequence[Title]) -> None:
    """Those of the tests with these titles. Raises Failed, or RuleError from the rules."""
    for test in state.game.rules.tests:
        for step in test.steps if test.written.title in titles else ():
            _take(state, step, test.written.title.place)
    # Only bots and reports read these, but an error in one is the game's all the same.
    if state.ending:
        for index in range(len(state.game.rules.measures)):
            state.read("measure", index)
    elif not state.is_over:
        for player in state.game.rules.seats:
            state.read("standing_of", player)


def _all_steps(state: State) -> list[Step]:
    return [step for test in state.game.rules.tests for step in test.steps]


def arrange(state: State, step: Step) -> int:
    """Runs a step's `given`. Gives the number of options, or -1 if it asked for a decision."""
    return state.run("arrange", [one for one in _all_steps(state) if one.given].index(step))


def _go_on(state: State) -> None:
    """A game that is built for tests stops after setup."""
    if state.current_player is None and not state.is_over:
        state.run("advance")


def _take(state: State, step: Step, at: Place) -> None:
    written = step.written
    if step.given:
        if state.is_over:
            message = "The game is over, so this `given` comes too late."
            raise Failed(step.given.place, message, "Move it to an earlier step.")
        options = arrange(state, step)
        if options < 0:
            fix = "Set the scene here, and make the move under `moves`."
            raise Failed(step.given.place, "A `given` cannot ask for a decision.", fix)
        if options == 0 and state.current_player is not None:
            raise Failed(step.given.place, "This leaves the player who is deciding with no move.")
    _go_on(state)
    for move in written.moves:
        try:
            state.apply(move.text)
        except IllegalMove as reason:
            raise Failed(move.place, f"`{move.text}` was refused: {_sentence(reason)}") from None
        except RuleError as error:
            when = f"It happens on the move `{move.text}` (line {move.place.line})."
            raise RuleError(
                evolve(one, message=f"{one.message} {when}") for one in error.diagnostics
            ) from None
        _go_on(state)
    expectations = [formula for one in _all_steps(state) for formula in one.expect]
    for formula, test in zip(step.expect, written.expect, strict=True):
        if not state.read("expectation", expectations.index(formula)):
            raise Failed(formula.place, expectation=test)
    _check_options(state, step, written.options_place or at)
    _check_outcome(state, step, at)


def _sentence(reason: IllegalMove) -> str:
    return str(reason) + "." * (not str(reason).endswith((".", "?", "!")))


def _listed(moves: Sequence[str]) -> str:
    more = f" and {len(moves) - _SHOWN} more" * (len(moves) > _SHOWN)
    return ", ".join(f"`{move}`" for move in moves[:_SHOWN]) + more


def _check_options(state: State, step: Step, at: Place) -> None:
    written = step.written
    if written.options is not None:
        legal = {spoken(move.text): move.text for move in state.legal_moves()}
    if isinstance(written.options, int) and written.options != len(legal):
        message = f"Expected {written.options} options, but there are {len(legal)}"
        raise Failed(at, f"{message}: {_listed([*legal.values()])}." if legal else f"{message}.")
    if isinstance(written.options, tuple):
        texts, named = (one.text for one in written.options), state.game.wording.titles.with_names
        wanted = {spoken(text if spoken(text) in legal else named(text)): text for text in texts}
        # A plain text stands for all the lookalikes that it fits, unless one of them is named.
        plain = {spoken(move.text): spoken(move.plain) for move in state.legal_moves()}
        short = wanted.keys() - {plain[key] for key in wanted if plain.get(key, key) != key}
        legal = {plain[key] if plain[key] in short else key: text for key, text in legal.items()}
        missing = [text for key, text in wanted.items() if key not in legal]
        extra = [text for key, text in legal.items() if key not in wanted]
        if missing or extra:
            words = [f"Expected, but not on offer: {_listed(missing)}."] * bool(missing)
            words += [f"On offer, but not expected: {_listed(extra)}."] * bool(extra)
            raise Failed(at, " ".join(words))
    for move, why in written.refused:
        try:
            state.clone().apply(move.text)
        except IllegalMove as reason:
            if spoken(why.text) not in spoken(str(reason)):
                message = f'Expected `{move.text}` to be refused with "{why.text}", but it says: '
                raise Failed(why.place, message + _sentence(reason)) from None
        else:
            raise Failed(move.place, f"Expected `{move.text}` to be refused, but it is allowed.")


def _check_outcome(state: State, step: Step, at: Place) -> None:
    written, names = step.written, state.game.players
    happened = f'the game ended with "{state.ending}"' if state.ending else "the game goes on"
    if state.is_unfinished:
        happened = "the game reached its limit of decisions"
    if (ending := written.ending) and ending.text != (state.ending or "none"):
        titles = ["none", *(one.title for one in state.game.rules.endings)]
        fix = "" if ending.text in titles else suggest(ending.text, titles)
        wanted = "no ending" if ending.text == "none" else f'the ending "{ending.text}"'
        raise Failed(ending.place, f"Expected {wanted}, but {happened}.", fix)
    if written.winners is not None:
        expected = sorted(name.name for name in written.winners)
        winners = sorted(names[seat] for seat in state.winners)
        if not state.ending or expected != winners:
            happened = f"{' and '.join(winners) or 'nobody'} won" if state.ending else happened
            message = f"Expected {' and '.join(expected) or 'nobody'} to win, but {happened}."
            place = written.winners[0].place if written.winners else at
            raise Failed(place, message, _misspelt(expected, names))
    decider = "nobody" if state.current_player is None else names[state.current_player]
    if (named := written.decider) and named.name != decider:
        happened = happened if state.is_over else f"{decider} does"
        message = f"Expected {named.name} to decide, but {happened}."
        raise Failed(named.place, message, _misspelt([named.name], names))


def _misspelt(given: Sequence[str], names: Sequence[str]) -> str:
    return next((suggest(name, names) for name in given if name not in (*names, "nobody")), "")
