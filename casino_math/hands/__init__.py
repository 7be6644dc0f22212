"""Rankings, the kinds of hand that a table tells apart, and their names."""
