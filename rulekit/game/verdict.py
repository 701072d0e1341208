"""What the end of a game comes to, for people: a win, a loss, a draw or only a score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from rulekit.check.model import Ending, Rules
from rulekit.check.terms import Value, mentions


@frozen
class Verdict:
    kind: Literal["win", "loss", "draw", "score"]
    text: str  # a sentence, without its full stop


def verdict(rules: Rules, title: str, winners: Sequence[int], returns: Sequence[int]) -> Verdict:
    """For a game that came to the ending of this title. Seats count from 0."""
    ending = next(one for one in rules.endings if one.title == title)
    names = [player.name for player in rules.players]
    if not winners and max(returns) < 0:
        return _loss(names)
    is_scored = _has_only_a_score(rules)
    if is_scored and (ending.highest or ending.stakes):
        is_known = bool(ending.stakes) and len(set(returns)) == 1
        return Verdict("score", "The game is over" + f", with a score of {returns[0]}" * is_known)
    if not winners:
        is_lost = rules.is_cooperative or is_scored
        return _loss(names) if is_lost else Verdict("draw", "The game is a draw")
    *others, last = (names[seat] for seat in winners)
    if not others:
        return Verdict("win", f"{last} wins")
    if len(winners) == len(names):
        return Verdict("win", "Everyone wins together")
    return Verdict("win", f"{', '.join(others)} and {last} win")


def foregone_verdict(rules: Rules, ending: Ending) -> Verdict | None:
    """The verdict of an ending that names no winners, if it is the same in every game."""
    stakes = ending.stakes.body if ending.stakes else None
    gain = stakes.value if isinstance(stakes, Value) else None if stakes else 0
    if ending.winners or not isinstance(gain, int):
        return None
    return verdict(rules, ending.title, (), [gain] * len(rules.players))


def _loss(names: Sequence[str]) -> Verdict:
    return Verdict("loss", "Everyone loses" if names[1:] else f"{names[0]} loses")


def _has_only_a_score(rules: Rules) -> bool:
    """Whether the players share one score, and no ending picks winners in any other way."""

    def ranks_all_alike(ending: Ending) -> bool:
        among = ending.winners.body if ending.winners else None
        is_personal = any(mentions(one.body, *one.parameters) for one in ending.highest)
        is_everyone = isinstance(among, Value) and among.value == rules.seats
        return bool(ending.highest) and is_everyone and (len(rules.seats) == 1 or not is_personal)

    won = [ending for ending in rules.endings if ending.winners]
    return all(map(ranks_all_alike, won)) if won else rules.is_cooperative
