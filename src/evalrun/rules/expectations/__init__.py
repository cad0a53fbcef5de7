"""The checks of a case's `behavior`, one violation type for each key.

Each module has `done_wrong`, for what the agent did and should not have, and `left_undone`, for what it has yet to do.
"""
