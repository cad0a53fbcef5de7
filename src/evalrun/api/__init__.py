"""What the commands do, as functions that print nothing. `evalrun.run`, `judge` and `compare` are the public ones."""
