"""What `evalrun init` and `evalrun new` write into a user's repository."""
