"""Plays a match at one terminal, showing each person only what their seat may know."""

from __future__ import annotations

import signal
from pathlib import Path

from rich.text import Text

from rulekit.bots import Bot
from rulekit.game import Move
from rulekit.game.words import Json
from rulekit.play.chances import chances
from rulekit.play.closing import on_closing
from rulekit.play.match import Match
from rulekit.play.saving import Saver, write_new
from rulekit.play.seats import trained_already
from rulekit.present.names import quoted
from rulekit.present.pictures.zones import zone_pictures
from rulekit.present.text.console import console
from rulekit.present.text.layout import show
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table
from rulekit.source import RuleError
from rulekit.terminal.diagnostics import print_diagnostics
from rulekit.terminal.play.commands import Commands, Leave
from rulekit.terminal.play.keyboard import Keyboard
from rulekit.terminal.play.narration import show_summary, tell
from rulekit.terminal.training import with_training


def _searches(bot: Bot) -> bool:
    return bot.kind == "mcts" or bool(bot.simulations)


class Screen:
    """`pictures` is the folder for those that the game draws."""

    def __init__(self, match: Match, saver: Saver, pictures: Path | None) -> None:
        self._match, self._saver, self._pictures, self._out = match, saver, pictures, console()
        self._styles, self._keyboard = Styles(match.game, self._out), Keyboard(self._out)
        people = match.seats.people
        self._is_guarded = match.game.hides_things and len(people) > 1
        self._is_watched = self._stops = self._keyboard.is_live and bool(people)
        # Whose view is on the screen. With several people and no secrets, any will do.
        self._viewer = people[0] if people and not self._is_guarded else None
        # For each viewer, the last moment that they have been told of.
        self._told: dict[int | None, int] = {
            one.mover: index - 1 for index, one in enumerate(match.moments) if one.mover in people
        }
        if match.now.passed:
            self._told[self._viewer] = len(match.moments) - 2

    def play(self) -> bool:
        """Returns whether the rules held up. However it stops, the game is not lost."""
        match = self._match
        with_training(match.game, match.seats.bots.values())
        with on_closing(signal.default_int_handler, self._keep):
            try:
                self._run(match.seats.ready_bots())
            except (Leave, EOFError, KeyboardInterrupt):
                self._leave()
            except RuleError as error:
                path = self._leave(error)
                if match.failed_move:
                    self._say(f"To see the way to the error: rulekit replay {quoted(path)} --trace")
                return False
            except Exception:
                console(errors=True).print(f"The game is saved in {self._keep()}.", soft_wrap=True)
                raise
        return True

    def _run(self, bots: dict[int, Bot]) -> None:
        match = self._match
        self._welcome()
        while not match.is_over:
            if (seat := match.decider) is None:
                self._wait()
                continue
            bot = bots.get(seat)
            if move := self._think(bot) if bot else self._decide(seat):
                match.play(move)
            if self._saver.chosen and (not bot or _searches(bot)):
                self._keep()
        self._finish()

    def _welcome(self) -> None:
        match, styles = self._match, self._styles
        for note in self._saver.notes():
            self._say(note)
        show(self._out, Text(match.game.name, "bold underline"), styles.rules["text"].strip())
        seats = (styles.name(seat) + Text(f": {who}") for seat, who in enumerate(match.seats.names))
        self._out.print(Text("   ").join(seats))
        if match.failed_move:
            self._out.print("The rules went wrong on the last move, so this is the one before.")
        if match.seats.people and not match.state.is_over:
            self._out.print(Text("Type a move, its number, or `help`.", "dim"))
        self._out.print()

    def _think(self, bot: Bot) -> Move:
        if not _searches(bot):
            return self._match.bot_move(bot, self._match.state)
        if not self._is_guarded:
            self._catch_up()
        seat, _ = self._match.state.known_seats(self._viewer)  # who decides may be a secret
        name = "Somebody" if seat is None else self._styles.names[seat]
        with self._out.status(Text(f"{name} is thinking")):
            return self._match.bot_move(bot, self._match.state)

    def _decide(self, seat: int) -> Move | str | None:
        """None after an undo."""
        match, name = self._match, self._styles.names[seat]
        if self._is_guarded and seat != self._viewer:
            self._hand_over(seat, name)
        self._catch_up()
        moment, self._stops = match.now, self._is_watched
        if self._is_guarded and seat in match.notices:
            self._out.print(Text(match.notices[seat], "bold"))
        if prompt := self._show_table(seat)["prompt"]:
            words = f"{prompt['question']} {prompt['text']}".strip() or "Your choice:"
            if prompt["question"] or prompt["text"] or not match.state.selection():
                self._out.print(Text(words, "bold"))
        commands = Commands(self._styles, match, self._saver, seat, is_guarded=self._is_guarded)
        commands.offer()
        if self._keyboard.is_live and (words := commands.on_enter()):
            self._out.print(Text(words, "dim"))
        phrases = commands.phrases() if self._keyboard.is_live else ()
        while match.now is moment and match.decider == seat:
            if move := commands.obey(self._keyboard.ask(f"{name}> ", phrases, seat)):
                return move
        self._told = {one: min(at, len(match.moments) - 1) for one, at in self._told.items()}
        return None

    def _wait(self) -> None:
        """At a pause in the rules."""
        if self._stops:
            self._catch_up(is_pause=True)
            scene = self._show_table(self._viewer)
            show_summary(self._styles, scene)
            words = "Go on" if scene["pause"] == "Continue" else scene["pause"].rstrip(".")
            self._stops = self._pause(f"{words} (Enter, or `end` to run to the end) ") != "end"
        self._match.go_on()

    def _hand_over(self, seat: int, name: str) -> None:
        self._cover()
        self._out.print(Text.assemble("Pass the screen to ", self._styles.name(seat), "."))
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

    def _catch_up(self, *, is_pause: bool = False) -> None:
        """Tells the viewer what is new. The prompt of a pause stands for its own line."""
        frames, told = self._match.frames(self._viewer), self._told.get(self._viewer, -1)
        first = len(frames)
        while first and frames[first - 1].index > told:
            first -= 1
        lines = [line for frame in frames[first:] for line in frame.lines]
        tell(
            self._styles,
            lines[:-1] if is_pause and lines and lines[-1]["kind"] == "wait" else lines,
        )
        self._told[self._viewer] = len(self._match.moments) - 1

    def _show_table(self, seat: int | None) -> Json:
        scene = self._match.frames(seat)[-1].scene()
        show_table(self._styles, scene)
        return scene

    def _finish(self) -> None:
        match = self._match
        if self._is_guarded and self._told:
            # Everyone hears what the person who has waited longest has missed.
            self._told[None] = min(self._told.get(seat, -1) for seat in match.seats.people)
        self._cover()
        self._catch_up()
        scene = self._show_table(self._viewer)
        show_summary(self._styles, scene)
        if self._saver.chosen:
            path = self._keep()
            self._say(f"Saved in {path}. To see it again: rulekit replay {quoted(path)}")
        if pictures := zone_pictures(match.game.rules, match.game.source.art, scene["view"]):
            for path in write_new(pictures, self._pictures):
                self._say(f"Drew {path}")
        if self._is_watched and match.state.made and (bot := trained_already(match.game)):
            turns = [f"  {turn.text}" for turn in chances(match.moments, bot).turns]
            show(self._out, *["\nWhere it turned, by the trained bot:"] * bool(turns), *turns)

    def _keep(self) -> Path:
        path = self._saver.rescue(self._match.saved(), self._match.game.name)
        for note in self._saver.notes():
            console(errors=True).print(note, soft_wrap=True)
        return path

    def _leave(self, error: RuleError | None = None) -> Path:
        path = self._keep()
        self._cover()
        print_diagnostics(error.diagnostics if error else (), errors=True)
        self._say(f"\nThe game is saved in {path}")
        self._say(f"To go on: rulekit play --resume {quoted(path)}")
        return path

    def _say(self, words: str) -> None:
        """On one line, so that a path or a command in it can be copied."""
        self._out.print(words, soft_wrap=True)
