rulekit: 1
name: Standing effects and acting as another
players: [Ann, Bob]
board: {columns: 4, rows: 2}
zones:
  hand: {each player: true}
stats:
  game:
    night: false
    score: 0
  player:
    size: {start: 3, range: 0..20}
    lucky: false
  piece:
    might: {start: 1, shown: false}
events:
  played:
    card: piece
rules:
  Night:
    always: |
      if night:
        for p in players: p.size -= 1
catalogs:
  runes:
    cap:
      while on board: owner.size at most 6
    floor:
      while on board: owner.size at least 8
    plus:
      gain: 2
      level 2: {gain: 30}
      while on board: owner.size += gain
      when played: score += gain * 10 + owner.number
    fix:
      while on board: owner.size = 1
    charm:
      while in hand: owner is lucky
    banner:
      while on board: |
        let boost = owner.size
        for c in neighbours(this) where c is not empty: c.might += boost
    anchor:
      while on board: |
        this cannot be moved
        this cannot be removed because "It is anchored"
    gag:
      while on board: owner.opponent cannot shout
    mirror:
      acts as: below(this)
      copies: [while on board, when played]
    parrot:
      acts as: below(this)
      copies: [when played]
moves:
  shout: {}
  smash:
    choose: cell in board where cell is not empty
    do: remove cell
  lift:
    do: |
      me must pick piece in pieces: put piece in me.hand
  sweep:
    do: remove board
  play:
    do: announce played(a2)
tests:
  Set, then add:
    given: |
      put new plus owned by Ann on a1
      put new fix owned by Ann on b1
    expect: Ann.size == 3 and Bob.size == 3
    then:
      - given: put new plus owned by Ann on c1
        expect: Ann.size == 5
  Then at least, then at most:
    given: |
      put new cap owned by Ann on a1
      put new floor owned by Ann on b1
      put new plus owned by Ann on c1
    expect: Ann.size == 6
    then:
      - given: remove a1
        expect: Ann.size == 8
  Then the range:
    given: put new plus owned by Ann with level = 2 on a1
    expect: Ann.size == 20
  It is never stored:
    given: |
      put new plus owned by Ann on a1
      Ann.size += 1
    expect: Ann.size == 6
    then:
      - given: put a1 in Ann.hand
        expect: Ann.size == 4
  A flag, from a zone:
    given: |
      put new charm owned by Ann in Ann.hand
      put new charm owned by Bob on a1
    expect: Ann is lucky and Bob is not lucky
  One effect reads another:
    given: |
      night = true
      put new banner owned by Ann on a1
      put new cap on b1
      put new cap on c1
    expect: b1.might == 3 and c1.might == 1 and a1.might == 1 and d1.might == 0
  A prohibition gates the options:
    given: |
      put new anchor on a1
      put new gag owned by Bob on b1
    options: [smash b1, lift, sweep, play]
    refused:
      smash a1: It is anchored
      shout: You cannot shout now
    expect: |
      a1 cannot be moved and b1 can be removed and c1 cannot be moved
      Ann cannot shout and Bob can shout
  A prohibition gates a choice:
    after: A prohibition gates the options
    moves: [lift]
    options: [pick b1]
  A prohibition gates the verb, unless it is forced:
    after: A prohibition gates the options
    moves: [sweep]
    expect: a1 is anchor and b1 is empty
    then:
      - given: |
          put a1 on b1
          force put a1 on c1
        expect: c1 is anchor
      - given: force remove c1
        expect: pieces is empty
  A copier has its own owner and the other's fields:
    given: |
      put new plus owned by Ann with level = 2 on a1
      put new mirror owned by Bob on a2
    moves: [play]
    expect: score == 302 and Bob.size == 20
    then:
      - given: a1.level = 1
        expect: Bob.size == 5
      - given: remove a1
        expect: Bob.size == 3
  Only the keys that are listed are copied:
    given: |
      put new plus owned by Ann on a1
      put new parrot owned by Bob on a2
    moves: [play]
    expect: score == 22 and Bob.size == 3
  A copied prohibition is about the copier:
    given: |
      put new anchor on a1
      put new mirror on a2
    expect: a2 cannot be moved
