rulekit: 1
name: Loops, procedures and turns
players: [Ann, Bob]
stats:
  game:
    trail: {holds: list of numbers}
    mode: 0
    best: {holds: player}
  player:
    hp: {start: 5, range: 0..9}
    debt: {start: 0, range: ..3}
procedures:
  note(n): trail = trail + [n]
  countdown(n): |
    if n == 0 then stop
    note(n)
    countdown(n - 1)
    note(-n)
  short_turn: |
    turn of Bob:
      note(1)
      stop
    note(99)
rules:
  Turns are noted:
    when turn starts: if mode > 0 then note(10 * me.number)
    when turn ends: if mode > 0 then note(10 * me.number + 1)
moves:
  pass: {}
  again:
    do: |
      turn of me: me takes pass
  never:
    only if:
      Not ever: false
flow: |
  if mode == 1:
    repeat:
      turn of Ann:
        note(1)
        leave
      note(99)
  else if mode == 2:
    short_turn()
  else if mode == 3:
    Ann takes never
    else: note(7)
  repeat:
    for p in players:
      turn of p: me takes pass or again
tests:
  Stats stay in their range:
    given: |
      Ann.hp += 20
      Bob.hp -= 20
      Ann.debt = 8
      Bob.debt -= 8
    expect: Ann.hp == 9 and Bob.hp == 0 and Ann.debt == 3 and Bob.debt == -8
  At least and at most:
    given: |
      Ann.hp at least 7
      Ann.hp at least 2
      Bob.hp at most 3
    expect: Ann.hp == 7 and Bob.hp == 3
  Loops:
    given: |
      let n = 0
      repeat 2 times do note(1)
      repeat -1 times do note(99)
      while n < 2:
        n += 1
        note(n + 1)
      until n == 0 do n -= 1
      for x in 1..3, y in 1..3 where x < y: note(x * 10 + y)
      note(n)
    expect: trail == [1, 1, 2, 3, 12, 13, 23, 0]
  Leave leaves the innermost loop:
    given: |
      for x in 1..2:
        for y in 1..9:
          if y == 3 then leave
          note(x * 10 + y)
    expect: trail == [11, 12, 21, 22]
  A loop goes through its list as it was:
    given: |
      trail = [1, 2]
      for x in trail: note(x + 2)
      for p in players where Ann.hp == 5:
        p.hp = 1
      let n = 2
      for x in 1..n: n += 1
      repeat n times do n += 1
      note(n)
    expect: trail == [1, 2, 3, 4, 8] and Bob.hp == 1
  A name may start as nothing:
    given: |
      let found = nothing
      for p in players: found = p
      best = found
    expect: best == Bob
  A procedure calls itself, and stop leaves it:
    given: countdown(2)
    expect: trail == [2, 1, -1, -2]
  Leave ends the turn that it leaves:
    given: mode = 1
    expect: trail == [10, 1, 11, 10]
  Stop ends the turn that it leaves:
    given: mode = 2
    expect: trail == [20, 1, 21, 10]
  With no move to take, else runs:
    given: mode = 3
    expect: trail == [7, 10]
  An extra turn:
    given: mode = 4
    moves: [again]
    decider: Ann
    options: [pass]
    then:
      - moves: [pass]
        decider: Bob
        expect: trail == [10, 10, 11, 11, 20]
  A test goes on from another:
    after: An extra turn
    moves: [pass]
    decider: Ann
  Chance is drawn once where it is written:
    given: |
      repeat 40 times:
        let die = roll(6)
        if 0 < die <= 6 and random([4, 5]) in 4..5 then mode -= 1
        if die != die or roll(2) not in [1, 2] then note(99)
    expect: mode == -40 and trail is empty
