"""Playing cases: workspaces, sandbox, scripted model, simulated user, one trial, the scheduler."""
