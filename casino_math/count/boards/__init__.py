"""Counting the games whose board is shared with the dealer."""
