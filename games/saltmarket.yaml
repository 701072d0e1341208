rulekit: 1
name: Saltmarket
text: >
  Start with a deck of seven Shells and three Huts, and trade it up. On your turn play an action,
  spend the coins in your hand on a card from the market, then discard everything and draw
  {hand_size}. When the last Beacon is bought, whoever holds the most points wins.

players: 2..4

params:
  beacons_each: {value: 4, range: 2..6, text: Beacons on sale for each player.}
  barnacles_each: {value: 4, range: 0..8}
  hand_size: {value: 5, range: 4..6}
  last_round: {value: 30, range: 15..40}
  hold_size: {value: 50, range: 30..60, text: The most cards that a player may own.}

limits:
  pieces: hold_size * count(everyone)

zones:
  deck: {each player: true, ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  played: {each player: true}
  discards: {each player: true, lies: stacked}

pools:
  undrawn: {zones: [deck, hand], each player: true}

stats:
  game:
    round: 0
    beacons: beacons_each * count(everyone)
    barnacles: barnacles_each * count(everyone)
  player:
    actions: 0
    buys: 0
    coins: 0

keywords:
  money: Gives its coins when you come to buy.
  land: Counts its points at the end.
  action: Played before you buy.

catalogs:
  cards:
    shell: {cost: 0, value: 1, keywords: [money], color: tan, text: "Worth {value} coin."}
    bead: {cost: 3, value: 2, keywords: [money], color: silver, text: "Worth {value} coins."}
    pearl: {cost: 6, value: 3, keywords: [money], color: gold, text: "Worth {value} coins."}
    hut: {cost: 2, points: 1, keywords: [land], color: green, text: "Worth {points} point."}
    wharf: {cost: 5, points: 3, keywords: [land], color: green, text: "Worth {points} points."}
    beacon: {cost: 8, points: 6, keywords: [land], color: green, text: "Worth {points} points."}
    barnacle: {cost: 0, points: -1, color: purple, text: Costs you a point. Not for sale.}
    seawall:
      cost: 2
      keywords: [action]
      text: Draw 2 cards. You may show it from your hand to turn away an attack.
      effect: draw(me, 2)
    bonfire:
      cost: 3
      keywords: [action]
      text: Gain a coin, and scrap up to 2 cards from your hand.
      effect: |
        me.coins += 1
        repeat 2 times:
          me may scrap card in me.hand: remove card
          else: leave
    ferry:
      cost: 3
      keywords: [action]
      text: Draw a card, and gain 2 actions.
      effect: |
        draw(me, 1)
        me.actions += 2
    trawler:
      cost: 3
      keywords: [action]
      text: Take a card that costs up to 4.
      effect: take_up_to(4)
    chart:
      cost: 4
      keywords: [action]
      text: Draw 3 cards.
      effect: draw(me, 3)
    echo:
      cost: 4
      keywords: [action]
      text: Play an action from your hand twice.
      effect: |
        me must double card in me.hand where card is action:
          put card in me.played
          repeat 2 times: card.effect()
    shipwright:
      cost: 4
      keywords: [action]
      text: Scrap a card from your hand, and take one that costs up to 2 more.
      effect: |
        me must scrap card in me.hand:
          let most = card.cost + 2
          remove card
          take_up_to(most)
    toll:
      cost: 4
      keywords: [action]
      text: Gain 2 coins. Attack each rival, who discards down to 3 cards.
      effect: |
        me.coins += 2
        for p in rivals:
          announce attacked(p):
            p must discard (count(p.hand) - 3) extras in p.hand: put extras in p.discards
    bazaar:
      cost: 5
      keywords: [action]
      text: Draw a card, and gain an action, a buy and a coin.
      effect: |
        draw(me, 1)
        me.actions += 1
        me.buys += 1
        me.coins += 1
    current:
      cost: 5
      keywords: [action]
      text: Draw 2 cards, and gain an action.
      effect: |
        draw(me, 2)
        me.actions += 1
    squall:
      cost: 5
      keywords: [action]
      text: Gain 2 coins. Attack each rival, who takes a Barnacle.
      effect: |
        me.coins += 2
        for p in rivals:
          announce attacked(p):
            if barnacles > 0: gain(p, barnacle)

events:
  attacked:
    victim: player

definitions:
  rivals: p in players_from(me) where p != me
  cards_of(p): p.deck + p.hand + p.played + p.discards
  size(p): count(p.deck) + count(p.hand) + count(p.played) + count(p.discards)
  score(p): sum(card.points for card in cards_of(p))
  on_sale(card): card is not barnacle and (card is not beacon or beacons > 0)
  owned(kind): count(card in cards_of(me) where card is kind)

rules:
  Seawalls:
    text: A player who is attacked may show a Seawall from their hand, and is then not harmed.
    before attacked: |
      victim may block card in victim.hand where card is seawall:
        show card
        cancel
  Drawing:
    text: When you must draw from an empty deck, shuffle your discards to make a new one.
  A full hold:
    text: A player who owns {hold_size} cards can neither buy nor take any more.

moves:
  play:
    text: Play an action from your hand.
    choose: card in me.hand
    only if:
      That is not an action: card is action
    do: |
      me.actions -= 1
      put card in me.played
      card.effect()
  shop:
    text: Play no more actions, and go on to buy.
    do: me.actions = 0
  buy:
    text: Buy a card, which goes into your discards.
    choose: card in cards
    only if:
      That is not for sale: card is on_sale
      You cannot afford that: card.cost <= me.coins
      Your hold is full: size(me) < hold_size
    do: |
      me.coins -= card.cost
      me.buys -= 1
      gain(me, card)
  done:
    text: Buy nothing more.
    do: me.buys = 0

setup: |
  for p in players:
    repeat 7 times: put new shell owned by p in p.deck
    repeat 3 times: put new hut owned by p in p.deck
    shuffle p.deck
    draw(p, hand_size)

turn: |
  if me == first(players): round += 1
  me.actions = 1
  me.buys = 1
  while me.actions > 0 and some card in me.hand has card is action: me takes play or shop
  me.actions = 0
  me.coins += sum(card.value for card in me.hand)
  put (card in me.hand where card is money) in me.played
  while me.buys > 0: me takes buy or done
  me.coins = 0
  if beacons == 0 or (round == last_round and me == last(players)):
    for p in players: say "{p} scores {score(p)}."
    if beacons == 0: end "The last Beacon"
    end "The season ends"
  put me.played + me.hand in me.discards
  draw(me, hand_size)

procedures:
  draw(p, amount): |
    repeat amount times:
      if p.deck is empty:
        put p.discards in p.deck
        shuffle p.deck
      put top(p.deck) in p.hand
  gain(p, card): |
    if size(p) < hold_size:
      if card is beacon: beacons -= 1
      if card is barnacle: barnacles -= 1
      put new card owned by p in p.discards
  take_up_to(most): |
    me must take card in cards where card is on_sale and card.cost <= most: gain(me, card)

endings:
  The last Beacon:
    text: The game ends with the turn in which the last Beacon goes. The most points win.
    highest: score(me)
  The season ends:
    text: It also ends after {last_round} rounds.
    highest: score(me)

standing: score(me)

strategies:
  money:
    text: Buys the best coin that it can afford and two Squalls, and turns to points in time.
    prefers: |
      play squall
      buy beacon if owned(pearl) > 0
      buy wharf if beacons <= 4
      buy hut if beacons <= 2
      buy squall if owned(squall) < 2 and barnacles > 2
      buy money where card is not shell with highest card.cost
      done
      discard card with lowest card.value + (2 if card is action else 0)
  engine:
    text: Burns its weak cards, and builds a deck that draws itself.
    prefers: |
      play echo if some c in me.hand has c in [current, bazaar]
      play card where card in [ferry, bazaar, current] with highest card.cost
      play bonfire if some c in me.hand has c in [barnacle, hut]
      play card with highest card.cost
      double card with highest card.cost
      scrap barnacle
      scrap hut if beacons > 3
      scrap shell if sum(c.value for c in cards_of(me)) > 7 and beacons > 5
      block
      skip
      buy beacon
      buy wharf if beacons <= 3
      buy hut if beacons <= 1
      buy squall if owned(squall) == 0 and barnacles > 3
      buy pearl if owned(pearl) < 2
      buy bazaar if owned(bazaar) < owned(current) - 1
      buy current
      buy bonfire if owned(bonfire) == 0 and round <= 4
      buy echo if owned(echo) == 0 and owned(current) >= 2
      buy ferry if owned(ferry) == 0 and owned(bead) >= 3
      buy bead
      done
      discard card with lowest card.value + (2 if card is action else 0)

invariants:
  Every card is its holder's: every p in players, card in cards_of(p) has card.owner == p
  No hold is overfull: every p in players has size(p) <= hold_size
  Nobody is in debt: every p in players has p.coins >= 0 and p.buys >= 0 and p.actions >= 0

measures:
  rounds: round

targets:
  draws: ..10%
  rounds: 12..22

tests from: saltmarket.tests.yaml
