rulekit: 1
name: Hex
text: >
  Take turns to place a stone on any empty cell. The first to join their two sides of the board
  with a chain of their stones wins.

players:
  Black: {color: black}
  White: {color: white}

params:
  size: {value: 11, range: 2..19}

board:
  hexes: rhombus
  columns: size
  rows: size
  regions:
    near side: {Black: rows(1), White: "columns[1]"}
    far side: {Black: rows(size), White: "columns[size]"}

catalogs:
  stones:
    stone: {glyph: ●}

definitions:
  touches(chain, side): some cell in chain has cell in side

moves:
  play:
    text: Place a stone on an empty cell.
    choose: cell in board
    only if:
      The cell is taken: cell is empty
    do: |
      put new stone owned by me on cell
      let chain = group(cell, c in board where c.owner == me)
      if touches(chain, me.near_side) and touches(chain, me.far_side):
        show chain
        end "Sides joined"

endings:
  Sides joined:
    winners: me

tests:
  Black joins the bottom to the top:
    set: {size: 3}
    moves: [play b1, play a1, play b2, play a2, play a3]
    ending: Sides joined
    winners: [Black]
  Cells that only share a corner on squares may not touch here:
    set: {size: 3}
    moves: [play a1, play c1, play b2, play c2, play c3]
    ending: none
