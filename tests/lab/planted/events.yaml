# Cards are turned up and act by themselves. The Quake costs far more than any other gives.
# Finds: weak quake, no-skill
rulekit: 1
name: Events
players: 2
zones:
  deck: {ordered: true, seen by: nobody}
  seen:
stats:
  player: {score: 0}
catalogs:
  omens:
    rain: {effect: me.score += roll(6)}
    wind: {effect: me.score += roll(6)}
    sun: {effect: me.score += roll(6)}
    quake: {effect: me.score -= 6}
setup: |
  for omen in omens, copy in 1..3: put new omen in deck
  shuffle deck
flow: |
  repeat 3 times:
    for p in players:
      turn of p:
        put top(deck) in seen
        first(seen).effect()
        remove seen
  end "Counted"
endings:
  Counted: {highest: me.score}
