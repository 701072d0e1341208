"""What there is to say about a game's entries: dominant, weak and unused ones."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulekit.check.actions import RunEffect
from rulekit.check.model import Rules
from rulekit.lab.judging.notes import Note
from rulekit.lab.measuring.decks import sits_out
from rulekit.lab.measuring.estimates import games_for
from rulekit.lab.measuring.standouts import SMALL, Standout, Standouts
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.subjects import Subject
from rulekit.lab.measuring.worth import KNOWN, Trial
from rulekit.lab.showing.phrases import count_of, listed, points, sentence, worth_text

_OFTEN = 100  # offers, before never being chosen means anything
_WITHOUT = {
    "use": "a seat that may not do so loses",
    "text": "a seat for which it does nothing loses",
    "deck": "a seat that is dealt a typical one in its place loses",
}


def about_worths(study: Study) -> Iterator[Note]:
    standouts = study.standouts
    if standouts is None:
        return
    judged = [one for one in standouts.worths if one.is_judged]
    found = {
        one.entry: one
        for one in sorted(judged, key=lambda one: one.is_headline)
        if one in standouts.found
    }
    for subject in sorted(found.values(), key=lambda one: -standouts.worths[one].value):
        entry, standout = subject.entry, standouts.found[subject]
        kind = "dominant" if standout.reason == "dominant" else "weak"
        message = sentence(_message(standouts, subject, standout))
        note = Note(kind, entry.name, entry.place, message, f"{entry.title} is {kind}")
        yield evolve(note, figure=f"worth of {subject.name}", more={"use": subject.name})
    for subject in (one for one in judged if one.entry not in found):
        entry = subject.entry
        doubts = {"dominant": standouts.may_be_dominant, "weak": standouts.may_be_weak}
        for kind in (kind for kind, may_be in doubts.items() if may_be(subject)):
            yield Note(
                kind, entry.name, entry.place, brief=f"{entry.title} is {kind}", is_open=True
            )
    yield from _about_spare(standouts, [one for one in judged if one.entry not in found])
    yield from _about_margins(study, standouts)


def _about_spare(standouts: Standouts, subjects: list[Subject]) -> Iterator[Note]:
    """Uses that are worth next to nothing beside their fellows, but were not shown to be weak."""
    small = SMALL * standouts.scale
    spare = [
        one
        for one in subjects
        if one.question == "use" and standouts.worths[one].high < small < standouts.typical(one)[0]
    ]
    if spare:
        entry, titles = spare[0].entry, listed([one.entry.title for one in spare])
        message = (
            f"A seat loses under {points(small)} points without {'any one of ' * (len(spare) > 1)}"
            f"{titles}. That may be weakness, or only that something else stands in."
        )
        yield Note("weak", entry.name, entry.place, message, is_open=True)


def _message(standouts: Standouts, subject: Subject, found: Standout) -> str:
    evidence, catalog = worth_text(found.evidence), subject.entry.catalog
    typical, test = standouts.typical(subject)[0], " in a further test" * found.is_retested
    fellows = f"where {points(typical)} is typical of the other good {catalog}"
    if typical < KNOWN / 5:
        fellows = f"where the other {catalog} are worth next to nothing"
    if found.reason == "dominant":
        loss = f"{_WITHOUT[subject.question]} {evidence} of win rate{test}"
        return f"{subject.phrase} is dominant: {loss}, {fellows}."
    reasons = {
        "harmful": f"it is worth {evidence}{test}, so a seat does better without it",
        "costly": f"the bots seldom choose to, and a seat that always does loses {evidence}",
    }
    if subject.question == "deck":
        fellows = f"against a typical one of the {catalog}"
    reason = reasons.get(found.reason, f"it is worth {evidence}{test}, {fellows}")
    return f"{subject.phrase} is weak: {reason}."


def games_needed(study: Study, subject: Subject) -> int | None:
    """For its worth to be known. None if it is, or if the learners differ too much."""
    worth = study.standouts.worths.get(subject) if study.standouts else None
    if worth is None or worth.margin <= KNOWN:
        return None
    return games_for(
        study.scales.games(Trial(subject.experiment)), worth.margin, KNOWN, worth.lasting
    )


def _about_margins(study: Study, standouts: Standouts) -> Iterator[Note]:
    measured = [one for one in standouts.worths if one.is_judged and one.is_headline]
    wide = [one for one in measured if standouts.worths[one].margin > KNOWN]
    unsettled = [one for one in wide if one not in standouts.found]
    if not unsettled:
        return
    doubtful = [one for one in unsettled if standouts.may_be_dominant(one)]
    worst = max(doubtful or unsettled, key=lambda one: standouts.worths[one].high)
    message = (
        f"{len(wide)} of {len(measured)} worths are not yet known within {points(KNOWN)} points"
    )
    if doubtful:
        others = f" and {count_of(len(doubtful) - 1, 'other')}" if len(doubtful) > 1 else ""
        message += f", and {worst.entry.title}{others} could still be dominant"
    needs = ((games_needed(study, one), study.scales.games(Trial(one.experiment))) for one in wide)
    needed = sum(need - done for need, done in needs if need) or None
    message += ". `--thorough` plays on" + (
        ", with more learners." if study.panel.learners else " until they are."
    )
    yield Note(
        "worth", worst.entry.name, worst.entry.place, message, is_open=True, games_needed=needed
    )


def about_unused(study: Study) -> Iterator[Note]:
    rules, main, random = study.game.rules, study.main, study.random
    games, details = main.results.games + random.results.games, (main.detail, random.detail)
    offered = {rules.entries[entry - 1].catalog for one in details for entry, _ in one.offered}
    acting, judged = (
        _entries_that_act(rules),
        {one.entry for one in study.subjects if one.is_headline},
    )
    for entry in (one for one in rules.entries if not sits_out(rules, one)):
        face, brief = (entry.id, 0), f"{entry.title} is unused"
        is_seen = any(one.offered[face] or one.fired[face] for one in details) or entry in judged
        offers = main.detail.offered[face]
        if not is_seen and (entry.catalog in offered or entry.id in acting):
            message = (
                f"{brief}: it was never offered, and never fired, in {games:,} games between good "
                "bots and random ones."
            )
            yield Note("unused", entry.name, entry.place, message, brief, rests_on_bots=False)
        elif offers >= _OFTEN and not (main.detail.chosen[face] or main.detail.fired[face]):
            message = f"{brief}: offered {offers:,} times, it was never chosen."
            yield Note("unused", entry.name, entry.place, message, brief)


def _entries_that_act(rules: Rules) -> set[int]:
    runs = (one for one in rules.actions() if isinstance(one, RunEffect))
    effects = {entry for one in runs for entry in one.routines}
    abilities = [one.ability for one in rules.triggers] + [one.ability for one in rules.standings]
    return effects.union(*(one.entries for one in abilities))
