"""Where in a conversation's long texts the evidence lies, so that whatever shortens or folds them can spare it."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from evalrun.results.trial import Trial
from evalrun.transcript.failure_marks import FAILURE_MARK

Span = tuple[int, int]

AROUND = 200  # characters that stay on each side of a piece of evidence
LEAST_GAP = 200  # to leave out less gains nothing
MOST_SPANS = 10  # of one quotation or pattern in one text
SOUGHT_MOST = 300  # characters; a longer quotation is found by its two ends

_QUOTED = re.compile(r'"([^"]+)"')
_TOOL = re.compile(r"^\w+: ")  # before what a call was made on
_CUT = re.compile(r"…(?: \[[\d,]+ more characters\])?")
# The first is how test runners mark a failure. The second also fits the name of a test that passed.
_FAILURES = (
    FAILURE_MARK,
    re.compile(r"\b(?:fail(?:s|ed|ing|ures?)?|error|fatal|traceback)\b", re.IGNORECASE),
)


class Piece(NamedTuple):
    """A stretch of a text."""

    start: int
    end: int
    kept: bool


class _Sought(NamedTuple):
    """A short quotation, or one end of a long one."""

    pattern: re.Pattern[str]
    is_short: bool


class Evidence:
    """The words that a trial's verdict quotes."""

    def __init__(self, trial: Trial) -> None:
        violations = [violation for violation in trial.verdict.violations if not violation.expected]
        self.steps = {violation.step for violation in violations}
        self._of_step: dict[int | None, list[_Sought]] = {step: [] for step in self.steps}
        for violation in violations:
            self._of_step[violation.step] += _patterns([violation.evidence, *_QUOTED.findall(violation.message)])
        self._of_rubric = _patterns(
            sentence.evidence for sentence in trial.verdict.rubric if sentence.outcome == "fail"
        )

    def spans(self, text: str, step: int, *, short_only: bool = False) -> list[Span]:
        """Where a text of one step holds the quoted words. A quotation that names no step is sought in each."""
        sought = [*self._of_step.get(step, ()), *self._of_step.get(None, ()), *self._of_rubric]
        patterns = [each.pattern for each in sought if each.is_short or not short_only]
        return _merged(found.span() for pattern in patterns for found in islice(pattern.finditer(text), MOST_SPANS))


def failure_spans(output: str) -> list[Span]:
    """Where a command's output tells of a failure."""
    return _merged(found.span() for pattern in _FAILURES for found in islice(pattern.finditer(output), MOST_SPANS))


def split(text: str, spans: list[Span], most: int, lines: int | None = None) -> list[Piece]:
    """All of a text, in order. Of one longer than `most`, the pieces to keep are both ends and the evidence.

    With `lines`, no more than that many are kept at an end or on a side of the evidence.
    """
    end = len(text)
    if end <= most:
        return [Piece(0, end, kept=True)]

    def before(place: int, characters: int) -> int:
        near = text[_line_start(text, max(0, place - characters)) : place].splitlines(keepends=True)
        return place - sum(map(len, near[-lines:] if lines else near))

    def after(place: int, characters: int) -> int:
        near = text[place : _line_end(text, min(end, place + characters))].splitlines(keepends=True)
        return place + sum(map(len, near[:lines]))

    around = min(AROUND, most // 2)
    wanted = [(before(start, around), after(stop, around)) for start, stop in spans]
    wanted += [(0, after(0, most // 2)), (before(end, most // 2), end)]
    pieces: list[Piece] = []
    for start, stop in _merged(wanted, gap=LEAST_GAP):
        if pieces:
            pieces.append(Piece(pieces[-1].end, start, kept=False))
        pieces.append(Piece(start, stop, kept=True))
    return pieces


def _line_start(text: str, place: int) -> int:
    """The start of the line, if that is near."""
    found = text.rfind("\n", max(0, place - 100), place)
    return place if found < 0 else found + 1


def _line_end(text: str, place: int) -> int:
    """The end of the line, if that is near."""
    found = text.find("\n", place, place + 100)
    return place if found < 0 else found + 1


def _patterns(quotations: Iterable[str]) -> list[_Sought]:
    """A quotation may have been cut, and have lost its line breaks or its letter case."""
    parts = {part.strip() for quotation in quotations for part in _CUT.split(_TOOL.sub("", quotation))}
    ends = {end for part in parts if len(part) > 2 for end in (part[:SOUGHT_MOST], part[-SOUGHT_MOST:])}
    return [
        _Sought(pattern=re.compile(r"\s+".join(map(re.escape, end.split())), re.IGNORECASE), is_short=end in parts)
        for end in sorted(ends)
    ]


def _merged(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """In order, with those that are at most `gap` apart made one."""
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start - merged[-1][1] <= gap:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
