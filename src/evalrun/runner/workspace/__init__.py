"""The folders that trials run in: a template, and copies that are reset to it."""
