"""`each:`, which makes one case of each row of a table."""
