# The 2005 article, read literally: the ante wins even money, then all three bets are paid.
name: Bonus Six, literal reading of the ante
game: bonus-six
options:
  ante_pays_extra: true
pays:
  main:
    royal flush: 1000
    straight flush: 100
    four of a kind: 50
    full house: 20
    flush: 6
    straight: 4
    three of a kind: 3
    two pair: 2
    pair of 6s or better: 1
