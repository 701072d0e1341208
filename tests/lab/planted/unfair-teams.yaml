# North and South start three points ahead.
# Finds: seat-advantage North
rulekit: 1
name: Unfair teams
players: [North, East, South, West]
params:
  head_start: {value: 3, range: 0..6}
stats:
  game: {turns: 0}
  player: {points: 0}
definitions:
  partner(p): ahead(p, 2)
  team(p): p.points + partner(p).points
setup: North.points = head_start
moves:
  help:
    choose: p in players
    do: |
      p.points += roll(4) if p == me else 2 + roll(4)
      turns += 1
endings:
  Dusk:
    when: turns == 8
    winners: p in players where team(p) > team(p.next)
