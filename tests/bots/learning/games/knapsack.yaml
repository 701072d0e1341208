# Best play: take the three gems and no stone, for 27. One plays alone, for a score.
rulekit: 1
name: Knapsack
players: 1
zones:
  cave:
  bag:
catalogs:
  finds:
    gem: {weight: 3, worth: 9}
    stone: {weight: 5, worth: 10}
    rag: {weight: 1, worth: -2}
setup: |
  for find in finds, copy in 1..3: put new find in cave
moves:
  take:
    choose: find in cave
    only if:
      It is too heavy: find.weight + sum(one.weight for one in bag) <= 10
    do: put find in bag
  go: {do: end "Out"}
endings:
  Out:
    winners: everyone
    stakes: sum(one.worth for one in bag)
