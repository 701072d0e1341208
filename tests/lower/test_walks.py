"""Groups, routes and distances, in play and before it, against a plain table of distances."""

from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from rulekit.check import walks
from tests.game import laws

PLACES = range(7)
FAR = 99
RULES = """
rulekit: 1
name: Walks
players: 1
board:
  places: {places}
  links: {links}
stats:
  game:
    near: {{holds: list of cells}}
    way: {{holds: list of cells}}
    steps: 0
definitions:
  cells: c in board where c is open
  roads: l in links where l is open
moves:
  ask:
    choose: a in board, b in board
    do: |
      near = group(a, cells, roads, 2)
      way = route(a, b, cells, roads)
      steps = distance(a, b, cells, roads) or else 99
"""
pairs = st.tuples(st.sampled_from(PLACES), st.sampled_from(PLACES)).filter(lambda p: p[0] != p[1])
links = st.lists(
    st.tuples(pairs, st.booleans(), st.integers(0, 4).map(bool)),
    min_size=1,
    unique_by=lambda link: frozenset(link[0]),
)


def distances(steps, through):
    found = {(a, b): 0 if a == b else 1 if (a, b) in steps else FAR for a in PLACES for b in PLACES}
    for middle, a, b in product(through, PLACES, PLACES):
        found[a, b] = min(found[a, b], found[a, middle] + found[middle, b])
    return found


@laws.examples(0.15)
@given(links, st.sets(st.sampled_from(PLACES)))
def test_walks_find_the_shortest_ways(links, through):
    written = {
        f"p_{a} {'->' if is_one_way else '-'} p_{b}": {"open": is_open}
        for (a, b), is_one_way, is_open in links
    }
    places = {f"p_{place}": {"open": place in through} for place in PLACES}
    game = laws.game_of(RULES.format(places=places, links=written))
    steps = {pair for pair, _, is_open in links if is_open}
    steps |= {pair[::-1] for pair, is_one_way, is_open in links if is_open and not is_one_way}
    expected, board = distances(steps, through), game.rules.board
    cells = tuple(place + 1 for place in through)
    roads = tuple(number for number, link in zip(board.links, links, strict=True) if link[2])
    for a, b in product(PLACES, PLACES):
        state = game.new_state(0)
        state.apply(f"ask p_{a} p_{b}")
        stats = state.view(0)["stats"]
        near, way = ([int(name[2:]) for name in stats[key]] for key in ("near", "way"))
        assert stats["steps"] == expected[a, b]
        assert near == [place for place in sorted(through) if expected[a, place] <= 2]
        assert len(way) == expected[a, b] % FAR
        assert set(pairwise([a, *way])) <= steps
        assert set(way[:-1]) <= through
        assert [n - 1 for n in walks.way(board.ways, a + 1, b + 1, cells, roads)[1:]] == way
        assert [n - 1 for n in walks.group(board.ways, a + 1, cells, 2, roads)] == near
