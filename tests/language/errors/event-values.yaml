rulekit: 1
name: Values that a trigger cannot change
players: 2
zones: [pile]
events:
  hurt: {amount: number}
rules:
  Too late:
    when hurt: amount = 1  # error[not-allowed-here]: Only a `before` trigger of an event under `events`
  Built in:
    before moved: to = pile  # error[not-allowed-here]: Only a `before` trigger of an event under `events`
moves: [pass]
