"""What the lab has to say about one thing: a finding, or a question that is still open."""

from __future__ import annotations

from attrs import Factory, frozen

from rulekit.game.words import Json
from rulekit.lab.measuring.samples import where
from rulekit.source import Place


@frozen
class Note:
    kind: str
    subject: str
    place: Place
    message: str = ""  # a doubt that is not worth a sentence has none
    brief: str = ""  # a few words: `Ace is dominant`
    is_open: bool = False
    games_needed: int | None = None  # to settle an open one
    rests_on_bots: bool = True  # better bots might undo it
    figure: str = ""  # the name of the one that it rests on
    more: Json = Factory(dict)

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.subject

    def data(self) -> Json:
        head = {"kind": self.kind, "subject": self.subject, **where(self.place)}
        needed = {"games_needed": self.games_needed} if self.is_open else {}
        return {**head, "message": self.message, **self.more, **needed}
