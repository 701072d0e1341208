# Whatever is played, the second player takes the last stick.
# Finds: foregone, seat-advantage P2
rulekit: 1
name: Foregone
players: 2
stats:
  game: {sticks: 12}
moves:
  take:
    choose: n in [1, 3]
    only if:
      There are not that many left: n <= sticks
    do: sticks -= n
endings:
  The last stick: {when: sticks == 0, winners: me}
