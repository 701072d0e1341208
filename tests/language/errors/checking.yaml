rulekit: 1
name: What the checker refuses
players: [Ann, Bob, Cy]
board: {columns: 2, rows: 2}
zones:
  hand: {each player: true}
  deck: {seen by: owner}  # error[unknown-name]: `deck` is shared, so it has no owner.
stats:
  game:
    coins: 1
    Ann: 2  # error[duplicate-name]: `Ann` is already the name of something else, on line 3.
    blank: nothing  # error[wrong-type]: It is not clear what `blank` holds.
    high: {start: 9, range: 0..3}  # error[out-of-range]: `high` starts at 9, outside its range of `0..3`.
    low: {start: -1, range: 0..}  # error[out-of-range]: `low` starts at -1, outside its range of `0..`.
    moving: coins  # error[not-constant]: A stat's start must be known before the game starts
  player:
    hp: 3
    next: 0  # error[duplicate-name]: Every player already has a `next`.
statuses: [stunned]
events: [alarm]
catalogs:
  cards:
    ace:
      keywords: [shiny]  # error[unknown-name]: There is no keyword `shiny`.
      when alarn: coins += 1  # error[unknown-name]: There is no event `alarn`.
      while on board: remove this  # error[not-allowed-here]: A standing effect only says how things are
    two:
      when alarm: cancel  # error[not-allowed-here]: Only a `before ...` trigger can `cancel`.
definitions:
  egg: hen
  hen: egg  # error[circular]: A value depends on itself: `egg` uses `hen` uses `egg`.
  lucky: roll(6) == 6  # error[not-allowed-here]: `roll` uses chance
  unused(x): x + coinz  # error[unknown-name]: Did you mean `coins`?
procedures:
  heal: me.hp += 1
moves:
  play:
    choose: line in subsets(board)  # error[wrong-type]: A player chooses one thing at a time
    do: |
      hp += 1  # error[unknown-name]: Say whose, as in `me.hp`.
      opponent.hp -= 1  # error[not-allowed-here]: Only a game for two has an `opponent`.
      shuffle hand  # error[wrong-type]: Each player has a `hand`, so say whose.
      if coins then coins = 0  # error[wrong-type]: This should be true or false, but it is a number.
      coins = deck  # error[wrong-type]: Write `count(...)`
      put ace in deck  # error[wrong-type]: Write `new ...` to make a piece of this kind.
      put a1 on c3  # error[unknown-name]: The cells run from a1 to b2.
      coins = count(track)  # error[unknown-name]: `track` needs a track, and this game has none.
      coins = previous(coins)  # error[not-allowed-here]: Only an invariant may use `previous`.
      coins = min(1)  # error[wrong-arguments]: `min` takes 2 values, but is given 1.
      me is stunned(2)  # error[wrong-arguments]: `stunned` takes no value here.
      me cannot play  # error[not-allowed-here]: `cannot` is a standing effect.
      leave  # error[not-allowed-here]: `leave` leaves a loop, and this is not in one.
      end "Victory"  # error[unknown-name]: There is no ending "Victory".
      let cells = [[a1]]
      cells = [[a2]]  # error[not-allowed-here]: `cells` is a list of lists, so it cannot be changed.
flow: |
  heal()  # error[not-allowed-here]: `heal` uses `me`, so it needs a player who is acting
  let n = 0
  together:
    n += 1  # error[not-allowed-here]: `n` is from outside `together`
    eliminate me  # error[not-allowed-here]: This cannot happen inside `together`.
    stop  # error[not-allowed-here]: `stop` cannot be used inside `together`.
  Ann takes plya  # error[unknown-name]: There is no move `plya`.
