rulekit: 1
name: Adding to lists, numbered zones, and moves until done
players: [Ann, Bob]
params:
  width: 3
zones:
  pile: {numbered: width, ordered: true}
  lane: {numbered: 2, each player: true, seen by: owner}
pools:
  lanes: {zones: [lane], each player: true}
stats:
  game:
    seen: {holds: list of numbers}
    arrivals: 0
    turns: 0
  player:
    kinds: {holds: list of entries}
    score: 0
catalogs:
  cards:
    ace:
      when entering pile: arrivals += to.number
    king:
      while in lane: owner.score += 100
setup: |
  for p in pile:
    repeat p.number times: put new king in p
turn: |
  me takes shift or sweep until done
  turns += 1
moves:
  shift:
    choose: start in pile where start is not empty, goal in pile where goal != start
    do: put top(start) in goal
  sweep:
    do: |
      let taken = []
      for p in pile:
        me may take card in p: taken += card
      for card in taken: taken -= card
      seen += count(taken)
endings:
  Late:
    when: turns == 5
tests:
  Numbered zones:
    given: put new king owned by Bob in Bob.lane[2]
    expect: |
      count(pile) == 3 and count(pile[3]) == 3 and pile[4] is nothing
      top(pile[1]) in pile and top(pile[1]).zone.number == 1 and top(pile[1]) not in Bob.lane
      count(Bob.lane[2]) == 1 and Bob.lane[1] is empty and Bob.lane[2].owner == Bob
      Bob.score == 100 and Ann.score == 0
  Going from one to another is entering:
    given: put new ace in pile[1]
    moves: [shift pile 1 pile 3]
    expect: arrivals == 3 and top(pile[3]) is ace
  Moves go on until the player is done:
    moves: [shift pile 1 pile 2, shift pile 3 pile 2]
    decider: Ann
    options: [shift pile 2 pile 1, shift pile 2 pile 3, shift pile 3 pile 1, shift pile 3 pile 2, sweep, done]
    then:
      - moves: [done]
        decider: Bob
        expect: turns == 1
  A stat's list:
    given: |
      seen += 4
      seen += [5, 4, 6]
      seen -= 4
      seen -= [6, 9]
      Ann.kinds += top(pile[1])
      Ann.kinds += top(Ann.lane[1])
      Ann.kinds += pile[2]
      Ann.kinds -= king
    expect: seen == [5, 4] and Ann.kinds == [king, king]
  Lists as values:
    expect: |
      [1, 2] + 3 == [1, 2, 3] and 0 + [1] == [0, 1] and [1, 2, 1] - 1 == [2, 1]
      count(pile - pile[1]) == 2 and count(pile[3] - top(pile[3])) == 2 and players - Ann == [Bob]
  A named list grows in a loop, and a copy of it does not:
    given: |
      let squares = []
      let first_two = [0]
      for n in 1..4:
        squares += n * n
        if n == 2: first_two = squares
      let copy = squares
      squares = squares - 9 + 25
      seen = first_two + copy + squares
    expect: seen == [1, 4, 1, 4, 9, 16, 1, 4, 16, 25]
  A named list lasts through decisions:
    moves: [sweep, take king, skip, take king]
    expect: seen == [0]
  A named list keeps a removed piece from being taken for a new one:
    given: |
      let gone = []
      for p in pile: gone += top(p)
      gone += pile[3]
      for card in pile[3]: remove card
      repeat 300 times:
        put new ace in pile[3]
        remove top(pile[3])
      seen += count(card in gone where card is king)
    expect: seen == [6]
