# Boats are hidden at the same time, as stats of pieces that only their owner sees.
rulekit: 1
name: Coves
players: [Ann, Bob]
board: {columns: 3, rows: 2}
zones:
  fleet: {each player: true, seen by: owner}
stats:
  player:
    hits: 0
    purse: {start: 5, seen by: owner}
  piece:
    at: {holds: cell}
catalogs:
  boats: [skiff, barge]
setup: |
  for p in players, k in boats: put new k in p.fleet
flow: |
  together:
    seen by me:
      for boat in me.fleet:
        me must hide c in board: boat.at = c
  repeat 2 times:
    for p in players:
      turn of p: me takes fire
  end "Counted"
moves:
  fire:
    choose: c in board
    do: |
      me.hits += count(boat in opponent.fleet where boat.at == c)
      me.purse -= 1
      me.purse += roll(3)
endings:
  Counted: {highest: [me.hits, me.purse]}
