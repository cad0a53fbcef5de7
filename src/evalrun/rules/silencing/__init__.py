"""The ways to silence a check, which the rule `silenced-checks` looks for."""
