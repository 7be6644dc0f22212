"""The counts of bank-draw, whose communal cards come from the discards."""
