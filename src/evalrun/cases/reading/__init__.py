"""From files to records, with the line of each problem: YAML, cases, suites, configs and front matter."""
