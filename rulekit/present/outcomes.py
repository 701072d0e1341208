"""Sums up the moments that people stop for: the end of a hand or a round, and of the game."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import asdict

from rulekit.check.model import Rules
from rulekit.check.terms import Read, walk
from rulekit.check.types import NUMBER
from rulekit.game.verdict import verdict
from rulekit.game.words import Json
from rulekit.present.facts import UNKNOWN
from rulekit.present.names import heading
from rulekit.present.reference import shown
from rulekit.present.story import condense


def summary(rules: Rules, view: Json, before: Json, news: Sequence[Json]) -> Json:
    """What the rules last `said`, and the numbers that just changed, or that decided the game."""
    told = [one for one in condense(news) if one["kind"] not in ("wait", "mark", "turn")]
    said = [one["text"] for one in told if one["kind"] == "say"]
    players = zip(view["players"], before["players"], strict=True)
    pairs = [(_known(now), _known(then)) for now, then in players]
    numbers = [stat.name for stat in shown(rules, "player") if stat.type == NUMBER]
    if view["result"]:
        ending = (one for one in rules.endings if one.title == view["result"]["ending"])
        ranks = (rank.body for one in ending for rank in one.highest)
        terms = [term for rank in ranks for term in walk(rank, into_formulas=True)]
        wanted = {term.stat.name for term in terms if isinstance(term, Read)}
    else:
        wanted = {name for name in numbers for pair in pairs if _change(name, *pair)}
    return {
        "headline": " ".join(said[-2:]) or (told[-1]["text"] if told else ""),
        "said": said[-len(rules.players) - 1 :],  # a line for each seat, and one for them all
        "scores": [
            {
                "title": heading(name),
                "values": [now.get(name, UNKNOWN) for now, _ in pairs],
                "changes": [_change(name, *pair) for pair in pairs],
            }
            for name in numbers
            if name in wanted
        ],
    }


def _known(player: Json) -> dict[str, int]:
    return {name: value for name, value in player["stats"].items() if isinstance(value, int)}


def _change(name: str, now: dict[str, int], then: dict[str, int]) -> int:
    return now[name] - then[name] if name in now and name in then else 0


def outcome(rules: Rules, result: Json | None) -> Json:
    """The `verdict`, and with it the `ending` in words: its `headline`, `reason` and `stakes`."""
    if not result:
        return {"verdict": None, "ending": None}
    if result["unfinished"]:
        reason = f"It stopped at its limit of {rules.decision_limit:,} decisions."
        words = {"headline": "The game is unfinished", "reason": reason, "stakes": ""}
        return {"verdict": None, "ending": words}
    found = verdict(rules, result["ending"], result["winners"], result["returns"])
    ending = next(one for one in rules.endings if one.title == result["ending"])
    reason = f"{ending.title}: {ending.text.strip()}" if ending.text else f"{ending.title}."
    stakes = ""
    if ending.stakes and (found.kind != "score" or len(set(result["returns"])) > 1):
        gains = zip(rules.players, result["returns"], strict=True)
        stakes = f"Stakes: {', '.join(f'{one.name} {gain:+}' for one, gain in gains)}."
    words = {"headline": found.text, "reason": reason, "stakes": stakes}
    return {"verdict": asdict(found), "ending": words}
