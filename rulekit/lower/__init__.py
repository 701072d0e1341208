"""Lowers a checked game to the core."""

from __future__ import annotations

from rulekit.check.actions import selection_in
from rulekit.check.analysis.secrecy import Secrecy
from rulekit.check.model import Rules
from rulekit.core import nodes as core
from rulekit.core.resumable import Registers, make_resumable
from rulekit.lower.choices.labels import generate_label_code
from rulekit.lower.choices.options import add_choice
from rulekit.lower.code import Unit
from rulekit.lower.compiled import Compiled
from rulekit.lower.expressions.values import lower_value
from rulekit.lower.hooks import generate_hooks
from rulekit.lower.layout import plan_layout
from rulekit.lower.linking import link_constants
from rulekit.lower.sites import Problem
from rulekit.lower.statements.blocks import lower_block
from rulekit.source import limits
from rulekit.source.diagnostics import Report
from rulekit.source.stack import deep_stack

__all__ = ["Compiled", "lower_rules"]

_CONSTANT_WORDS = 32_768  # room for most games' constants; one that needs more is lowered again


@deep_stack
def lower_rules(rules: Rules, report: Report) -> Compiled:
    """The rules must have been checked without errors. Raises RuleError for what is found here."""
    room = _CONSTANT_WORDS + len(rules.entries) * (len(rules.triggers) + len(rules.standings))
    secrecy = Secrecy(rules)
    compiled = _lower(secrecy, report, room)
    if len(compiled.constants) > room:
        compiled = _lower(secrecy, report, 2 * len(compiled.constants))
    return compiled


def _lower(secrecy: Secrecy, report: Report, constant_words: int) -> Compiled:
    rules, layout = secrecy.rules, plan_layout(secrecy, constant_words)
    if layout.size * 8 > limits.MAX_MEMORY_BYTES // 2:  # the rest is for searching
        message = f"This game would need more than {limits.MAX_MEMORY_BYTES >> 20} MB of memory."
        report.error(rules.place, "limit", message, "Use fewer pieces, zones or spaces.")
    report.raise_errors()
    unit = Unit(rules, layout, report, lower_value, lower_block)
    whole = core.Const(unit.site(rules.place, rules.name))
    for move in rules.moves:
        goes_on = selection_in(move.routine.body) is not None
        add_choice(unit, move.verb, move.binders, move.text, goes_on=goes_on)
    roots = generate_hooks(unit)
    generate_label_code(unit)
    report.raise_errors()
    registers = Registers(
        **{name: unit.register(name) for name in ("block", "frame", "top", "halted")},
        stack_end=layout.at["STACK_END"],
        overflow=core.Fail(whole, core.Const(int(Problem.LISTS_TOO_LONG))),
    )
    links = link_constants(unit)
    return Compiled(
        rules,
        layout,
        make_resumable(unit.functions, roots, registers),
        tuple(unit.constants.words),
        links,
        tuple(unit.sites),
        tuple(unit.notes),
        tuple(unit.choices),
        tuple(unit.decisions),
    )
