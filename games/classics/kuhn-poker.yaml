rulekit: 1
name: Kuhn poker
text: >
  Each player stakes a chip and is dealt one of three cards. Pass, or bet one more chip. To pass
  after a bet is to fold; otherwise the higher card takes what the other player staked.

players: 2

zones:
  deck: {seen by: nobody}
  hand: {each player: true, seen by: owner}

stats:
  player:
    staked: 1

catalogs:
  cards:
    jack: {glyph: J}
    queen: {glyph: Q}
    king: {glyph: K}

moves:
  pass:
    text: Check, or fold if your opponent has bet.
    do: if me.staked < opponent.staked then end "Fold"
  bet:
    text: Stake one more chip.
    do: me.staked += 1

setup: |
  for card in cards: put new card in deck
  for p in players: put random(deck) in p.hand

flow: |
  for p in players:
    turn of p: me takes pass or bet
  if P1.staked < P2.staked:
    turn of P1: me takes pass or bet
  for p in players: show p.hand
  end "Showdown"

definitions:
  rank(p): first(p.hand).kind.number

endings:
  Fold:
    highest: me.staked
  Showdown:
    highest: rank(me)
    stakes: opponent.staked if rank(me) > rank(opponent) else -me.staked

invariants:
  Each player holds one card: every p in players has count(p.hand) == 1

tests:
  The higher card wins a showdown:
    given: |
      remove pieces
      put new jack in P1.hand
      put new king in P2.hand
    moves: [pass, bet, bet]
    ending: Showdown
    winners: [P2]
  Passing after a bet folds:
    moves: [bet, pass]
    ending: Fold
    winners: [P1]
