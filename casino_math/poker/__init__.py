"""Cards, rankings and the names of hands."""
