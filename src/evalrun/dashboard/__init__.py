"""The static site: pages, charts, templates and assets."""
