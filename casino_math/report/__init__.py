"""Markdown reports and their plots."""
