rulekit: 1
name: A track
players: [Ann, Bob]
track: {spaces: 6, loops: true}
zones: [yard]
stats:
  game:
    arrivals: 0
    departures: 0
  space:
    toll: 1
  player:
    speed: 0
catalogs:
  tokens:
    pawn:
      when entering track: arrivals += 1
      when leaving track: departures += 1
      while on track: owner.speed += 1
moves:
  start:
    do: put new pawn owned by me on track[1]
  run:
    choose: p in pieces where p.owner == me and p.space is not nothing, n in [-2, 7]
    do: put p on ahead(p.space, n)
  retire:
    choose: s in track where s is not empty
    do: put s in yard
tests:
  A track loops both ways:
    expect: |
      ahead(track[6], 1) == track[1] and ahead(track[1], -1) == track[6]
      ahead(track[2], 12) == track[2] and ahead(nothing, 1) is nothing
  A space holds many pieces:
    moves: [start, start]
    expect: count(track[1]) == 2 and top(track[1]).owner == Bob and Ann.speed == 1
    options: [start, run pawn on 1 -2, run pawn on 1 7, retire 1]
  Moving along the track does not enter it:
    after: A space holds many pieces
    moves: [run pawn on 1 -2, run pawn on 1 7]
    expect: arrivals == 2 and count(track[5]) == 1 and top(track[2]).space.number == 2
    then:
      - moves: [retire 5]
        expect: departures == 1 and Ann.speed == 0 and top(yard).space is nothing
  Spaces have stats:
    given: track[3].toll += 4
    expect: sum(s.toll for s in track) == 10
  A track that does not loop ends:
    set: {track.loops: false}
    expect: |
      ahead(track[6], 1) is nothing and ahead(track[1], -1) is nothing
      ahead(track[1], 5) == track[6]
