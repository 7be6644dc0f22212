"""From counts and pays to the best play and the distribution of results."""
