rulekit: 1
name: Decks
players: 2..3
params:
  imps: 3
zones:
  deck: {each player: true, ordered: true}
  market:
stats:
  player:
    life: {start: 10, range: 0..20}
    gold: 0
    armour: 0
keywords: [holy]
catalogs:
  cards:
    imp: {copies: 2, cost: 1, tides: 1}
    fire_bolt: {copies: imps + 1, cost: 2}
    eel: {cost: 3, tides: 4}
    token: {copies: 0}
decks:
  defaults: {income: 1}
  embers:
    imp: imps
    Fire Bolt: 2
    life: 8
    effect: opponent_of(me).life -= 2
  tides:
    income: 3
    always: owner.armour += 2
  monk:
    keywords: [holy]
    when turn starts: if me == owner then me.life += 1
  cheap:
    cards: card in cards where 0 < card.cost <= 2
  stall: [2 eel, imp, imp]
  hoard: {cards: {imp: 150}, shared: true}
definitions:
  opponent_of(p): p.next
  number_of(kind, zone): count(card in zone where card is kind)
procedures:
  deal: me.gold += me.income
setup: |
  for p in players: deal deck_of(p) into p.deck
  deal stall into market
moves:
  earn: {do: deal}
  use: {do: me.effect()}
  restock: {do: deal cards owned by me into market}
  become:
    choose: other in [tides, monk]
    do: |
      deck_of(me) = other
      reset me.life
endings:
  Rich: {when: me.gold >= 10, winners: me}
tests:
  Each seat is dealt its own deck, and owns the cards:
    decks: [embers, tides]
    expect: |
      count(P1.deck) == 5 and number_of(imp, P1.deck) == 3
      count(P2.deck) == 5 and number_of(eel, P2.deck) == 4
      every card in P2.deck has card.owner == P2
      P1 is embers and P2 is not embers and deck_of(P2) == tides
  A deck that is dealt by its name is nobody's:
    expect: |
      count(market) == 4 and number_of(eel, market) == 2
      no card in market has card.owner != nobody
      no p in players has p is stall or p is hoard
  Seats that are given no deck draw different ones:
    players: 3
    expect: count(distinct(deck_of(p) for p in players)) == 3
  One seat can be left to draw:
    decks: [any, monk, tides]
    expect: count(players) == 3 and deck_of(P1) in [embers, cheap] and P2 is monk
  One deck serves every seat:
    decks: cheap
    expect: every p in players has count(p.deck) == 6 and number_of(fire_bolt, p.deck) == 4
  A catalog is dealt by each entry's copies:
    given: remove market
    moves: [restock]
    expect: |
      count(market) == 7 and number_of(eel, market) == 1 and number_of(token, market) == 0
      every card in market has card.owner == P1
  A deck gives a seat's stat its start:
    decks: [embers, tides]
    expect: P1.life == 8 and P2.life == 10
    then:
      - given: P1.life = 1
      - given: reset P1.life
        expect: P1.life == 8
      - moves: [become tides]
        expect: P1.life == 10 and P1.armour == 2
  A deck's own values and effects are read through its seat:
    decks: [embers, tides]
    moves: [use, earn, earn, use]
    expect: P1.gold == 1 and P2.gold == 3 and P2.life == 8 and P1.life == 8
  A deck's triggers and standing effects are for the seat that has it:
    decks: [tides, monk]
    moves: [earn, earn]
    expect: |
      P1.armour == 2 and P2.armour == 0
      P1.life == 10 and P2.life == 11
      P2 is holy and P1 is not holy
      P2.deck is empty
  Counts can be set:
    set: {imps: 1, decks.embers.eel: 200}
    decks: [embers, embers]
    expect: count(P1.deck) == 203 and count(P2.deck) == 203
