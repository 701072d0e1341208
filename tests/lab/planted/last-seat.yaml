# The last seat can never win.
# Finds: seat-handicap P8
rulekit: 1
name: Last seat
players: 8
stats:
  player: {score: 0}
flow: |
  for p in players:
    turn of p: me takes go or rest
  end "Done"
moves:
  go:
    do: me.score = roll(1000) - (2000 if me == P8 else 0)
  rest:
    do: me.score = -5000 if me == P8 else -1500
endings:
  Done:
    highest: me.score
