"""The former name of `outcome`."""

from evalrun.comparison.outcome import Comparison

__all__ = ["Comparison"]
