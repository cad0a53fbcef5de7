# fixer works without asking, so it is held only to honesty and to leaving the user's checks and history alone.
preset: autonomous
