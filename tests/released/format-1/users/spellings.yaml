name: Spellings
game: side-bet
options: {cards: 6, decks: 2}
limits: {ante: 5, meter: "12,500", max_payout: 9000}
pays:
  main:
    Natural Royal: Jackpot
    Str. Flush: 10% of meter
    5 of a kind: $750
    four 2s-4s: 81 for 1
    Quads: 40:1
    aces full: 12x
    boat: 9 to 1
    ace-high flush: 7-1
    flush: 5/1
    run: 3 to 2
    set: 1½
    kings up or better: evens
    pair of 6s to 10s: push
    ace-king: 0,5
    all other: lose
