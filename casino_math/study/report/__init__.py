"""`report`: all the figures of a report, and the points of its plots."""
