# Only the `combination` strategy opens the safe: no bot stumbles on twelve right digits.
# Finds: weak-bots combination
rulekit: 1
name: Hidden plan
players: 2
stats:
  player: {right: 0, coins: 0, turns: 0}
moves:
  dial:
    choose: n in 1..6
    do: me.right += 1 if n == me.turns * me.turns % 6 + 1 else 0
  beg: {do: me.coins += roll(3)}
turn: |
  me takes dial or beg
  me.turns += 1
endings:
  Dawn:
    when: every p in players has p.turns == 12
    highest: me.coins + (100 if me.right == 12 else 0)
strategies:
  combination: dial n where n == me.turns * me.turns % 6 + 1
