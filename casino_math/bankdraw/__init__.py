"""Bank-draw poker, whose communal cards come from the players' own discards."""
