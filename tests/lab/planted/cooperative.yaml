# Picking 1 every time always wins, and anything else loses.
# Finds: too-easy
rulekit: 1
name: Cooperative
players: [Ann, Bob]
stats:
  game: {good: 0, bad: 0}
moves:
  pick:
    choose: n in 1..4
    do: |
      if n == 1: good += 1
      else: bad += 1
endings:
  Saved: {when: good == 12, winners: everyone}
  Lost: {when: bad == 1, stakes: -1}
standing: good
