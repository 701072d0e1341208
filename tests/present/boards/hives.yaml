rulekit: 1
name: Hives
players: [Ann, Bob]
board: {hexes: hexagon, side: 4, holes: [d4], stacks: true}
zones:
  hand: {each player: true, seen by: owner}
shapes:
  swarm:
    shape: |
      bee bee
       _
    turned: true
catalogs:
  bugs: {bee: {glyph: ✿, color: goldenrod}}
  plans:
    defaults: {turned: true, text: Lay bees in this shape.}
    comb:
      shape: |
        x x
         x
    queue: {shape: xxx}
setup: |
  for p in players, plan in plans + plans: put new plan in p.hand
moves:
  build:
    choose: card in me.hand, spot in placements(card.shape)
    do: |
      for cell in spot do put new bee owned by me on cell
      remove card
endings:
  Built:
    when: every p in players has p.hand is empty
    highest: count(matches(swarm))
