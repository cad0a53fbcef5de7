"""What differs between one run of a series and the next."""

from itertools import pairwise

from evalrun.dashboard.series import Point, Series, changed

# By the letter that stands for it on a chart.
MEANINGS = {"P": "prompt", "M": "model", "C": "cases", "O": "OpenCode", "G": "grader"}

Marks = dict[str, str]  # a sentence by letter


def marks(series: Series, points: list[Point]) -> list[Marks]:
    """For each of the series' last points, what differs from the run before it."""
    first = {}
    if series.after_model and points[0] is series.points[0]:
        first["M"] = f"model {series.after_model} → {series.key.model}"
    return [first, *(_between(series, before, after) for before, after in pairwise(points))]


def _between(series: Series, before: Point, after: Point) -> Marks:
    found = {}
    differs = changed(series.key.agent, before.run, after.run)
    if "the prompt" in differs:
        found["P"] = "prompt changed"
    if "OpenCode" in differs:
        found["O"] = f"OpenCode {before.run.opencode} → {after.run.opencode}"
    if "the grader" in differs:
        found["G"] = f"grader {before.run.grader} → {after.run.grader}"
    if series.key.regular and (cases := case_changes(before, after)):
        found["C"] = f"cases: {cases}"
    return found


def case_changes(before: Point, after: Point) -> str:
    """As in "1 added, 2 edited". Empty where both runs played the same cases."""
    old, new = before.cases, after.cases
    numbers = {
        "added": len(new.keys() - old.keys()),
        "removed": len(old.keys() - new.keys()),
        "edited": sum(old[key].hash != result.hash for key, result in new.items() if key in old),
    }
    return ", ".join(f"{number} {what}" for what, number in numbers.items() if number)
