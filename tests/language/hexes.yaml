rulekit: 1
name: Hexes
players: [Ann, Bob]
board: {hexes: hexagon, side: 3, holes: [c3], regions: {heart: neighbours(b2)}}
boards:
  field: {hexes: rectangle, columns: 4, rows: 4}
shapes:
  triangle:
    shape: |
      x x
       x
    turned: true
  hook:
    shape: |
      x x .
       . x
  bar: {shape: xxx, turned: true}
  blaze:
    shape: |
      fire fire
       water
    turned: true
catalogs:
  runes: [fire, water]
stats:
  game:
    here: a1
moves:
  lay:
    choose: spot in placements(triangle) where every cell in spot has cell is empty
    do: for cell in spot do put new fire on cell
tests:
  A hexagon starts at a1, and has no cell at a hole:
    expect: |
      count(board) == 18 and rows(1) == [a1, b1, c1] and rows(5) == [c5, d5, e5]
      neighbours(b2) == [a1, b1, a2, c2, b3] and heart == neighbours(b2)
      count(directions) == 6 and step(b2, up_right) is nothing and step(a1, up_left) == a2
  A rectangle's columns zigzag:
    expect: |
      neighbours(field.b2) == [field.b1, field.c1, field.a2, field.c2, field.b3, field.c3]
      ray(field.a1, up_right) == [field.a2, field.b3, field.b4]
      count(lines(4, field)) == 4 + 3 + 2
  Distance goes round a hole:
    expect: distance(b2, d4) == 3 and distance(here, e5) == 5 and distance(a1, c1) == 2
  Two boards are no distance apart:
    expect: (distance(here, field.a1) or else -1) == -1 and not reaches(here, field.a1)
  Lines lie on the main board unless a board is named:
    expect: count(lines(4)) == 6 and count(lines(4, a2)) == 2
  A shape is turned six ways, and each placement counts once:
    expect: |
      count(placements(triangle)) == 24 - 6 and count(placements(triangle, b2)) == 4
      count(placements(bar, field)) == count(lines(3, field))
      first(placements(hook)) == [a2, b2, b1] and count(placements(hook, field)) == 7
  A shape of entries is matched:
    given: |
      put new fire on a1
      put new fire on b1
      put new water on b2
    expect: count(matches(blaze)) == 1 and matches(blaze, a2) is empty and count(matches(bar)) == 0
  A player chooses a whole placement, whose cells are typed in any order:
    moves: [lay b2 a1 b1]
    expect: count(cell in board where cell is fire) == 3 and count(matches(triangle)) == 1
