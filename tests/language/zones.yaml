rulekit: 1
name: Zones and content
players: [Ann, Bob, Cy]
params:
  heal: 2
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  table: {}
stats:
  game:
    total: 0
    marked: {holds: piece}
    kept: {holds: list of pieces}
  piece:
    rank: 1
    wear: {start: 0, shown: false}
label: "{kind} {rank}"
keywords:
  rare: Hard to find.
  magic: Made of magic.
tables:
  beats:
    sword: {potion: true}
    potion: {wand: true}
  prize: {2: 10, 5: 50}
catalogs:
  cards:
    defaults:
      cost: 1
      effect: total += cost
    sword:
      in bag: 4
      fits(n): n > cost
    potion:
      cost: heal * 2
      text: You gain {cost} HP.
      keywords: [magic]
      level 2: {cost: 7, keywords: [magic, rare]}
      level 3: {in bag: 1}
    wand:
      worth: count(owner.hand) + level
      effect: total += 100
      aim effect(n): total = n * this.rank
moves:
  take:
    choose: card in table
    do: put card in me.hand
  steal:
    choose: card in me.next.hand
    do: put card in me.hand
  peek:
    do: show first(me.next.hand) to me
  pass: {}
  scramble:
    do: shuffle me.next.hand
  use:
    choose: card in me.hand
    do: card.effect()
tests:
  A pile has a top and a bottom:
    given: |
      put new sword in deck
      put new potion in deck
      put new wand under deck
      put deck[2] in deck
    expect: |
      (card.kind for card in deck) == [wand, potion, sword] and top(deck) is sword
      top(deck).zone == deck and top(deck) in deck and deck.owner is nobody and Bob.hand.owner == Bob
  A list is put in its order, and nothing is put quietly:
    after: A pile has a top and a bottom
    given: |
      put top(table) in deck
      put reversed(deck) in deck
    expect: (card.kind for card in deck) == [sword, potion, wand]
  Like pieces are one option:
    given: |
      put new sword with rank = 3 in table
      put new sword with rank = 3, wear = 1 in table
      put new potion with level = 2 in table
      put new sword owned by Bob with rank = 3 in table
    options: [take sword 3, take Bob sword 3, take potion2 1, peek, pass, scramble]
    expect: count(c in table where alike(c, first(table))) == 1
  A hidden piece is chosen by its position:
    given: put new wand in Bob.hand
    options: [steal Bob's hand 1, peek, pass, scramble]
  A piece that is shown is known:
    after: A hidden piece is chosen by its position
    moves: [peek, pass, pass]
    options: [steal wand 1, peek, pass, scramble]
  A shuffle makes it unknown again:
    after: A piece that is shown is known
    moves: [scramble, pass, pass]
    options: [steal Bob's hand 1, peek, pass, scramble]
  Stats forget a piece that is removed:
    given: |
      put new sword in table
      put new wand in table
      marked = first(table)
      kept = table
      remove marked
    expect: marked is nothing and count(kept) == 1 and kept[1] is wand
  Fields, defaults and blanks:
    expect: |
      sword.cost == 1 and potion.cost == 4 and sword.in_bag == 4 and wand.in_bag == 0
      sword.fits(2) and not sword.fits(1) and not wand.fits(9)
      cards == [sword, potion, wand] and wand.number == 3
  Levels:
    given: |
      put new potion in deck
      put new potion with level = 3 in deck
    expect: |
      potion.top_level == 3 and sword.top_level == 1
      deck[1].cost == 4 and deck[1] is magic and deck[1] is not rare
      deck[2].cost == 7 and deck[2].in_bag == 1 and deck[2] is rare
    then:
      - given: deck[1].level += 1
        expect: deck[1].cost == 7 and deck[1].in_bag == 0
  Effects, their defaults and their values:
    given: |
      put new potion with level = 2 in Ann.hand
      put new wand owned by Bob with rank = 5 in Bob.hand
    moves: [use potion2 1, use wand 5]
    expect: total == 107 and first(Bob.hand).worth == 2
    then:
      - given: |
          for card in pieces: card.aim_effect(3)
        expect: total == 15
  Tables:
    expect: |
      beats[sword, potion] and not beats[potion, sword] and not beats[wand, wand]
      (prize[n + total] for n in 0..6) == [0, 0, 10, 0, 0, 50, 0]
