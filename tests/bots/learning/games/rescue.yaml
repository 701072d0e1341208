# Best play: always pick 1. Random play wins once in sixteen million games.
rulekit: 1
name: Rescue
players: 2
stats:
  game: {saved: 0, lost: 0}
moves:
  pick:
    choose: n in 1..4
    do: |
      if n == 1: saved += 1
      else: lost += 1
endings:
  Saved: {when: saved == 12, winners: everyone}
  Lost: {when: lost == 1, stakes: -1}
