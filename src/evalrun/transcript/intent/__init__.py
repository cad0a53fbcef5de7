"""Reads what the user and the agent meant, from plain forms and structure. All else is unclear, and is said to be."""
