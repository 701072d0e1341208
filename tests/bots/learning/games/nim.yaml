# Best play: leave a multiple of four. The first seat always wins.
rulekit: 1
name: Nim
players: 2
stats:
  game: {sticks: 21}
moves:
  take:
    choose: n in 1..3
    only if:
      There are not that many left: n <= sticks
    do: sticks -= n
endings:
  The last stick: {when: sticks == 0, winners: me}
