rulekit: 1
name: Pieces that are written alike
players: [Ann, Bob]
zones: [hand, table]
stats:
  game:
    used: 0
  piece:
    reach: {start: 1, shown: false}
catalogs:
  things: [card]
moves:
  throw:
    choose: c in hand, n in 1..c.reach
    do: used = c.reach
  lay:
    choose: c in hand + table, n in [1, 2]
    only if:
      Only from the table: n == 1 or c in table
tests:
  Each offers what only it allows:
    given: |
      for n in [1, 3, 1, 2, 3]: put new card with reach = n in hand
      put new card in table
    options: [throw card 1, throw card 2, throw card 3, lay card 1, lay card 2]
    then:
      - moves: [throw card 2]
        expect: used == 3
