rulekit: 1
name: Thirteens
text: Clear the seven piles, by taking top cards that add up to thirteen.
players: [You]
zones:
  stock: {ordered: true, seen by: nobody}
  pile: {numbered: 7, ordered: true}
stats:
  piece:
    rank: 0
catalogs:
  suits:
    hearts: {glyph: ♥, color: red}
    spades: {glyph: ♠, color: black}
label: "{rank} of {kind}"
setup: |
  for suit in suits, n in 1..13: put new suit with rank = n in stock
  shuffle stock
  for p in pile: fill(p)
procedures:
  fill(p): |
    repeat 1 + p.number % 3 times: put top(stock) in p
moves:
  take:
    choose: any number of cards in (top(p) for p in pile)
    only if:
      They must add up to thirteen: sum(card.rank for card in cards) == 13
    do: remove cards
  deal:
    choose: p in pile
    only if:
      The stock is empty: stock is not empty
    do: put top(stock) in p
endings:
  Cleared:
    when: every p in pile has p is empty
    winners: me
  Stuck:
    when: me cannot take and me cannot deal
