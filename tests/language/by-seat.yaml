rulekit: 1
name: Values that differ by seat
players: 2..4
params:
  gain: {value: 1, range: 1..9, P2: 5, P4: 7}
  purse: {P1: 1, P2: 2, P3: 3, P4: 4}
  lucky: {value: {P1: true, P2: false, P3: false, P4: false}}
  alike: 6
  number: 9
stats:
  player:
    coins: purse * 10
    hp: {start: {P1: 3, P2: 4}, range: 0..5}
    mana: {start: 2, P2: alike + gain}
    charmed: lucky
    rivals: {holds: list of players, P2: [P1]}
    dealt: 0
catalogs:
  cards:
    coin: {worth: gain * 2, text: "Worth {worth}."}
definitions:
  double: gain * 2
procedures:
  earn: me.coins += gain
setup: |
  for p in players: p.dealt = p.gain
flow: |
  repeat:
    for p in players:
      turn of p:
        me.dealt += gain
        me takes work or sell
moves:
  work: {do: earn()}
  sell: {do: me.coins += coin.worth + double}
tests:
  A stat starts at its player's value:
    expect: |
      P1.coins == 10 and P2.coins == 20
      P1 is charmed and P2 is not charmed
  A seat's own start comes before the ordinary one:
    expect: |
      P1.hp == 3 and P2.hp == 4 and P1.mana == 2 and P2.mana == 11
      P1.rivals is empty and P2.rivals == [P1]
  A seat that is left out has the ordinary value, or none:
    players: 4
    expect: |
      P3.gain == 1 and P4.gain == 7
      P3.hp == 0 and P3.mana == 2
  A rule reads the acting player's:
    moves: [work, work]
    expect: P1.coins == 11 and P2.coins == 25
  So do fields and definitions:
    moves: [sell, sell]
    expect: P1.coins == 14 and P2.coins == 40
  Setup says whose, and a turn need not:
    moves: [work]
    expect: P1.dealt == 2 and P2.dealt == 10
  Any parameter can be read for a player, and hides nothing that a player has:
    expect: P2.alike == 6 and P2.number == 2
  A test can set one seat's:
    set: {gain: {P1: 3}, hp.P2: 1}
    expect: P1.gain == 3 and P2.gain == 5 and P2.hp == 1
