"""Shows a saved game again, as a spectator saw it or with every rule that ran."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from rich.text import Text

from rulekit.game import Saved, State
from rulekit.game.words import Json
from rulekit.present.marks import Marks
from rulekit.present.scene import scene
from rulekit.present.story import condense
from rulekit.present.text.console import console
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table
from rulekit.source import InputError, RuleError
from rulekit.terminal.play.narration import event_text, show_summary, tell
from rulekit.validate.recording import as_test, moves_as_test

_DEEPEST = 12  # indents; a runaway chain would leave the screen


def replay(saved: Saved, *, trace: bool) -> None:
    """Raises RuleError if the rules go wrong, after showing the way there."""
    game = saved.recipe.build()
    out = console()
    styles = Styles(game, out)
    state, failed, error = _played(saved, check=trace)
    out.print(Text.assemble((game.name, "bold underline"), f"  seed {saved.seed}"))
    if saved.recipe.overrides:
        out.print(f"With {', '.join(saved.recipe.overrides)}")
    if trace:
        _show_trace(styles, [*(state.trace() if state else ()), *failed])
    elif state:
        tell(styles, condense(state.log(None)))
    if state:
        if error:
            move = saved.moves[len(state.history)]
            out.print(Text(f"\nThe rules go wrong on `{move}`. The table before it:", "bold"))
        last = scene(state, None, Marks().after(state.log(None)))
        show_table(styles, last)
        if (seat := state.current_player) is None:
            show_summary(styles, last)
        elif not error:
            out.print(f"The game is not over: {game.players[seat]} decides next.")
    if error:
        raise error


def show_as_test(saved: Saved, title: str) -> None:
    """A game whose rules go wrong makes a test that fails until they are mended."""
    state, _, error = _played(saved, check=False)
    if state and not error:
        test = as_test(state, title)
    else:
        test = moves_as_test(saved.recipe.build(), saved.seed, saved.moves, title)
    console().print(test, end="", soft_wrap=True)


def _played(saved: Saved, *, check: bool) -> tuple[State | None, list[Json], RuleError | None]:
    """The last good position, and after an error the trace from there to it."""
    state = None
    try:
        for later in saved.states(check=check):
            state = later
    except InputError:
        raise
    except RuleError as error:
        return state, _way_to_error(saved, state, check), error
    return state, [], None


def _way_to_error(saved: Saved, state: State | None, check: bool) -> list[Json]:
    attempt = state.clone() if state else State(saved.recipe.build(), saved.seed, check)
    with suppress(RuleError):
        if state:
            attempt.apply(saved.moves[len(state.history)])
        else:
            attempt.begin()
    return attempt.failed_trace()


def _show_trace(styles: Styles, events: Iterable[Json]) -> None:
    """Each line starts with its place in the rules, and is indented by its depth of calls."""
    placed = [(f"{event['file']}:{event['line']}:", event) for event in events]
    width = max((len(place) for place, _ in placed), default=0)
    running: list[str] = []  # the rules under way, the outermost first
    for place, event in placed:
        text = event_text(styles, event, indent="")
        if event["kind"] == "rule":
            running[max(event["depth"] - 1, 0) :] = [event["rule"]]
            text = Text(f"{styles.symbol('▸', '>')} {event['text']}", "cyan")
        while running and running[-1] != event["rule"]:
            running.pop()
        depth = min(len(running), _DEEPEST) - (event["kind"] == "rule")
        line = Text.assemble((place.ljust(width), "dim"), " ", "  " * depth, text)
        styles.out.print(line, soft_wrap=True)
