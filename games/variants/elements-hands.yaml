rulekit: 1
extends: ../elements.yaml
name: Elements with hands
text: >
  Elements with a choice to make. Each player keeps a hidden hand of {hand_size}, refilled from
  their stack. Both pick a card from it at the same time; or, if you agree to play in turn, one
  leads face up and the other answers, and the lead changes each time. The higher rank takes both
  cards, and its player sketches what the two elements make on their own map.

params:
  hand_size: {value: 3, range: 1..5}
  in_turn: {value: false, text: One player leads face up and the other answers.}

zones:
  hand: {each player: true, seen by: owner}

definitions:
  cards_of(p): p.stack + p.hand + p.table + p.discards + p.stalemates
  cards_left: count(Dawn.stack + Dawn.hand) > 0

procedures:
  turn_cards: |
    for p in players:
      repeat hand_size - count(p.hand) times: put top(p.stack) in p.hand
    if in_turn:
      for p in players_from(Dawn if turns is even else Dusk):
        p must play card in p.hand: put card in p.table
    else:
      together:
        me must play card in me.hand: put card in me.table

tests:
  Each player picks from a hand of three:
    expect: count(Dusk.hand) == 3 and count(Dusk.stack) == 32
    options: 3
  The cards that were picked meet, and the hands are refilled:
    given: |
      put pieces in deck
      put first(c in deck where c is fire and c.rank == 9) in Dawn.hand
      put first(c in deck where c is water and c.rank == 2) in Dusk.hand
      until deck is empty:
        for p in players: put top(deck) in p.stack
    moves: [play fire 9, play water 2]
    expect: top(Dawn.map) is steam_plume and count(Dusk.hand) == 3
  In turn, the lead is on the table before the answer, and then the other leads:
    set: {in_turn: true}
    given: |
      put pieces in deck
      put first(c in deck where c is fire and c.rank == 9) in Dawn.hand
      put first(c in deck where c is water and c.rank == 2) in Dusk.hand
      until deck is empty:
        for p in players: put top(deck) in p.stack
    moves: [play fire 9]
    expect: count(Dawn.table) == 1
    decider: Dusk
    then:
      - moves: [play water 2]
        expect: top(Dawn.map) is steam_plume and Dawn.table is empty
        decider: Dusk
