rulekit: 1
name: Towers
text: >
  Move a tower that you top, or its upper part, as many cells in a line as the pieces that you take.
  Whoever tops every tower wins.
players: [Ann, Bob]
board: {columns: 4, rows: 4, stacks: true}
catalogs:
  counters:
    disc: {glyph: ●}
definitions:
  lifted(base): reversed(p in reversed(base.cell.pieces) while p != under(base))
  under(piece): last(p in piece.cell.pieces while p != piece)
  landing(base, way): step(base.cell, way, count(lifted(base)))
setup: |
  for cell in rows(1): put new disc owned by Ann on cell
  for cell in rows(4): put new disc owned by Bob on cell
moves:
  move:
    choose: base in pieces, way in directions
    only if:
      You do not top that tower: base.cell.owner == me
      That is off the board: landing(base, way) is not nothing
    do: put lifted(base) on landing(base, way)
turn: |
  me takes move
  else: end "Stuck"
standing: count(cell in board where cell.owner == me)
endings:
  Every tower:
    when: no cell in board has cell.owner == opponent
    winners: me
  Stuck: {winners: opponent}
limits: {decisions: 200}
