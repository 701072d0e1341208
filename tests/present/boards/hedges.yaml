rulekit: 1
name: Hedges
players: [Ann, Bob]
params:
  hedges_each: {Ann: 3, Bob: 4}
board: {columns: 4, rows: 4, links: walls}
catalogs:
  things: [sheep, hedge]
stats:
  player:
    hedges: hedges_each
definitions:
  mine: first(cell in board where cell.owner == me)
  gaps(corner, way): |
    [link(corner, step(corner, way)),
      link(step(corner, right if way == up else up), step(corner, up_right))]
setup: |
  put new sheep owned by Ann on a1
  put new sheep owned by Bob on d4
moves:
  step:
    choose: cell in neighbours(mine) where cell is empty and link(mine, cell) is empty
    do: put mine on cell
  plant:
    choose: corner in a1..c3, way in [up, right]
    only if:
      You have no hedges left: me.hedges > 0
      A hedge is in the way: every gap in gaps(corner, way) has gap is empty
    do: |
      put new hedge owned by me on gaps(corner, way)
      me.hedges -= 1
endings:
  Across:
    when: mine == (d4 if me == Ann else a1)
    winners: me
