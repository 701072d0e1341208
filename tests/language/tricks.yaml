rulekit: 1
name: Tricks
players: [A, B, C, D]
zones:
  hand: {each player: true}
  trick: {ordered: true}
stats:
  game:
    opened: 0
  piece:
    rank: {holds: ranks}
label: "{rank.name}{kind.glyph}"
catalogs:
  suits:
    spades: {glyph: S}
    clubs: {glyph: C}
  ranks:
    nine: {name: "9"}
    ten: {name: "10"}
    ace: {name: A}
moves:
  play:
    choose: card in me.hand
    only if:
      No nines: card.rank > nine
    if possible:
      Follow suit: card.kind == first(trick).kind
      Keep your aces: card.rank < ace
    do: put card in trick
  drop:
    do: eliminate me
setup: |
  for p in players, suit in suits, r in ranks: put new suit with rank = r in p.hand
turn: |
  opened += 1
  me takes play or drop
  if count(trick) < 4: stop
  end "Fewest cards"
endings:
  Fewest cards:
    lowest: [count(me.hand), me.number]
tests:
  A preference that nothing meets is waived, and the next still holds:
    options: [play 10S, play 10C, drop]
    refused:
      play AS: Keep your aces
      play 9S: No nines
  Preferences apply in order:
    given: remove card in B.hand where card is clubs and card.rank == ten
    moves: [play 10C]
    options: [play AC, drop]
    refused:
      play 10S: Follow suit
  An option that is refused anyway does not make a preference possible:
    given: remove card in B.hand where card is clubs and card.rank != nine
    moves: [play 10C]
    options: [play 10S, drop]
  The lowest wins, with its tie-break:
    given: put new clubs with rank = nine in A.hand
    moves: [play 10C, play 10C, play 10C, play 10C]
    expect: opened == 4
    winners: [B]
  The best item is the first of equals:
    expect: |
      with_highest(p.number % 2 for p in players) == A
      with_lowest(p.number % 2 for p in players) == B
      with_highest(c.rank.number for c in A.hand where c is clubs).rank == ace
      with_lowest(c.rank.number for c in trick) is nothing
      with_highest(n * (4 - n) for n in 1..4) == 2
  Seats go round:
    expect: |
      players_from(C) == [C, D, A, B]
      ahead(C, 3) == B and ahead(A, -1) == D and ahead(B, 0) == B
      ahead(first(trick).owner, 1) is nothing
  Seats that are out are passed by:
    moves: [play 10C, drop]
    expect: |
      players_from(B) == [C, D, A]
      ahead(A, 1) == C and ahead(B, 1) == C and ahead(B, -1) == A and ahead(C, -1) == A
