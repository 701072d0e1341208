# A Loan gives 6 now, which `standing` shows, and costs 9 at the end. The others are even.
# Finds: weak loan
# May find: unused loan
rulekit: 1
name: Trap
players: 2
stats:
  player: {score: 0, turns: 0, debt: 0}
catalogs:
  cards:
    loan:
      effect: |
        me.score += 6
        me.debt += 9
    wage: {effect: me.score += roll(5)}
    trade: {effect: me.score += roll(3) + 1}
moves:
  take:
    choose: card in cards
    do: |
      card.effect()
      me.turns += 1
endings:
  Dusk:
    when: every p in players has p.turns == 6
    highest: me.score - me.debt
standing: me.score
