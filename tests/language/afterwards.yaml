rulekit: 1
name: Afterwards
players: [Ann, Bob]
board: {columns: 3, rows: 1}
limits: {pieces: 8}
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  table:
stats:
  game:
    alarms: 0
    marks: {holds: list of cells}
  player:
    gold: {start: 3, seen by: owner}
    might: 0
catalogs:
  cards:
    ant: {cost: 1, while in table: owner.might += 1}
    bee: {cost: 2, fits: afterwards(me.gold > 0)}
    cow: {cost: 4}
definitions:
  solvent: afterwards(me.gold >= 0)
  not_used: afterwards(alarms)
  grows(before): afterwards(count(marks) > count(before))
  # Long enough to be called, and not written out.
  far(cell, n): |
    afterwards(cell is ant) and n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n
      + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n + n < 70
procedures:
  quit: end "Over"
rules:
  Alarm:
    when entering table: alarms += roll(1)
moves:
  play:
    choose: card in me.hand
    only if:
      You cannot pay: solvent
      The trigger ran: afterwards(alarms) == alarms
      Your hand would not shrink: afterwards(count(me.hand)) <= count(me.hand)
    do: |
      me.gold -= card.cost
      put card in table
  draw:
    only if:
      Your hand would be too large: afterwards(count(me.hand)) <= 4
    do: put top(deck) in me.hand
  muster:
    choose: kind in cards
    if possible:
      Add to your might: afterwards(me.might) > me.might
    only if:
      That is barred: alarms == 0 or kind is not ant
    do: put new kind owned by me in table
  buy:
    choose: kind in [bee]
    only if:
      It would take all that you have: kind.fits
    do: me.gold -= 2
  build:
    choose: cell in board, n in 2..3
    only if:
      Too far: far(cell, n)
      The cell is taken: cell is empty
    do: put new ant on cell
  mark:
    choose: cell in board
    only if:
      Nothing new: grows(marks) and afterwards(marks) == marks + [cell]
    do: marks = distinct(marks + [cell])
  trade:
    choose: piece in (c.piece for c in board where c is ant)
    only if:
      Its name was taken over: afterwards(piece is ant and piece.cell is nothing)
    do: |
      let cell = piece.cell
      remove piece
      repeat 9 times:
        put new cow on cell
        remove cell
  resign:
    only if:
      It played on: afterwards(me.gold == 0 and alarms == 0)
    do: |
      me.gold = 0
      quit()
      alarms = 5
  block:
    choose: cell in board where cell is empty
    only if:
      They must have a place to build: afterwards(opponent can build)
    do: put new cow on cell
  spend:
    choose: any number of paid in me.hand
    only if:
      Come to exactly 6: afterwards(me.gold) == 6
    do: |
      me.gold += sum(card.cost for card in paid)
      remove paid
  wander:
    only if:
      Never: afterwards(alarms) < 0
    do: |
      alarms = 100
      wait "Away"
setup: |
  for kind in cards: put new kind owned by Ann in Ann.hand
  repeat 2 times: put new cow in deck
turn: |
  me takes play or draw or muster or buy or build or mark or trade or resign or block or spend or wander
endings:
  Over:
    winners: opponent
  Alarmed:
    when: alarms == 100
    checked: at once
invariants:
  Looking back is safe: previous(Ann can buy) == previous(Ann.gold > 2)
tests:
  Nothing has changed once the options are listed:
    expect: Ann.gold == 3 and count(Ann.hand) == 3 and count(deck) == 2 and count(pieces) == 5
    ending: none
    refused:
      play cow: cannot pay
      muster bee: Add to your might
      build a1 3: Too far
      wander: Never
  A move that is made raises its triggers:
    moves: [play bee]
    expect: alarms == 1 and Ann.gold == 1 and Ann cannot buy and Bob can buy
  A condition that no option passes is waived:
    moves: [play ant, muster bee]
  Unseen cards may be drawn and counted:
    moves: [draw]
    expect: Ann cannot draw and Bob can draw
  Other conditions are asked first:
    moves: [build a1 2]
    refused:
      build a1 2: taken
  A list that is named beforehand stays as it was:
    moves: [mark a1, mark b1]
    refused:
      mark a1: Nothing new
  A chosen piece keeps its name:
    moves: [build a1 2, trade a1]
  The move stops at an end:
    moves: [resign]
    ending: Over
  One move may ask about another:
    moves: [block a1, block b1]
    refused:
      block c1: place to build
  Several things are tried as one move:
    expect: Bob cannot spend
    refused:
      spend cow: exactly 6
    then:
      - moves: [spend ant and bee]
        expect: Ann.gold == 6
