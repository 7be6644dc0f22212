"""Games and pay tables as frozen data."""
