# Its options and actions have names that the rules language may come to use.
hand size: 3
deck: {lowest rank: 7}
options: {dead_cards: 2, ante: 1, chip: 1/2}
wagers: {ante: ante}
steps:
  - deal player: 1
  - deal player: 1
  - deal dealer: 4
  - show dealer: 1
  - name: draw
    decide:
      fold: fold
      hold: {bet: dead_cards, on: board}
      draw: {bet: 1, on: board, fee: chip, buy cards: 1, with: less than a pair}
  - deal player: 1
dealer qualifies: Q-9 or better
settle:
  ante: {dealer does not qualify: win, player wins: win, tie: push, dealer wins: lose}
  board:
    table: blind
    otherwise: {dealer does not qualify: push, player wins: win, tie: win, dealer wins: lose}
bonuses: [{on: ante, table: blind, pays: 1/2}]
side bets: {combined: {cards: 4, hand size: 4}}
