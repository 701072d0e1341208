"""What a person may type at a decision: a move, its number, or a command."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from rulekit.game import IllegalMove, Move
from rulekit.game.moves import Part, find_move, spoken, why_not
from rulekit.game.selections import Selection, after_head
from rulekit.game.words import GOES_ON
from rulekit.play.match import Match
from rulekit.play.saving import Saver, write_new
from rulekit.play.seats import followed_through, hints
from rulekit.present.names import file_stem
from rulekit.present.text.layout import show, two_columns
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table, show_zones
from rulekit.source import InputError, RuleError, suggest
from rulekit.terminal.play.options import show_moves, show_offer, show_selection
from rulekit.terminal.play.rules import show_rules, topics
from rulekit.validate.recording import as_test

_HELP = {
    "moves [WORDS]": "Lists the moves, or those with these words.",
    "rules [NAME]": "Shows the rules, or one of them.",
    "look [ZONE]": "Shows the table again, or everything in a zone.",
    "hint": "Asks a bot, which knows only what you know.",
    "undo": "Goes back to your last decision. The dice will fall the same way.",
    "test [TITLE]": "Writes the game so far as a test for the rule file.",
    "save [FILE]": "Saves the game, now and after each move.",
    "quit": "Saves the game and leaves, as Ctrl-C does.",
    "help": "Shows this list.",
}
_NAMES = [usage.split()[0] for usage in _HELP]
_ALIASES = {"?": "help", "exit": "quit"}
_HINTS = 3


def move_phrases(moves: Sequence[Move]) -> list[str]:
    """Each move, and each without the names of its boards where that leaves one meaning."""

    def short(part: Part) -> str:
        bare = part.text.rpartition(" ")[2]
        return bare if bare in part.others else part.text

    texts = Counter(" ".join([move.verb, *map(short, move.parts)]) for move in moves)
    return [*map(str, moves), *(text for text, count in texts.items() if count == 1)]


class Leave(Exception):
    """The person has asked to stop."""


class Commands:
    """`is_guarded` when people who share the screen keep secrets from one another."""

    def __init__(
        self, styles: Styles, match: Match, saver: Saver, seat: int, *, is_guarded: bool
    ) -> None:
        self._styles, self._out, self._match, self._saver = styles, styles.out, match, saver
        self._state, self._seat, self._is_guarded = match.state, seat, is_guarded
        self._moves = self._state.legal_moves()
        self._selection = self._state.selection()
        self._verbs = {spoken(choice.verb) for choice in match.game.compiled.choices}
        pools = dict.fromkeys(pool.name for pool in match.game.rules.pools if pool.name)
        rows = [name.removesuffix(" 1") for name in styles.rules["zones"] if name.endswith(" 1")]
        self._zones = [*styles.rules["zones"], *rows, *pools]

    def offer(self) -> None:
        if self._selection:
            show_selection(self._styles, self._selection, self._moves)
        else:
            show_offer(self._styles, self._moves)

    def on_enter(self) -> str:
        """What an empty line does, in words. Blank if it does nothing."""
        if len(self._moves) != 1:
            return ""
        (only,) = self._moves
        if self._selection is None:
            return "Enter takes it."
        if not only.parts:
            return f"Enter chooses nothing{' more' * bool(self._selection.picked)}."
        return f"Enter picks {self._styles.titles.shown(only.parts[0].text)}."

    def phrases(self) -> list[str]:
        """All that Tab may complete."""
        commands = [
            *_NAMES,
            *(f"rules {topic.name}" for topic in topics(self._styles)),
            *(f"look {name}" for name in self._zones),
        ]
        return [
            *move_phrases(self._moves),
            *(self._typed(one) for one in commands),
        ]

    def obey(self, line: str) -> Move | str | None:
        """The move that the line means. Otherwise it is answered, as a command or a mistake."""
        if not line:
            return self._moves[0] if len(self._moves) == 1 else None
        if (move := find_move(line, self._moves)) and not move.text.endswith(GOES_ON):
            return move
        word, _, rest = line.removeprefix("/").partition(" ")
        name = _ALIASES.get(word.lower(), word.lower())
        if name in _NAMES and not self._is_verb(line):
            command: Callable[[str], None] = getattr(self, f"_do_{name}")
            command(rest.strip())
            return None
        try:
            return self._meant(line)
        except IllegalMove as reason:
            self._out.print(Text(str(reason), "bold red"))
            return None

    def _meant(self, line: str) -> Move | str:
        try:
            return self._selection_meant(line) or self._move_meant(line)
        except IllegalMove:
            if line.isdecimal() or (named := self._state.with_names(line)) == line:
                raise
            return self._selection_meant(named) or self._move_meant(named)

    def _is_verb(self, line: str) -> bool:
        return any(f"{spoken(line)} ".startswith(f"{verb} ") for verb in self._verbs)

    def _typed(self, command: str) -> str:
        """A game's own verb wins, and the command of that name then needs a slash."""
        return f"/{command}" if self._is_verb(command) else command

    def _selection_meant(self, line: str) -> str | None:
        """A line that is made of, or ends in, several things. It is tried before it is given."""
        if self._selection:
            line = self._in_words(self._selection, line)
        elif not any(after_head(line, self._openings())):
            return None
        # Only the refusal matters here: an error in the rules is met when the move is made.
        with suppress(RuleError):
            self._state.after(line)
        return line

    def _openings(self) -> list[Move]:
        """The moves that begin a selection, allowed or not."""
        if not self._state.game.compiled.links["HAS_SELECTIONS"]:
            return []
        named = [*self._moves, *(move for move, _ in self._state.refusals())]
        return [move for move in named if move.text.endswith(GOES_ON)]

    def _in_words(self, selection: Selection, line: str) -> str:
        """With its verb, and with names in place of the numbers that they are listed by."""
        numbers, items = line.replace(",", " ").split(), selection.items
        if selection.is_of_numbers or not all(one.isdecimal() and len(one) < 10 for one in numbers):
            has_verb = f"{spoken(line)} ".startswith(f"{spoken(selection.verb)} ")
            return line if has_verb else f"{selection.verb} {line}"
        if find_move("skip", self._moves) and [*map(int, numbers)] == [len(items) + 1]:
            return "skip"
        if not all(1 <= int(one) <= len(items) for one in numbers):
            raise IllegalMove(f"There is no such number. They go from 1 to {len(items)}.")
        return selection.line(selection.verb, [items[int(one) - 1] for one in numbers])

    def _move_meant(self, line: str) -> Move:
        moves = self._moves
        if line.isdecimal():
            if len(line) < 10 and 1 <= int(line) <= len(moves):
                return moves[int(line) - 1]
            raise IllegalMove(f"There is no such number. The moves go from 1 to {len(moves)}.")
        refused = self._state.refusals()
        if not self._is_verb(line):
            # The verb may be left out where that leaves one meaning.
            named = [*moves, *(move for move, _ in refused)]
            verbs = {move.verb for move in named}
            meant = [move for verb in verbs if (move := find_move(f"{verb} {line}", named))]
            near = suggest(line.split()[0].removeprefix("/"), [*self._verbs, *_NAMES])
            if len(meant) == 1:
                line = meant[0].text
            elif any(f"`{name}`?" in near for name in _NAMES):
                raise IllegalMove(f"`{line[:80]}` is not a move or a command. {near}")
        if move := find_move(line, moves):
            return move
        forms = [self._state.game.compiled.choices[move.choice] for move in moves]
        raise IllegalMove(why_not(line, moves, refused, forms))

    def _do_help(self, _: str) -> None:
        table = two_columns("bold")
        for usage, text in _HELP.items():
            table.add_row(f"  {self._typed(usage)}", text)
        example = f"Type a move, such as `{self._moves[0]}`, or its number. Tab completes it."
        show(self._out, example, table)

    def _do_moves(self, words: str) -> None:
        if self._selection:
            self.offer()
        else:
            show_moves(self._styles, self._moves, words)

    def _do_rules(self, name: str) -> None:
        show_rules(self._styles, name)

    def _do_look(self, name: str) -> None:
        scene = self._match.frames(self._seat)[-1].scene()
        if not name:
            show_table(self._styles, scene)
        elif zone := next((one for one in self._zones if spoken(one) == spoken(name)), None):
            show_zones(self._styles, scene["view"], zone)
        else:
            self._out.print(f"There is no zone `{name}`. {suggest(name, self._zones)}".strip())

    def _do_hint(self, _: str) -> None:
        if len(self._moves) == 1:
            self._out.print(f"Hint: {self._moves[0]} is the only move.")
            return
        with self._out.status("Thinking"):
            adviser, ranked = hints(self._state)
            best = followed_through(self._state, ranked[0][0])
        table = two_columns()
        for move, share, score in () if self._selection else ranked[:_HINTS]:
            label = f"  {self._moves.index(move) + 1}) {move}"
            table.add_row(label, f"scores {score:.0%}, in {share:.0%} of the search")
        show(self._out, Text.assemble((f"Hint: {best}", "bold"), f", by {adviser}"), table)

    def _do_undo(self, _: str) -> None:
        match, seats = self._match, [self._seat]
        if not (match.may_undo(seats) or self._is_guarded):
            seats = match.seats.people
        if not match.may_undo(seats):
            self._out.print("You have no move to undo.")
            return
        others = " and ".join(match.game.players[one] for one in match.undo_erases(seats))
        also = f", and what {others} chose after it" * bool(others)
        self._out.print(f"Took back `{match.undo(seats)}`{also}.")

    def _do_test(self, title: str) -> None:
        test = as_test(self._state, title)
        if self._is_guarded:
            path = write_new({f"{file_stem(self._match.game.name)}.test.txt": test})[0]
            self._out.print(f"The test holds every seat's moves, so it is in {path}.")
            self._out.print("Paste it under `tests:` in the rule file.")
        else:
            self._out.print("Paste this under `tests:` in the rule file, and add an `expect`:\n")
            self._out.print(test, soft_wrap=True)

    def _do_save(self, name: str) -> None:
        try:
            goal = Path(name.strip("\"'")).expanduser() if name else None
            path = self._saver.chosen = self._saver.save(
                self._match.saved(), self._match.game.name, goal
            )
        except InputError as error:
            for found in error.diagnostics:
                self._out.print(Text(f"{found.message} {found.fix}", "bold red"))
        except (OSError, RuntimeError, ValueError):  # what `Path` raises for an impossible name
            self._out.print(Text(f"`{name[:80]}` cannot be the name of a file.", "bold red"))
        else:
            for words in (*self._saver.notes(), f"Saved in {path}."):
                self._out.print(words, soft_wrap=True)

    def _do_quit(self, _: str) -> None:
        raise Leave
