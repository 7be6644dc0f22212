"""Verdicts, charts, design, risk and money, as plain data."""
