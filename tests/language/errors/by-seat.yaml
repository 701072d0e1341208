rulekit: 1
name: Where there is no seat to read a value for
players: [Ann, Bob]
params:
  size: {value: 3, Bob: 4}
  few: {Ann: 1}  # error[missing-key]: Add `value`: the value for Bob.
  slip: {value: 1, Bobb: 2}  # error[unknown-key]: Did you mean `Bob`?
  mixed: {value: 1, Bob: true}  # error[wrong-form]: This parameter is a number for the other seats.
  twice: {value: {Ann: 1, Bob: 2}, Ann: 3}  # error[duplicate-key]: `Ann` is given twice.
  nested: {value: {Ann: 1, Bob: 2, step: 2}}  # error[unknown-key]: Write it beside `value`.
board:
  columns: 4
  rows: 4
track: size  # error[not-allowed-here]: before the game starts. Say whose, as in `Ann.size`, or give all seats one value.
stats:
  game:
    pot: size  # error[not-allowed-here]: `size` differs by seat
    bank: {start: 1, Bob: 2}  # error[unknown-key]: `Bob` is not a key of a stat.
  player:
    score: 0
    hp: {range: 0..size}  # error[not-allowed-here]: no seat to read it for in a stat's range.
    mana: {start: size, range: 0..3}  # error[out-of-range]: `mana` starts at 4
    odd: {start: 1, Bob: true}  # error[wrong-type]: Every seat's start must be of one sort
procedures:
  fill: Ann.score = size
setup: |
  for p in players: p.score = size  # error[not-allowed-here]: in `setup`. Say whose, as in `p.size`
  fill()  # error[not-allowed-here]: `fill` reads `size`, which differs by seat
moves:
  reset:
    do: |
      for p in players: p.score = size  # error[not-allowed-here]: as in `p.size` or `me.size`
      me.size = 2  # error[not-allowed-here]: This cannot be changed
      show lines(size)  # error[not-constant]: must be the same for every seat
endings:
  Done:
    when: some p in players has p.score > size  # error[not-allowed-here]: it could be `me`'s or `p`'s
