"""The table that the server keeps: the game on it, its seats, its bots, and the file it follows.

Everything here runs on the event loop. Whatever is slow is done on a thread, with a copy.
"""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rulekit.bots import Cancelled, advise, choose_move, parse_bot
from rulekit.bots.readiness import ready
from rulekit.game import Game, IllegalMove, Move
from rulekit.source import Diagnostic, InputError, Place, RuleError
from rulekit.terminal.match import HUMAN, default_players
from rulekit.web.match import Match, Snag
from rulekit.web.rulefile import RuleFile
from rulekit.web.shelf import Shelf, open_save

_WATCH_SECONDS = 0.15
_BOT_SECONDS = 0.6  # the least between a bot's moves, so that a person can follow them


class Refused(Exception):
    """A request that changes nothing. Its text says why."""


def seated(players: Sequence[str], game: Game) -> tuple[str, ...]:
    """A player for each seat: unless told, a person and then bots. Raises InputError."""
    count = len(game.players)
    usual = default_players(count)
    named = [one if one == HUMAN else str(parse_bot(one, game)) for one in players]
    return tuple([*named, *usual[len(named) :]][:count])


class Table:
    def __init__(
        self, file: RuleFile, shelf: Shelf, players: Sequence[str] | None, seed: int | None
    ) -> None:
        """Raises RuleError."""
        self.file, self.shelf = file, shelf
        self.game = file.load(len(players) if players else None)  # as the file last had it right
        self.players = seated(players or (), self.game)
        self.match = Match(self.game, _new_seed() if seed is None else seed)
        self.snag: Snag | None = None
        self.mistakes: tuple[Diagnostic, ...] = ()  # in the file as it is now
        self.failure: tuple[Diagnostic, ...] = ()  # met while playing
        self.edition = 0  # counts new games and new rules, and nothing that a seat does in one
        self.news = ""  # what began this edition
        self.training: int | None = None  # how far a bot's training has come, in per cent
        self.is_closed = False
        self._changed = asyncio.Event()
        self._loading = asyncio.Lock()

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == HUMAN]

    @property
    def fullest_match(self) -> Match:
        """Until somebody plays on from a snag, the moves past it are kept."""
        return self.snag.earlier if self.snag else self.match

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def next_change(self) -> None:
        await self._changed.wait()

    def close(self) -> None:
        self.is_closed = True
        self.announce()

    def play(self, seat: int | None, move: str) -> None:
        if seat is None or seat != self.match.decider:
            raise Refused("It is not your move.")
        try:
            self.match.play(move)
        except IllegalMove as reason:
            raise Refused(str(reason)) from None
        except RuleError as error:
            self._fail(error)
            raise Refused("The rules went wrong, so the move was not made.") from None
        self.played_on()

    def go_on(self) -> None:
        """Past a pause, or from a snag."""
        self.match.go_on()
        self.played_on()

    def undo(self, seats: list[int]) -> None:
        index = self.match.last_move_of(seats)
        if index is None:
            raise Refused("There is no move of yours to take back.")
        self.match.rewind(index)
        self.played_on()

    def played_on(self) -> None:
        self.snag, self.failure = None, ()
        if self.shelf.chosen:
            try:
                self.save()
            except InputError as error:
                self.news = str(error.diagnostics[0].message)
        self.announce()

    def save(self) -> Path:
        return self.shelf.put(self.fullest_match, self.players)

    async def hint(self, seat: int | None) -> Move:
        if seat is None or seat != self.match.decider:
            raise Refused("It is not your move.")
        moment = self.match.now
        try:
            ranked = await asyncio.to_thread(
                advise,
                moment.state.clone(),
                0,  # not the game's own seed, which is a secret
                cancelled=lambda: self.is_closed or self.match.now is not moment,
            )
        except Cancelled:
            raise Refused("The game has moved on.") from None
        return ranked[0][0]

    async def new_game(self, players: Sequence[str]) -> None:
        seated(players, self.game)  # refuses an unknown bot
        async with self._loading:
            if len(players) != len(self.game.players):
                self.game = await asyncio.to_thread(self.file.load, len(players))
            self.shelf.begin()
            self._lay(Match(self.game, _new_seed()), players, "")

    async def load(self, source: Path | bytes, players: Sequence[str] | None = None) -> None:
        async with self._loading:
            match, sat = await asyncio.to_thread(open_save, source, self.file.engine)
            seated(players or sat, match.game)  # refuses an unknown bot
            mine, its = self.game.recipe, match.game.recipe
            same_files = self.game.source.bundle["files"] == match.game.source.bundle["files"]
            if same_files and (mine.overrides, mine.players) == (its.overrides, its.players):
                match, _ = match.under(self.game)
            self.shelf.begin()
            self._lay(match, players or sat, "The saved game is on the table.")

    async def follow_file(self) -> None:
        """Replays the game under the file as it is now."""
        async with self._loading:
            try:
                game = await asyncio.to_thread(self.file.reload, len(self.players))
                self._replay(game)
            except RuleError as error:
                self.mistakes = error.diagnostics
            except Exception as error:  # a fault of rulekit's own must not stop the watching
                message = f"rulekit itself failed on this file: {error!r}."
                place, fix = Place(self.file.name, 1, 1), "Undo the last edit, and report this."
                self.mistakes = (Diagnostic(place, "error", "internal-error", message, fix),)
            self.announce()

    async def watch(self) -> None:
        while not self.is_closed:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.file.has_changed():
                await self.follow_file()

    async def run_bots(self) -> None:
        while not self.is_closed:
            seat = self.match.decider
            if seat is None or seat in self.humans or self.snag or self.failure:
                await self.next_change()
            else:
                with suppress(Cancelled, Refused):
                    await self._bot_move(seat)

    async def _bot_move(self, seat: int) -> None:
        moment, seed = self.match.now, self.match.seed * len(self.players) + seat

        def is_stale() -> bool:
            return self.is_closed or self.match.now is not moment

        state, loop = moment.state.clone(), asyncio.get_running_loop()
        bot = parse_bot(self.players[seat], state.game)

        def think() -> Move:
            def tell(_: str, done: int, total: int) -> None:
                loop.call_soon_threadsafe(self._show_training, 100 * done // total)

            try:
                # A move taken back is no reason to start training again, but new rules are.
                [trained] = ready(state.game, [bot], None, tell, lambda: self._has_left(state.game))
            finally:
                loop.call_soon_threadsafe(self._show_training, None)
            return choose_move(state, trained, seed, is_stale)

        pace = asyncio.sleep(0 if state.view(None)["together"] else _BOT_SECONDS)
        try:
            move, _ = await asyncio.gather(asyncio.to_thread(think), pace)
        except RuleError as error:
            if not is_stale():
                self._fail(error)
            return
        if not is_stale():
            self.play(seat, move.text)

    def _has_left(self, game: Game) -> bool:
        return self.is_closed or self.match.game is not game

    def _show_training(self, percent: int | None) -> None:
        if percent != self.training:
            self.training = percent
            self.announce()

    def _replay(self, game: Game) -> None:
        seated(self.players, game)  # refuses a file that has lost a strategy that is playing
        match, snag = self.fullest_match.under(game)
        self.game, self.mistakes = game, ()
        news = "" if snag else "The rules changed, and the game so far was replayed under them."
        self._lay(match, self.players, news, snag)

    def _lay(
        self, match: Match, players: Sequence[str], news: str, snag: Snag | None = None
    ) -> None:
        self.match, self.players = match, seated(players, match.game)
        self.snag, self.failure, self.news = snag, (), news
        self.edition += 1
        self.announce()

    def _fail(self, error: RuleError) -> None:
        self.failure = error.diagnostics
        self.announce()


def _new_seed() -> int:
    # Long enough that a seat cannot find it by trying them all against what it was dealt.
    return secrets.randbits(53)
