rulekit: 1
name: Several boards, and a track with names
players: [Ann, Bob]
boards:
  market: {columns: 3, rows: 2, links: true}
  farm: {each player: true, columns: 3, rows: 3, regions: {barn: a1..b1}}
track:
  spaces: [Go, Luck, Mill: {price: 3}, Luck, Old Gaol]
  loops: true
catalogs:
  tiles:
    defaults: {turned: true}
    ell:
      shape: |
        x .
        x .
        x x
    mirror:
      shape: [x., x., xx]
      mirrored: true
    domino: {shape: xx}
    spot: {shape: x}
moves:
  plant:
    choose: tile in tiles, spot in placements(tile.shape, me.farm)
    only if:
      That is taken: every cell in spot has cell is empty
    do: for cell in spot do put new tile owned by me on cell
  raid:
    choose: cell in opponent.farm where cell is not empty
    do: put cell on me.farm[cell]
  fence:
    choose: side in links where side is empty
    do: put new spot on side
tests:
  Each player has a board, with its own regions:
    expect: |
      count(board) == 24 and count(me.farm) == 9 and Bob.barn == [Bob.farm.a1, Bob.farm.b1]
      Ann.farm.a1 != Bob.farm.a1 and Ann.farm[market.b2] == Ann.farm.b2
      market[Ann.farm.c3] is nothing and middle(me.farm) == me.farm.b2
      neighbours(Ann.farm.c3) == [Ann.farm.c2, Ann.farm.b3] and Bob.farm.b3.row == 3
  No line runs from one board to the next:
    expect: count(lines(3)) == 2 + 8 + 8 and count(lines(3, me.farm)) == 8
  A shape is turned and mirrored as its entry says:
    expect: |
      count(placements(ell.shape, me.farm)) == 8 and count(placements(mirror.shape, me.farm)) == 16
      count(placements(domino.shape, me.farm)) == 12 and count(placements(spot.shape, market)) == 6
  A cell is typed without its board where that is clear:
    moves: [plant domino a1 b1, raid b1]
    expect: Ann.farm.a1 is domino and Ann.farm.b1 is empty and Bob.farm.b1 is domino
    refused:
      plant domino a2 a1: taken
  The sides of squares are links:
    moves: [fence a1-b1]
    expect: |
      count(links) == 7 and link(market.a1, market.b1) is spot
      distance(market.a1, market.b1, l in links where l is empty) == 3
  Spaces have names and stats, and a name that is repeated is a list:
    expect: |
      ahead(Go, 2) == Mill and Mill.price == 3 and Go.price == 0 and Old_Gaol.number == 5
      Luck == [track[2], track[4]]
  The words for space work on a track:
    given: |
      put new spot on Go
      put new spot on Old_Gaol
    expect: |
      neighbours(Go) == [track[2], Old_Gaol] and distance(Go, track[4]) == 2
      group(Go, s in track where s is not empty) == [Go, Old_Gaol]
      route(track[2], Old_Gaol, s in track where s is empty) == [Mill, track[4], Old_Gaol]
      count(placements(domino.shape, track)) == 5 and count(matches(domino.shape, track)) == 1
