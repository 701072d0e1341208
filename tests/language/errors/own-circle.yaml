rulekit: 1
name: A standing effect that reads the very stat that it changes
players: 2
board: {columns: 2, rows: 1}
stats:
  piece: {might: 1}
catalogs:
  units:
    giant:
      while on board: this.might += this.might  # error[circular]: `might` uses `might`
moves: [pass]
