"""A file that used a word as its own name, before the language had it, still means the same."""

import pytest

from tests.game import laws

WORDS = ["deal", "reset", "hide", "swap", "group", "links", "link", "matches", "repeats", "decks"]
HEAD = "rulekit: 1\nname: G\nplayers: 2\nboard: {columns: 2, rows: 2}\n"
# What declares WORD, and statements that use it to make `n` 3.
USES = {
    "procedure": ("procedures: {WORD(x): n += x}", ["WORD(1)", "if true then WORD (2)"]),
    "definition": ("definitions: {WORD(x): x + 1}", ["n = WORD(2)"]),
    "local": ("", ["let WORD = 1", "WORD += 3", "WORD at most 3", "n = WORD"]),
    "catalog": ("catalogs: {WORD: [a, b, c]}", ["n = count(WORD)"]),
    "field": ("catalogs: {k: {a: {WORD: 3}}}", ["put new a on a1", "n = a1.WORD"]),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("word", WORDS)
def test_a_files_own_name_wins(word, use):
    declared, lines = USES[use]
    move = "moves:\n  go:\n    do: |\n" + "".join(f"      {line}\n" for line in lines)
    text = f"{HEAD}stats: {{game: {{n: 0}}}}\n{declared}\n{move}".replace("WORD", word)
    state = laws.game_of(text).new_state(0)
    state.apply("go")
    assert state.view(0)["stats"]["n"] == 3
