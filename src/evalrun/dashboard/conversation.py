"""A failed trial, cut down to what a page shows."""

from collections import defaultdict
from typing import NamedTuple

from evalrun.results.trial import Trial
from evalrun.rules.verdict import Violation
from evalrun.transcript.model import Step, Text, steps

MOST_TRIALS = 2  # of one case in one run
MOST_STEPS = 40
MOST_PARTS = 12  # of one step
MOST_CHARACTERS = 1500
MOST_OF_CALL = 600  # characters of its command, its content and its output


class Shown(NamedTuple):
    step: Step
    violations: list[Violation]
    left_out: int  # steps between this one and the one shown before it


def most_telling(trials: list[Trial]) -> list[Trial]:
    """A few trials of each case, failures before errors, and every case's first before any second."""
    by_case = defaultdict(list)
    for trial in sorted(trials, key=lambda each: (each.verdict.status != "fail", each.number)):
        by_case[trial.key, trial.model].append(trial)
    return [group[place] for place in range(MOST_TRIALS) for group in by_case.values() if place < len(group)]


def timeline(trial: Trial) -> list[Shown]:
    """Of a long conversation: the first and last step, and those nearest to an offending one."""
    every = steps(trial.transcript.messages) if trial.transcript else []
    offences = [each for each in trial.verdict.violations if each.step and not each.expected]
    worst = sorted(offences, key=lambda each: not each.fatal)[: MOST_STEPS // 2]
    anchors = {1, len(every), *(each.step or 0 for each in worst)}
    nearest = sorted(every, key=lambda step: min(abs(step.number - anchor) for anchor in anchors))[:MOST_STEPS]
    shown, before = [], 0
    for step in sorted(nearest, key=lambda step: step.number):
        shown.append(Shown(step, [each for each in offences if each.step == step.number], step.number - before - 1))
        before = step.number
    return shown


def weight(trial: Trial) -> int:
    """About how many bytes it adds to a page."""
    total = 500 + 400 * min(20, len(trial.verdict.violations))
    for shown in timeline(trial):
        total += 200
        for part in shown.step.message.parts[:MOST_PARTS]:
            if isinstance(part, Text):
                total += min(len(part.text), MOST_CHARACTERS)
            else:
                texts = part.command, part.output, *(edit.text for edit in part.edits[:1])
                total += 200 + sum(min(len(text), MOST_OF_CALL) for text in texts)
    return total


def clip(text: str, most: int = MOST_CHARACTERS) -> str:
    """Both ends stay: a question to the user, or an error, is usually last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[… {len(text) - most:,} characters left out …]\n{text[-most // 2 :]}"
