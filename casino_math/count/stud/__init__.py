"""The counting of games in which nobody shares the player's cards: stud and draw games."""
