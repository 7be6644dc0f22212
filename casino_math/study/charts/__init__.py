"""Strategies in players' words: derived from the best play, and priced."""
