"""A table that outlasts one game: it starts and loads others, and follows an edited rule file."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from rulekit.game import Game, IllegalMove, Saved
from rulekit.play.match import Halt, Match
from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.present.pictures.loading import build_with_art
from rulekit.source import Diagnostic, RuleError
from rulekit.source.overrides import is_seating


class Refused(Exception):
    """A request that changes nothing. Its text says why."""


class Table:
    def __init__(
        self, file: RuleFile, saver: Saver, players: Sequence[str] | None, seed: int | None
    ) -> None:
        """Raises RuleError."""
        self.file, self.saver = file, saver
        self.game = file.load(len(players) if players else None)  # as the file last had it right
        self.match = Match(self.game, _new_seed() if seed is None else seed, players)
        self.halt: Halt | None = None
        self.mistakes: tuple[Diagnostic, ...] = ()  # in the file as it is now
        self.failure: tuple[Diagnostic, ...] = ()  # met while playing
        self.edition = 0  # counts new games and new rules, and nothing that a seat does in one
        self.news = ""  # what began this edition
        self.kept = ""  # says where a game has been put, so that it is not lost

    @property
    def fullest_match(self) -> Match:
        """Until somebody plays on from a halt, the moves past it are kept."""
        return self.halt.earlier if self.halt else self.match

    @property
    def is_worth_keeping(self) -> bool:
        """Whether the game is under way, or is in a file that the next would be written over."""
        match = self.fullest_match
        return match.has_begun and (not match.is_over or self.saver.chosen is not None)

    def play(self, seat: int | None, move: str) -> None:
        if self.match.choice_of(seat) is None:
            raise Refused("It is not your move.")
        try:
            self.match.play(move, seat)
        except IllegalMove as reason:
            raise Refused(str(reason)) from None
        except RuleError as error:
            self.failure = error.diagnostics
            raise Refused("The rules went wrong, so the move was not made.") from None
        self._played_on()

    def go_on(self) -> None:
        """Past a pause, or from a halt."""
        self.match.go_on()
        self._played_on()

    def undo(self, seats: list[int]) -> None:
        if not self.match.may_undo(seats):
            raise Refused("There is no move of yours to take back.")
        self.match.undo(seats)
        self._played_on()

    def save(self) -> Path:
        """Where the file cannot be written, the game goes into another, and `kept` says so."""
        match = self.fullest_match
        path = self.saver.rescue(match.saved(), match.game.name)
        self.kept = " ".join(self.saver.notes()) or self.kept
        return path

    def start(self, players: Sequence[str]) -> Match:
        """A new game, to `put` on the table. It may be slow. Raises RuleError."""
        game = self.game if len(players) == len(self.game.players) else self.file.load(len(players))
        return Match(game, _new_seed(), players)

    def open(self, saved: Saved, players: Sequence[str] | None = None) -> Match:
        """A saved game under its own rules, to `put` on the table. It is slow. Raises RuleError."""
        game = build_with_art(its := saved.recipe)
        self._seat_decks_as(game)
        mine = self.game.recipe
        same_files = self.game.source.bundle["files"] == game.source.bundle["files"]
        is_same = same_files and mine == evolve(its, bundle=mine.bundle, engine=mine.engine)
        return Match.resume(saved, self.game if is_same else game, players)

    def put(self, match: Match, *, is_new: bool, keep: bool | None = None) -> None:
        """In place of the game on the table, which is kept in a file unless `keep` says not to."""
        self.kept = self._keep() if (self.is_worth_keeping if keep is None else keep) else ""
        self.game = match.game if is_new else self.game
        self.saver.begin()
        self._lay(match, "" if is_new else "The saved game is on the table.")
        self._save_if_chosen()

    def follow(self, game: Game) -> None:
        """Replays the game under the file as it is now. Raises RuleError."""
        match, halt = self.fullest_match.under(game)
        self.game, self.mistakes = game, ()
        news = "" if halt else "The rules changed, and the game so far was replayed under them."
        self._lay(match, news, halt)

    def keep_earlier_rules(self) -> None:
        """Goes back from a halt to the whole game, under the rules that it was played by."""
        self._lay(self.fullest_match, "")

    def _seat_decks_as(self, game: Game) -> None:
        """So that a saved game keeps its decks when it is replayed under the file."""
        others = [one for one in self.file.overrides if not is_seating(one)]
        seated = (*others, *filter(is_seating, game.recipe.overrides))
        if game.name == self.game.name and set(seated) != set(self.file.overrides):
            with suppress(RuleError):  # the file has lost one of those decks
                self.game = evolve(self.file, overrides=seated).load(len(game.players))
                self.file.overrides = seated

    def _keep(self) -> str:
        match = self.fullest_match
        return f"The game as it stood is kept in {self.saver.keep(match.saved(), match.game.name)}."

    def _lay(self, match: Match, news: str, halt: Halt | None = None) -> None:
        self.match, self.halt, self.news = match, halt, news
        self.failure = halt.diagnostics if halt else ()
        self.edition += 1

    def _played_on(self) -> None:
        if self.halt:
            self.kept = self._keep()
            self.saver.begin()  # or the next save would go over the file that keeps it
        self.halt, self.failure = None, ()
        self._save_if_chosen()

    def _save_if_chosen(self) -> None:
        if self.saver.chosen:
            self.save()


def _new_seed() -> int:
    # Long enough that a seat cannot find it by trying them all against what it was dealt.
    return secrets.randbits(53)
