"""What `evalrun validate` checks beyond what a run does, and the schemas for editors."""
