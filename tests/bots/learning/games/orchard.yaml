# Best play: plant for eleven turns. The standing sees only coins, and so misleads.
rulekit: 1
name: Orchard
players: 2
stats:
  player: {coins: 0, trees: 0, turns: 0}
moves:
  work: {do: me.coins += 3}
  plant: {do: me.trees += 1}
turn: |
  me takes work or plant
  me.turns += 1
  if me.turns > 8: me.coins += me.trees
standing: me.coins
endings:
  Winter:
    when: every p in players has p.turns == 14
    winners: p in players where p.coins >= p.opponent.coins
strategies:
  planter: |
    plant if me.turns < 11
    work
