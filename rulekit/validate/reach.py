"""Tells which rules have run, and which never did."""

from __future__ import annotations

from typing import TypeAlias

from rulekit.engines import Machine
from rulekit.lower import Compiled
from rulekit.lower.sites import Site

Reached: TypeAlias = frozenset[Site]

_RULES = ("move", "effect", "trigger", "procedure", "choice")


def reached_on(machine: Machine, compiled: Compiled) -> Reached:
    """The rules that have run on a watched machine since it started."""
    counts = machine.read(compiled.layout.at["REACHED"], len(compiled.sites))
    return frozenset(site for site, count in zip(compiled.sites, counts, strict=True) if count)


def unreached(compiled: Compiled, reached: Reached) -> tuple[Site, ...]:
    """With those that were not even lowered, since nothing can set them off."""
    routines = (Site(one.place, one.title, one.kind) for one in compiled.rules.routines)
    # Not by place: a test's own `set` can move a rule.
    ran = {(site.rule, site.starts) for site in reached}
    missed = {
        site
        for site in (*routines, *compiled.sites)
        if site.starts in _RULES and (site.rule, site.starts) not in ran
    }
    return tuple(sorted(missed, key=lambda site: (site.place, site.rule)))
