"""Saved games, whole and damaged."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulekit
from rulekit.game import Saved, parse_save, read_save, write_save
from rulekit.source import InputError, shipped_games
from tests.game import laws

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def state():
    state = rulekit.load("kuhn-poker", engine="interpreter").new_state(3)
    state.apply("pass")
    return state


def resumed(content):
    *_, last = parse_save(content, "game.json", "interpreter").states()
    return last


def changed(state, **changes):
    return json.dumps(json.loads(Saved.of(state).text()) | changes).encode()


def test_a_save_opens_after_its_rules_are_gone(tmp_path):
    rules, path = tmp_path / "mine.yaml", tmp_path / "game.json"
    rules.write_bytes(shipped_games()["duel"].read_bytes())
    state = rulekit.load(rules, {"start_hp": 5}, engine="interpreter").new_state(4)
    state.apply(state.legal_moves()[0])
    write_save(path, Saved.of(state, ["human", "mcts"]))
    rules.unlink()
    saved = read_save(path, "interpreter")
    *_, last = saved.states()
    assert saved.players == ("human", "mcts")
    assert laws.table(last) == laws.table(state)


def test_a_sample_cannot_be_saved(state):
    with pytest.raises(ValueError, match="sample"):
        Saved.of(state.sample(0))


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"rulekit_save": 3}, "newer-format", "Update rulekit"),
        ({"rulekit_save": "1"}, "damaged-save", "not a saved game"),
        ({"seed": True}, "damaged-save", "`seed` is missing or damaged"),
        ({"moves": [1]}, "damaged-save", "`moves` is missing or damaged"),
        ({"moves": ["pass", "raise"]}, "damaged-save", "Move 2, `raise`, cannot be made"),
        ({"moves": ["pass"] * 3}, "damaged-save", "The game is over"),
        ({"pauses": 10**30}, "damaged-save", "`pauses` is damaged"),
        ({"pauses": -1}, "damaged-save", "`pauses` is damaged"),
        ({"pauses": "2"}, "damaged-save", "`pauses` is damaged"),
        ({"seats": 0}, "player-count", "for 2 players, not 0"),
        ({"rules": {}}, "bad-bundle", "damaged"),
    ],
)
def test_damage_is_named(state, changes, code, words):
    with pytest.raises(InputError, match=words) as caught:
        resumed(changed(state, **changes))
    assert caught.value.diagnostics[0].code == code


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b"1" * 5000], ids=range(5)
)
def test_other_files_are_refused(content):
    with pytest.raises(InputError, match="saved game"):
        resumed(content)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        with pytest.raises(InputError, match="no such saved game"):
            read_save(path)


def test_a_save_that_is_cut_short_is_refused(state):
    content = Saved.of(state).text().encode().rstrip()
    for length in range(0, len(content), 97):
        with pytest.raises(InputError, match="not a whole saved game"):
            resumed(content[:length])


@pytest.mark.parametrize(
    "key", ["seed", "seats", "players", "set", "moves", "rules", "file", "files", "shipped"]
)
@given(value=JSON | st.lists(st.text(max_size=8), max_size=2))
def test_any_value_is_played_or_refused_in_words(state, key, value):
    rules = state.game.source.bundle
    changes = {"rules": rules | {key: value}} if key in rules else {key: value}
    try:
        assert resumed(changed(state, **changes)).game.name == "Kuhn poker"
    except rulekit.RuleError as error:
        words = "".join(one.message for one in error.diagnostics)
        assert words and not {"Cc", "Cs"} & set(map(unicodedata.category, words))
