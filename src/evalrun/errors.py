"""Errors that reach the user as one message, and the exit codes."""

import difflib
from collections.abc import Iterable
from enum import IntEnum


class Exit(IntEnum):
    PASSED = 0
    FAILED = 1
    BAD_INPUT = 2
    NO_VERDICT = 3
    INTERRUPTED = 130


def gravest(codes: Iterable[Exit]) -> Exit:
    """The exit code of several runs together. A failure is known, so it outweighs a missing verdict."""
    order = (Exit.PASSED, Exit.NO_VERDICT, Exit.FAILED, Exit.BAD_INPUT, Exit.INTERRUPTED)
    return max(codes, key=order.index)


class EvalrunError(Exception):
    """Its message names the file, the place and the remedy."""

    exit_code = Exit.BAD_INPUT


class InputError(EvalrunError):
    """A file, a flag or the repository is not as it must be."""


class HarnessError(EvalrunError):
    """OpenCode, the provider or this machine let us down, so there is no verdict."""

    exit_code = Exit.NO_VERDICT


def did_you_mean(word: str, known: Iterable[str], most: int = 3) -> str:
    """A sentence to append to a message, or nothing when no known word is near."""
    by_lower = {name.lower(): name for name in known}
    near = difflib.get_close_matches(word.lower(), by_lower, n=most)
    return f" Did you mean {' or '.join(by_lower[name] for name in near)}?" if near else ""
