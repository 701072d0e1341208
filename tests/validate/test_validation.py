import pytest

TABLE = """
board: {columns: 2, rows: 2}
zones: {pile: }
catalogs: {cards: [ace, two]}
setup: |
  for card in cards: put new card in pile
  put new ace on a1
"""
UNMET = {
    "sticks + 1 == 2 * Ann.hp": "`sticks + 1` is 11, and `2 * Ann.hp` is 6",
    "sticks == 10 and (Bob.hp - 1) * 2 > 4": "`(Bob.hp - 1) * 2` is 4",
    "sticks == 1 or count(pile) == 1": "`sticks` is 10, and `count(pile)` is 2",
    "every p in players has p.hp < p.number + 2": "`p` is Ann, and `p.hp` is 3",
    "pile is empty": "`pile` holds ace, two",
    "a1 is two": "`a1` holds ace",
    "me != Bob": "`me` is Bob",
    "sticks == 10 and Bob cannot take": "`Bob cannot take` is false",
    "some p in players has p.hp == 0": "that is not so",
}


def test_a_failed_expectation_shows_its_values(check, told):
    tests = "".join(
        f"  T{index}:\n    moves: [take 1]\n    expect: {test}\n"
        for index, test in enumerate(UNMET)
    )
    found = told(check(f"{TABLE}tests:\n{tests}"))
    for (code, _, message), (test, values) in zip(found, UNMET.items(), strict=True):
        assert code == "failed-test"
        assert f"Expected `{test}`, but {values}" in message


@pytest.mark.parametrize(
    ("keys", "marked", "words"),
    [
        ("given: sticks = 1, moves: [take 1], expect: sticks == 4", "sticks == 4", "`sticks` is 0"),
        ("given: sticks = 1, moves: [take 2]", "take 2", "refused: There are not that many left."),
        ("options: 2", "2", "there are 3: `take 1`, `take 2`, `take 3`."),
        ("options: [take 1, take 4]", "[", "not on offer: `take 4`. On offer, but not expected"),
        ("refused: {take 1: no}", "take 1", "to be refused, but it is allowed"),
        ("ending: The last stik", "The last stik", "goes on. Did you mean `The last stick`?"),
        ("given: sticks = 1, moves: [take 1], winners: [Bob]", "Bob", "Bob to win, but Ann won"),
        ("decider: Bob", "Bob", "Expected Bob to decide, but Ann does"),
        ("set: {stiks: 3}", "T", "no parameter or field `stiks`"),
        ("players: 3", "T", "for 2 players, not 3"),
    ],
)
def test_a_failed_test_says_what_happened(check, told, keys, marked, words):
    [(_, text, message)] = told(check(f"tests:\n  T: {{{keys}}}"))
    assert text.startswith(marked)
    assert words in message


def test_a_test_is_checked_under_its_own_parameters(check, told):
    more = """
        params: {size: 2}
        board: {columns: size, rows: size}
        tests:
          Larger: {set: {size: 5}, expect: e5 is empty}
    """
    validation = check(more)
    assert (told(validation), validation.tests) == ([], 1)


def test_one_fault_that_stops_many_tests_is_told_once(check, told):
    tests = "".join(f"  T{number}: {{moves: [take 1]}}\n" for number in range(4))
    validation = check(f"invariants: {{Not ten: sticks != 10}}\ntests:\n{tests}")
    [(code, _, message)] = told(validation)
    assert (code, validation.failed_tests) == ("broken-invariant", 4)
    assert "on the move `take 1` (line 21). This stops 3 other tests too." in message


def test_every_mistake_is_told_in_one_run(check, told, tmp_path):
    (tmp_path / "art.svg").write_text("<svg>\n  <g></svg>")
    more = """
        art: art.svg
        text: Gain #1 spot
        standing: me.hp +
        measures: {left: stiks}
        invariants: {Whose: hp > 0}
        targets: {frist seat wins: 40%..60%}
        tests:
          T: {expect: Ann.hpp == 1}
    """
    found = told(check(more))
    assert [code for code, _, _ in found] == [
        "bad-art", "hash-in-value", "syntax", "unknown-name", "unknown-name", "unknown-target",
        "unknown-name",
    ]  # fmt: skip


def test_a_mistake_for_one_count_of_seats(check, told):
    [(_, text, message)] = told(
        check("", ("[Ann, Bob]", "2..3"), ("start: 3", "start: 2 * count(everyone)"))
    )
    assert (text, message.startswith("With 3 players: ")) == ("hp", True)


@pytest.mark.parametrize(
    ("more", "change", "words"),
    [
        ("", ("    sticks: 11", "    stick: 11"), "also used in 2 other places (line 14, line 17)"),
        ("", ("stats:\n  game:", "stats:  game:"), "reads this colon"),
        ("", ("stats:", "stats: :"), "one too many. Write: stats:"),
        ("text >\n  Words.", ("Nim", "Nim"), "Write: text: >"),
        ("setup: |\n  repxat:\n    leave", ("Nim", "Nim"), "Did you mean `repeat`?"),
        ("standing: count(board) + count(columns) + count(lines(2))", ("Nim", "Nim"), "a board"),
    ],
)
def test_one_slip_is_one_error(check, told, more, change, words):
    [(_, _, message)] = told(check(more, change))
    assert words in message


def test_checking_stops_in_a_file_full_of_mistakes(check, told):
    found = told(check("setup: |\n" + "".join(f"  sticks += x{n}\n" for n in range(300))))
    assert len(found) == 102
    assert "Checking stops here, after 100 mistakes" in found[-1][2]
