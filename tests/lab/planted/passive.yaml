# Nobody chooses a relic, but the Idol doubles all that its holder digs up.
# Finds: dominant idol
# May find: weak lamp, weak map, weak rope
rulekit: 1
name: Passive
players: 2
zones:
  deck: {ordered: true, seen by: nobody}
  shelf: {each player: true}
stats:
  player: {score: 0, factor: 1, bonus: 0}
catalogs:
  relics:
    idol: {while in shelf: this.zone.owner.factor = 2}
    lamp: {while in shelf: this.zone.owner.bonus += 1}
    map: {while in shelf: this.zone.owner.bonus += 1}
    rope: {while in shelf: this.zone.owner.bonus += 1}
setup: |
  for relic in relics: put new relic in deck
  shuffle deck
  for p in players, n in 1..2: put top(deck) in p.shelf
moves:
  dig: {do: me.score += me.factor * roll(6) + me.bonus}
  nap: {do: me.score += 1}
flow: |
  repeat 3 times:
    for p in players:
      turn of p: me takes dig or nap
  end "Counted"
endings:
  Counted: {highest: me.score}
