rulekit: 1
name: Mistakes with lists, targets and moves until done
players: 2
zones:
  hand: {each player: true}
  pile: {numbered: 0}  # error[out-of-range]: `numbered` must be from 1 to 50
stats:
  game:
    seen: {holds: list of numbers}
    over: false
  player:
    health: 1
  piece:
    health: false
catalogs:
  cards: [ace]
turn: |
  me takes play until over  # error[wrong-type]: put this line under `until over:`
  me takes play until done  # error[not-allowed-here]: A `takes` with `until` has no `else`.
  else: over = true
moves:
  play:
    choose: card in me.hand, target in me.hand + players
    do: |
      seen += me  # error[wrong-type]: This should be a list of numbers
      me.hand += card  # error[wrong-type]: Move a piece with `put card in zone`.
      seen at least 1  # error[wrong-type]: `at least` changes a number
      over = card == me  # error[wrong-type]: Things that are compared must be of one sort
      over = target is player  # error[unknown-name]: write `... is a player`
      target.health = 1  # error[wrong-type]: A player's `health` and a piece's must be of one sort
