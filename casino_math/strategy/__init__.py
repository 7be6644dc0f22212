"""Strategies in players' words: read, played back and derived."""
