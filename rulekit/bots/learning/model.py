"""What a trained bot has learned."""

from __future__ import annotations

import threading
from array import array
from weakref import WeakKeyDictionary

from attrs import frozen

from rulekit.bots.learning.census import Census
from rulekit.bots.learning.features import Features, plan_features
from rulekit.game import Game

_FEATURES: WeakKeyDictionary[Game, list[tuple[Census, Features]]] = WeakKeyDictionary()
_PLANNING = threading.Lock()


@frozen(eq=False)
class Model:
    census: Census
    weights: array[float]
    seed: int = 0  # of its training
    games: int = 0  # that it has practised
    is_usual: bool = True  # it is what training gives when nothing else is asked for
    # A move that is within about this share of a win of the best, in an even game, may be taken.
    temperature: float = 0.001
    opening: int = 0  # decisions at the start of a game in which any sound move may be

    def features(self, game: Game) -> Features:
        return features_of(game, self.census)

    def usual_length(self, game: Game) -> float:
        """Of its games of practice, in decisions."""
        return self.weights[self.features(game).links["SPREADS"]]


def features_of(game: Game, census: Census) -> Features:
    with _PLANNING:
        known = _FEATURES.setdefault(game, [])
        if not any(one == census for one, _ in known):
            known.append((census, plan_features(game.compiled, census)))
        return next(features for one, features in known if one == census)
