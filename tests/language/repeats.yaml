rulekit: 1
name: Repeats
players: [Ann, Bob]
params: {memory: 20}
board: {columns: 3, rows: 1, stacks: true}
zones:
  heap:
  pile: {ordered: true}
  deck: {seen by: nobody}
stats:
  game:
    dial: 0
    clock: 0
  piece:
    spin: 0
catalogs:
  things: [dot, dash]
position: [board, heap, pile, dial, count(deck)]
limits: {positions: memory}
moves:
  idle:
    do: clock += 1
  turn:
    do: dial = 1 - dial
  slide:
    choose: cell in board where cell is empty
    only if:
      That has been seen before: afterwards(repeats == 0)
    do: put first(c in board where c is not empty).pieces on cell
  spin:
    do: a1.spin = 1 - a1.spin
  flip:
    do: put first(a1.pieces) on a1
  renew:
    do: |
      remove a1
      put new dash on a1
  stir:
    choose: zone in [heap, pile]
    do: |
      let kind = first(zone).kind
      remove first(zone)
      put new kind in zone
setup: |
  for kind in things:
    put new kind on a1
    for zone in [heap, pile, deck]: put new kind in zone
tests:
  Only what is listed counts:
    expect: repeats == 0
    then:
      - moves: [idle, idle, idle]
        expect: repeats == 3 and Ann.repeats == 2 and Bob.repeats == 1
      - moves: [turn]
        expect: repeats == 0
      - moves: [turn]
        expect: repeats == 4
  A move may not bring a position back:
    moves: [slide b1]
    refused:
      slide a1: seen before
    then:
      - moves: [slide c1]
        expect: me cannot slide
  A piece counts by its face, and not by which one it is:
    moves: [renew]
    expect: repeats == 1
    then:
      - moves: [spin]
        expect: repeats == 0
  Order counts in a stack:
    moves: [flip]
    expect: repeats == 0
    then:
      - moves: [flip]
        expect: repeats == 1
  Order counts in a pile, and not in a heap:
    moves: [stir heap]
    expect: repeats == 1
    then:
      - moves: [stir pile]
        expect: repeats == 0
  Only so many are kept:
    set: {memory: 2}
    moves: [idle, idle, idle]
    expect: repeats == 2
  Looking ahead forgets nothing:
    set: {memory: 1}
    moves: [idle]
    expect: me can slide and Ann.repeats == 1
