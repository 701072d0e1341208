"""Plays a match at one terminal, showing each person only what their seat may know."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from rich.text import Text

from rulekit.bots import Bot, choose_move
from rulekit.game import Move, State
from rulekit.game.words import Json
from rulekit.pictures.zones import zone_pictures
from rulekit.source import InputError, RuleError
from rulekit.source.nodes import spaced
from rulekit.terminal.commands import Commands, Leave
from rulekit.terminal.console import console
from rulekit.terminal.diagnostics import print_diagnostics
from rulekit.terminal.flow import show
from rulekit.terminal.keeping import quoted, write_new
from rulekit.terminal.keyboard import Keyboard
from rulekit.terminal.looks import Looks
from rulekit.terminal.match import Match
from rulekit.terminal.options import show_offer
from rulekit.terminal.table import show_table
from rulekit.terminal.telling import changed_cells, show_result, tell


def _searches(bot: Bot) -> bool:
    return bot.kind == "mcts" or bool(bot.simulations)


class Sitting:
    """`pictures` is the folder for those that the game draws."""

    def __init__(self, match: Match, pictures: Path | None) -> None:
        self._match, self._pictures = match, pictures
        self._rules, self._out = match.state.game.rules, console()
        self._looks, self._keyboard = Looks(self._rules, self._out), Keyboard(self._out)
        has_secrets = self._rules.has_phases or any(z.seen_by for z in self._rules.zones.values())
        self._is_guarded = has_secrets and len(match.people) > 1
        self._stops = self._keyboard.is_live and bool(match.people)
        # Whose view is on the screen. With several people and no secrets, any will do.
        self._viewer = match.people[0] if match.people and not self._is_guarded else None
        # For each viewer, the position up to which they have been told what happened.
        self._told: dict[int | None, State] = {
            state.current_player: state for state in match.decided
        }
        if match.pauses_passed and not self._is_guarded:
            for paused in islice(match.state.pauses(), match.pauses_passed):
                self._told[self._viewer] = paused

    def play(self) -> bool:
        """Returns whether the rules held up. However it stops, the game is not lost."""
        try:
            self._welcome()
            while (seat := self._match.state.current_player) is not None:
                bot = self._match.bots[seat]
                if move := self._think(seat, bot) if bot else self._decide(seat):
                    self._match.make(move)
                if self._match.path and (not bot or _searches(bot)):
                    self._keep()
            self._finish()
        except (Leave, EOFError, KeyboardInterrupt):
            path = self._keep()
            self._cover()
            self._say_saved(path)
        except RuleError as error:
            path = self._keep()
            self._cover()
            print_diagnostics(error.diagnostics, errors=True)
            self._say_saved(path)
            if self._match.failed_move:
                trace = f"To see the way to the error: rulekit replay {quoted(path)} --trace"
                self._out.print(trace, soft_wrap=True)
            return False
        except Exception:
            console(errors=True).print(f"The game is saved in {self._keep()}.", soft_wrap=True)
            raise
        return True

    def _welcome(self) -> None:
        match, looks = self._match, self._looks
        show(self._out, Text(self._rules.name, "bold underline"), self._rules.text.strip())
        seats = (looks.name(seat) + Text(f": {who}") for seat, who in enumerate(match.players))
        self._out.print(Text("   ").join(seats))
        if match.failed_move:
            self._out.print("The rules went wrong on the last move, so this is the one before.")
        if match.people and not match.state.is_over:
            self._out.print(Text("Type a move, its number, or `help`.", "dim"))
        self._out.print()

    def _think(self, seat: int, bot: Bot) -> Move:
        state = self._match.state
        if not _searches(bot):
            return choose_move(state, bot, self._match.seed)
        if not self._is_guarded:
            self._catch_up()
        with self._out.status(Text(f"{state.game.players[seat]} is thinking")):
            return choose_move(state, bot, self._match.seed)

    def _decide(self, seat: int) -> Move | None:
        """None after an undo."""
        state, name = self._match.state, self._match.state.game.players[seat]
        if self._is_guarded and seat != self._viewer:
            self._hand_over(seat, name)
        log, view, moves = self._catch_up(), state.view(seat), state.legal_moves()
        show_table(self._looks, view, changed_cells(log))
        if not (asked := view["decision"])["is_move"] or asked["prompt"]:
            question = asked["prompt"] or f"{spaced(asked['rule'])}: your choice."
            self._out.print(Text(question[:1].upper() + question[1:], "bold"))
        show_offer(self._looks, moves)
        if len(moves) == 1 and self._keyboard.is_live:
            self._out.print(Text("Enter takes it.", "dim"))
        commands = Commands(self._looks, self._match, seat, is_guarded=self._is_guarded)
        phrases = commands.phrases() if self._keyboard.is_live else ()
        while self._match.state is state:
            if move := commands.obey(self._keyboard.ask(f"{name}> ", phrases, seat)):
                return move
        self._rewind_telling()
        return None

    def _rewind_telling(self) -> None:
        state = self._match.state
        for viewer, told in self._told.items():
            if len(told.history) > len(state.history):
                self._told[viewer] = state

    def _hand_over(self, seat: int, name: str) -> None:
        self._cover()
        self._out.print(Text.assemble("Pass the screen to ", self._looks.name(seat), "."))
        if self._keyboard.is_live:
            self._pause(f"Press Enter when only {name} is looking. ")
        self._viewer = seat

    def _cover(self) -> None:
        """Takes one person's secrets off the screen."""
        if self._is_guarded and self._viewer is not None:
            if self._keyboard.is_live:
                self._keyboard.wipe()
            self._viewer = None

    def _pause(self, prompt: str) -> str:
        answer = self._keyboard.ask(prompt, ("end", "quit")).lower().removeprefix("/")
        if answer in ("quit", "exit"):
            raise Leave
        return answer

    def _catch_up(self) -> list[Json]:
        """Tells the viewer what is new, stopping at each `wait`. Gives their whole log."""
        match, viewer = self._match, self._viewer
        log, told = match.state.log(viewer), self._told.get(viewer)
        start, stops = len(told.log(viewer)) if told else 0, self._stops
        new = range(start, len(log)) if stops else ()
        indexes = [index for index in new if log[index]["kind"] in ("wait", "mark")]
        paused = self._paused_since(told) if indexes else {}
        for index in indexes:
            is_wait, (state, passed) = log[index]["kind"] == "wait", paused.get(index, (None, None))
            if not stops or not (is_wait or (state and self._is_swept(state, log[index]["cells"]))):
                continue
            tell(self._looks, log[start:index] if is_wait else log[start : index + 1])
            if state:
                show_table(self._looks, state.view(viewer), changed_cells(log[: index + 1]))
            words = log[index]["text"].rstrip(".") if is_wait else "Go on"
            start, match.pauses_passed = index + 1, passed
            stops = self._pause(f"{words} (Enter, or `end` to run to the end) ") != "end"
        tell(self._looks, log[start:])
        self._told[viewer], match.pauses_passed = match.state, None
        return log

    def _paused_since(self, told: State | None) -> dict[int, tuple[State, int | None]]:
        """The table at each pause, by its event's place in the viewer's log.

        Those since the last move come with how many are before them.
        """
        return {
            len(paused.log(self._viewer)) - 1: (paused, n if state is self._match.state else None)
            for state in self._match.recent
            if not told or len(state.history) >= len(told.history)
            for n, paused in enumerate(state.pauses())
        }

    def _is_swept(self, paused: State, cells: list[str]) -> bool:
        """Whether marked cells have been emptied since, so that they would never be seen."""

        def is_filled(state: State) -> bool:
            board = state.view(self._viewer)["board"]["cells"]
            return all(board[cell]["piece"] for cell in cells)

        return is_filled(paused) and not is_filled(self._match.state)

    def _finish(self) -> None:
        match, state = self._match, self._match.state
        if self._is_guarded and self._told:
            # Everyone hears what the person who has waited longest has missed.
            self._told[None] = min(self._told.values(), key=lambda told: len(told.history))
        self._cover()
        log, view = self._catch_up(), state.view(self._viewer)
        show_table(self._looks, view, changed_cells(log))
        show_result(self._looks, view["result"])
        if match.path:
            path = self._keep()
            again = f"Saved in {path}. To see it again: rulekit replay {quoted(path)}"
            self._out.print(again, soft_wrap=True)
        if pictures := zone_pictures(self._rules, state.game.source.art, view):
            for path in write_new(pictures, self._pictures):
                self._out.print(f"Drew {path}", soft_wrap=True)

    def _keep(self) -> Path:
        try:
            return self._match.save()
        except InputError as error:
            print_diagnostics(error.diagnostics, errors=True)
            return self._match.save_anew()

    def _say_saved(self, path: Path) -> None:
        self._out.print(f"\nThe game is saved in {path}", soft_wrap=True)
        self._out.print(f"To go on: rulekit play --resume {quoted(path)}", soft_wrap=True)
