rulekit: 1
name: Stacks
players: [Ann, Bob]
board: {columns: 3, rows: 1, stacks: true}
stats:
  game: {moves_seen: 0, bells: 0}
  player: {might: 0}
events: [rung]
catalogs:
  things:
    ant:
    bee:
    cat:
    banner: {while on board: owner.might += 1}
    bell: {when rung: bells += 1}
    rock: {while on board: this cannot be moved}
definitions:
  kinds(cell): one.kind for one in cell.pieces
rules:
  Count: {when moved: moves_seen += 1}
setup: |
  for thing in [ant, bee, cat]: put new thing owned by Ann on a1
  moves_seen = 0
moves:
  take:
    choose: one in a1.pieces
    do: remove one
  shift:
    do: put a1.pieces on b1
  ring:
    do: announce rung
  race:
    do: |
      together:
        put new bell owned by me on c1
        put new banner owned by me under c1
        if me == Bob: put first(a1.pieces) on a1
tests:
  The last piece is on top:
    expect: |
      a1 is cat and kinds(a1) == [ant, bee, cat] and count(pieces) == 3
      b1.pieces is empty and count(cell in board where cell is ant) == 0
  Removing a cell takes its top:
    given: remove a1
    expect: kinds(a1) == [ant, bee] and count(cell in board where cell is bee) == 1
  A piece goes under, or to the top of its own stack:
    given: |
      put a1 under a1
      put new banner under b1
      put a1.pieces[2] on a1
    expect: kinds(a1) == [cat, bee, ant] and b1 is banner
  A buried piece is written with its height:
    options: [take a1, take a1 1, take a1 2, shift, ring, race]
    then:
      - moves: [take a1 2]
        expect: kinds(a1) == [ant, cat]
  A whole stack keeps its order, and each piece is an event:
    given: put new bell on b1
    moves: [shift]
    expect: a1 is empty and kinds(b1) == [bell, ant, bee, cat] and moves_seen == 3
  Buried pieces are on the board for their triggers and standing effects:
    given: |
      put new banner owned by Bob under a1
      put new bell under a1
      put new rock under a1
    moves: [ring, shift]
    expect: Bob.might == 1 and bells == 1 and kinds(a1) == [rock]
  A buried piece that changes does not change the cell:
    given: |
      first(a1.pieces).owner = Bob
      first(a1.pieces).kind = bee
    expect: no cell in board has cell.owner == Bob or cell is bee
  Together, the later seat's pieces end up outermost:
    moves: [race]
    expect: |
      (one.owner for one in c1.pieces) == [Bob, Ann, Ann, Bob]
      kinds(c1) == [banner, banner, bell, bell] and kinds(a1) == [bee, cat, ant]
      (cell in board where cell.owner == Bob) == [c1]
  Swapping keeps heights:
    given: |
      put new bell on b1
      swap a1.pieces[2] with b1
      swap first(a1.pieces) with a1
    expect: kinds(a1) == [cat, bell, ant] and kinds(b1) == [bee]
