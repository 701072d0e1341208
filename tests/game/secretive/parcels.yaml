# Pieces are made, changed and removed where the guesser cannot see.
rulekit: 1
name: Parcels
players: [Ann, Bob]
zones:
  deck: {seen by: nobody}
  hand: {each player: true, seen by: owner}
  box: {seen by: nobody}
stats:
  piece: {age: 0}
statuses:
  wrapped: {on: piece}
catalogs:
  cards: [jack, queen, king, ace]
  gifts: [coal, toy]
setup: |
  for c in cards: put new c in deck
  remove random(deck)
  put random(deck) in Ann.hand
  for c in Ann.hand:
    c.age += 1
    if c is queen: c is wrapped
flow: |
  seen by Ann:
    Ann may spoil: put new coal in box
    else: put new toy in box
  Bob must guess k in cards, g in gifts:
    if k == first(Ann.hand).kind and g == first(box).kind: end "Right"
  end "Wrong"
endings:
  Right: {winners: Bob}
  Wrong: {winners: Ann}
