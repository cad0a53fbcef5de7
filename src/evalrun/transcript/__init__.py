"""What happened, in version-neutral terms. No I/O."""
