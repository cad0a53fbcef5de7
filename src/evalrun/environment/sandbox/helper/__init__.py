"""Small programs that run as processes of their own. They import only the standard library, so that they start fast."""
