"""Rules files and pay-table files, read into plain data."""
