"""Text as people type it: files, YAML, words and numbers."""
