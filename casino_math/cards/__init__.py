"""The deck, the card code and the zones that cards lie in."""
