"""What to run: schema, loading, selection, validation."""
