"""Counts of deals."""
