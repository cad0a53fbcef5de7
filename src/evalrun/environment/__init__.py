"""Where a trial runs: its server, its workspace and its sandbox."""
