"""What docs/language.md promises, of generated games. The engines' agreement cannot show these."""

import json
import random
import re
from collections import Counter

from hypothesis import event, given, note
from hypothesis import strategies as st

from tests.game import laws
from tests.lower import writers
from tests.lower.programs import written_by
from tests.lower.test_programs import play

SEEDS = st.integers(0, 1000)
GAMES = 4  # of each set of rules


def games(text, seed):
    """The positions of some random games, each with its error. None breaks an invariant."""
    note(text)
    game = laws.game_of(text)
    for one in range(seed, seed + GAMES):
        states, error = play(game, one)
        event(error[1] if error else "no error")
        yield states, error


@given(text=written_by(writers.Dropouts), seed=SEEDS)
@laws.examples(0.12)
def test_a_seat_that_is_out_never_decides(text, seed):
    for states, error in games(text, seed):
        assert not (error and re.search("still running|keeps going|no ending", error[1]))
        for state in (one for one in states if not one.is_over):
            assert not state.view(None)["players"][state.current_player]["out"]


@given(text=written_by(writers.Churn), seed=SEEDS)
@laws.examples(0.12)
def test_a_name_keeps_its_piece(text, seed):
    for states, _ in games(text, seed):
        assert not any(state.view(None)["stats"]["mistaken"] for state in states)


def views(state):
    return [state.view(seat) for seat in laws.viewers(state)]


@given(text=written_by(writers.OneSeat), seed=SEEDS)
@laws.examples(0.12)
def test_a_phase_in_which_one_seat_acts_is_as_no_phase(text, seed):
    plain = laws.game_of(text.replace("ALONE", "if true"))
    for states, _ in games(text.replace("ALONE", "together"), seed):
        twin = None
        for state in states:
            twin = twin.after(state.history[-1]) if twin else plain.new_state(state.seed)
            assert laws.texts(twin) == laws.texts(state)
            assert state.is_together or views(twin) == views(state)


# The new names sort in another order, and some are words that the language has learnt since.
RENAMED = {
    "ace": "zebra", "two": "the", "three": "aardvark", "pile": "of", "deck": "zone_", "pot": "mine",
    "hp": "amount", "might": "looks", "dazed": "weary", "bell": "gong", "P1": "Zed", "P2": "Abe",
}  # fmt: skip


def renamed(text):
    return re.sub(r"\w+", lambda word: RENAMED.get(word[0], word[0]), text)


@given(text=written_by(writers.Rich), seed=SEEDS)
@laws.examples(0.12)
def test_renaming_things_changes_nothing(text, seed):
    seated = re.sub(r"players: (\d)", lambda n: f"players: [P1, P2{', P3' * (n[1] == '3')}]", text)
    other = laws.game_of(renamed(seated))
    for states, _ in games(text, seed):
        twin = None
        for state in states:
            twin = twin.after(renamed(state.history[-1])) if twin else other.new_state(state.seed)
            assert laws.texts(twin) == [*map(renamed, laws.texts(state))]
            assert twin.words == state.words


def mirrored(text):
    return re.sub(r"\b([ac])([123])\b", lambda cell: "ca"["ac".index(cell[1])] + cell[2], text)


def rotated(text, by=1):
    return re.sub(r"\bP([123])\b", lambda seat: f"P{(int(seat[1]) + by - 1) % 3 + 1}", text)


def story(text, seed, restore):
    """The table at each turn, in words that `restore` gives back to the first of two games.

    Each seat makes the same choices in both, whatever order they are asked in.
    """
    state, made, tables = laws.game_of(text).new_state(0), Counter(), []
    while not state.is_over:
        seat = restore(state.game.players[state.current_player])
        made[seat] += 1
        moves = sorted(laws.texts(state), key=restore)
        state.apply(random.Random(f"{seed} {seat} {made[seat]}").choice(moves))
        if not state.is_together:
            tables.append(sorted(map(restore, facts(state))))
    return tables, sorted(restore(state.game.players[seat]) for seat in state.winners)


def facts(state):
    view, names = state.view(None), state.game.players
    places = [(name, cell["piece"]) for name, cell in view["board"]["cells"].items()]
    places += [("tomb", piece) for piece in view["zones"][0]["pieces"]]
    yield json.dumps(view["stats"])
    yield from map(json.dumps, view["players"])
    yield from (f"{at} {names[it['owner']]} {it['label']}" for at, it in places if it)


@given(text=written_by(writers.Symmetric), seed=SEEDS)
@laws.examples(0.12)
def test_mirroring_the_board_or_rotating_the_seats_changes_nothing(text, seed):
    note(text)
    first = story(text, seed, str)
    assert story(mirrored(text), seed, mirrored) == first
    assert story(rotated(text), seed, lambda words: rotated(words, -1)) == first


def pieces_at(view, place):
    if "cell" in place:
        return [view["board"]["cells"][place["cell"]]["piece"]]
    zones = (one for one in view["zones"] if [one["name"], one["owner"]] == [*place.values()])
    return next(zones)["pieces"]


def holders_called(view, name):
    """The game, the player, the cell or the pieces that the log calls by a name."""
    players, cells = view["players"], view["board"]["cells"]
    pieces = [cell["piece"] for cell in cells.values() if cell["piece"]]
    pieces += [one for zone in view["zones"] for one in zone["pieces"] if "label" in one]
    named = [(None, view), *((one["name"], one) for one in players), *cells.items()]
    for piece in pieces:
        whose = "" if piece["owner"] is None else f"{players[piece['owner']]['name']}'s "
        named.append((whose + piece["label"], piece))
    return [holder for called, holder in named if called == name]


def check_told(told, view):
    if told["kind"] == "change":
        holders = holders_called(view, told["holder"])
        assert told["value"] in [holder["stats"][told["stat"]] for holder in holders]
    elif told["kind"] in ("put", "refit") and told["to"] and "label" in told["piece"]:
        assert told["piece"] in pieces_at(view, told["to"])
    elif told["kind"] == "status":
        (holder,) = holders_called(view, told["holder"])
        is_on = holder["statuses"].get(told["status"], {}).get("on", False)
        assert " will be " in told["text"] or is_on == (" no longer " not in told["text"])


@given(text=written_by(writers.Watched), seed=SEEDS)
@laws.examples(0.12)
def test_what_the_log_says_is_what_the_view_shows(text, seed):
    states, _ = next(games(text, seed))
    for paused in (paused for state in states[1:] for paused in state.pauses()):
        check_told(paused.log(0)[-2], paused.view(0))
