rulekit: 1
name: Everything
text: A table with one of each thing, [bold]and no markup[/bold].
players: 2..8
params:
  size: {value: 4, range: 3..26}
board:
  columns: size
  rows: size
  regions:
    middle: b2..c3
track: {spaces: 12, loops: true}
zones:
  hand: {each player: true, seen by: owner}
  pile: {ordered: true}
  backstage: {shown: false}
stats:
  game:
    backroom: {start: 5, shown: false}
  player:
    coins: 3
  cell:
    depth: 0
  piece:
    wear: 0
label: "{kind}"
statuses:
  frozen: {on: cell}
  dazed: {text: Has been hit.}
catalogs:
  things:
    pawn: {glyph: ♟}
    tower:
      glyph: 塔
      text: Stands.
      level 2: {text: Stands tall.}
    ruby:
    opal:
moves:
  build:
    choose: cell in board
    only if:
      The cell is taken: cell is empty
    do: |
      put new tower owned by me with wear = 2 on cell
      cell.piece.level = 2
      me.next is dazed during their next turn
  save:
    text: A verb that is also a command.
    do: me.coins += roll(1000)
  crash:
    do: |
      say "About to divide."
      me.coins = 1 / (me.coins - me.coins)
  cheat:
    do: me.coins = -1
  resign:
    do: eliminate me
setup: |
  a1.depth = 7
  c1 is frozen
  put new ruby in backstage
  put new ruby in P1.hand
  put new opal in P2.hand
  repeat 10 times: put new pawn in pile
  for p in players: put new pawn owned by p on track[p.number / 2 + 1]
endings:
  Last one in:
    when: count(players) == 1
    winners: players
invariants:
  Nobody is in debt: every p in players has p.coins >= 0
