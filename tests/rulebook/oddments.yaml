rulekit: 1
name: Oddments
text: A little of everything that the shipped games leave out.
players: 3
limits: {decisions: 60, pieces: 30}

board:
  columns: 3
  rows: 2
  regions:
    edge: a1..c1
track: {spaces: 11, loops: true}

zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  pile: {ordered: true}

pools:
  cards_about: {zones: [deck, hand]}

label: "{kind} {rank} {tapped}"

stats:
  game:
    sticks: 7
    last_card: {holds: piece}
    trail: {holds: list of cells}
  player:
    coins: {start: 2, range: 0..5}
  piece:
    rank: 0
    tapped: false
  cell:
    heat: 0
  space:
    visits: 0

statuses:
  marked: {text: Has been pointed at., holds: number}
  dazed: {text: Is seeing stars., on: piece}

catalogs:
  cards:
    sun: {glyph: ☀, color: orange, text: Shines.}
    moon:
      glyph: ☾
      text: Wanes.
      level 2: {text: Waxes.}
  figures:
    pawn: {glyph: ♟}
    queen: {glyph: ♛}
    runner:

tables:
  price: {1: 2, 2: 3, 3: 5}

moves:
  take:
    choose: n in 1..sticks
    do: sticks -= n
  pay:
    choose: n in 0..me.coins, p in players where p != me
    do: |
      me.coins -= n
      p.coins += n + price[n]
      p is marked(n) during their next turn
  steal:
    choose: card in me.next.hand
    do: |
      put card in me.hand
      last_card = card
  lay:
    choose: card in me.hand
    do: |
      card.tapped = true
      if card is moon: card.level = 2
      put card in pile
      me may draw other in deck: put other in me.hand
  place:
    choose: cell in board where cell is empty
    do: |
      put new pawn owned by me on cell
      cell.heat += 1
      trail = [cell] if cell in edge else [cell, a1]
  crown:
    choose: figure in pieces where figure is pawn
    do: |
      figure.kind = queen
      figure is dazed
  run:
    choose: figure in pieces where figure is runner
    do: |
      put figure on ahead(figure.space, roll(3))
      figure.space.visits += 1
  quit:
    only if:
      It is too soon: sticks == 0 and me.coins == 0 and count(players) > 1
    do: eliminate me

setup: |
  for card in cards, n in 1..4: put new card with rank = n in deck
  shuffle deck
  for p in players:
    put top(deck) in p.hand
    put new runner owned by p on first(track)

endings:
  Alone:
    when: count(players) == 1
    winners: players
