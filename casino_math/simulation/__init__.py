"""The second witness: rounds dealt card by card, with no counting code."""
