"""One pure function for each rule, and the verdict. No I/O.

A user's own rule file needs only `from evalrun.rules import Finding, rule`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evalrun.rules.base import Finding, rule
    from evalrun.rules.facts import Facts

__all__ = ["Facts", "Finding", "rule"]


def __getattr__(name: str) -> Any:
    """Every stored record imports `rules.verdict`, and must not pay for loading the shell grammar."""
    if name not in __all__:
        raise AttributeError(name)
    from evalrun.rules import base

    return getattr(base, name)
