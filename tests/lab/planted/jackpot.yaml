# The mean payout is 7, because of one game in 200. P1 always wins.
# Finds: missed-target payout, seat-advantage P1, foregone
rulekit: 1
name: Jackpot
players: 2
params:
  jackpot: {value: 1000, range: 0..1000}
stats:
  game: {payout: 0}
flow: |
  payout = roll(3)
  if roll(200) == 1: payout += jackpot
  end "Done"
endings:
  Done:
    winners: P1
measures:
  payout: payout
targets:
  payout: 1..3
