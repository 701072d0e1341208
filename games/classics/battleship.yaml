rulekit: 1
name: Battleship
text: >
  Take turns to hide five ships in your sea, across or down. Then take turns to fire at your
  opponent's. A ship sinks when all its cells are hit. Play stops when a fleet is sunk, or after
  {shots_each} shots each, and you score the ships that you sank, less those that you lost.

players: 2

params:
  shots_each: {value: 50, range: 1..100}

boards:
  sea: {each player: true, columns: 10, rows: 10, seen by: owner}

zones:
  dock: {each player: true, ordered: true}

stats:
  player:
    shots: shots_each
    sunk: {start: 0, text: How many of the other's ships you have sunk.}
  cell:
    shot: false

catalogs:
  ships:
    defaults: {turned: true, color: slategray}
    destroyer: {glyph: D, shape: xx}
    submarine: {glyph: S, shape: xxx}
    cruiser: {glyph: C, shape: xxx}
    battleship: {glyph: B, shape: xxxx}
    carrier: {glyph: A, shape: xxxxx}

setup: |
  for p in players, ship in ships: put new ship owned by p under p.dock

moves:
  place:
    text: Hide the next ship from your dock.
    choose: spot in placements(top(me.dock).shape, me.sea)
    only if:
      Another ship is there: every cell in spot has cell is empty
    do: put top(me.dock) on spot
  fire:
    text: You are told whether you hit, and are shown a ship that sinks.
    choose: cell in opponent.sea
    do: |
      me.shots -= 1
      show cell is empty
      if cell is shot: stop
      cell is shot
      if cell is not empty and every part in cell.piece.cells has part is shot:
        show cell.piece
        me.sunk += 1

turn: |
  if me.dock is empty: me takes fire
  else: me takes place

standing: count(cell in opponent.sea where cell is shot and cell is not empty) + 2 * me.sunk

endings:
  The last shot:
    when: me.sunk == count(ships) or every p in players has p.shots == 0
    highest: me.sunk
    stakes: me.sunk - opponent.sunk

tests:
  A ship sinks when all its cells are hit, and only once:
    moves: [place a1 b1, place a1 a2, place a2 c2, place b1 b3, place a3 c3, place c1 c3,
            place a4 d4, place d1 d4, place a5 e5, place e1 e5, fire a1, fire j9, fire a2]
    expect: P1.sunk == 1
    then:
      - moves: [fire j9, fire a2]
        expect: P1.sunk == 1
  Ships do not cross:
    moves: [place a1 b1, place a1 a2]
    refused: {place b1 b3: Another ship}
