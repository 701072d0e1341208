rulekit: 1
name: Choosing several things at once
players: [Ann, Bob]
zones:
  hand: {each player: true, seen by: owner}
  deck: {ordered: true, seen by: nobody}
  discards: {}
stats:
  game:
    numbers: {holds: list of numbers}
    declined: 0
    price: 7
  player:
    score: 0
  piece:
    wear: 0
catalogs:
  cards:
    copper: {worth: 1}
    silver: {worth: 2}
    gold: {worth: 5}
    curse:
      worth: 0
      while in hand: this cannot be moved
definitions:
  total(cards): sum(card.worth for card in cards)
label: "{kind}"
setup: |
  for kind in [copper, copper, silver, gold, curse]: put new kind in Ann.hand
  for kind in [copper, silver, gold]: put new kind in deck
turn: me takes discard or pay or give or scry or trim or tithe or offer or spread until done
moves:
  discard:
    choose: 2 cards in me.hand
    do: put cards in discards
  pay:
    choose: any number of coins in me.hand
    only if:
      That is too little: total(coins) >= price
      That is too much: total(coins) <= price + 1
    do: remove coins
  give:
    choose: p in players where p != me, up to 2 cards in me.hand
    do: |
      put cards in p.hand
      me.score += 10 + count(cards)
  scry:
    do: |
      show deck to me
      me must stack 3 cards in deck in order: put cards in deck
  trim:
    do: |
      me must drop (count(me.hand) - 3) cards in me.hand: remove cards
      else: declined += 1
      me must drop 9 cards in me.hand: remove cards
      else: declined += 10
  tithe:
    do: |
      me may name 2..3 ns in [1, 1, 2, 3, 12] where sum(ns) == 4 asking "Make 4": numbers = ns
      else: declined += 1
  offer:
    do: |
      me must offer n in 1..9, n cards in (c in me.hand where c.worth == 1): me.score += count(cards)
  spread:
    choose: 2 cards in me.hand
    if possible:
      Spread a pair if you can: cards[1].kind == cards[2].kind
    do: show cards
endings:
  Rich:
    when: Ann.score > 100
tests:
  A whole selection is one line:
    moves: ["discard gold, copper"]
    expect: count(discards) == 2 and total(discards) == 6 and count(Ann.hand) == 3
  Commas can be left out:
    moves: [discard copper and copper, Discard  GOLD silver]
    expect: count(discards) == 4
    refused:
      discard curse: There are not enough to choose from
  A wrong line says why:
    refused:
      discard gold: Choose 2, not 1
      discard gold gold: There is no other `gold`
      discard gold silvr: Did you mean `silver`?
      discard gold curse: "`curse` is not among those"
      pay gold copper: That is too little
      pay gold silver copper copper: That is too much
      give Bob gold silver copper: Choose up to 2, not 3
      spread gold silver: Spread a pair if you can
  It can be made a step at a time:
    moves: [discard ...]
    options: [discard copper, discard silver, discard gold]
    then:
      - moves: [discard gold]
        options: [discard copper, discard silver]
        expect: discards is empty
      - moves: [discard silver]
        expect: total(discards) == 7
  Only what can be finished is on offer:
    moves: [pay, pay copper ..., pay copper ...]
    options: [pay gold ..., pay curse ...]
    then:
      - moves: [pay gold ...]
        options: [pay curse ..., done]
      - moves: [done]
        expect: count(Ann.hand) == 2
  A line finishes what steps began:
    moves: [pay, pay silver ..., pay gold]
    expect: total(Ann.hand) == 2
  With no way to finish, the move is refused by the guard that is to blame:
    given: price = 10
    refused:
      pay gold: That is too little
    then:
      - given: |
          price = 3
          remove c in Ann.hand where c.worth < 5
        refused:
          pay gold: That is too much
  Other things are chosen first, and none is a selection too:
    moves: [give Bob nothing, give Bob gold]
    expect: Ann.score == 21 and total(Bob.hand) == 5
  In order:
    moves: [scry, stack gold copper silver]
    expect: "(card.kind for card in deck) == [gold, copper, silver]"
  A count is worked out, and one that cannot be met runs the else:
    moves: [trim, drop copper curse]
    expect: count(Ann.hand) == 3 and declined == 10
    then:
      - moves: [trim]
        expect: count(Ann.hand) == 3 and declined == 20
  May:
    moves: [tithe]
    options: [name 1 ..., name 2 ..., name 3 ..., skip]
    refused:
      name 1 2: These cannot be chosen together
      name 12: Choose 2 to 3, not 1
    then:
      - moves: [name 2 ...]
        options: [name 1 ...]
      - moves: [name 1 1, tithe, skip]
        expect: numbers == [2, 1, 1] and declined == 1
  An earlier choice sets the count:
    moves: [offer]
    options: [offer 1 ..., offer 2 ...]
    then:
      - moves: [offer 2 copper copper]
        expect: Ann.score == 2
  If possible is waived when nothing passes:
    moves: [discard copper silver, spread gold curse]
  Lookalikes are told apart:
    given: first(c in Ann.hand where c is copper).wear = 3
    moves: [discard copper (wear 3) and gold]
    expect: sum(card.wear for card in discards) == 3
    then:
      - given: put discards in Ann.hand
        moves: [discard copper copper]
        expect: total(discards) == 2
