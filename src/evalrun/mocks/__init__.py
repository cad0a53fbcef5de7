"""Mock MCP servers, whose tools give the canned answers of a case or a config."""
