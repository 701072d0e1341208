"""A game as one seat has seen it, frame by frame. Each frame is made once, from the one before."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence

from attrs import Factory, evolve, frozen

from rulekit.game import State
from rulekit.game.log import news
from rulekit.game.words import Json
from rulekit.play.moments import Moment
from rulekit.present.marks import Marks
from rulekit.present.scene import scene
from rulekit.present.story import condense


@frozen(eq=False)
class Frame:
    moment: Moment
    seat: int | None
    index: int = 0  # of the first moment that looks like this to the seat
    before: State | None = None
    news: list[Json] = Factory(list)
    marks: Marks = Factory(Marks)
    lines: list[Json] = Factory(list)  # the news as people read it
    turn: list[Json] = Factory(list)  # a turn just begun, which is told only if no move says whose
    line_count: int = 0  # in all the frames so far
    move_count: int = 0
    digest: str = ""  # of all that the seat has been told

    def scene(self) -> Json:
        state, is_pause = self.moment.state, self.moment.is_pause
        return scene(state, self.seat, self.marks, self.news, self.before, is_pause=is_pause)


def add_frame(frames: list[Frame], moment: Moment, seat: int | None, index: int) -> None:
    """A choice that another seat makes in secret adds none, so that it cannot be counted."""
    last = frames[-1] if frames else Frame(moment, seat)
    told = news(moment.state, seat)[len(news(last.moment.state, seat)) if moment.passed else 0 :]
    if moment.mover not in (None, seat) and not told:
        frames[-1] = evolve(last, moment=moment)
        return
    lines = condense([*last.turn, *told])
    turn = [lines.pop()] if lines and lines[-1]["kind"] == "turn" else []
    digest = last.digest
    for event in told:
        digest = hashlib.sha256(json.dumps([digest, event]).encode()).hexdigest()
    moves = last.move_count + sum(event["kind"] == "move" for event in told)
    marks, count = last.marks.after(told), last.line_count + len(lines)
    before = last.moment.state
    frames.append(
        Frame(moment, seat, index, before, told, marks, lines, turn, count, moves, digest)
    )


def last_lines(frames: Sequence[Frame], at: int, most: int | None) -> tuple[int, list[Json]]:
    """How many lines of the log are left out, and the rest, as far as one frame."""
    skipped = 0 if most is None else max(frames[at].line_count - most, 0)
    first = at
    while first and frames[first - 1].line_count > skipped:
        first -= 1
    lines = [line for frame in frames[first : at + 1] for line in frame.lines]
    return skipped, [*lines[skipped - frames[at].line_count + len(lines) :], *frames[at].turn]
