rulekit: 1
name: Meadows
players: [Ann, Bob]
params: {tiles to lay: 12}
board: {grows: true}
catalogs:
  tiles: {meadow: {color: green}, wood: {color: brown}, lake: {color: blue}}
definitions:
  laid: cell in board where cell is not empty
setup: put new lake on middle(board)
moves:
  lay:
    choose: tile in tiles, cell in neighbours(laid)
    do: put new tile on cell
endings:
  All laid: {when: count(laid) == tiles_to_lay}
