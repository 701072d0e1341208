rulekit: 1
name: Events and triggers
players: [Ann, Bob]
board: {columns: 3, rows: 1}
zones:
  hand: {each player: true}
  pile: {ordered: true}
stats:
  game:
    trail: {holds: list of numbers}
    loud: false
  piece:
    id: {start: 0, shown: false}
events:
  played:
    card: piece
  hurt:
    victim: player
    amount: number
  echo:
keywords: [sticky]
procedures:
  note(n): trail = trail + [n]
rules:
  First:
    when played: note(1)
    before hurt: if amount > 5 then cancel
    when hurt: note(victim.number * 100 + amount)
  Second:
    when played: note(2)
    when echo: note(3)
  Movement:
    before moved: if loud then note(40 + count(pile))
    when moved: if loud then note(50 + count(pile))
    when entering hand: if loud then note(60 + to.owner.number)
    when leaving board: if loud then note(70 + from.column.number)
    when removed: if loud then note(80)
catalogs:
  cards:
    plain:
      when played: note(this.id)
    watcher:
      when any played: note(this.id)
    scout:
      when any played in pile, hand: note(this.id)
    caller:
      when played: |
        note(8)
        announce echo
        note(9)
    sweeper:
      when played: remove board
    shield:
      before hurt in hand: |
        if this.zone.owner == victim:
          remove this
          cancel
    rock:
      before removed: cancel
      before entering pile: cancel
    dodger:
      before entering pile: put this in Ann.hand
      when entering pile: note(99)
    ghost:
      when removed: note(this.id + from.column.number)
moves:
  play:
    do: announce played(top(pile))
  hit:
    choose: n in [2, 9]
    do: |
      announce hurt(opponent, n): note(7)
  lift:
    do: put a1 in me.hand
  give:
    do: put me.hand in opponent.hand
  slide:
    do: put a1 on b1
  stack:
    do: put a1 in pile
  smash:
    do: remove a1
  conjure:
    do: put new rock in pile
tests:
  Rules, then the piece, then cells from a1, then zones in written order:
    given: |
      put new scout with id = 16 in pile
      put new scout with id = 15 in Bob.hand
      put new scout with id = 14 in Ann.hand
      put new watcher with id = 13 on c1
      put new watcher with id = 12 on a1
      put new plain with id = 11 in pile
    moves: [play]
    expect: trail == [1, 2, 11, 12, 13, 14, 15, 16]
  A trigger is active only where it says:
    given: |
      put new watcher with id = 12 in Ann.hand
      put new scout with id = 13 on a1
      put new plain with id = 14 on b1
    moves: [play]
    expect: trail == [1, 2]
  Triggers run depth first:
    given: |
      put new watcher with id = 12 on a1
      put new caller in pile
    moves: [play]
    expect: trail == [1, 2, 8, 3, 9, 12]
  Who listens is settled first:
    given: |
      put new watcher with id = 12 on a1
      put new sweeper in pile
    moves: [play]
    expect: trail == [1, 2, 12] and a1 is empty
  The block runs between before and when:
    moves: [hit 2]
    expect: trail == [7, 202]
  Cancel skips all that remains, and only once:
    given: |
      put new shield in Bob.hand
      put new shield in Bob.hand
    moves: [hit 9, hit 2, hit 2]
    expect: trail == [7, 102] and count(Bob.hand) == 1
  Given raises no triggers:
    given: |
      loud = true
      put new plain on a1
    expect: trail is empty
  Moving on the board does not leave it:
    after: Given raises no triggers
    moves: [slide]
    expect: trail == [40, 50]
  Before sees the table before, and when after:
    after: Given raises no triggers
    moves: [stack]
    expect: trail == [40, 51, 71]
  Each player's zone is entered on its own:
    after: Given raises no triggers
    moves: [lift, give]
    expect: trail == [40, 50, 61, 71]
    then:
      - given: trail = []
        moves: [give]
        expect: trail == [40, 50, 62]
  Removing leaves, and the piece's own trigger still runs:
    given: |
      loud = true
      put new ghost with id = 10 on a1
    moves: [smash]
    expect: trail == [71, 80, 11]
  Built-in events are cancelled:
    given: put new rock on a1
    moves: [smash, stack, conjure]
    expect: a1 is rock and count(pieces) == 1
  A piece that a before trigger moves away is not put, and nothing says that it was:
    given: put new dodger on a1
    moves: [stack]
    expect: trail is empty and first(Ann.hand) is dodger
