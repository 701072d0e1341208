# Best play: gamble. It loses five times in six, and is worth more than settling.
rulekit: 1
name: Wager
players: 2
stats:
  game: {won: 0}
moves:
  settle: {do: won = 3}
  gamble: {do: won = 60 if roll(6) == 6 else -1}
flow: |
  P1 takes settle or gamble
  end "Paid"
endings:
  Paid:
    winners: P1 if won > 0 else P2
    stakes: won if me is P1 else -won
