# Three players race on a track, and a round is always played out.
# Finds: nothing
rulekit: 1
name: Fair race
players: 3
stats:
  player: {at: 0}
moves:
  run: {do: me.at += roll(6)}
  walk: {do: me.at += 2}
flow: |
  until some p in players has p.at >= 20:
    together: me takes run or walk
  end "Finish"
endings:
  Finish: {highest: me.at}
