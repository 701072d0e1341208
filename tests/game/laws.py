"""What must hold of every game, shipped or generated, and ways to build and play one."""

import json
from collections import Counter

from hypothesis import Phase, settings

from rulekit.engines import start
from rulekit.game import build_game
from rulekit.source import Report, read_text


def examples(share):
    """A share of the usual number. A seed has no simpler form, so no time goes on shrinking."""
    count = max(round(settings().max_examples * share), 1)
    return settings(max_examples=count, phases=[Phase.generate], report_multiple_bugs=False)


def game_of(text, engine="interpreter", **options):
    report = Report()
    return build_game(read_text(text, report), report, engine=engine, **options)


def positions(state, rng, limit=10_000):
    """The state, and a copy of it after each random move."""
    yield state
    for _ in range(limit):
        if state.is_over:
            return
        state = state.clone()
        state.apply(rng.choice(state.legal_moves()))
        yield state


def viewers(state):
    return [*range(len(state.game.players)), None]


def texts(state):
    return [move.text for move in state.legal_moves()]


def knowledge(state, seat):
    """All that a seat is given, as bytes."""
    deciding = seat == state.current_player
    parts = [repr(move.parts) for move in state.legal_moves() if deciding]
    return json.dumps([state.view(seat), state.log(seat), deciding and texts(state), parts])


def table(state):
    """What all the seats see between them."""
    return [state.view(seat) for seat in viewers(state)], texts(state)


def census(state):
    """How many pieces of each face there are, seen or not; or in each place, if faces vary."""
    layout, wording = state.game.compiled.layout, state.game.wording
    first, size = layout.at["PIECES"] - layout.at["STATE"], wording.piece_size
    starts = range(first, first + size * (state.game.rules.piece_limit + 1), size)
    records = (state.words[start : start + size] for start in starts)
    place, face = wording.fields["place"], slice(wording.fields["kind"], layout.parts["MARKS"])
    if layout.secrecy.has_covers or layout.secrecy.has_removals:
        rules = state.game.rules
        places = (record[place] for record in records if record[place])
        parts = ((at, rules.board.part_of(at)) for at in places)
        return Counter(part if part in rules.screens else at for at, part in parts)
    return Counter(tuple(record[face]) for record in records if record[place])


def check_same(one, other):
    assert one.words == other.words
    assert one.legal_moves() == other.legal_moves()


def check_sample(state, seat, seed):
    """A sample differs from its state only in secrets, so the seat cannot tell them apart."""
    sample = state.sample(seat, seed)
    assert knowledge(sample, seat) == knowledge(state, seat)
    assert table(sample.sample(seat, seed + 1)) == table(state.sample(seat, seed + 1))
    if not state.view(seat)["together"] or seat == state.current_player:
        assert census(sample) == census(state)
    return sample


class Unwatched:
    """A game as searches run it: with no events and no invariants."""

    def __init__(self, game):
        self.layout = game.compiled.layout
        exports = ["new_game", "choose"]
        self.machine = start(game.compiled.program(), exports, engine=game.engine, watched=False)

    def check_follows(self, states):
        self.machine.call("new_game", states[0].seed)
        for state, after in zip(states, [*states[1:], None], strict=True):
            assert self.machine.read(self.layout.at["STATE"], len(state.words)) == state.words
            if after:
                move = next(one for one in state.legal_moves() if one.text == after.history[-1])
                self.machine.call("choose", move.index)
