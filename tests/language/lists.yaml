rulekit: 1
name: A list of pieces goes as one
players: [Ann, Bob]
board: {columns: 3, rows: 1}
zones: [tomb]
stats:
  game: {deaths: 0, burials: 0, legacy: 0}
  piece: {worth: 1}
catalogs:
  units:
    pawn:
      when removed: legacy += this.worth
    crow:
      when any removed: deaths += 1
      when any entering tomb: burials += 1
    banner:
      while on board: for c in board where c is pawn do c.worth += 2
    guard:
      while on board: for c in board where c is pawn do c cannot be removed
procedures:
  line_up(kinds): for n in 1..3 do put new kinds[n] on board[n]
moves:
  wipe: {do: remove board}
  bury: {do: put board in tomb}
tests:
  One that goes first sees the others go:
    given: line_up([crow, pawn, pawn])
    moves: [wipe]
    expect: deaths == 3
  As does one that goes last:
    given: line_up([pawn, pawn, crow])
    moves: [wipe]
    expect: deaths == 3
  The same when they are moved:
    given: line_up([crow, pawn, pawn])
    moves: [bury]
    expect: burials == 3
  Each reads as it stood before the first went:
    given: line_up([pawn, banner, pawn])
    moves: [wipe]
    expect: legacy == 6
  A protector protects to the last:
    given: line_up([pawn, guard, pawn])
    moves: [wipe]
    expect: a1 is pawn and b1 is empty and c1 is pawn
