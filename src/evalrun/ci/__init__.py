"""What the GitHub workflows need beyond the other commands."""
