rulekit: 1
name: Liar's dice
text: >
  Each player rolls in secret. In turn, bid that so many of all the dice show a face, with a higher
  face or a greater count than the last bid; or call the last bidder a liar. Sixes are wild.

players: 2

params:
  dice_each: {value: 1, range: 1..5}

zones:
  cup: {each player: true, seen by: owner}

stats:
  game:
    bid_count: 0
    bid_face: 0
  piece:
    face: 0

catalogs:
  dice:
    die: {glyph: ◆, color: firebrick}

setup: |
  for p in players:
    repeat dice_each times: put new die with face = roll(6) in p.cup

moves:
  bid:
    text: Claim that at least this many dice show this face, or a six.
    choose: amount in 1..2 * dice_each, face in 1..6
    only if:
      That is no higher than the last bid: amount > bid_count or amount == bid_count and face > bid_face
    do: |
      bid_count = amount
      bid_face = face
  liar:
    text: Lift the cups. You win if the last bid was false.
    only if:
      Nobody has bid yet: bid_count > 0
    do: |
      for p in players: show p.cup
      if count(d in pieces where d.face in [bid_face, 6]) < bid_count: end "A lie"
      end "The truth"

endings:
  A lie: {winners: me}
  The truth: {winners: opponent}

invariants:
  Every die has been rolled: every d in pieces has 1 <= d.face <= 6

tests:
  A six counts as any face:
    given: |
      first(P1.cup).face = 2
      first(P2.cup).face = 6
    moves: [bid 2 2, liar]
    ending: The truth
    winners: [P1]
  Bids must rise:
    moves: [bid 1 4]
    refused: {bid 1 3: no higher}
