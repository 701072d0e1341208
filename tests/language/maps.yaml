rulekit: 1
name: A map
players: [Ann, Bob]
board:
  places:
    Avon: {gold: 3}
    Brill: {port: yes}
    Crewe:
    Old Town: {gold: 1}
    Isle:
    King's Lynn:
    Ross-on-Wye:
  links:
    Avon - Brill - Crewe: {toll: 2}
    Avon - Old Town: {by: road}
    Old Town -> Crewe: {toll: 5}
    King's Lynn - Ross-on-Wye: {toll: 0, by: [road, wall]}
stats:
  game:
    start: Avon
    kept: {holds: list of links}
  link:
    toll: {start: 1, range: 0..5}
catalogs:
  things: [road, wall]
definitions:
  mine: l in links where l.owner == me
  open: place in board where place is empty
moves:
  build:
    choose: l in links where l is empty
    do: |
      put new road owned by me on l
      l.toll += 9
      kept = mine
  block:
    choose: place in open
    do: put new wall on place
tests:
  Places and links have their own stats:
    expect: |
      Avon.gold == 3 and Crewe.gold == 0 and Brill is port and Avon is not port
      sum(l.toll for l in links) == 10 and link(Brill, Avon).toll == 2
      link(start, Brill).ends == [Avon, Brill] and count(Avon.links) == 2
  A name may hold punctuation, and a list of one needs no brackets:
    moves: [block king's lynn, build Ross-on-Wye - King's Lynn]
    expect: |
      Kings_Lynn is wall and link(Kings_Lynn, Ross_on_Wye).by == [road, wall]
      link(Avon, Old_Town).by == [road] and link(Avon, Brill).by is empty
  A one-way link leads one way:
    expect: |
      Crewe in neighbours(Old_Town) and Old_Town not in neighbours(Crewe)
      link(Old_Town, Crewe) is not nothing and link(Crewe, Old_Town) is nothing
      distance(Old_Town, Crewe) == 1 and distance(Crewe, Old_Town) == 3
  A link holds a piece, and is typed either way round:
    moves: [build brill avon, build Brill-Crewe]
    expect: |
      link(Avon, Brill).owner == Ann and link(Avon, Brill).toll == 5 and Avon is empty
      first(pieces).link.ends == [Avon, Brill] and kept == [link(Brill, Crewe)]
      count(open) == 7
  A walk keeps to the links that it is given:
    after: A link holds a piece, and is typed either way round
    expect: |
      group(start, mine) == [Avon, Brill] and reaches(start, Brill, mine)
      not reaches(start, Crewe, mine) and route(start, Crewe, links) == [Brill, Crewe]
      count(groups(l in links where l is not empty)) == 1
  With no open link, not even a neighbour is reached:
    expect: not reaches(start, Brill, mine) and group(start, mine) == [Avon]
  A walk keeps to the places that it is given, but for its ends:
    moves: [block Brill]
    expect: |
      route(start, Crewe, open) == [Old_Town, Crewe] and distance(start, Brill, open) == 1
      not reaches(Crewe, start, open) and route(Crewe, start, open) is empty
      group(Brill, open) == [Avon, Crewe, Old_Town] and group(Brill, open, 1) == [Avon, Crewe]
      count(groups(open)) == 3 and neighbours([start, Brill]) == [Crewe, Old_Town]
      not reaches(start, Crewe, open, l in links where l.toll < 5)
  Nothing reaches nothing:
    expect: |
      group(nothing) is empty and route(Avon, nothing) is empty and not reaches(nothing, Avon)
      route(start, start) is empty and reaches(start, start) and distance(start, start, open) == 0
      group(first(mine).ends[1] or else nothing, open) is empty and not reaches(start, nothing)
