"""A study as typed blocks, and one writer for each format."""
