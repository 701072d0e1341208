"""Checks names and types, and gives the game that a rule file describes."""

from __future__ import annotations

from contextlib import suppress

from rulekit.check.analysis.capacity import depth_needed, pieces_needed
from rulekit.check.analysis.lasting import lasting_names
from rulekit.check.analysis.previews import check_previews
from rulekit.check.code.convert import fixed_number, fixed_text
from rulekit.check.code.expressions import check_expression
from rulekit.check.corrections import SAVE_FORMAT, corrections_in
from rulekit.check.model import Rules
from rulekit.check.scope import Checker, Scope, TooManyMistakes
from rulekit.check.sections.abilities import check_abilities, check_entries, declare_events
from rulekit.check.sections.components import declare_components
from rulekit.check.sections.decks import check_deck_keys
from rulekit.check.sections.faces import check_faces
from rulekit.check.sections.label import check_label
from rulekit.check.sections.play import (
    add_closing_moves,
    check_endings,
    check_flow,
    check_measures,
    check_moves,
    check_tests,
)
from rulekit.check.sections.position import check_position
from rulekit.check.sections.secrets import check_secrets
from rulekit.check.sections.strategies import check_strategies
from rulekit.check.sections.unused import check_unused
from rulekit.check.statements.blocks import statements_in
from rulekit.source import limits
from rulekit.source.diagnostics import Report
from rulekit.source.stack import deep_stack
from rulekit.syntax import tree
from rulekit.syntax.declarations import RuleFile

_DEFAULT_DECISIONS = 10_000


@deep_stack
def check_rules(
    file: RuleFile, report: Report, seats: int | None = None, save_format: int = SAVE_FORMAT
) -> Rules:
    """Checks a file for a count of `seats` that it allows. Mistakes go to the report."""
    rules = Rules(file.name, file.place, corrections_in(save_format))
    checker = Checker(file, report, rules, check_expression)
    add_closing_moves(checker)
    kinds = {type(statement) for statement in statements_in(file)}
    rules.has_dropouts, rules.has_phases = tree.Eliminate in kinds, tree.Together in kinds
    rules.has_private_blocks = tree.SeenBy in kinds
    rules.has_prohibitions = tree.Forbid in kinds
    with suppress(TooManyMistakes):
        fewest, most = file.fewest_players or len(file.players), len(file.players)
        declare_components(checker, seats or min(max(fewest, len(file.seat_decks)), most))
        declare_events(checker)
        scope = Scope(checker, "before the game starts")
        rules.text = fixed_text(scope, file.text)
        for check in (
            check_label, check_entries, check_secrets, check_flow, check_moves, check_abilities,
            check_endings, check_measures, check_strategies, check_tests, check_position,
            check_unused, check_faces, check_deck_keys,
        ):  # fmt: skip
            check(checker)
        rules.lasting = lasting_names(rules)
        _set_limits(scope)
        if not report.has_errors:
            check_previews(rules, report)
    return rules


def _set_limits(scope: Scope) -> None:
    file, rules = scope.checker.file, scope.rules
    decisions, pieces = file.decision_limit, file.piece_limit
    rules.decision_limit = (
        decisions
        and fixed_number(scope, decisions, "The decision limit", range(1, limits.MAX_NUMBER + 1))
    ) or _DEFAULT_DECISIONS
    rules.piece_limit = (
        pieces and fixed_number(scope, pieces, "The piece limit", range(1, limits.MAX_PIECES + 1))
    ) or pieces_needed(rules)
    rules.depth_limit = depth_needed(rules)
    if rules.piece_limit > limits.MAX_PIECES:
        message = (
            f"Setup makes {rules.piece_limit:,} pieces, and a game may have {limits.MAX_PIECES:,}."
        )
        scope.fail(rules.routines[0].place, "limit", message)
