"""Small games for the tests of a match."""

import pytest

import rulekit

SEALED = """
rulekit: 1
name: Sealed
players: [Ann, Bob, Cy]
stats:
  player: {offer: 0, luck: 0}
flow: |
  repeat 2 times:
    together:
      repeat 2 times:
        me must bid n in 1..3:
          me.offer += n
          if n == 3: me.luck += roll(1000)
  end "Sold"
endings:
  Sold: {highest: me.offer}
"""


@pytest.fixture(scope="session")
def sealed(tmp_path_factory):
    """Two phases, in each of which every seat bids twice. A bid of 3 rolls a die."""
    path = tmp_path_factory.mktemp("sealed") / "sealed.yaml"
    path.write_text(SEALED)
    return rulekit.load(path)
