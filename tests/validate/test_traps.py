"""Rules that are legal, and do something other than they seem to say."""

import pytest

from rulekit.validate.validation import validate

TOGETHER = "flow: |\n  repeat:\n    together: me takes take\n"
HEALING = ("do: sticks -= n", "do: me.hp += n")
FULL_HEALTH = ("when: sticks == 0", "when: me.hp == 5")


def codes(validation):
    return [finding.diagnostic.code for finding in validation.findings]


@pytest.mark.parametrize(
    ("given", "offered"),
    [
        ("opponent is dazed until my next turn", "until the next turn of me"),
        ("opponent is dazed during my next turn", "during the next turn of me"),
        ("me is dazed until my next turn", None),
        ("opponent is dazed until their next turn", None),
    ],
)
def test_my_turn_that_is_anothers(check, told, given, offered):
    found = told(check("statuses: [dazed]", ("sticks -= n", given)))
    assert [one[:2] for one in found] == [("whose-turn", "my")] * bool(offered)
    assert all(offered in message for _, _, message in found)


def test_an_ending_that_favours_the_first_seat(check, told):
    [(code, text, message)] = told(check(TOGETHER, HEALING, FULL_HEALTH))
    assert (code, text, "p in players where" in message) == ("unfair-tie", "me", True)


def test_endings_that_favour_nobody(check):
    fair = ("winners: me", "winners: p in players where p.hp == 5")
    assert codes(check(TOGETHER, HEALING, FULL_HEALTH, fair)) == []
    in_turns = "flow: |\n  together: sticks += 1\n  repeat:\n    turn of Ann: me takes take"
    assert codes(check(in_turns, HEALING, FULL_HEALTH)) == []


@pytest.mark.parametrize(
    ("fields", "marked"),
    [
        ("{Cost: 2}", "Cost"),
        ("{cots: 2}", "cots"),
        ("{cost: 2, level 2: {cots: 3}}", "cots"),
        ("{cost: 2, costs: 3}", None),
        ("{weight: 2}", None),
    ],
)
def test_a_misspelt_field(check, told, fields, marked):
    more = f"catalogs:\n  cards:\n    ace: {{cost: 1}}\n    two: {fields}\n"
    found = told(check(more + "standing: sum(card.cost for card in cards)"))
    assert [one[:2] for one in found] == [("misspelt-field", marked)] * bool(marked)
    assert all("Did you mean `cost`?" in message for _, _, message in found)


@pytest.mark.parametrize(
    ("setup", "is_told"),
    [
        ("Bob.hp += 3", True),
        ("Bob.hp = -1", True),
        ("Bob.hp += 2", False),
        ("Bob.hp += roll(3)", False),
    ],
)
def test_a_change_in_setup_that_a_range_cuts_short(check, told, setup, is_told):
    found = told(check(f"setup: {setup}"))
    assert [one[:2] for one in found] == [("clamped-setup", setup)] * is_told


def test_a_block_that_ignores_what_a_trigger_changes(check, told):
    more = "events:\n  taken: {amount: number}\nrules:\n  More:\n    before taken: amount += 1"
    [(code, text, message)] = told(check(more, ("sticks -= n", "announce taken(2) do sticks -= 2")))
    assert (code, text, "Write `amount`" in message) == ("unused", "2", True)
    assert told(check(more, ("sticks -= n", "announce taken(n) do sticks -= n"))) == []


RARE = ("endings:", "  gloat:\n    only if: {Not yet: sticks > 20}\nendings:")


def test_a_move_that_is_never_legal(check, told):
    assert [one[:2] for one in told(check("", RARE, quick=False))] == [("never-legal", "gloat")]
    tested = "tests:\n  A long pile: {given: sticks = 30, moves: [gloat]}"
    assert told(check(tested, RARE, quick=False)) == []


def test_a_move_that_can_never_hold_is_told_once(check):
    never = ("sticks > 20", "me.hp > 5")
    assert codes(check("", RARE, never, quick=False)) == ["never-runs"]


@pytest.mark.parametrize(
    ("more", "changes", "words"),
    [
        ("flow: |\n  if sticks > 20 then Ann takes take\n  Bob.hp = 0\n  sticks = 0", (), "decide"),
        ("", [("sticks -= n", 'say "{n}"'), ("sticks == 0", "sticks > 0")], "no move changed"),
    ],
)
def test_a_game_in_which_nothing_can_happen(check, told, more, changes, words):
    found = told(check(more, *changes, quick=False))
    assert [words in message for code, _, message in found if code == "nothing-happens"] == [True]


def test_a_choice_of_endings_is_something_happening(check):
    ending = ("sticks -= n", 'if n == 1 then end "Given up"')
    changes = ending, ("endings:", "endings:\n  Given up:"), ("sticks == 0", "sticks > 0")
    assert codes(check("", *changes, quick=False)) == []


@pytest.mark.parametrize(
    ("text", "encoding", "is_told"),
    [("Берите палочки", "cp1251", True), ("Καλή τύχη", "cp1253", True), ("Créée", "cp1252", False)],
)
def test_text_in_another_code_page(check, tmp_path, text, encoding, is_told):
    check(f"text: {text}")
    file = tmp_path / "game.yaml"
    file.write_bytes(file.read_text(encoding="utf-8").encode(encoding))
    assert codes(validate(file, quick=True)) == ["doubtful-encoding"] * is_told


def test_the_start_of_a_pieces_stat_cannot_be_a_field(check, told):
    more = "catalogs: {cards: {ace: {base: 2}}}"
    [(_, _, message)] = told(check(more, ("stats:", "stats:\n  piece: {attack: base}")))
    assert "Name the stat and the field alike" in message


def test_the_longest_chain_of_the_deepest_definitions(check):
    lines = "".join(f"  d{n}: d{n + 1}{' + sticks' * 89}\n" for n in range(28))
    validation = check(f"definitions:\n{lines}  d28: 1\nstanding: d0", quick=False, random_games=2)
    assert (codes(validation), validation.games) == ([], 2)


def test_a_circle_between_pieces_is_found_though_no_rule_reads_it(check):
    more = """
        board: {columns: 2, rows: 1}
        catalogs:
          units:
            lord:
              while on board: for c in neighbours(this) do c.might += this.might
        setup: for c in board do put new lord on c
    """
    stat = ("stats:", "stats:\n  piece: {might: 1}")
    assert codes(check(more, stat, quick=False)) == ["circular"]
