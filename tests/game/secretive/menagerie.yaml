rulekit: 1
name: Menagerie
text: Beasts are made, changed and healed where only their keeper sees them.
players: [Ann, Bob]
params:
  recalls: false
zones:
  hand: {each player: true, seen by: owner}
  field: {each player: true}
stats:
  game:
    turns: 0
  piece:
    attack: 0
    health: 0
catalogs:
  beasts:
    imp: {attack: 1, health: 2, level 2: {attack: 11}}
    ogre: {attack: 4, health: 5, level 2: {attack: 14}}
    whale: {attack: 7, health: 9, level 2: {attack: 17}}
setup: |
  for p in players, n in 1..2: put new random(beasts) with level = roll(2) in p.hand
turn: |
  me takes breed or morph or play or recall
  turns += 1
moves:
  breed:
    do: put new random(beasts) with level = roll(2) in me.hand
  morph:
    choose: card in me.hand
    do: card.kind = random(beasts)
  play:
    choose: card in me.hand
    do: |
      put card in me.field
      card.health -= 1
  recall:
    choose: card in me.field where recalls
    do: |
      put card in me.hand
      reset card
endings:
  Done:
    when: turns >= 10
    highest: sum(card.attack for card in me.field)
