"""The `paytable` command."""
