"""The formats of other tools: skills, with their evals.json and their trigger queries."""
