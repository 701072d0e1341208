rulekit: 1
name: Go
text: >
  Take turns to place a stone on an empty point, or to pass. Stones of one colour that touch form a
  chain, and a chain with no empty point beside it is captured. After two passes in a row, each
  player scores their stones and the empty points that only they surround. White adds {komi} and a
  half.

players:
  Black: {color: black}
  White: {color: white}

params:
  size: {value: 9, range: 2..19}
  komi: {value: 7, range: 0..15, text: "White's points for going second, without the half."}

board:
  columns: size
  rows: size

stats:
  game:
    ko: {holds: cell, text: Where a single stone may not be taken back at once.}
    passes: {start: 0, text: Passes in a row.}
    turns: {start: 0, shown: false}

catalogs:
  stones:
    stone: {glyph: ●}

limits:
  positions: 2 * size * size

definitions:
  held(p): cell in board where cell.owner == p
  chain(cell): group(cell, held(cell.owner))
  free(cells): some cell in neighbours(cells) has cell is empty
  captured(cell): cell.owner == opponent and chain(cell) is not free
  surrounds(p, area): every cell in neighbours(area) has cell.owner == p
  territory(p): sum(count(area) for area in groups(held(nobody)) where surrounds(p, area))
  score(p): count(held(p)) + territory(p) + (komi if p == White else 0)

moves:
  play:
    text: Place a stone, and capture each opposing chain that has no empty point beside it.
    choose: cell in board
    only if:
      The point is taken: cell is empty
      You may not take back a single stone at once: cell != ko
      Your own chain would be captured: afterwards(chain(cell) is free)
    do: |
      put new stone owned by me on cell
      let taken = c for next in neighbours(cell) where next is captured, c in chain(next)
      ko = first(taken) if count(taken) == 1 and surrounds(opponent, cell) else nothing
      remove taken
      passes = 0
      turns += 1
  pass:
    do: |
      ko = nothing
      passes += 1
      turns += 1

endings:
  Repeated position:
    text: A stone that brings back an earlier position draws the game.
    when: passes == 0 and repeats > 0
  More points:
    text: The game is scored after two passes in a row, or after {2 * size * size} turns.
    when: passes == 2 or turns == 2 * size * size
    winners: Black if score(Black) > score(White) else White

tests:
  A surrounded stone is captured:
    moves: [play a2, play a1, play b1]
    expect: a1 is empty
    refused:
      play a1: own chain
  A stone with no room may be played if it captures, but not taken back at once:
    moves: [play a2, play b2, play b1, play c1, pass, play a1]
    expect: b1 is empty
    refused:
      play b1: at once
    then:
      - moves: [play e5, play e6, play b1]
        expect: a1 is empty
  Stones and the points that they surround both score:
    set: {size: 3, komi: 8}
    moves: [play b2, pass, pass]
    expect: score(Black) == 9
    winners: [Black]
  White wins by the half point:
    set: {size: 3, komi: 0}
    moves: [pass, pass]
    winners: [White]
