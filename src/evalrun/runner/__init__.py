"""Playing cases: the scheduler, one trial, the simulated user, the scripted model and the caps."""
