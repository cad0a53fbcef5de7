"""The checks of a case's `behavior`, one violation type for each key."""
