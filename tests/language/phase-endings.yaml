rulekit: 1
name: Endings with nobody acting
players: [A, B, C]
stats:
  player:
    bid: 0
    score: 0
flow: |
  repeat:
    together:
      me must bid n in 0..2: me.bid = n
    for p in players: p.score += p.bid
endings:
  Enough:
    when: me.score >= 2
    winners: me
tests:
  Each seat is tried before the next phase begins:
    moves: [bid 1, bid 2, bid 2]
    winners: [B]
  A seat that is out is not:
    given: |
      eliminate A
      A.score = 2
    moves: [bid 0, bid 0]
    ending: none
