# By night the wolf marks a victim and the seer looks at a role. By day one is accused.
rulekit: 1
name: Night
players: 4
zones:
  bag: {seen by: nobody}
  role: {each player: true, seen by: owner}
stats:
  game:
    victim: {holds: player, seen by: nobody}
catalogs:
  roles: [wolf, seer, sheep]
definitions:
  playing(k): p in players where first(p.role) is k
setup: |
  for k in [wolf, seer, sheep, sheep]: put new k in bag
  for p in players: put random(bag) in p.role
flow: |
  for w in playing(wolf):
    seen by w:
      w must mark p in players where p != w: victim = p
  for s in playing(seer):
    seen by s:
      s may watch p in players where p != s: show first(p.role) is wolf
  P1 must accuse p in players:
    show victim
    if first(p.role) is wolf: end "Caught"
  end "Eaten"
endings:
  Caught: {winners: p in players where first(p.role) is not wolf}
  Eaten: {winners: playing(wolf)}
