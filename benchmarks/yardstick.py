"""The yardstick: phevaluator ranks every five-card hand once."""

from itertools import combinations

from phevaluator import evaluate_cards

if __name__ == "__main__":
    for a, b, c, d, e in combinations(range(52), 5):
        evaluate_cards(a, b, c, d, e)
