game: ./own-words-rules.yaml
pays:
  blind: {mini royal: 9, trips or better: 3}
  combined: {two pair or better: 6}
