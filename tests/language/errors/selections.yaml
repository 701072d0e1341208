rulekit: 1
name: Mistakes in choosing several things
players: 2
zones:
  hand: {each player: true}
catalogs:
  cards:
    ace: {cost: 1}
moves:
  give:
    choose: 2 cards in me.hand, p in players  # error[not-allowed-here]: it must be chosen last
  sort:
    choose: 2 cards in me.hand in turn  # error[syntax]: Only `in order` can come here.
  buy:
    choose: up to 2 cards in me.hand where cards.cost < 3  # error[unknown-name]: every item in cards has item.cost
  meld:
    choose: cards in subsets(me.hand)  # error[wrong-type]: `any number of cards in me.hand`
  drop:
    choose: me cards in me.hand  # error[wrong-type]: This should be a number
  trim:
    do: |
      me must drop count(me.hand) - 7 cards in me.hand: remove cards  # error[syntax]: in brackets
