"""Counts of deals. Nothing here depends on what a hand pays."""
