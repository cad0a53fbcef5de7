"""How test runners mark a failure in their output."""

import re

FAILURE_MARK = re.compile(
    r"\b(?:FAIL(?:ED|URES?)?|ERROR|[A-Z]\w{1,40}(?:Error|Exception)|not ok|panic(?:ked)?)\b|[✖✗✘✕●]"
)
