"""From counts and pays to the best actions and the distribution of results."""
