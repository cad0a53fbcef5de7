"""What git keeps of the runs: the results branch, published conversations, and their exchange with a remote."""
