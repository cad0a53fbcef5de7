"""`--against`: the merge base's files, the cases that both sides play, and the rounds of trials."""
