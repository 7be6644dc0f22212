game: side-bet
options:
  lowest_rank: 6
  order: royal flush, straight flush, quads, flush, full house, trips, straight, two pair, pair
pays:
  main: {straight flush or better: 200, flush or better: 30, straight or better: 5, A-K: 1}
