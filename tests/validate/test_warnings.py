import pytest

from rulekit.source import shipped_games
from rulekit.validate.validation import validate


def doing(code):
    return "do: sticks -= n", "do: |\n      sticks -= n\n      " + code.replace("\n", "\n      ")


@pytest.mark.parametrize(
    ("more", "marked", "words"),
    [
        ("params: {bonus: 2}", "bonus", "parameter `bonus` is never used"),
        ("params: {bonus: 2}\ntext: Gain {bonus}.", "bonus", "only used in text"),
        ("definitions: {few: sticks < 3}", "few", "definition `few` is never used"),
        ("procedures:\n  spin: spin()", "spin", "procedure `spin` is never used"),
        ("tables:\n  prices: {1: 2}", "prices", "table `prices`"),
        ("catalogs: {cards: [ace, two]}\nstanding: ace.number", "two", "entry `two`"),
        ("position: [sticks]", "sticks", "Nothing asks for `repeats`"),
        ("events:\n  boom:", "boom", "never announced"),
        (
            "catalogs:\n  cards:\n    ace:\n      effect: sticks = 1\nstanding: count(cards)",
            "effect",
            "No rule ever runs",
        ),
    ],
)
def test_what_is_never_used(check, told, more, marked, words):
    [(code, text, message)] = told(check(more))
    assert (code, text) == ("unused", marked)
    assert words in message


def test_a_move_that_is_never_offered(check, told):
    more = "flow: |\n  repeat: Ann takes take"
    [(_, text, message)] = told(check(more, ("endings:", "  rest:\nendings:")))
    assert (text, "ever offered" in message) == ("rest", True)


def test_a_field_may_pass_on_a_parameter_of_its_name(check, told):
    more = "params: {cost: 2}\ncatalogs: {cards: {ace: {cost: cost * 2}}}\nstanding: ace.cost"
    assert told(check(more)) == []


def test_a_variant_need_not_use_all_of_its_base(check, told):
    base = "rulekit: 1\nextends: duel\n"
    assert told(check("catalogs: {spells: {heal: (removed)}}", base=base)) == []


@pytest.mark.parametrize(
    ("sequence", "way"),
    [("[fire, fire, water]", "."), ("[water, fire, fire]", ", read backwards.")],
)
def test_the_same_pattern(check, told, sequence, way):
    more = f"catalogs: {{spells: {{burn: {{sequence: {sequence}}}}}}}"
    validation = check(more, base="rulekit: 1\nextends: duel\n")
    [(code, text, message)] = told(validation)
    assert (code, text) == ("same-pattern", "sequence")
    assert validation.findings[0].diagnostic.place.file == "game.yaml"
    assert f"`burn` and `frostfire` have the same `sequence`{way}" in message


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("if false: sticks = 1", "can never hold"),
        ("if 1 > 2 and sticks > 0: sticks = 1", "can never hold"),
        ("if me.hp > 5: sticks = 1", "can never hold"),
        ("if roll(6) == 7: sticks = 1", "can never hold"),
        ("if sticks < 2 and sticks > 4: sticks = 1", "can never hold"),
        ("if sticks < 5: me.hp = 1\nelse if sticks < 3: me.hp = 2", "can never hold"),
        ("if sticks is odd: me.hp = 1\nelse if sticks is odd: me.hp = 2", "can never hold"),
        ("if me.hp >= 0: me.hp = 1\nelse: me.hp = 2", "its `else` never runs"),
        ("while me.hp < 0: me.hp += 1", "over before it begins"),
        ("repeat 0 times: me.hp += 1", "no times"),
        ("stop\nme.hp = 1", "after `stop`"),
    ],
)
def test_a_branch_that_never_runs(check, told, code, words):
    validation = check("", doing(code))
    [(found, _, message)] = told(validation)
    assert (found, words in message) == ("never-runs", True)
    assert validation.findings[0].diagnostic.place.line == 16 + (
        "else if" in code or "stop" in code
    )


def test_an_ending_that_never_comes(check, told):
    [(code, _, message)] = told(check("", ("sticks == 0", "me.hp < 0")))
    assert (code, "never ends the game" in message) == ("never-runs", True)


@pytest.mark.parametrize(
    "code",
    [
        "if bonus > 5: sticks = 1",
        "if big: sticks = 1",
        "if me.hp > 5: sticks = 1",
        "if count(players) == 3: sticks = 1",
        "if count(centre) > 1 or count(board) > 90: sticks = 1",
        "repeat bonus - 2 times: sticks = 1",
        "if roll(6) == 1: sticks = 1\nelse if roll(6) == 1: sticks = 2",
        "if sticks < 5:\n  sticks += 9\n  if sticks > 5: sticks = 1",
    ],
)
def test_a_branch_that_other_values_would_run(check, told, code):
    more = """
        params: {bonus: 2}
        board: {columns: bonus, rows: 1, regions: {centre: a1}}
        definitions: {big: bonus > 5}
        standing: 1 if big else 0
    """
    changes = doing(code), ("[Ann, Bob]", "2..3"), ("0..5", "0..bonus + 1")
    assert told(check(more, *changes)) == []


@pytest.mark.parametrize("others", [0, 40])
def test_a_range_with_an_end_that_does_not_compile(check, told, others):
    names = [f"p{number}" for number in range(others)]
    lines = "".join(f"  {name}: {{value: 1, range: 0..2}}\n" for name in names)
    more = f"params:\n{lines}  life: {{value: 3, range: 1..9}}\nstanding: {'+'.join([*names, '0'])}"
    [(code, text, message)] = told(check(more, ("start: 3", "start: life")))
    assert (code, text) == ("bad-range-end", "life")
    assert "reaches 9, and with that value line 8 has an error: `hp` starts at 9" in message


def test_an_error_brings_no_warnings_with_it(check, told):
    found = told(check("params: {bonus: 2}\nstanding: bonsu"))
    assert [code for code, _, _ in found] == ["unknown-name"]


@pytest.mark.parametrize("name", shipped_games())
def test_shipped_games_give_none(check, name, monkeypatch):
    monkeypatch.setattr("rulekit.validate.validation.run_tests_of", lambda *_: [])
    validation = validate(name)
    assert validation.findings == []
    assert validation.games > 10
