rulekit: 1
name: Stats under standing effects
players: [Ann, Bob]
board: {columns: 4, rows: 2}
stats:
  game: {noted: 0}
  piece:
    life: {start: 1, range: 0..6}
    might: 1
statuses:
  hushed: {on: piece}
catalogs:
  units:
    pawn:
      when removed: noted = this.life + (10 if this is hushed else 0)
    nurse:
      while on board: |
        if this is not hushed:
          for c in neighbours(this) where c is not empty: c.life += 2
    leech:
      while on board: |
        for c in neighbours(this) where c is not empty: c.life -= 2
    mute:
      while on board: |
        for c in neighbours(this) where this is not hushed and c.owner != owner and c is not empty:
          c is hushed
    king:
      while on board: |
        let lent = this.might
        for c in board where c.row < this.row and c is not empty: c.might += lent
    mimic:
      acts as: step(this, left)
      copies: [while on board]
    parrot:
      acts as: step(this, left)
      copies: [when removed]
    echo:
      acts as: first(c in neighbours(this) where c is echo)
      copies: [while on board]
moves:
  pass: {}
  smash:
    do: remove a1
setup: put new pawn owned by Ann on a1
tests:
  Damage uses up a bonus:
    given: |
      put new nurse on b1
      a1.life -= 2
    expect: a1.life == 1
    then:
      - given: a1.life -= 5
        expect: a1.life == 0
      - given: a1.life += 1
        expect: a1.life == 1
  Without the bonus it reads within its range, and grows from there:
    after: Damage uses up a bonus
    given: remove b1
    expect: a1.life == 0
    then:
      - given: a1.life += 1
        expect: a1.life == 1
  A gain makes up for a penalty:
    given: |
      put new leech on b1
      a1.life += 20
    expect: a1.life == 6
  Limits are on how it reads:
    given: |
      put new nurse on b1
      a1.life at most 1
    expect: a1.life == 1
    then:
      - given: a1.life at least 4
        expect: a1.life == 4
  A value worked out from itself does not take the bonus twice:
    given: |
      put new nurse on b1
      a1.life = max(a1.life - 1, 0)
    expect: a1.life == 2
  Any other value is set beneath the bonus:
    given: |
      put new nurse on b1
      a1.life = 3
    expect: a1.life == 5
  A removed piece reads as it last stood:
    given: |
      put new nurse on b1
      put new mute owned by Bob on a2
    moves: [smash]
    expect: noted == 13
  An effect may read the stat that it changes in others:
    given: |
      put new king with might = 3 on a2
      put new king on b1
    expect: a1.might == 4 and b1.might == 4 and a2.might == 3
  A silencer may be silenced:
    given: |
      put new nurse owned by Ann on b1
      put new mute owned by Bob on c1
    expect: a1.life == 1
    then:
      - given: c1 is hushed
        expect: a1.life == 3
  Silencers that spare one another are no circle:
    given: |
      put new mute owned by Bob on b1
      put new mute owned by Bob on c1
    expect: a1 is hushed and b1 is not hushed and c1 is not hushed
  A copy of a copy has the effect:
    given: |
      put new nurse on a2
      put new mimic on b2
      put new mimic on c2
      put new pawn on c1
    expect: c1.life == 3
  But not through one that does not copy it:
    after: A copy of a copy has the effect
    given: b2.kind = parrot
    expect: c1.life == 1
  A circle of copies copies nothing:
    given: |
      put new echo on b1
      put new echo on c1
    expect: a1.life == 1
