rulekit: 1
name: Expressions
players: [Ann, Bob]
params:
  bonus: 3
  fancy: false
stats:
  game:
    seven: 7
    zero: 0
    xs: [3, 1, 3, 2]
    none: {holds: list of numbers}
    leader: {holds: player}
    größe: 2
    two words: 5
    lit: yes
definitions:
  double(n): n * 2
  big(n): n > 5
  same(items): items
  spread: |
    let low = lowest(xs)
    highest(xs) - low
  flag_or_true(n): first(m > 5 for m in 1..n) or else true
moves:
  pass: {}
tests:
  Arithmetic rounds down:
    expect: |
      seven / 2 == 3 and -seven / 2 == -4
      seven % 3 == 1 and -seven % 3 == 2 and seven % -3 == -2
      1 + seven * 2 - bonus == 12
      min(seven, 2) == 2 and max(seven, 2) == 7 and abs(-seven) == 7
      seven is odd and zero is even and -seven is odd
  Comparisons chain:
    expect: |
      0 <= seven <= 10
      not (0 <= seven < 7)
      9 > seven >= 7 != zero
  Flags stop early:
    expect: |
      zero == 0 or seven / zero > 0
      not (zero != 0 and seven / zero > 0)
      (1 if zero == 0 else seven / zero) == 1
      lit and not fancy
  Lists are read:
    expect: |
      count(xs) == 4 and sum(xs) == 9 and highest(xs) == 3 and lowest(xs) == 1
      first(xs) == 3 and last(xs) == 2 and xs[2] == 1
      reversed(xs) == [2, 3, 1, 3] and distinct(xs) == [3, 1, 2]
      xs + [seven] == [3, 1, 3, 2, 7]
      2 in xs and seven not in xs
      none is empty and xs is not empty and (seven..zero) is empty
      count(subsets(xs)) == 16
      count(s in subsets(xs) where sum(s) == 4) == 2
  Queries filter and map:
    expect: |
      (x in xs where x > 1) == [3, 3, 2]
      (x in xs while x != 2 where x > 1) == [3, 3]
      (x * y for x in 1..2, y in xs where y < 3) == [1, 2, 2, 4]
      (y for x in 1..2, y in xs while y > x) == [3, 3]
  Quantifiers:
    expect: |
      some x in xs has x == 2
      every x in xs has x < seven and x > 0
      no x in xs, y in xs has x + y == seven
      every x in none has false
      (some x in xs has x == 1) and seven == 7
  Or else gives a fallback:
    expect: |
      (highest(none) or else -1) == -1 and (highest(xs) or else -1) == 3
      (xs[9] or else 4) == 4 and (first([zero]) or else 4) == 0
      (leader or else Bob) == Bob
      not flag_or_true(2) and not flag_or_true(seven) and flag_or_true(zero)
  The fields of nothing are blank:
    expect: leader is nothing and leader.number == 0 and leader.opponent is nobody
  Definitions take their types from each use:
    expect: |
      double(double(seven)) == 28 and spread == 2
      seven is big and zero is not big
      same(seven) == 7 and same(Ann) == Ann and same(xs) == xs
  A list that is named stays as it was:
    given: |
      let direct = xs
      let passed = same(xs)
      let nested = (xs for p in players)
      xs = [9]
      none = direct + passed + nested[1]
    expect: none == [3, 1, 3, 2, 3, 1, 3, 2, 3, 1, 3, 2]
  Names are in any script, with spaces for underscores:
    expect: größe + two_words == seven
  Lines continue:
    given: |
      zero = 1 +
        2  # a comment
      lit = zero == 3 and
      seven == 7
      zero = zero
      * 2
    expect: zero == 6 and lit
  Parameters are set:
    set: {bonus: 10, fancy: true}
    expect: bonus == 10 and fancy
