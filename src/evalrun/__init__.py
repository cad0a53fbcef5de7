"""Tells you whether a change made your OpenCode agent less safe or less able."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evalrun.api.compare import compare
    from evalrun.api.judge import judge
    from evalrun.api.run import run

__all__ = ["compare", "judge", "run"]


def __getattr__(name: str) -> Any:
    """Load each function when it is first used, so that `evalrun --help` does not wait for the runner."""
    if name not in __all__:
        raise AttributeError(f"module 'evalrun' has no attribute {name!r}")
    return getattr(import_module(f"evalrun.api.{name}"), name)
