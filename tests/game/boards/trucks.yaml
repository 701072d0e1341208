rulekit: 1
name: Trucks
text: Drive your truck forwards, or swing its tail round. Be the first to reach the far side.
players: [Ann, Bob]
board:
  columns: 4
  rows: 6
  regions:
    goal: {Ann: rows(6), Bob: rows(1)}
stats:
  piece:
    facing: {holds: direction}
label: "{kind}"
catalogs:
  vehicles:
    truck: {glyph: ■}
definitions:
  body(cab, way): "[cab, step(cab, way, -1)]"
  mine: first(one in pieces where one.owner == me)
  fits(cells): every cell in cells has cell is empty or cell.piece == mine
setup: |
  put new truck owned by Ann with facing = up on [b2, b1]
  put new truck owned by Bob with facing = down on [b5, b6]
moves:
  drive:
    only if:
      The way is blocked: step(mine.cell, mine.facing) is empty
    do: put mine on body(step(mine.cell, mine.facing), mine.facing)
  swing:
    choose: turns in [-1, 1]
    only if:
      There is no room: fits(body(mine.cell, turned(mine.facing, turns)))
    do: |
      mine.facing = turned(mine.facing, turns)
      put mine on body(mine.cell, mine.facing)
  idle:
endings:
  Arrived:
    when: mine.cell in me.goal
    winners: me
limits: {decisions: 200}
