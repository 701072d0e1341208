"""Keeps a table going: runs its bots, watches its file, and tells the pages when it changes.

Everything here runs on the event loop. Whatever is slow is done on a thread.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from rulekit.bots import Bot, Cancelled
from rulekit.bots.readiness import is_untrained
from rulekit.game import Move
from rulekit.play.chances import Chances, chances
from rulekit.play.match import Match
from rulekit.play.moments import Moment
from rulekit.play.seats import Seats, followed_through, hints, trained_already
from rulekit.play.table import Refused, Table
from rulekit.source import Diagnostic, Place, RuleError

_WATCH_SECONDS = 0.15
# The least between a bot's moves, so that a person can follow them; and after a trick is taken.
_BOT_SECONDS, _SWEPT_SECONDS = 0.6, 1.5


class Host:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.training: int | None = None  # how far a bot's training has come, in per cent
        self.is_closed = False
        self._bots: tuple[Seats, dict[int, Bot]] | None = None
        self._review: tuple[Moment, Chances | None] | None = None  # of the game that ended there
        self._wants_review: Moment | None = None  # even if a bot must be trained for it
        self._changed = asyncio.Event()
        self._loading = asyncio.Lock()

    @property
    def chances(self) -> Chances | None:
        return self._review[1] if self._review and self._review[0] is self.table.match.now else None

    def announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def next_change(self) -> None:
        await self._changed.wait()

    def close(self) -> None:
        self.is_closed = True
        self.announce()

    def ask_for_chances(self) -> None:
        if not self.table.match.is_over:
            raise Refused("Chances are shown once the game is over.")
        self._wants_review, self._review = self.table.match.now, None

    async def hint(self, seat: int | None) -> tuple[str, Move]:
        match = self.table.match
        if (state := match.choice_of(seat)) is None:
            raise Refused("It is not your move.")
        moment = match.now

        def is_stale() -> bool:  # in a simultaneous phase, others' moves change nothing here
            return self.is_closed or not (self.table.match.now is moment or state.is_together)

        try:
            adviser, ranked = await asyncio.to_thread(hints, state.clone(), is_stale)
            return adviser, await asyncio.to_thread(followed_through, state, ranked[0][0], is_stale)
        except Cancelled:
            raise Refused("The game has moved on.") from None

    async def put(self, make: Callable[[], Match], *, is_new: bool, keep: bool | None) -> None:
        async with self._loading:
            self.table.put(await asyncio.to_thread(make), is_new=is_new, keep=keep)

    async def follow_file(self) -> None:
        table = self.table
        async with self._loading:
            try:
                table.follow(
                    await asyncio.to_thread(table.file.reload, len(table.match.game.players))
                )
            except RuleError as error:
                table.mistakes = error.diagnostics
            except Exception as error:  # a fault of rulekit's own must not stop the watching
                message = f"rulekit itself failed on this file: {error!r}."
                place, fix = Place(table.file.name, 1, 1), "Undo the last edit, and report this."
                table.mistakes = (Diagnostic(place, "error", "internal-error", message, fix),)
            self.announce()

    async def watch(self) -> None:
        while not self.is_closed:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.table.file.has_changed():
                await self.follow_file()

    async def run_bots(self) -> None:
        while not self.is_closed:
            match, moment, changed = self.table.match, self.table.match.now, self._changed
            try:
                with suppress(Cancelled, Refused):
                    if self.table.halt or self.table.failure or not await self._work(match):
                        await changed.wait()
                        continue
            except RuleError as error:
                if self.table.match.now is moment:
                    self.table.failure = error.diagnostics
            self.announce()

    async def _work(self, match: Match) -> bool:
        """Does the next thing that waits for a bot, and says whether there was one."""
        if self._bots is None or self._bots[0] is not match.seats:
            self._bots = match.seats, await self._ready(match.seats)
        elif match.decider in self._bots[1]:
            await self._move(match, self._bots[1][match.decider])
        elif (
            match.is_over
            and match.state.made
            and not (self._review and self._review[0] is match.now)
        ):
            moments = list(match.moments)
            if self._wants_review is match.now:
                await self._ready(Seats.of(match.game, ["trained"]))
            bot = await asyncio.to_thread(trained_already, match.game)
            found = await asyncio.to_thread(chances, moments, bot) if bot else None
            self._review = moments[-1], found
        else:
            return False
        return True

    async def _ready(self, seats: Seats) -> dict[int, Bot]:
        loop = asyncio.get_running_loop()

        def tell(_: str, done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._show_training, 100 * done // max(total, 1))

        def has_left() -> bool:  # a new game of the same rules is no reason to start again
            now = self.table.match.seats
            is_needed = now is seats or self._wants_review is self.table.match.now
            is_needed = is_needed or any(map(is_untrained, now.bots.values()))
            return self.is_closed or now.game is not seats.game or not is_needed

        try:
            if any(map(is_untrained, seats.bots.values())):
                is_known = await asyncio.to_thread(trained_already, seats.game)
                self._show_training(None if is_known else 0)
            return await asyncio.to_thread(seats.ready_bots, tell, has_left)
        finally:
            self._show_training(None)

    async def _move(self, match: Match, bot: Bot) -> None:
        moment, seat = match.now, match.decider

        def is_stale() -> bool:
            return self.is_closed or self.table.match.now is not moment

        seconds = _SWEPT_SECONDS if match.frames(None)[-1].marks.swept else _BOT_SECONDS
        pace = asyncio.sleep(0 if moment.state.is_together else seconds)
        thinking = asyncio.to_thread(match.bot_move, bot, moment.state.clone(), is_stale)
        move, _ = await asyncio.gather(thinking, pace)
        if not is_stale():
            self.table.play(seat, move.text)

    def _show_training(self, percent: int | None) -> None:
        if percent != self.training:
            self.training = percent
            self.announce()
