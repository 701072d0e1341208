"""Each slip in code gets one diagnostic, at the right place, with the fix."""

import pytest

IN_STATEMENTS = [
    ("if a = 1: b", "=", "To compare, write `==`"),
    ("me.hp == 1", "==", "To set a value, write `=`"),
    ("me.hp + 1", "me.hp + 1", "does nothing with it"),
    ("card.effect", "card.effect", "`effect()`"),
    ('"Hello"', '"Hello"', "`say`"),
    ("if a && b: c", "&&", "Write `and`"),
    ("if !a: c", "!", "Write `not`"),
    ("if a≥2: c", "≥", "Write `>=`"),
    ("a = 1; b = 2", ";", "a line of its own"),
    ("a++", "++", "`+= 1`"),
    ("a *= 2", "*=", "`n = n * 2`"),
    ("a = 1.5", "1.5", "not a whole number"),
    ("a = 2b", "2b", "starts with a letter"),
    ("a = $b", "$", "Remove it"),
    ("if a: b\nelif c:\n  d\nelse: e", "elif", "Write `else if`"),
    ("if a > 1\n  b\n  c\nelse: d", "1", "`:` is missing"),
    ("if a\n  if b:\n    c\n  d", "if ^a", "`:` is missing"),
    ("if a: b\nelse\n  c", "else", "`:` is missing"),
    ("if a me.hp = 1", "me", "`:` is missing before `me`"),
    ("me must pick c in cs", "cs", "`:` is missing"),
    ("a = f(1\nb = g(2)", "(", "never closed"),
    ("a = sum([1, 2)", "[", "Add a `]`"),
    ("a = [min(1, 2]", "(", "Add a `)`"),
    ("put top(a) or else top(b) in c", "or", "Put brackets round what is put"),
    ("show top(a) or else top(b) to me", ") ^to", "Put brackets round what is shown"),
    ("a = 1)", ")", "no `(` to close"),
    ('say "Hello\nb = 1', '"Hello', "no closing quote"),
    ("say “Hello”", "“", "straight double quotes"),
    ("say 'Hello'", "'", "straight double quotes"),
    ("say Hello", "Hello", 'say "Well played."'),
    ('say "a {b +} c"', "+", "missing after `+`"),
    ('say "a {b c"', "{", "`{{`"),
    ("repeat: break", "break", "`leave`"),
    ("return 3", "return", "`stop`"),
    ("end", "end", 'end "Title"'),
    ("end Victory", "Victory", 'end "'),
    ("repeat 3: a", "3^:", "repeat 3 times"),
    ("put a to b", "to", "put card in me.hand"),
    ("shufle deck", "shufle", "Did you mean `shuffle`?"),
    ("If a: b", "If", "Did you mean `if`?"),
    ("draw card", "draw", "`draw(...)`"),
    ("me take play", "take", "Did you mean `takes`?"),
    ("announce round ends", "ends", "`round_ends`"),
    ("for each p in players: a", "each", "`for p in players`"),
    ("for p in players if p.out: a", "if", "`where`"),
    ("for p in players: if a: b", "if", "Move it to the next line"),
    ("if a then b else c", "else", "Start a new line"),
    ("a = 1\n  b = 2", "b", "Line it up"),
    ("p is stunned for 2 turns", "for", "during their next turn"),
    ("p is stunned during next turn", "next", "during their next turn"),
    ("a = 1\n  if b: c", "if", "Line it up"),
    ("if t: a\n  b = 1", "b", "give each a line of its own"),
    ("a =", "=", "missing after `=`"),
]
IN_VALUES = [
    ("a = 1", "=", "`==`"),
    ("a += 1", "+=", "a value is needed"),
    ("a is > 1", "is", "Leave out `is`"),
    ("a is odd == b", "==", "brackets"),
    ("a AND b", "AND", "small letters"),
    ("a and or b", "or", "does not fit after `and`"),
    ("hand size + 1", "size", "`hand_size`"),
    ("some p in players where p.out", "out", "`has` is missing"),
    ("1 if a", "if ^a", "1 if me.score > 3 else 0"),
    ("p.hp in players where t", "p.hp", "A single name"),
    ("a > 1\nb > 2", "b > 2", "second value"),
    ("a\n-1", "-1", "second value"),
    ("- a > 1\n- b > 2", "- a > 1", "minus signs"),
    ("2 <= roll(6) <= 5", "roll(6)", "worked out twice"),
    ("let a = 1 +\na", "+", "missing after"),
]


@pytest.mark.parametrize(("code", "at", "words"), IN_STATEMENTS)
def test_in_statements(reader, code, at, words):
    reader.check(reader.under("flow", code), at, "syntax", words)


@pytest.mark.parametrize(("code", "at", "words"), IN_VALUES)
def test_in_values(reader, code, at, words):
    reader.check(reader.under("standing", code), at, "syntax", words)


@pytest.mark.parametrize(
    ("code", "at", "kind", "words"),
    [
        ("if a:\n    b\n  c\n  d\ne", "c", "indentation", "does not line up"),
        ("if a:\nb", "a^:", "indentation", "Nothing is indented"),
        ("a\nelse: b", "else", "indentation", "belongs to nothing"),
        ("if a:\n    b\n  else:\n    c", "else", "indentation", "line"),
        ("a = 2147483648", "2147483648", "limit", "2,147,483,647"),
        ("a = " + "9" * 5000, "9" * 5000, "limit", "too large"),
        ("let show = 1\nshow += 1", "show", "reserved-word", "`my_show`"),
        ("let in = 1", "in", "reserved-word", "word of the rule language"),
        ("for stop in stops: a", "stop", "reserved-word", "`stop`"),
    ],
    ids=lambda value: value[:20],
)
def test_other_kinds(reader, code, at, kind, words):
    reader.check(reader.under("flow", code), at, kind, words)


def test_every_bad_line_is_reported_and_the_rest_kept(reader):
    code = "let a = 1 +\nb = 2\nif c = 1:\n  d == 2\nelse: e ++\nfor x in xs:\n  put x\n  f"
    rules, found = reader.read(reader.under("flow", code))
    assert [each.place.line for each in found] == [2, 4, 5, 6, 8]
    assert reader.short(rules.flow) == (
        "[BrokenStmt([a]) Assign(b = 2) BrokenStmt([])"
        " For([Binder(x xs _ _)] [BrokenStmt([]) Run(Call(_ f []))])]"
    )


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("flow:\n  - a\n  - b", "wrong-form", "no dashes"),
        ("standing: {if x: y}", "wrong-form", "Put `|`"),
        ("standing:", "missing-value", "A value is missing"),
        ("standing: let a = 1", "missing-value", "No value follows"),
    ],
)
def test_yaml_where_code_is_needed(reader, text, kind, words):
    (found,) = reader.mistakes(text)
    assert (found.code, found.place.line) == (kind, min(text.count("\n") + 1, 2))
    assert words in str(found)
