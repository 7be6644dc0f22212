"""The counting of games that the longest flush wins."""
