procedures:
  deal(p, kinds): |
    remove p.hand
    for kind in kinds: put new kind owned by p in p.hand

tests:
  Coins in hand are spent on one card:
    given: deal(P1, [shell, shell, bead, hut, hut])
    expect: P1.coins == 4
    refused:
      buy pearl: cannot afford
      buy barnacle: not for sale
    then:
      - moves: [buy chart]
        expect: size(P1) == 11 and count(P1.hand) == 5
        decider: P2
  Ferry lets two more actions be played:
    given: deal(P1, [ferry, chart, toll])
    moves: [play ferry, play chart]
    expect: P1.actions == 1 and count(P1.hand) == 5
  Echo plays an action twice:
    given: deal(P1, [echo, current, ferry])
    moves: [play echo, double current]
    expect: P1.actions == 2 and count(P1.hand) == 5
  Bonfire scraps up to two cards:
    given: deal(P1, [bonfire, hut, shell, shell])
    moves: [play bonfire, scrap hut, skip]
    expect: size(P1) == 8 and P1.coins == 3
  Shipwright trades a card up:
    given: deal(P1, [shipwright, pearl])
    moves: [play shipwright, scrap pearl, take beacon]
    expect: beacons == 2 * beacons_each - 1 and some card in P1.discards has card is beacon
  Toll leaves a rival three cards:
    given: |
      deal(P1, [toll])
      deal(P2, [shell, shell, shell, hut, hut])
    moves: [play toll, discard hut, discard hut]
    expect: count(P2.hand) == 3 and P1.coins == 2
  Squall gives each rival a Barnacle, unless a Seawall is shown:
    players: 3
    given: |
      deal(P1, [squall])
      deal(P2, [seawall])
    moves: [play squall, block seawall]
    expect: P2.discards is empty and first(P3.discards) is barnacle
  An empty deck is made again from the discards:
    given: |
      deal(P1, [chart])
      put P1.deck in P1.discards
    moves: [play chart]
    expect: count(P1.deck) == 2 and P1.discards is empty
  The last Beacon ends the game:
    given: |
      beacons = 1
      deal(P1, [pearl, pearl, bead])
    moves: [buy beacon]
    ending: The last Beacon
    winners: [P1]
