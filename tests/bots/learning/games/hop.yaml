# Best play: hop the piece that is nearest to the top. A turn is a piece, then a cell.
rulekit: 1
name: Hop
players: 2
board: {columns: 4, rows: 7, adjacent: all}
catalogs:
  things: [frog]
setup: |
  for p in players, cell in rows(1) where cell.column.number % 2 == p.number % 2:
    put new frog owned by p on cell
turn: |
  me must pick start in board where start.owner == me:
    me must hop cell in neighbours(start) where cell is empty: put start on cell
limits: {decisions: 400}
endings:
  Across: {when: some cell in rows(7) has cell.owner == me, winners: me}
