rulekit: 1
name: Bad maps and shapes
players: 2
board:
  places:
    Avon: {at: [0, 0], gold: 9}  # error[out-of-range]: `gold` starts at 9 here, outside its range.
    Brill: {at: [0, 0]}  # error[out-of-range]: `Brill` would be drawn on top of `Avon`.
    Crewe:
  links:
    - Avon - Bril  # error[unknown-name]: There is no place `Bril`. Did you mean `Brill`?
    - Crewe - Crewe  # error[wrong-form]: A link joins two different places.
    - Avon - Crewe
    - Crewe -> Avon  # error[duplicate-name]: `Crewe` and `Avon` are linked already.
boards:
  farm: {each player: true, hexes: rhombus, columns: 2, rows: 2}
stats:
  cell:
    gold: {range: 0..3}
shapes:
  square:
    shape: |
      x x
      x x
    turned: true
  slip: x y x  # error[unknown-name]: `y` has no meaning in a shape.
  blank: . .  # error[limit]: A shape has 1 to 64 cells, not 0.
  ragged:
    - x x
    - x  # error[wrong-form]: This shape is ragged
definitions:
  whose: farm  # error[wrong-type]: Each player has a `farm`, so say whose.
  which: a1  # error[unknown-name]: Say on which board, as in `me.farm.a1`.
  north: step(Avon, up)  # error[not-allowed-here]: This board has no direction `up`.
  twice: group(Avon, board, board)  # error[wrong-arguments]: `group` is given a list of cells twice.
moves:
  pick:
    choose: some_of in groups(c in board where c is empty)  # error[wrong-type]: A player chooses one thing at a time
