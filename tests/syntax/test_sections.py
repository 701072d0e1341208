"""Each section is typed from its text, or refused with the fix; the JSON Schema agrees."""

import re

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rulekit.source import Report, RuleError, data_folder, read_source, read_text
from rulekit.syntax import json_schema, parse_rules

GAMES = [
    path
    for path in sorted(data_folder("games").rglob("*.yaml"))
    if re.search("^rulekit:", path.read_text("utf-8"), re.MULTILINE)
]
NO_PLAYERS = "rulekit: 1\nname: Test\n"


def entry(lines):
    return "catalogs:\n  cards:\n    ace:\n" + "\n".join(f"      {line}" for line in lines)


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_shipped_games_parse_and_fit_the_schema(path):
    report = Report()
    assert parse_rules(read_source(path, report, tests=True).root, report).players
    assert report.diagnostics == ()
    data = yaml.safe_load(path.read_text("utf-8"))
    jsonschema.Draft7Validator(json_schema()).validate(with_text_keys(data))


def with_text_keys(data):
    """As an editor reads it: in YAML 1.2 the key `on` is a word."""
    if not isinstance(data, dict):
        return data
    return {"on" if key is True else str(key): with_text_keys(value) for key, value in data.items()}


def test_the_schema_describes_keys_and_refuses_slips():
    schema = json_schema()
    jsonschema.Draft7Validator.check_schema(schema)
    assert all(part["description"] for part in schema["properties"].values())
    fits = jsonschema.Draft7Validator(schema).is_valid
    assert fits({"extends": "duel", "zones": {"hand": {"each_player": True}, "bag": "(removed)"}})
    assert not fits({"zones": {"hand": {"each playr": True}}})
    assert not fits({"board": {"adjacent": "diagonal"}})
    assert not fits({"players": 9})


@pytest.mark.parametrize(
    ("text", "names", "fewest"),
    [("[Ann, Old Bob]", "Ann Old_Bob", 2), ("3", "P1 P2 P3", 3), ("1..2", "P1 P2", 1)],
)
def test_players(reader, text, names, fewest):
    rules = reader.rules(f"players: {text}", NO_PLAYERS)
    assert [player.name.name for player in rules.players] == names.split()
    assert rules.fewest_players == fewest


def test_players_with_looks(reader):
    text = 'players:\n  A: {color: Sky Blue, glyph: X}\n  B: {color: "#F00"}\n  C:'
    players = reader.rules(text, NO_PLAYERS).players
    assert reader.short(players) == "[Player(A #87ceeb X) Player(B #ff0000 _) Player(C _ _)]"


def test_parameters_are_typed_from_their_text(reader):
    text = "params:\n  a: 010\n  b: Off\n  c d: {value: -9, range: -2..8, step: 2}"
    found = [(p.name.name, p.value, p.low, p.high, p.step) for p in reader.rules(text).parameters]
    assert found == [("a", 10, None, None, 1), ("b", False, None, None, 1), ("c_d", -9, -2, 8, 2)]
    assert found[1][1] is False


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("zones:\n  a: {each_player: yes}", "zones", "[Zone(a True False _ True _ _  _)]"),
        ("track: {spaces: n, loops: on}", "track", "Track(n True)"),
        ("limits: {decisions: 50}", "decision_limit", "50"),
        ("pools:\n  p: {zones: [a, b]}", "pools", "[Pool(p [a b] False)]"),
        (
            "board: {columns: 3, rows: n, regions: {mid: b2, home: {P1: a1..c1}}}",
            "board",
            "Board(3 n sides [Region(mid b2) Region(home [[P1 (a1 .. c1)]])]  _ _ False _ False _ "
            "False _ False _ _ False)",
        ),
        (
            "stats:\n  cell:\n    a: no\n    b: {holds: list of entries}\n    c: {range: 0..}",
            "stats",
            "[Stat(a cell false _ _ _ True _ [] _ [])"
            " Stat(b cell _ Holds(entry True) _ _ True _ [] _ [])"
            " Stat(c cell _ _ 0 _ True _ [] _ [])]",
        ),
        (
            "zones: [off]\nstats:\n  game:\n    a: {start: off, range: -n..n + 1}",
            "stats",
            "[Stat(a game off _ (- n) (n + 1) True _ [] _ [])]",
        ),
        (
            "statuses:\n  s: {on: piece, while_active: stop}",
            "statuses",
            "[Status(s piece _ _ [StandingEffect(while active [] [Jump(stop)])])]",
        ),
        ("tables:\n  t:\n    a b: {1: x, 2: 3}", "tables", "[Table(t [[[a_b 1] x] [[a_b 2] 3]])]"),
        ("events:\n  is hit: {by: player}", "events", "[Event(is_hit [[by Holds(player False)]])]"),
        ("definitions:\n  f(a, b): a", "definitions", "[Definition(f [a b] a)]"),
        (
            "moves:\n  remove one:\n    choose: a in b\n    only if:\n      Not {a}: t",
            "moves",
            "[Move(remove remove one [Binder(a b _ _)] [[Text([Not  a]) t]] [] [] _)]",
        ),
        (
            "endings:\n  E: {checked: at once, highest: [a, -b]}\n  F: {highest: a}",
            "endings",
            "[Ending(Title(E) _ True _ [a (- b)] [] _ _ _) "
            "Ending(Title(F) _ False _ [a] [] _ _ _)]",
        ),
    ],
)
def test_section(reader, text, field, expected):
    assert reader.short(getattr(reader.rules(text), field)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("45%..55.5%", (0.45, 0.555, True)),
        ("..10%", (None, 0.1, True)),
        ("1.5..", (1.5, None, False)),
    ],
)
def test_targets(reader, text, expected):
    (target,) = reader.rules(f"targets:\n  draws: {text}").targets
    assert (target.low, target.high, target.is_share) == expected


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("when  round ends", "when round ends False False round_ends _ []"),
        ("when_any_played", "when any played False True played _ []"),
        (
            "before hurt in hand,draw pile",
            "before hurt in hand, draw pile True False hurt _ [hand draw_pile]",
        ),
        ("when cashed in on board", "when cashed in on board False False cashed_in _ [board]"),
        ("when put_in_play", "when put in play False False put_in_play _ []"),
        (
            "when any leaving board in bag",
            "when any leaving board in bag False True leaving board [bag]",
        ),
    ],
)
def test_trigger_keys(reader, key, expected):
    (ace,) = reader.rules(entry([f"{key}:"])).catalogs[0].entries
    assert reader.short(ace.triggers) == f"[Trigger({expected} [])]"


def test_an_entry(reader):
    lines = ["in bag: 2", "fits(c): c", "flavour text: Hi", "side effect(p): stop", "level 2:"]
    lines += ["level 3: {keywords: [], size: 4}", "while in a,b:", "copies: [while_in_a]"]
    text = entry(lines) + "\n    defaults: {size: 1}\n  suits: [red, black]"
    cards, suits = reader.rules(text).catalogs
    assert reader.short(cards.entries) == (
        "[Entry(ace _ _ _ [[flavour_text Text([Hi])]] _"
        " [Definition(in_bag [] 2) Definition(fits [c] c)]"
        " [Procedure(side_effect [p] [Jump(stop)])]"
        " [] [StandingEffect(while in a, b [a b] [])]"
        " [Level(2 [] _ []) Level(3 [Definition(size [] 4)] [] [])] _ [Title(while in a)])]"
    )
    assert cards.defaults.fields[0].name.name == "size"
    assert [each.name.name for each in suits.entries] == ["red", "black"]


def test_a_key_like_a_built_in_one_may_be_a_field(reader):
    rules = reader.rules(entry(["colour: red"]) + "\n  colours: [red]")
    assert reader.short(rules.catalogs[0].entries[0].fields) == "[Definition(colour [] red)]"


def test_a_test(reader):
    (test,) = reader.rules("""
        tests:
          It works:
            set: {n: 3, cards: {ace: {cost: [a, b]}}}
            seed: 4
            moves: |
              play  a1  # the corner
              pass
            expect: |
              a
              let n = 1
              n == 1
              -n < 0
            options: 3
            then:
              - options: [pass]
                refused: {play a1: taken}
                winners: []
    """).tests
    first, second = test.steps
    assert (test.overrides, test.seed) == (("n=3", "cards.ace.cost=[a, b]"), 4)
    assert [(move.text, move.place.line) for move in first.moves] == [("play a1", 6), ("pass", 7)]
    assert reader.short(first.expect) == "[a Given(n 1 (n == 1)) Given(n 1 ((- n) < 0))]"
    assert (first.options, first.winners, second.winners) == (3, None, ())
    assert reader.short(second.options + second.refused) == (
        "[Title(pass) [Title(play a1) Title(taken)]]"
    )


@pytest.mark.parametrize(
    ("text", "at", "code", "words"),
    [
        ("zone:\n  hand:", "zone", "unknown-key", "Did you mean `zones`?"),
        ("board: {columns: 3, row: 3}", "row", "unknown-key", "Did you mean `rows`?"),
        ("stats:\n  hp: 3", "hp", "unknown-key", "game, player, piece"),
        ("board:\n  columns: 3", "  ^", "missing-key", "Add `rows`"),
        ("zones:\n  a: {ordered: maybe}", "maybe", "wrong-form", "`true` or `false`"),
        ("params:\n  a: 1.5", "1.5", "wrong-form", "whole number"),
        ("params:\n  a: 1:30", "1:30", "wrong-form", "whole number"),
        ("params:\n  a: 3000000000", "3000000000", "limit", "32 bits"),
        ("params:\n  a: {value: 1, range: 5..2}", "5..2", "wrong-form", "smaller number first"),
        ("params:\n  a: {value: 1, range: 1-5}", "1-5", "wrong-form", "two dots"),
        ("params:\n  a: {value: no, range: 1..5}", "no", "wrong-form", "is a flag"),
        ("params:\n  max-hp: 1", "max-hp", "bad-name", "letters, digits and `_`"),
        ("stats:\n  game:\n    a: {range: 5}", "5", "wrong-form", "two dots"),
        ("stats:\n  game:\n    a: {holds: cells}", "cells", "wrong-form", "`list of cells`"),
        ("stats:\n  game:\n    wait: 0", "wait", "reserved-word", "`my_wait`"),
        ("procedures:\n  f(a, show): b", "show", "reserved-word", "`show`"),
        ("procedures:\n  f(a, a): b", ", ^a", "bad-name", "two values"),
        ("procedures:\n  f(a: b", "f(a", "wrong-form", "`draw(p, amount)`"),
        (entry(["color: gren"]), "gren", "wrong-form", "Did you mean `green`?"),
        (entry(["colour: red"]), "colour", "unknown-key", "Did you mean `color`?"),
        (entry(["txet: Gain a point"]), "txet", "unknown-key", "Did you mean `text`?"),
        (entry(["wen played: a += 1"]), "wen played", "unknown-key", "`when played`"),
        ("zones:\n  deck {ordered: true}", "deck {ordered", "bad-name", "`:` is missing"),
        (entry(["glyph: abc"]), "abc", "wrong-form", "one or two characters"),
        (entry(["level 1:"]), "level 1", "wrong-form", "`level 2`"),
        (entry(["level 2: {effect: a}"]), "effect", "unknown-key", "cannot differ by level"),
        (entry(["when entering: a"]), "when entering", "wrong-form", "a zone"),
        (entry(["while alive: a"]), "while alive", "wrong-form", "`while on board`"),
        ("tables:\n  t:\n    a: {b: 1}\n    c: 2", "c", "wrong-form", "equally far"),
        ("moves:\n  m:\n    only if: a > 1", "a > 1", "wrong-form", "The cell is taken"),
        ("moves:\n  m:\n    choose: card", "card", "syntax", "card in me.hand"),
        ("targets:\n  draws: 10%", "10%", "wrong-form", "`..10%`"),
        ("tests:\n  T:\n    expect: a\n    moves: [b]", "moves", "key-order", "under `then`"),
    ],
)
def test_mistake(reader, text, at, code, words):
    reader.check(text, at, code, words)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("", "missing-key", "`players` must be given"),
        ("players: 2..9", "limit", "1 to 8"),
        ("players: []", "limit", "1 to 8"),
        ("players: Ann, Bob", "wrong-form", "[Ann, Bob]"),
    ],
)
def test_mistaken_players_leave_two_seats(reader, text, code, words):
    rules, (found,) = reader.read(text, NO_PLAYERS)
    assert (found.code, len(rules.players)) == (code, 2)
    assert words in str(found)


def test_what_cannot_be_read_is_marked_and_the_rest_kept(reader):
    text = "zones:\n  a: {each player: 2}\n  b: {each playr: true}\nboard: 8\n"
    rules, found = reader.read(text + "moves:\n  m:\n    choose: x in 1 +, y in ys")
    assert [each.place.line for each in found] == [2, 3, 4, 7]
    assert rules.broken_names & {"a", "b", "m"} == {"a"}
    assert [(zone.name.name, zone.each_player) for zone in rules.zones] == [("b", True)]
    assert rules.board.is_broken
    assert [binder.name.name for binder in rules.moves[0].choose] == ["x", "y"]


@given(st.sampled_from(GAMES), st.randoms(use_true_random=True))
def test_a_mangled_game_gets_only_located_plain_diagnostics(path, random):
    words = re.findall(r"\w+|\s+|.", path.read_text("utf-8"))
    for _ in range(random.randint(1, 12)):
        words[random.randrange(len(words))] = random.choice(["", random.choice(words)])
    text, report = "".join(words), Report()
    try:
        root = read_text(text, report).root
    except RuleError:
        return
    parse_rules(root, report)
    for found in report.diagnostics:
        assert 1 <= found.place.line <= text.count("\n") + 1
        assert not re.search(r"__ANON|\$END|\b(NAME|NUMBER|SIGN|LPAR)\b", str(found))
