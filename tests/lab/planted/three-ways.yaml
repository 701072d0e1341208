# Rush beats Boom, Boom beats Wall and Wall beats Rush, all by as much. No plan is best.
# Finds: nothing
rulekit: 1
name: Three ways
players: 2
stats:
  player:
    plan: {holds: plans}
    score: 0
catalogs:
  plans:
    rush: {beats: boom}
    boom: {beats: wall}
    wall: {beats: rush}
moves:
  adopt:
    choose: pick in plans
    do: me.plan = pick
  work: {do: me.score += roll(6)}
  idle: {do: me.score += 1}
flow: |
  together: me takes adopt
  for p in players:
    turn of p: me takes work or idle
  for p in players where p.plan.beats == p.opponent.plan: p.score += 4
  end "Counted"
endings:
  Counted: {highest: me.score}
