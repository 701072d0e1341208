"""Checks strategies: each preference against every form of option that has its verb."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import attrs

from rulekit.check import model
from rulekit.check.actions import Ask, Select
from rulekit.check.code.convert import fixed_text, typed
from rulekit.check.code.names import has_meaning
from rulekit.check.scope import Checker, Me, Scope, operate
from rulekit.check.statements.events import names_in
from rulekit.check.terms import TRUE, Binder, Formula, Term, Var
from rulekit.check.types import FLAG, NUMBER, Type
from rulekit.source.diagnostics import Report
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

_Form = tuple[tuple[str, Type], ...]
_PLAYER_WORDS = ("human", "random", "greedy", "mcts", "trained")


def check_strategies(checker: Checker) -> None:
    scope, forms = Scope(checker, "in a strategy's text"), _forms(checker.rules)
    for declared in checker.file.strategies:
        name = declared.name
        if name.name.casefold() in _PLAYER_WORDS:
            message = f"`{name.name}` is already a kind of player."
            scope.fail(name.place, "duplicate-name", message, "Pick another name.")
        checker.claim("strategy", tree.Name(name.place, name.name.casefold()))
        preferences = tuple(
            _for_each_form(checker, name.name, one, forms) for one in declared.preferences
        )
        text = fixed_text(scope, declared.text)
        checker.rules.strategies.append(
            model.Strategy(name.name, name.place, text, preferences, declared.otherwise)
        )


def _forms(rules: model.Rules) -> dict[str, list[_Form]]:
    """By verb: what is chosen, for each move and each choice inside an effect."""
    found: list[tuple[str, Sequence[Binder]]] = [(one.verb, one.binders) for one in rules.moves]
    for action in rules.actions():
        if isinstance(action, Ask):
            found += [(action.verb, action.binders), *[("skip", ())] * action.optional]
            found += [("done", ())] * isinstance(action, Select)
    forms: dict[str, list[_Form]] = {}
    for verb, binders in found:
        form = tuple((binder.var.name, binder.var.type) for binder in binders)
        if form not in forms.setdefault(verb, []):
            forms[verb].append(form)
    return forms


def _for_each_form(
    checker: Checker, title: str, preference: written.Preference, forms: dict[str, list[_Form]]
) -> tuple[model.Preference, ...]:
    """A preference need only make sense for one of its verb's forms."""
    verb, scope = preference.verb, Scope(checker, "in a strategy")
    if verb.name not in forms:
        fix = f"The verbs are: {', '.join(forms)}."
        scope.unknown(verb, f"No move is written `{verb.name}`.", forms, fix)
        return ()
    fitting = [form for form in forms[verb.name] if len(form) >= len(preference.values)]
    if not fitting:
        longest = max(forms[verb.name], key=len)
        usage = " ".join([verb.name, *(name for name, _ in longest)])
        message = f"This is more than `{verb.name}` takes: it is written `{usage}`."
        scope.fail(preference.values[len(longest)].place, "wrong-form", message)
        return ()
    if len(fitting) > 1:
        fitting = [form for form in fitting if _fits(checker, preference, form)] or fitting[:1]
    return tuple(_for_form(checker, title, preference, form) for form in fitting)


def _fits(checker: Checker, preference: written.Preference, form: _Form) -> bool:
    """Tries it on a copy of the checker, so that its mistakes are not told."""
    trial = attrs.evolve(checker, report=Report(), mistakes=set(), once=checker.once.copy())
    _for_form(trial, "", preference, form)
    return not trial.report.has_errors


def _for_form(
    checker: Checker, title: str, preference: written.Preference, form: _Form
) -> model.Preference:
    me, at = Me(), preference.verb.place
    chosen = {name: Var(kind, name) for name, kind in form}
    scope, asked = Scope(checker, "in a strategy", chosen, me), []
    read = set(names_in((preference.test, preference.highest)))
    for name, value in zip(chosen, preference.values, strict=False):
        word = value.name if isinstance(value, tree.Name) else ""
        if word in read and not has_meaning(scope, word):  # its own name, as for one of several
            scope = scope.having(word, chosen[name])
        elif word != name:
            asked.append(tree.Binary(value.place, "is", tree.Name(value.place, name), value))
    tests = [typed(scope, one, FLAG) for one in (*asked, preference.test) if one is not None]
    test: Term = reduce(lambda a, b: operate("and", at, a, b), tests) if tests else TRUE
    parameters = (me.var, *chosen.values())
    highest = None
    if preference.highest is not None:
        highest = Formula(title, at, parameters, typed(scope, preference.highest, NUMBER))
    return model.Preference(
        preference.verb.name, form, Formula(title, at, parameters, test), highest
    )
