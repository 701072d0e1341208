rulekit: 1
name: Swaps and facing
players: [Ann, Bob]
board: {columns: 4, rows: 1}
track: 2
zones:
  pile: {ordered: true}
  bag:
stats:
  game: {story: 0, hide: 0}
  piece:
    facing: {start: up}
catalogs:
  things:
    ant: {mark: 1}
    bee: {mark: 2}
    cat: {mark: 3}
    rock: {while on board: this cannot be moved}
    mule: {before moved: cancel}
rules:
  Before: {before moved: story = story * 10 + piece.mark}
  After: {when moved: story = story * 10 + piece.mark + 5}
procedures:
  swap(one, other): swap one with other
setup: |
  put new ant on a1
  put new bee on b1
  for thing in [ant, bee, cat]: put new thing in pile
  story = 0
moves:
  swap:
    choose: cell in [b1, c1]
    do: swap a1 with cell
tests:
  Both are asked first, and both are told afterwards:
    moves: [swap b1]
    expect: a1 is bee and b1 is ant and story == 1267
  With an empty cell, the one piece moves:
    moves: [swap c1]
    expect: a1 is empty and c1 is ant and story == 16
    then:
      - moves: [swap c1]
        expect: a1 is ant and c1 is empty
  A piece that cannot be moved is not offered, or moved:
    given: |
      put new rock on c1
      swap c1 with b1
    options: [swap b1]
    expect: c1 is rock
    then:
      - given: force swap c1 with b1
        expect: b1 is rock and c1 is bee
  Cancelling either stops both:
    given: put new mule on c1
    moves: [swap c1]
    expect: a1 is ant and c1 is mule
  Pieces change places anywhere:
    given: |
      swap pile[1] with pile[3]
      swap pile[2] with a1
      put new rock in bag
      put new mule on track[2]
      swap first(bag) with first(track[2])
    expect: |
      (one.kind for one in pile) == [cat, ant, ant] and a1 is bee
      first(bag) is mule and first(track[2]) is rock
  With nothing, nothing happens:
    given: swap a1 with top(bag)
    expect: a1 is ant
  The file's own names still win:
    given: |
      hide += 1
      swap(a1, b1)
    expect: hide == 1 and a1 is bee
  Directions turn clockwise through the adjacent ones:
    given: a1.facing = turned(a1.facing, 1)
    expect: |
      a1.facing == right and turned(a1.facing, -2) == left and turned(up, 7) == left
      turned(up_left, 1) == up_right and turned(nothing, 1) is nothing
