"""The counting of showdowns with dead cards, or with several of the dealer's cards seen."""
