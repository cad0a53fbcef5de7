"""The run record, the results branch, statistics and comparison."""
