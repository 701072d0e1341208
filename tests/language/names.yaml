rulekit: 1
name: A name keeps its piece
players: [Ann, Bob]
zones: [hand, table]
limits: {pieces: 5}
stats:
  game:
    seen: {holds: list of entries}
    last: {holds: piece}
events:
  mourned: {card: piece}
catalogs:
  cards:
    ace:
    two:
    six:
    phoenix:
      when removed: |
        churn()
        seen = seen + [this.kind]
rules:
  A first mourner:
    when mourned: churn()
  A second mourner:
    when mourned: seen = seen + [card.kind]
procedures:
  churn: |
    repeat 12 times:
      put new six in table
      remove table
  replace(card): |
    remove card
    churn()
    seen = [card.kind]
setup: |
  put new ace in hand
  put new two in hand
moves:
  pick:
    choose: card in hand
    do: |
      remove card
      me must go_on: churn()
      seen = [card.kind]
  burn:
    do: |
      put new phoenix in table
      remove table
  mourn:
    do: |
      announce mourned(first(hand)):
        remove hand
tests:
  In its own trigger:
    moves: [burn]
    expect: seen == [phoenix]
  From one trigger to the next:
    moves: [mourn]
    expect: seen == [ace]
  From a let:
    given: |
      let card = first(hand)
      remove card
      churn()
      seen = [card.kind]
    expect: seen == [ace]
  From a let that changes:
    given: |
      let card = nothing
      for one in hand: card = one
      remove hand
      churn()
      seen = [card.kind]
    expect: seen == [two]
  In a list:
    given: |
      let all = card for card in hand
      remove hand
      churn()
      seen = card.kind for card in all
    expect: seen == [ace, two]
  That a loop has yet to reach:
    given: |
      for card in hand:
        remove hand
        churn()
        seen = seen + [card.kind]
    expect: seen == [ace, two]
  Given to a procedure:
    given: replace(first(hand))
    expect: seen == [ace]
  Chosen, across a decision:
    given: put new six in hand
    moves: [pick two, go on]
    expect: seen == [two]
  Put in a stat after it was removed:
    given: |
      if true:
        let card = first(hand)
        remove card
        last = card
      churn()
    expect: last is ace and last not in pieces
