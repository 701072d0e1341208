"""Decides whose view a page gets, and puts together all that it is sent."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable

from attrs import frozen

from rulekit.game.words import Json
from rulekit.source import Diagnostic
from rulekit.source.diagnostics import without_seed
from rulekit.web.looks import looks
from rulekit.web.match import Snag
from rulekit.web.scene import options, scene
from rulekit.web.table import Refused, Table


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]


def describe(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    return [
        {
            "file": one.place.file,
            "line": one.place.line,
            "column": one.place.column,
            "severity": one.severity,
            "code": one.code,
            "message": one.message,
            "fix": without_seed(one.fix),
            "source": one.source_line,
        }
        for one in diagnostics
    ]


@frozen
class Visitor:
    """A page: one seat's own tab, or the screen that all the people share."""

    table: Table
    tab: int | None = None
    holder: int | None = None  # of a shared screen, since its last hand-over

    @property
    def seats(self) -> list[int]:
        """Those that this page may act for."""
        humans = self.table.humans
        return humans if self.tab is None else [seat for seat in humans if seat == self.tab]

    @property
    def handover(self) -> int | None:
        """The person who must take the shared screen before it shows their secrets."""
        match = self.table.match
        is_needed = len(self.seats) > 1 and match.hides_things and match.decider in self.seats
        return match.decider if is_needed and match.decider != self.holder else None

    @property
    def seat(self) -> int | None:
        """Whose view the page gets. None is a spectator's."""
        seats, decider = self.seats, self.table.match.decider
        if len(seats) == 1:
            return seats[0]
        if self.handover is not None:
            return None
        if decider in seats:
            return decider
        return self.holder if self.holder in seats else None

    @property
    def stamp(self) -> str:
        """Names the position that a click was meant for, by nothing but what this seat knows."""
        state = self.table.match.now.state
        seen = state.view(self.seat), state.log(self.seat)
        return digest([self.table.edition, self.table.match.now.is_pause, seen])

    @property
    def may_download(self) -> bool:
        match = self.table.fullest_match
        return match.is_over or not match.has_secrets

    def check(self, stamp: object) -> None:
        if stamp != self.stamp:
            raise Refused("The table has changed since that click, so it was not taken.")

    def page(self, frame: int | None = None) -> Json:
        """The table now, or as it was at one frame of the slider."""
        table, match, seat = self.table, self.table.match, self.seat
        frames = match.frames(seat)
        last = len(frames) - 1
        at = last if frame is None else min(frame, last)
        decides = at == last and seat is not None and seat == match.decider
        return {
            "looks": digest(looks(match.game)),
            "edition": table.edition,
            "news": table.news,
            "players": table.players,
            "training": table.training,
            "seat": seat,
            "seats": self.seats,
            "handover": self.handover,
            "stamp": self.stamp,
            "frame": at,
            "last_frame": last,
            "scene": scene(frames[at], frames[at - 1] if at else None, seat),
            "options": options(match.state) if decides else None,
            "may_undo": match.last_move_of(self.seats) is not None,
            "may_download": self.may_download,
            "seed": str(match.seed) if match.is_over else None,
            "has_own_rules": match.game is not table.game,
            "snag": table.snag and self._snag(table.snag),
            "mistakes": describe(table.mistakes),
            "failure": describe(table.failure),
        }

    def _snag(self, snag: Snag) -> str:
        match = self.table.match
        number = 1 + sum(event["kind"] == "move" for event in match.state.log(self.seat))
        opening = f"Under the new rules the game stops at move {number}"
        if snag.seat is None:
            return f"{opening}: it is over by then."
        if snag.seat != self.seat and (match.hides_things or snag.earlier.hides_things):
            return f"{opening}: {match.game.players[snag.seat]}'s choice can no longer be made."
        return f"{opening}, `{snag.move}`: {snag.reason.rstrip('.')}."
