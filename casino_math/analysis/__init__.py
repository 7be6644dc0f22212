"""Any bet of any game: its result, its warnings, advice and verdicts on claims."""
