rulekit: 1
name: Repeats of all the pieces
players: 1
track: 2
zones: [heap]
catalogs:
  things: [dot, dash]
position: pieces
moves:
  stir:
    do: |
      let piece = first(heap)
      put piece on track[1]
      put piece in heap
  lay:
    do: put first(heap) on track[2]
setup: for kind in things do put new kind in heap
tests:
  Their order in a heap does not count, but their places do:
    moves: [stir]
    expect: repeats == 1
    then:
      - moves: [lay]
        expect: repeats == 0
