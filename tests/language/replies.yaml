rulekit: 1
name: A turn that ends with another player's move
players: [Ann, Bob]
stats:
  player:
    score: 0
flow: |
  repeat:
    turn of Ann: Bob takes pass or concede
moves:
  pass: {}
  concede:
    do: opponent.score += 1
endings:
  A point:
    when: me.score > 0
    winners: me
tests:
  Endings are checked for the player whose turn ends:
    moves: [pass, concede]
    ending: A point
    winners: [Ann]
