"""Shipped rules and pay tables. Data only."""
