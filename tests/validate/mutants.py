"""Damages the shipped games as a slip of the hand would, and tries what comes of it."""

import random
import re
from functools import cache

from hypothesis import strategies as st

from rulekit.source import Report, RuleError, read_source, shipped_games
from rulekit.source.folders import read_file
from rulekit.syntax import parse_rules
from rulekit.validate.validation import check_source
from rulekit.validate.warnings import warn

UNITS = {"token": r"\w+|[^\w\s]+", "line": r"(?m)^.+\n"}
SLIPS = ("delete", "swap", "misspell", "repeat", "replace")
slips = st.tuples(st.sampled_from(SLIPS), st.sampled_from(list(UNITS)), st.integers(0, 2**32))


@cache
def path_of(name):
    return shipped_games()[name]


def mutate(text, slip, unit, seed):
    dice = random.Random(seed)
    found = list(re.finditer(UNITS[unit], text))
    index = dice.randrange(len(found) - 1)
    one, after = found[index : index + 2]
    start, end = one.span()
    if slip == "swap":
        return text[:start] + after[0] + text[end : after.start()] + one[0] + text[after.end() :]
    at = dice.randrange(len(one[0]))
    new = {
        "delete": "",
        "misspell": one[0][:at] + dice.choice(["", "x", "e", "S", " "]) + one[0][at + 1 :],
        "repeat": one[0] + " " * (unit == "token") + one[0],
        "replace": dice.choice(found)[0],
    }[slip]
    return text[:start] + new + text[end:]


def outcome(name, text, moves=12):
    """The errors, after checking that each is located; none if it is a game that plays."""
    path, report = path_of(name), Report()

    def reader(wanted):
        return text.encode() if wanted == path else read_file(wanted)

    try:
        source = read_source(path, report, reader=reader)
        file = parse_rules(source.root, report)
        game = check_source(source, file, report)[0]
        warn(source, file, game.rules, report)
        state, dice = game.new_state(1, check=True), random.Random(1)
        while not state.is_over and len(state.history) < moves:
            state.apply(dice.choice(state.legal_moves()))
        assert state.view(0)["players"]
        state.log(0)
    except RuleError as error:
        errors = [one for one in error.diagnostics if one.severity == "error"]
        assert errors
        for one in errors:
            line = report.texts[one.place.file].split("\n")[one.place.line - 1]
            assert one.place.line >= 1, one
            assert 1 <= one.place.column <= len(line) + 1, one
            assert one.message[-1] in '.?!"`', one
            assert not re.search(r"__ANON|Token\(|None\b|unknown\b", one.message) or (
                re.search(r"None|unknown", text)
            ), one
        return errors
    return []
