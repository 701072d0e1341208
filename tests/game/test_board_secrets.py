"""What a seat is told of pieces that are face down or behind a screen, and what it imagines."""

from collections import Counter

import pytest

from rulekit import RuleError
from rulekit.lab.leaks import find_leaks
from rulekit.present.options import options
from rulekit.present.scene import scene
from tests.game import laws
from tests.game.test_board_laws import game_named

REEF = """\
rulekit: 1
name: Reef
players: [Ann, Bob]
boards:
  reef: {each player: true, SIZE, seen by: owner}
catalogs:
  beasts:
    crab: {shape: x}
    eel: {shape: SHAPE, turned: true, mirrored: true}
setup: |
  put new eel owned by Bob on first(placements(eel.shape, Bob.reef))
  put new crab owned by Bob on last(Bob.reef)
moves:
  look:
    choose: cell in Bob.reef
    do: show cell to me
  sound:
    choose: cell in Bob.reef
    do: show cell is empty
  creep:
    choose: cell in Bob.reef where cell is empty
    do: put first(one in pieces where one is crab) on cell
  net:
    choose: one in pieces
    do: remove one
turn: |
  if me == Ann: me takes look or sound or net
  else: me takes creep or sound
endings:
  Empty: {when: pieces is empty}
"""


def reef(size="columns: 4, rows: 3", shape="[x.., xxx]"):
    return laws.game_of(REEF.replace("SIZE", size).replace("SHAPE", shape))


@pytest.fixture(scope="module")
def squares():
    return reef()


def after(game, *moves, seed=0):
    state = game.new_state(seed)
    for move in moves:
        state.apply(move)
    return state


def cell(state, seat, name):
    found = state.view(seat)["board"]["cells"][name]
    return {key: found[key] for key in found.keys() - {"stats", "statuses"}}


def kinds(state, seat):
    cells = state.view(seat)["board"]["cells"].items()
    return {name.split()[-1]: one["piece"].get("kind") for name, one in cells if one["piece"]}


def test_a_screen_shows_how_many_pieces_there_are_and_whose(squares):
    state = after(squares)
    assert kinds(state, 0) == kinds(state, None) == {}
    assert cell(state, 0, "Bob's reef a1") == {"piece": None, "screened": True}
    assert cell(state, 0, "Ann's reef a1") == {"piece": None}
    assert state.view(0)["screens"][1] == {
        "board": "reef",
        "owner": 1,
        "pieces": [{"hidden": True, "owner": 1}] * 2,
    }
    assert len(cell(state, 1, "Bob's reef a1")["piece"]["cells"]) == 4


def test_showing_a_cell_tells_as_much_as_is_asked(squares):
    state = after(squares, "look a1", "sound b1", "look d3", "sound b3")
    assert cell(state, 0, "Bob's reef a1")["piece"] == {"hidden": True, "known": ["eel"]}
    assert cell(state, 0, "Bob's reef b1")["piece"] == {"hidden": True}
    assert cell(state, 0, "Bob's reef d3")["piece"]["kind"] == "crab"
    assert cell(state, 0, "Bob's reef b3") == {"piece": None}
    assert kinds(state, None) == {"b1": None}
    assert "eel" not in laws.knowledge(state, None)
    for seed in range(20):
        dealt = kinds(state.sample(0, seed), 1)
        assert (dealt["a1"], dealt["b1"], dealt["d3"]) == ("eel", "eel", "crab")
        assert "b3" not in dealt


def test_an_unseen_move_takes_away_what_was_known_of_cells(squares):
    state = after(squares, "sound a1", "sound b3", "sound c3", "creep c3")
    assert kinds(state, 0) == {}
    assert cell(state, 0, "Bob's reef b3")["screened"]
    assert [one["text"] for one in state.log(0)[-3:-1]] == [
        "Bob: creep in secret",
        "Bob's hidden piece moves somewhere on Bob's reef.",
    ]


def test_a_piece_that_was_shown_is_seen_to_leave_and_other_hits_stay(squares):
    state = after(squares, "look d3", "sound a1", "sound b3", "creep c3")
    assert state.log(0)[-2]["from"] == {"cell": "Bob's reef d3"}
    assert state.log(0)[-2]["to"] == {"board": "reef", "owner": 1}
    assert kinds(state, 0) == {"a1": None}


def test_pieces_that_a_seat_cannot_place_are_options_by_number(squares):
    state = after(squares)
    nets = [one for one in options(state)["legal"] if one["verb"] == "net"]
    assert [one["text"] for one in nets] == ["net Bob's reef 1", "net Bob's reef 2"]
    keys = [one["key"] for one in scene(state, 0)["view"]["screens"][1]["pieces"]]
    assert [one["parts"][0]["key"] for one in nets] == keys
    laws.check_sample(state, 0, 1)


@pytest.mark.parametrize(
    ("size", "shape"),
    [("columns: 4, rows: 3", "[x.., xxx]"), ("hexes: hexagon, side: 3", '["x x .", " . x x"]')],
)
def test_samples_lay_a_shape_in_every_way_that_it_can_lie(size, shape):
    game = laws.game_of(
        REEF.replace("SIZE", size)
        .replace("SHAPE", shape)
        .replace(
            "choose: one in pieces\n    do: remove one",
            "choose: spot in placements(eel.shape, Bob.reef)",
        ),
        engine="native",
    )
    state = after(game)
    spots = {
        frozenset(part.text.split()[-1] for part in move.parts)
        for move in state.legal_moves()
        if move.verb == "net"
    }
    dealt = (kinds(state.sample(0, seed), 1) for seed in range(150))
    laid = {frozenset(name for name in one if one[name] == "eel") for one in dealt}
    assert laid <= spots and len(laid) > 0.7 * len(spots)


def test_a_face_down_piece_shows_its_owner_and_stays_up_once_shown():
    game = game_named("ranks")
    army = ["flag", "scout", "captain", "general"]
    state = after(game, *(f"deploy {one}" for one in army * 2))
    assert cell(state, 0, "d4") == {"piece": {"hidden": True, "owner": 1}}
    for move in ("d1 d2", "c4 c3", "d2 d3", "c3 d3", "d3 c3"):
        state.apply(f"march {move}")
    assert kinds(state, 1)["c3"] == kinds(state, None)["c3"] == "general"
    assert kinds(state, 1)["a1"] is None
    flags = Counter()
    for seed in range(30):
        sample = state.sample(None, seed)
        for seat, left in enumerate([army, ["flag", "scout", "general"]]):
            assert set(kinds(sample, seat).values()) - {None} == set(left)
        flags.update(name for name, kind in kinds(sample, 1).items() if kind == "flag")
    assert set(flags) == {"a4", "b4", "d4"}


def test_a_piece_that_is_hidden_again_is_off_the_table_but_samples_recall_it():
    state = after(game_named("pairs"), "flip a1", seed=1)
    first = kinds(state, 1)["a1"]
    state.apply("flip c1")
    assert set(kinds(state, 0).values()) == {None}
    samples = [state.sample(1, seed) for seed in range(12)]
    assert {kinds(one.after("flip a1"), 1)["a1"] for one in samples} == {first}
    assert len({kinds(one.after("flip d3"), 1)["d3"] for one in samples}) > 1


def test_a_buried_piece_is_in_the_view_with_the_key_of_its_options():
    state = after(game_named("towers"), "move a1 right", "move a4 down")
    stack = scene(state, 0)["view"]["board"]["cells"]["b1"]
    assert [one["owner"] for one in stack["pieces"]] == [0, 0]
    parts = {one["text"]: one["parts"][0]["key"] for one in options(state)["legal"]}
    assert parts["move b1 1 up"] == stack["pieces"][0]["key"]
    assert parts["move b1 up"] == "cell:b1"
    state.apply("move b1 1 up")
    assert "Ann: move b1 1 up" in [one["text"] for one in state.log(1)]


def test_a_piece_faces_the_way_that_its_stat_holds():
    state = after(game_named("trucks"), "swing 1")
    truck = scene(state, 1)["view"]["board"]["cells"]["a2"]["piece"]
    assert (truck["facing"], truck["cells"]) == ("right", ["b2", "a2"])


LEAKY = """\
rulekit: 1
name: Leaky
players: 2
board: {columns: 3, rows: 2, KEY: owner}
stats:
  game:
    copied: {holds: cell, shown: false}
catalogs:
  things: [mine, coin]
flow: |
  LINES
endings:
  Right: {winners: P1}
  Wrong: {winners: P2}
"""
GUESS = """
  P1 must dig cell in board:
    if TEST: end "Right"
  end "Wrong"
"""


@pytest.mark.parametrize(
    ("key", "lines", "test", "words"),
    [
        ("seen by", "put new coin on board[roll(6)]", "cell is coin", None),
        ("seen by", "P2 must bury c in board: put new coin on c", "cell is coin", None),
        ("seen by", "let n = roll(6)\n  put new coin on board[n]", "cell is coin", "this roll"),
        (
            "seen by",
            "put new coin on random(board)\n  copied = first(pieces).cell",
            "cell == copied",
            "read `copied`",
        ),
        (
            "seen by",
            'put new coin on random(board)\n  P1 must wade c in board where c is empty: say ""',
            "cell is coin",
            "options give it away",
        ),
        (
            "seen by",
            "put new coin on random([[a1, b1], [a1, b1, c1]])",
            "cell is coin",
            "what is on `board`",
        ),
        ("faces seen by", "put new random(things) on a1", "cell is coin", None),
        (
            "faces seen by",
            "P2 must lay it in things: put new it on a1",
            "cell is coin",
            "this choice",
        ),
    ],
)
def test_leaks_from_a_board_are_found(key, lines, test, words):
    text = LEAKY.replace("KEY", key).replace("LINES", lines + GUESS.replace("TEST", test))
    messages = [leak.message for leak in find_leaks(laws.game_of(text))]
    assert any(words in one for one in messages) if words else not messages, messages


def test_samples_find_room_on_a_board_that_is_full():
    text = LEAKY.replace("KEY", "seen by").replace("columns: 3, rows: 2", "columns: 8, rows: 8")
    lines = """for c in board where c.row is odd and c.column.number % 4 == 1:
    put new coin on [above(c), c, step(c, right), step(c, right, 2)]
    put new mine on [step(c, right, 3)] + (step(above(c), right, n) for n in 1..3)"""
    state = laws.game_of(
        text.replace("LINES", lines + GUESS.replace("TEST", "true")), "native"
    ).new_state(0)
    tables = [state.sample(0, seed).survey(0, is_open=True).tobytes() for seed in range(3)]
    assert len(set(tables)) == 3


def test_a_seat_is_told_when_its_piece_meets_a_hidden_one_after_choosing_together():
    lines = "together:\n    me must lay c in board: put new coin owned by me on c"
    text = LEAKY.replace("KEY", "seen by").replace("LINES", lines + GUESS.replace("TEST", "true"))
    state = after(laws.game_of(text), "lay a1", "lay a1")
    assert (kinds(state, 0), kinds(state, 1)) == ({"a1": "coin"}, {})
    assert (
        state.log(1)[-1]["text"] == "P2 chose a cell that is taken, so the piece leaves the game."
    )


def test_only_a_choice_that_moves_a_piece_unseen_is_kept_from_the_log():
    state = game_named("hunt").new_state(0)
    state = state.after(state.legal_moves()[0]).after("track a1 b1")
    moves = [one["move"] for one in state.log(None) if one["kind"] == "move"]
    assert moves == ["run a hidden piece in secret", "track a1 b1"]


def test_everyone_is_told_whose_piece_leaves_a_screen():
    lines = """for p in players: put new coin owned by p on board[p.number]
  P1 must rest n in [1]: put random(pieces) in bag"""
    text = LEAKY.replace("KEY", "seen by").replace("LINES", lines + GUESS.replace("TEST", "true"))
    state = after(laws.game_of(text + "zones: {bag: {seen by: nobody}}"), "rest 1")
    (left,) = state.view(None)["screens"][0]["pieces"]
    assert state.log(None)[-1]["piece"] == {"hidden": True, "owner": 1 - left["owner"]}


CHASE = """\
rulekit: 1
name: Chase
players: [Fox, Hound]
board:
  seen by: owner if owner == Fox else everyone
  stacks: true
  places: [Ash, Beech, Cedar, Isle]
  links: [Ash - Beech - Cedar - Ash]
catalogs: {figures: [pawn]}
definitions:
  figure(p): first(x in pieces where x.owner == p)
setup: |
  put new pawn owned by Hound on Ash
  put new pawn owned by Fox on Cedar
moves:
  go:
    choose: town in neighbours(figure(me))
    only if:
      Unheard of: 1 / (0 if me == Fox and figure(me).cell == %s else 1) == 1
    do: put figure(me) on town
"""


def test_samples_keep_a_piece_to_the_places_that_it_can_be_on():
    state = laws.game_of(CHASE % "Isle").new_state(0)
    state.apply("go Beech")
    places = set()
    for seed in range(40):
        board = state.sample(1, seed).view(0)["board"]
        for name, place in (board["cells"] | board["links"]).items():
            places |= {name for piece in place["pieces"] if piece["owner"] == 0}
    assert places == {"Ash", "Beech", "Cedar"}


def test_an_error_in_a_guess_says_so():
    state = laws.game_of(CHASE % "Ash").new_state(0)
    state.apply("go Beech")
    with pytest.raises(RuleError, match="guess at what is hidden"):
        for seed in range(40):
            state.sample(1, seed).apply("go Cedar")
    state.apply("go Cedar")
    state.apply("go Ash")
    with pytest.raises(RuleError, match="divides by 0") as real:
        state.apply("go Beech")
    assert "guess" not in str(real.value)
