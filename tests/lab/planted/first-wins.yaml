# The first player wins by always leaving a multiple of four.
# Finds: seat-advantage P1
rulekit: 1
name: First wins
players: 2
stats:
  game: {sticks: 10}
moves:
  take:
    choose: n in 1..3
    only if:
      There are not that many left: n <= sticks
    do: sticks -= n
endings:
  The last stick: {when: sticks == 0, winners: me}
