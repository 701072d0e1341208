rulekit: 1
name: Jumble
text: Every statement about pieces, on every sort of board.
players: [Ann, Bob, Cy]
boards:
  yard: {columns: 3, rows: 1, stacks: true, faces seen by: owner}
  mat: {columns: 3, rows: 2, faces seen by: nobody}
  cove: {each player: true, columns: 3, rows: 2, seen by: owner}
  mist: {hexes: hexagon, side: 2, seen by: owner, faces seen by: nobody}
  pit: {columns: 2, rows: 1, stacks: true, seen by: owner}
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
stats:
  piece: {charge: 0}
label: "{kind}"
catalogs:
  things: [ant, bee, cat, raft]
definitions:
  mine: one in pieces where one.owner == me and (one.zone is nothing or one in me.hand)
  small: one in mine where one is not raft
  cells: yard + mat + mist + pit + Ann.cove + Bob.cove + Cy.cove
  room(cell): cell is empty or cell in yard + pit
setup: |
  for p in players:
    put new raft owned by p on [p.cove.a1, p.cove.b1]
    for thing in [ant, bee, cat]: put new thing owned by p in p.hand
    put new ant in deck
  put new bee in deck
  shuffle deck
moves:
  go:
    choose: one in small, cell in yard + mat + mist + pit + me.cove
    do: if room(cell) then put one on cell
  tuck:
    choose: one in small, cell in yard + pit
    do: put one under cell
  sail:
    choose: one in mine where one is raft, cell in me.cove + mist, way in [right, up, up_left]
    do: |
      let other = step(cell, way)
      let is_straight = way != up_left or cell in mist
      if is_straight and every at in [cell, other] has at is empty or at.piece == one:
        put one on [cell, other]
  take:
    choose: one in small
    do: put one in me.hand
  trade:
    choose: one in small, other in small where other != one
    do: swap one with other
  look:
    choose: cell in cells
    do: show cell
  peek:
    choose: cell in cells, p in players
    do: show cell to p
  sound:
    choose: cell in cells
    do: show cell is empty
  bare:
    choose: one in mine
    do: show one
  cover:
    choose: one in mine
    do: hide one
  charge:
    choose: one in mine where one.zone is nothing
    do: one.charge = roll(3)
  cede:
    choose: one in small where one.cell in yard + mat + mist + pit
    do: one.owner = me.next
  scrap:
    choose: one in small where count(one.cells) < 2
    do: remove one
  idle:
  hint:
    choose: one in small
    do: show one is bee
flow: |
  repeat 12 times:
    for p in players:
      turn of p: act()
    together: act()
  end "Done"
procedures:
  act: |
    me must pick n in 1..8:
      if n == 1: me takes go or idle
      else if n == 2: me takes tuck or idle
      else if n == 3: me takes sail or idle
      else if n == 4: me takes take or trade or idle
      else if n == 5: me takes look or peek or idle
      else if n == 6: me takes sound or idle
      else if n == 7: me takes bare or cover or hint or idle
      else: me takes charge or cede or scrap or idle
endings:
  Done:
invariants:
  Each piece is on the cells that it says: every one in pieces, cell in one.cells has one in cell.pieces
  Each cell holds the pieces that it says: every cell in cells, one in cell.pieces has cell in one.cells
  The bit sets show the tops: >
    every p in players has
    count(cell in yard where cell.owner == p) + count(cell in mat where cell.owner == p) +
    count(cell in p.cove where cell is not empty) + count(cell in mist where cell.owner == p) +
    count(cell in pit where cell.owner == p) ==
    count(cell in cells where (last(cell.pieces)).owner == p)
  And their kinds: >
    every thing in things has count(cell in mat where cell.kind == thing) ==
    count(one in pieces where one.kind == thing and one.cell in mat)
