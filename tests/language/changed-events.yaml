rulekit: 1
name: Triggers that change an event
players: [Ann, Bob]
board: {columns: 3, rows: 1}
stats:
  game: {heard: 0, after: 0, force: 0}
  player: {hp: 20}
events:
  hurt: {victim: player, amount: number}
  pushed: {force: number}
rules:
  Listen:
    when hurt: heard = amount
catalogs:
  relics:
    lens:
      before hurt: amount = amount * 2
    shield:
      before hurt: |
        victim may soften: amount -= 1
    mirror:
      before hurt: victim = victim.opponent
    thorn:
      before hurt: |
        if amount == 3:
          let back = 1
          announce hurt(me, back): me.hp -= back
          amount += 1
moves:
  hit:
    do: |
      announce hurt(opponent, 3): victim.hp -= amount
  stab:
    do: |
      let p = opponent
      let n = 3
      announce hurt(p, n): p.hp -= n
      after = n
  push:
    do: |
      announce pushed(5): heard = force
tests:
  The block and later triggers read the new value:
    given: for c in [a1, b1] do put new lens on c
    moves: [hit]
    expect: Bob.hp == 8 and heard == 12
  It outlasts a decision, and changes come in order:
    given: |
      put new shield on a1
      put new lens on b1
    moves: [hit, soften]
    expect: Bob.hp == 16
  A name that was given as the value follows it, in the block alone:
    given: |
      put new lens on a1
      put new mirror on b1
    moves: [stab]
    expect: Ann.hp == 14 and Bob.hp == 20 and after == 3
  An event inside another has values of its own:
    given: put new thorn on a1
    moves: [hit]
    expect: Ann.hp == 19 and Bob.hp == 16
  The file's own names win:
    moves: [push]
    expect: heard == 0
