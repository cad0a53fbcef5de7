"""What OpenCode makes of permission rules, in each major version."""
