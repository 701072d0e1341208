# An event with more than 16 triggers is raised through shared functions.
rulekit: 1
name: Events with many triggers
players: [Ann, Bob]
board: {columns: 3, rows: 1}
zones: [pile]
stats:
  game:
    trail: {holds: list of numbers}
events:
  hurt:
    amount: number
procedures:
  note(n): trail = trail + [n]
rules:
  Armour:
    before hurt: if amount > 5 then cancel
  Rule 1:
    when hurt: note(1)
  Rule 2:
    when hurt: note(2)
  Rule 3:
    when hurt: note(3)
  Rule 4:
    when hurt: note(4)
  Rule 5:
    when hurt: note(5)
  Rule 6:
    when hurt: note(6)
  Rule 7:
    when hurt: note(7)
  Rule 8:
    when hurt: note(8)
  Rule 9:
    when hurt: note(9)
  Rule 10:
    when hurt: note(10)
  Rule 11:
    when hurt: note(11)
  Rule 12:
    when hurt: note(12)
  Rule 13:
    when hurt: note(13)
  Rule 14:
    when hurt: note(14)
catalogs:
  things:
    shield:
      before hurt: |
        me may block:
          remove this
          cancel
    thorn:
      when hurt: note(100 * me.number + amount)
    rock:
      before entering pile: cancel
      when moved: note(70)
    dodger:
      before entering pile: put this on c1
      when entering pile: note(99)
      when moved: note(80 + to.column.number)
    ghost:
      when leaving board: note(90 + from.column.number)
    filler1:
      when moved: note(0)
    filler2:
      when moved: note(0)
    filler3:
      when moved: note(0)
    filler4:
      when moved: note(0)
    filler5:
      when moved: note(0)
    filler6:
      when moved: note(0)
    filler7:
      when moved: note(0)
    filler8:
      when moved: note(0)
    filler9:
      when moved: note(0)
    filler10:
      when moved: note(0)
    filler11:
      when moved: note(0)
    filler12:
      when moved: note(0)
    filler13:
      when moved: note(0)
    filler14:
      when moved: note(0)
moves:
  hit:
    choose: n in [2, 9]
    do: |
      announce hurt(n):
        note(50)
      note(60)
  bury:
    do: put a1 in pile
tests:
  Rules run in written order, and then pieces:
    given: put new thorn on a1
    moves: [hit 2]
    expect: trail == [50, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 102, 60]
  A rule cancels all that remains, and only this once:
    moves: [hit 9]
    expect: trail == [60]
    then:
      - moves: [hit 2]
        expect: trail == [60, 50, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 60]
  A trigger may pause, and then cancel:
    given: |
      put new shield on a1
      put new thorn on b1
    moves: [hit 2]
    options: [block, skip]
    then:
      - moves: [skip]
        expect: trail == [50, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 102, 60]
      - given: trail = []
        moves: [hit 2, block]
        expect: trail == [60] and a1 is empty
  A cancelled piece stays:
    given: put new rock on a1
    moves: [bury]
    expect: a1 is rock and trail is empty
  A piece that moves first is not put:
    given: put new dodger on a1
    moves: [bury]
    expect: c1 is dodger and trail == [83]
  Only the triggers of the edge that is crossed run:
    given: put new ghost on a1
    moves: [bury]
    expect: count(pile) == 1 and trail == [91]
