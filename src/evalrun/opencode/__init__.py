"""The only code that knows OpenCode: install, server, and a client and a reader for each major version."""
