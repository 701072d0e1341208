"""Wrong results that have been corrected, and that an older save must still be replayed with."""

from __future__ import annotations

from attrs import frozen

SAVE_FORMAT = 2


@frozen
class Corrections:
    """Which of them a game is played with."""

    save_format: int
    seats_out: bool  # a seat that is out is asked nothing
    names: bool  # pieces have room enough, and a removed one keeps its number while it is named
    merging: bool  # a phase keeps the order of piles, follows claims, and adds before it limits
    auras: bool  # changes, the log and removed pieces allow for standing effects
    lists: bool  # what reacts to a list of pieces is settled before the first one goes
    copies: bool  # `acts as` chains
    steps: bool  # `step` can stay where it is, or go backwards
    options: bool  # pieces that the table shows differently are different options
    tracking: bool  # whoever chooses a hidden piece that they know keeps track of the others there


def corrections_in(save_format: int) -> Corrections:
    since_2 = save_format >= 2
    return Corrections(
        save_format,
        seats_out=since_2,
        names=since_2,
        merging=since_2,
        auras=since_2,
        lists=since_2,
        copies=since_2,
        steps=since_2,
        options=since_2,
        tracking=since_2,
    )
