name: Side bet
about: Any bet that is settled in one shot, on the best hand in some cards.

options:
  hand_size: {default: 5, about: "cards in a hand: 3, 4 or 5"}
  cards: {default: hand_size, about: "cards dealt, up to 10"}
  decks: {default: 1, about: 1 to 8}
  lowest_rank: {default: 2, about: "with 6, the lowest straight is A-6-7-8-9"}
  order: {default: usual, about: "or a list of the hands, highest first"}

deck:
  decks: decks
  lowest rank: lowest_rank
hand size: hand_size
order: order

side bets:
  main:
    cards: cards
