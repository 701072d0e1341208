rulekit: 1
name: Mistakes in decks
players: 2
params: {size: 3}
zones:
  deck: {each player: true}
stats:
  player:
    life: {range: 0..9}
catalogs:
  cards:
    goblin: {copies: -1}  # error[out-of-range]: A count of cards must be from 0
    ogre:
decks:
  one: {gobin: 2}  # error[unknown-name]: Did you mean `goblin`?
  two: {ogre: 1, troll: 2}  # error[unknown-name]: `troll` is not a card, and no rule reads it.
  three: {cards: [ogre, 2 orge]}  # error[unknown-name]: There is no card `orge`.
  four: {ogre: size - 4}  # error[out-of-range]: not -1
  five: {life: 12}  # error[out-of-range]: `life` starts at 12 here
  six: {size: 4}  # error[duplicate-name]: `size` is a parameter
  seven: {cards: seven}  # error[unknown-name]: No card has a field `seven`.
  eight: {while in deck: owner.life += 1}  # error[unknown-key]: Write it under `always`.
  market: {ogre: 1, shared: true}
seat decks:
  - thre  # error[unknown-name]: Did you mean `three`?
  - market  # error[not-allowed-here]: No seat can have `market`
  - one  # error[wrong-form]: 3 decks are named, for 2 seats.
setup: |
  deal cards into P1.deck
  deal P1.deck into P2.deck  # error[wrong-type]: A seat's own deck is `deck_of(p)`.
  deal top(P1.deck) into P2.deck  # error[wrong-type]: To move cards that exist
  deal ogre into P1  # error[wrong-type]: This should be a zone
moves: [pass]
