rulekit: 1
name: Nine Men's Morris
text: >
  Place your nine men one at a time, and then slide them along the lines. Three of yours in a line
  make a mill, which takes one of your opponent's men. With only three men left, you may fly to any
  empty point. You lose when you have two men, or cannot move.

players:
  White: {color: white}
  Black: {color: black}

params:
  most_turns: {value: 200, range: 50..400, text: The game is drawn after so many turns.}

board:
  places: [a7, d7, g7, b6, d6, f6, c5, d5, e5, a4, b4, c4, e4, f4, g4, c3, d3, e3, b2, d2, f2,
           a1, d1, g1]
  links:
    - a1 - d1 - g1 - g4 - g7 - d7 - a7 - a4 - a1
    - b2 - d2 - f2 - f4 - f6 - d6 - b6 - b4 - b2
    - c3 - d3 - e3 - e4 - e5 - d5 - c5 - c4 - c3
    - a4 - b4 - c4
    - e4 - f4 - g4
    - d1 - d2 - d3
    - d5 - d6 - d7

stats:
  game:
    turns: {start: 0, shown: false}
  player:
    in hand: {start: 9, text: Men still to place.}

catalogs:
  men:
    man: {glyph: ●}

definitions:
  held(p): cell in board where cell.owner == p
  men_left(p): count(held(p)) + p.in_hand
  mills(cell): line in lines(3, cell) where every c in line has c.owner == cell.owner
  exposed(cell): mills(cell) is empty or no c in held(cell.owner) has mills(c) is empty

procedures:
  close_mill(cell): |
    if mills(cell) is not empty:
      show mills(cell)
      me must take target in held(opponent) where target is exposed:
        remove target

moves:
  place:
    text: Place a man from your hand on an empty point.
    choose: cell in board
    only if:
      You have placed all your men: me.in_hand > 0
      The point is taken: cell is empty
    do: |
      me.in_hand -= 1
      put new man owned by me on cell
      close_mill(cell)
  move:
    text: Slide a man to the next point or, with only three left, fly to any.
    choose: start in held(me), goal in board
    only if:
      You must place all your men first: me.in_hand == 0
      The point is taken: goal is empty
      A man slides one step along a line: goal in neighbours(start) or men_left(me) == 3
    do: |
      put start on goal
      close_mill(goal)

turn: |
  turns += 1
  me takes place or move
  else: end "Blocked"

endings:
  Two men left:
    when: men_left(opponent) < 3
    winners: me
  Blocked:
    winners: opponent
  Too long:
    when: turns >= most_turns

standing: men_left(me)

invariants:
  Nobody gains a man: every p in players has men_left(p) <= previous(men_left(p))

tests:
  A mill takes a man:
    moves: [place a1, place b2, place d1, place d2, place g1]
    options: [take b2, take d2]
  A line does not cross the middle:
    moves: [place b4, place a1, place c4, place a7, place e4]
    decider: Black
  A man in a mill is safe while another is not:
    given: |
      for cell in [a7, d7, g7, c3]: put new man owned by Black on cell
      for cell in [a1, d1]: put new man owned by White on cell
    moves: [place g1]
    options: [take c3]
