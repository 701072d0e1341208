"""What YAML would misread either loads as meant, or is reported with its fix."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.source.diagnostics import CONTROL
from rulekit.source.limits import MAX_MISTAKES, MAX_YAML_DEPTH
from tests.source.trees import SAMPLE, plain, read, scalars


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a: [on, no, null, 010, 1:30, ~]", ["on", "no", "null", "010", "1:30", "~"]),
        ("a:", ""),
        ("a: 3  # was: 4, #1", "3"),
        ("a: 3 #too low", "3"),
        ("a: #the fields\n  b: c", {"b": "c"}),
        ("a: #the items\n- b", ["b"]),
        ("a: C#", "C#"),
        ("a:\tb\t# c", "b"),
        ("a:\n\xa0\xa0b:\xa0c", {"b": "c"}),
        ("a: [Why?, -1, it's]", ["Why?", "-1", "it's"]),
        ("a: {b:, c: d}", {"b": "", "c": "d"}),
        ("a: x  # one\n  # two\n  y", "x y"),
        ("a: He said \u201chi\u201d twice", "He said \u201chi\u201d twice"),
        ("a: {text: {level 1: x}}", {"text": {"level 1": "x"}}),
        ("a:\n  while on board: x\n  if: y", {"while on board": "x", "if": "y"}),
        ("a:\n  take(r, place): x", {"take(r, place)": "x"}),
        ('{"a": {"b":1,\n "c": "d, e"}}', {"b": "1", "c": "d, e"}),
        ('a:\n- "b: c\n  d"', ["b: c d"]),
        ("a:\n  \u201cb\u201d is taken: c", {"\u201cb\u201d is taken": "c"}),
        ("a:\n  tests:\n    if hp is 0: b", {"tests": {"if hp is 0": "b"}}),
        ("a: cafe\u0301", "café"),
    ],
)
def test_loads_as_meant(text, meant):
    tree, found = read(text)
    assert (plain(tree), found) == ({"a": meant}, ())


@pytest.mark.parametrize(
    ("line", "code", "column", "fixed"),
    [
        ("effect: if x: y  # c", "colon-in-value", 13, 'effect: "if x: y"  # c'),
        ("text: Cursed: gain 1", "colon-in-value", 13, 'text: "Cursed: gain 1"'),
        ("text: Choose:", "colon-in-value", 13, 'text: "Choose:"'),
        ('text: Say: "hi"', "colon-in-value", 10, "text: 'Say: \"hi\"'"),
        ("text: {n} damage", "bracket-start", 7, 'text: "{n} damage"'),
        ("text: {n} damage: ouch", "bracket-start", 7, 'text: "{n} damage: ouch"'),
        ("win_text: {n}", "bracket-start", 11, 'win_text: "{n}"'),
        ("a: [x, y] where z", "bracket-start", 4, 'a: "[x, y] where z"'),
        ("color: #f00", "hash-in-value", 8, 'color: "#f00"'),
        ("a: {color: #f00, b: c}", "hash-in-value", 12, 'a: {color: "#f00", b: c}'),
        ("text: Gain #1 spot  # c", "hash-in-value", 12, 'text: "Gain #1 spot"  # c'),
        ("text: Gain the # of runes", "hash-in-value", 16, 'text: "Gain the # of runes"'),
        ("a: {text: Gain #1 spot}", "hash-in-value", 16, 'a: {text: "Gain #1 spot"}'),
        ("Row #1 is full: x", "hash-in-value", 5, '"Row #1 is full": x'),
        ("a: {text: Draw, then discard}", "comma-in-value", 15, 'a: {text: "Draw, then discard"}'),
        ("a: {do: f(owner, 2), b: c}", "comma-in-value", 16, 'a: {do: "f(owner, 2)", b: c}'),
        ("a: [f(a, g(b, c)), d]", "comma-in-value", 8, 'a: ["f(a, g(b, c))", d]'),
        ("a: {value:2}", "missing-space", 10, "a: {value: 2}"),
        ("a: {value: 2, range:1..4}", "missing-space", 20, "a: {value: 2, range: 1..4}"),
        ("a: !flooded and x", "special-start", 4, 'a: "!flooded and x"'),
        ("a: [!flooded, b]", "special-start", 5, 'a: ["!flooded", b]'),
        ("a: &me gain 2", "special-start", 4, 'a: "&me gain 2"'),
        ("a: *", "special-start", 4, 'a: "*"'),
        ("a: *bold* move", "special-start", 4, 'a: "*bold* move"'),
        ("a: @home", "special-start", 4, 'a: "@home"'),
        ("a: >= 3", "special-start", 4, 'a: ">= 3"'),
        ("a: >3", "special-start", 4, 'a: ">3"'),
        ("a: -", "special-start", 4, 'a: "-"'),
        ('"A" is taken: x', "special-start", 1, "'\"A\" is taken': x"),
        ("{n} is too many: x", "special-start", 1, '"{n} is too many": x'),
        ("text: \u201cCursed: #1\u201d", "curly-quotes", 7, 'text: "Cursed: #1"'),
        ("a: [\u2018b, c\u2019]", "curly-quotes", 5, 'a: ["b, c"]'),
    ],
)
def test_the_fix_is_the_corrected_line_and_reading_goes_on(line, code, column, fixed):
    tree, [found] = read(f"first: 1\n{line}\nlast: 2\n")
    assert (found.code, found.place.line, found.place.column) == (code, 2, column)
    assert (found.source_line, found.fix) == (line, f"Write: {fixed}")
    corrected = f"first: 1\n{fixed}\nlast: 2\n"
    assert read(corrected)[1] == ()
    assert plain(tree) == yaml.load(corrected, yaml.BaseLoader)


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("a b: 1\nc: 2\na_b: 3", "duplicate-key", (3, 1), "also on line 1"),
        ("a:\n  <<: {b: c}", "merge-key", (2, 3), "`defaults` or `extends`"),
        ("a: &x [1]", "yaml-alias", (1, 4), "anchor or alias"),
        ("a: [*x]", "yaml-alias", (1, 5), "anchor or alias"),
        ("a:\n\tb: 1\n\tc: 2", "tab-indent", (2, 1), "each tab with 2 spaces"),
        ("a:\n    b: 1\n\tc: 2", "tab-indent", (3, 1), "each tab with 4 spaces"),
        ("effect:\n  if x: y\n  z", "missing-bar", (1, 1), "Write: effect: |"),
        ("effect:\n  z\n  if x:\n    y", "missing-bar", (1, 1), "Write: effect: |"),
        ("effect: if x:\n  y", "colon-in-value", (1, 13), "`effect: |`"),
        ("effect: | x", "special-start", (1, 9), "Move `x` to the next line"),
        ("text: Hi\n  cost: 3", "bad-indent", (2, 3), "line it up with `text`"),
        ("text: 'Hi'\n  cost: 3", "bad-indent", (2, 3), "does not line up"),
        ("a:\n    b: 1\n  c: 2", "bad-indent", (3, 3), "does not line up"),
        ("a:\n  b: 1\n  - c", "bad-indent", (3, 3), "`- ` on every item"),
        ("a: 1\nburn\n  cost: 2", "missing-colon", (2, 1), "Write: burn:"),
        ("a:\n  cost 2\n  b: 1", "missing-colon", (2, 3), "`name: value`"),
        ("a: {b, c}", "missing-colon", (1, 5), "`[a, b]` for a list"),
        ("a: 1\ncost:2", "missing-space", (2, 1), "Write: cost: 2"),
        ("a:\n  - b\n  -c", "missing-space", (3, 3), "Write: - c"),
        ("a: 'Tis so\nb: runes'", "unclosed-quote", (1, 4), 'Write: a: "\'Tis so"'),
        ("a: 'It's so'", "unclosed-quote", (1, 4), 'Write: a: "It\'s so"'),
        ('a: "Burn" hurts', "unclosed-quote", (1, 4), "Write: a: '\"Burn\" hurts'"),
        ("a: [b, c\nd: [e]", "unclosed-bracket", (1, 4), "End it with `]`"),
        ("a: {b: [c}", "unclosed-bracket", (1, 8), "End it with `]`"),
        ("a: {b: c}},", "yaml-syntax", (1, 10), "Write: a: {b: c}"),
        ("a: {value: 2 range: 1..4}", "yaml-syntax", (1, 19), "comma between items"),
        ('a: "C:\\games"', "yaml-syntax", (1, 8), "backslash"),
        ('a: "\\U00110000"', "yaml-syntax", (1, 7), "backslash"),
        ("a: {[b]: c}", "bad-key", (1, 5), "quotes"),
        ("a: 1\n---\nb: 2", "second-document", (2, 1), "more follows"),
        ("a: b\x1b[31m", "control-character", (1, 5), "U+001B"),
        ("# \x9b\na: b", "control-character", (1, 3), "U+009B"),
        ('a: "b\\e[31m"', "control-character", (1, 6), "U+001B"),
        ('a: "\\ud800"', "control-character", (1, 5), "U+D800"),
        ("a: b\u202ec", "control-character", (1, 5), "U+202E"),
        ("# nothing", "not-rules", (1, 1), "empty"),
        ("- a", "not-rules", (1, 1), "rulekit: 1"),
    ],
)
def test_one_mistake_gives_one_message(text, code, place, words):
    _, [found] = read(text)
    assert (found.code, (found.place.line, found.place.column)) == (code, place)
    assert words in str(found)
    assert not CONTROL.search(f"{found}{found.source_line}")


def test_statements_without_their_bar_are_still_read():
    tree, _ = read("effect:  # c\n  if x: y\n  else: z\nb: c")
    assert plain(tree) == {"effect": "if x: y\nelse: z\n", "b": "c"}


def test_every_mistake_is_found_in_one_run():
    _, found = read("a: b: c\nd: #fff\ne: {f:1}\na: !x\n")
    assert [each.place.line for each in found] == [1, 2, 3, 4, 4]


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "a: " + "[" * (depth - 1) + "]" * (depth - 1),
        lambda depth: "a:\n" + "- " * (depth - 1) + "b",
        lambda depth: "".join(" " * level + "a:\n" for level in range(depth)),
    ],
)
def test_depth_is_limited(nested):
    assert read(nested(MAX_YAML_DEPTH))[1] == ()
    for depth in (MAX_YAML_DEPTH + 1, 1200):
        _, [found] = read(nested(depth))
        assert (found.code, "32 levels" in found.message) == ("too-deep", True)


def test_mistakes_are_limited():
    _, found = read("word\n" * 5000)
    assert (len(found), found[-1].code) == (MAX_MISTAKES + 1, "too-many-mistakes")


@pytest.mark.parametrize(
    ("text", "value", "lines"),
    [
        ("a: one\n  two\n\n  three", "one two\nthree", "one\ntwo\nthree"),
        (
            "a: >\n\n  one\n  two\n    in\n  out",
            "\none two\n  in\nout\n",
            "\none\ntwo\n  in\nout\n",
        ),
        ("a: |-\n  one one\n    one\n\n  two", "one one\n  one\n\ntwo", "one one\n  one\n\ntwo"),
        ("a: 'it''s one\n   two\n\n  three'", "it's one two\nthree", "it's one\ntwo\nthree"),
        ('a: "\\x20one\\ntwo\\\n  three\n  four"', " one\ntwothree four", " one\ntwothree\nfour"),
        ("a: [one\n  two]", "one two", "one\ntwo"),
    ],
)
def test_folds_and_places_inside_a_scalar(text, value, lines):
    *_, scalar = scalars(read(text)[0])
    assert scalar.text == value
    assert "".join("\n" if at in scalar.folds else c for at, c in enumerate(value)) == lines
    assert_placed(scalar, text)


def assert_placed(scalar, text):
    lines = text.split("\n")
    for offset, character in enumerate(scalar.text):
        if not character.isspace():
            place = scalar.place_at(offset)
            assert lines[place.line - 1][place.column - 1] in (character, "\\")


SIGNS = [*"\t\n :#-?,[]{}&*!|>'\"%@\\(\u201c\u201d", ": ", " #", "\n  ", "- ", "\n---\n", "\n\n"]
EDITS = st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 6), st.sampled_from(["", *SIGNS]))


@settings(max_examples=max(300, settings().max_examples))
@given(st.lists(EDITS, max_size=4))
def test_any_edit_gives_a_tree_or_a_located_message_with_either_parser(edits):
    text = SAMPLE
    for at, length, insert in edits:
        text = text[:at] + insert + text[at + length :]
    tree, found = read(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml, "__with_libyaml__", False)
        assert read(text) == (tree, found)
    assert tree or found
    for each in found:
        assert each.fix
        assert each.place.column <= len(text.split("\n")[each.place.line - 1]) + 1
    for scalar in scalars(tree) if tree else ():
        assert_placed(scalar, text)


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("board: columns: 3, rows: 3}  # c", "board: {columns: 3, rows: 3}  # c"),
        ("a: {b: 0, c: start: 1}, d: 1}", "a: {b: 0, c: {start: 1}, d: 1}"),
    ],
)
def test_a_lost_opening_brace_is_put_back(line, fixed):
    _, [found] = read(line)
    assert (found.code, found.fix) == ("unclosed-bracket", f"Write: {fixed}")
