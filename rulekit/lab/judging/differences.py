"""The differences between the figures of two sets of rules, and what they do to the targets."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from rulekit.game.moves import spoken
from rulekit.game.words import Json
from rulekit.lab.judging.targets import judge_targets
from rulekit.lab.measuring.estimates import RISK, Sample, detectable, difference
from rulekit.lab.measuring.samples import headlines
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.targets import quantities, targets_of
from rulekit.lab.measuring.worth import Trial

# Each group has its share of the risk, so that a hundred moves do not drown the few main figures.
_SHARES = {"game": 2, "worth": 2, "moves": 1}


@frozen
class _Pair:
    before: Sample
    after: Sample
    is_share: bool
    entry: str | None = None


def compare_figures(before: Study, after: Study, *, is_final: bool) -> list[Json]:
    main = _main_figures(before, after)
    groups = {"game": main, "worth": _worths(before, after), "moves": _moves(before, after, main)}
    total = sum(_SHARES[name] for name, group in groups.items() if group)
    return [
        _metric(name, title, pair, RISK * _SHARES[title] / total / len(group), is_final)
        for title, group in groups.items()
        for name, pair in group.items()
    ]


def _main_figures(before: Study, after: Study) -> dict[str, _Pair]:
    old, new = quantities(before.game.rules), quantities(after.game.rules)
    wanted = [one for side in (after, before) for _, one in targets_of(side.game.rules)]
    shown = (*headlines(after.main), *(one for one in wanted if one.kind != "worth"))
    return {
        new[key].name: _Pair(
            before.main.sample(old[key]), after.main.sample(new[key]), new[key].is_share
        )
        for key in dict.fromkeys(spoken(one.name) for one in shown)
        if key in old and key in new and old[key].is_share == new[key].is_share
    }


def _moves(before: Study, after: Study, main: dict[str, _Pair]) -> dict[str, _Pair]:
    sides, never = (
        [one.main.moves() for one in (before, after)],
        np.zeros(before.main.results.games),
    )
    pairs = {}
    for name in {**sides[0], **sides[1]}.keys() - main.keys():
        was, now = (Sample(side.get(name, never), learners=before.main.learners) for side in sides)
        pairs[name] = _Pair(was, now, False)
    return dict(sorted(pairs.items()))


def _worths(before: Study, after: Study) -> dict[str, _Pair]:
    """A use that one side never offers is worth nothing there."""
    sides = [
        {one.name: (one, study.scales.sample(Trial(one.experiment))) for one in study.subjects}
        for study in (before, after)
    ]
    pairs = {}
    for name, (subject, known) in {**sides[0], **sides[1]}.items():
        if known:
            nothing = Sample(
                0 * known.values, learners=known.learners, step=known.step, is_signed=True
            )
            was, now = (side[name][1] if name in side else nothing for side in sides)
            if was and now and (subject.question == "use" or all(name in side for side in sides)):
                pairs[f"worth of {name}"] = _Pair(was, now, True, subject.entry.name)
    return pairs


def _metric(name: str, group: str, pair: _Pair, risk: float, is_final: bool) -> Json:
    found = difference(pair.before, pair.after, risk)
    sides = {"before": pair.before, "after": pair.after}
    estimates = {side: one.estimate() if one.size else None for side, one in sides.items()}
    return {
        "name": name,
        "group": group,
        "is_share": pair.is_share,
        **({"entry": pair.entry} if pair.entry else {}),
        **{side: one and one.value for side, one in estimates.items()},
        **{f"{side}_interval": one and [one.low, one.high] for side, one in estimates.items()},
        **found.data("difference"),
        "changed": is_final and (found.is_above(0) or found.is_below(0)),
        "detectable": min(detectable(found, risk), 1.0 if pair.is_share else np.inf),
    }


def compare_targets(before: Study, after: Study, metrics: Sequence[Json]) -> list[Json]:
    """The newer rules' targets, or the older ones' if they have none, held against both."""
    old, new = quantities(before.game.rules), quantities(after.game.rules)
    by_name, games, rows = (
        {spoken(one["name"]): one for one in metrics},
        after.main.results.games,
        [],
    )
    for target, quantity in targets_of(after.game.rules) or targets_of(before.game.rules):
        if (key := spoken(quantity.name)) in new:
            [now] = judge_targets(after.samples, [(target, new[key])], games)
            is_shared = key in old and old[key].is_share == new[key].is_share
            was = judge_targets(before.samples, [(target, old[key])], games)[0] if is_shared else {}
            direction = _direction(was.get("status"), now, by_name.get(key))
            rows.append(now | {"status_before": was.get("status"), "direction": direction})
    return rows


def _direction(before: str | None, target: Json, metric: Json | None) -> str | None:
    """None where no change was found; "within" for one that stays in the range."""
    if {before, target["status"]} == {"met", "missed"}:
        return "towards" if before == "missed" else "away"
    if not (metric and metric["changed"]):
        return None
    low, high = target["wanted"]
    was, now = (
        max(0 if low is None else low - value, 0 if high is None else value - high, 0)
        for value in (metric["before"], metric["after"])
    )
    return "within" if was == now == 0 else "towards" if now < was else "away"
