"""Results as terminal text, markdown, CSV and JSON."""
