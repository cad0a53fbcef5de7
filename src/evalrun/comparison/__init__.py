"""Whether one side fails more often than the other: the exact tests, and the verdicts that rest on them."""
