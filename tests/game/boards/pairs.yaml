rulekit: 1
name: Pairs
text: Turn up two tiles. Keep them if they match, and otherwise turn them face down again.
players: [Ann, Bob]
board: {columns: 4, rows: 3, faces seen by: nobody}
zones:
  box: {ordered: true, seen by: nobody}
  won: {each player: true}
catalogs:
  tiles: [ant, bee, cat, dog, eel, fox]
setup: |
  repeat 2 times:
    for tile in tiles: put new tile in box
  shuffle box
  for cell in board: put top(box) on cell
turn: |
  me must flip one in pieces where one.cell is not nothing:
    show one
    me must flip other in pieces where other.cell is not nothing and other != one:
      show other
      wait "Do they match?"
      if alike(one, other): put [one, other] in me.won
      else: hide [one, other]
standing: count(me.won)
endings:
  All found:
    when: every cell in board has cell is empty
    highest: count(me.won)
