"""What expressions and texts mean, and where their parts stand."""

import pytest

from rulekit.syntax import tree

MEANINGS = {
    "1 + 2 * 3 - 4": "((1 + (2 * 3)) - 4)",
    "-a % 2": "((- a) % 2)",
    "010": "10",
    "-2147483648": "-2147483648",
    "a + 1..b - 1": "((a + 1) .. (b - 1))",
    "a1..c3": "(a1 .. c3)",
    "a or b and not c == d": "(a or (b and (not (c == d))))",
    "a or b or else c or d": "((a or b) or else (c or d))",
    "a if b else c if d else e": "Choice(b a Choice(d c e))",
    "0 <= a < b <= 9": "(((0 <= a) and (a < b)) and (b <= 9))",
    "x in xs": "(x in xs)",
    "x not in xs": "(not (x in xs))",
    "x is not empty": "(not (x is empty))",
    "p can play": "Can(p play False)",
    "c cannot be moved": "(not Can(c moved True))",
    "x in xs where t": "Query(x [Binder(x xs _ t)])",
    "x in xs while x in ys where t": "Query(x [Binder(x xs (x in ys) t)])",
    "f(k, v for a in xs, b in ys where t)": (
        "Call(_ f [k Query(v [Binder(a xs _ _) Binder(b ys _ t)])])"
    ),
    "f(x in xs where t, 2)": "Call(_ f [Query(x [Binder(x xs _ t)]) 2])",
    "a and not some x in xs where w has b or c": (
        "(a and (not Quantified(some [Binder(x xs _ w)] (b or c))))"
    ),
    "no x in xs, y in ys has a if b else c": (
        "Quantified(no [Binder(x xs _ _) Binder(y ys _ _)] Choice(b a c))"
    ),
    "1 if every x in xs has t else 0": "Choice(Quantified(every [Binder(x xs _ _)] t) 1 0)",
    "key[a, b].f(1).g": "Call(Index(key [a b]) f [1]).g",
    "[a, [], b,]": "ListOf([a ListOf([]) b])",
    "order + notes + island + format": "(((order + notes) + island) + format)",
    "from + to + p.next + turns + column.top + space + x.if": (
        "((((((from + to) + p.next) + turns) + column.top) + space) + x.if)"
    ),
    "größe + नमस्ते + 火": "((größe + नमस्ते) + 火)",
    "cafe\u0301 + 1": "(caf\u00e9 + 1)",
    "a  # a comment\n# and another": "a",
    "let a = 1\nlet b = a\nb": "Given(a 1 Given(b a b))",
    "a\nand b\nor c": "((a and b) or c)",
    "a and\nb": "(a and b)",
    "a\n- b\n== c": "((a - b) == c)",
    "a if b\nelse c": "Choice(b a c)",
    "f(a,\nb\n)": "Call(_ f [a b])",
    "a +\n  b": "(a + b)",
}


@pytest.mark.parametrize("code", MEANINGS)
def test_meaning(reader, code):
    assert reader.value(code) == MEANINGS[code]


def test_a_yaml_list_is_a_list(reader):
    rules = reader.rules("standing:\n  - a + 1\n  - [2, b]")
    assert reader.short(rules.standing) == "ListOf([(a + 1) ListOf([2 b])])"


def test_places_cover_the_text_of_each_part(reader):
    rules = reader.rules("standing: |\n  a\n  and (b + 10) * me.size(x) > -c")
    product = rules.standing.right.left
    parts = [product, product.left, product.left.right, product.right, rules.standing.right.right]
    places = [(part.place.line, part.place.column, part.place.length) for part in parts]
    assert places == [(3, 7, 21), (3, 8, 6), (3, 12, 2), (3, 21, 4), (3, 31, 2)]
    assert (rules.standing.place.line, rules.standing.place.length) == (2, 1)


def test_prose_holds_values_and_plain_braces(reader):
    text = reader.rules("text: >\n  Gain {n + 1} of\n  {{these}} {kind}.").text
    assert reader.short(text) == "Text([Gain  (n + 1)  of {these}  kind .])"
    assert (text.parts[3].place.line, text.parts[3].place.column) == (3, 14)


def test_quoted_text_keeps_signs_and_escaped_quotes(reader):
    (say,) = reader.rules(reader.under("setup", r'say "#1: \"{me}\" (wins"')).setup
    assert say.text.parts[::2] == ('#1: "', '" (wins')
    assert say.text.parts[1].name == "me"


@pytest.mark.parametrize(
    "code",
    [
        " + ".join(["1"] * 5000),
        " < ".join(["1"] * 5000),
        "(" * 5000 + "1" + ")" * 5000,
        "not " * 5000 + "a",
        "a" + ".b" * 5000,
        "a if b else " * 5000 + "c",
        "some x in y has " * 5000 + "c",
        "let a = 1\n" * 5000 + "a",
    ],
    ids=lambda code: code[:12],
)
def test_depth_is_limited(reader, code):
    rules, found = reader.read(reader.under("standing", code))
    assert [each.code for each in found] == ["limit"]
    assert "100 deep" in found[0].message
    assert isinstance(rules.standing, tree.Broken)


def test_the_deepest_expression_fits_in_the_deepest_block(reader):
    value = "f(" * 98 + "1" + ")" * 98
    code = "".join(f"{' ' * depth}if a:\n" for depth in range(50)) + f"{' ' * 50}x = {value}"
    (statement,) = reader.rules(reader.under("setup", code)).setup
    for _ in range(50):
        (statement,) = statement.then
    assert statement.value.name == "f"


def test_a_long_list_is_not_deep(reader):
    assert len(reader.rules(reader.under("standing", str([1] * 2000))).standing.items) == 2000
