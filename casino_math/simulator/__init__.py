"""Rounds dealt card by card, with no counting code."""
