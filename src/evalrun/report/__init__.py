"""A run as terminal output, Markdown, JUnit or CSV."""
