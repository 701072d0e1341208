"""Runs each small rule file in this folder, on both engines.

A file passes when its own `tests` do. A comment `# error[code]: words` says instead that an error
with those words is reported on its line: when the file is loaded, or by one of its tests.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

from rulekit import RuleError, load
from rulekit.lower.abilities.triggers import _WRITTEN_OUT
from rulekit.lower.problems import _WORDS
from rulekit.lower.sites import Problem
from rulekit.validate.tests import run_tests

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.rglob("*.yaml"))


def expected_errors(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marks = ((number, re.search(r"# error\[([a-z-]+)\]: (.+)", line)) for number, line in lines)
    return [(number, *mark.groups()) for number, mark in marks if mark]


@pytest.mark.parametrize("engine", ["native", "interpreter"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(FOLDER)))
def test_a_file_does_what_it_says(path, engine):
    try:
        results = run_tests(path, engine)
        assert results, "a file that loads needs tests"
        found = [failure for result in results for failure in result.failures]
    except RuleError as error:
        found = [one for one in error.diagnostics if one.severity == "error"]
    problems = []
    for line, code, words in expected_errors(path):
        here = (one for one in found if (one.place.line, one.code) == (line, code))
        if match := next((one for one in here if words in f"{one.message} {one.fix}"), None):
            found.remove(match)
        else:
            problems.append(f"line {line} did not give error[{code}]: {words}")
    if problems or found:
        pytest.fail("\n".join([*problems, *map(str, found)]), pytrace=False)


# No test in a rule file can ask for a sample: tests/game/test_secrets.py meets that one.
@pytest.mark.parametrize("problem", sorted(set(_WORDS) - {Problem.NO_SAMPLE}), ids=lambda p: p.name)
def test_every_problem_is_met_by_some_file(problem):
    code, message, _ = _WORDS[problem]
    shape = ".+".join(map(re.escape, re.split(r"\{\w+\}", message)))
    errors = (error for path in FILES for error in expected_errors(path))
    assert any(code == met and re.match(shape, words) for _, met, words in errors)


def test_crowds_has_too_many_triggers_to_write_out():
    events = Counter(one.event for one in load(FOLDER / "crowds.yaml").rules.triggers)
    assert events["hurt"] > _WRITTEN_OUT
    assert events["moved"] + events["entering"] + events["leaving"] > _WRITTEN_OUT
