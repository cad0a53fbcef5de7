"""Which series are set side by side, and at which of their runs."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from evalrun.dashboard import formats
from evalrun.dashboard.charts import Chart, Line, chart
from evalrun.dashboard.marks import Marks, case_changes
from evalrun.dashboard.series import Point, Series, same_prompts
from evalrun.dashboard.trends import MOST_LINES, column, rate_line
from evalrun.results.record import CaseKey, Result, Run


class Comparison(NamedTuple):
    """The models and variants of one agent on one tier."""

    series: list[Series]
    points: list[Point]  # for each series, the run that is shown
    chart: Chart | None
    categories: list[str]
    differing: list[tuple[CaseKey, list[Result | None]]]
    same_cases: bool
    apart: list[Series]  # those that never played the prompt of the others

    @property
    def goes_back(self) -> bool:
        """Whether an earlier run stands in for a latest one, to keep to one prompt."""
        return any(point is not series.latest for series, point in zip(self.series, self.points, strict=True))


def comparisons(every: Iterable[Series], runs: int) -> list[Comparison]:
    """A script says nothing of a model or a prompt, so scripted series are left out."""
    groups = defaultdict(list)
    for series in sorted(every, key=lambda each: each.latest.run.timestamp, reverse=True):
        key = series.key
        if not series.scripted:
            groups[key.branch, not key.regular, key.agent, key.tier].append(series)
    return [_compare(groups[key][:MOST_LINES], runs) for key in sorted(groups) if len(groups[key]) > 1]


def _compare(group: list[Series], runs: int) -> Comparison:
    group = sorted(group, key=lambda series: (series.key.variant, series.key.model, series.key.effort))
    own = [series for series in group if not series.key.variant]
    shared = _on_one_prompt(own, runs)
    points = [shared.get(series, series.latest) for series in group]
    apart = [series for series in own if series not in shared] if len(own) > 1 else []
    # Only runs of one prompt can show that models disagree.
    alike = [point for series, point in zip(group, points, strict=True) if series not in apart]
    keys = sorted({key for point in alike for key in point.cases})
    return Comparison(
        series=group,
        points=points,
        chart=_chart(group, runs),
        categories=sorted({name for point in points for name in point.categories}),
        differing=[(key, [point.cases.get(key) for point in points]) for key in keys if _disagree(alike, key)],
        same_cases=not any(case_changes(points[0], point) for point in points[1:]),
        apart=apart,
    )


def _disagree(points: list[Point], key: CaseKey) -> bool:
    return {"pass", "fail"} <= {point.cases[key].status for point in points if key in point.cases}


def _on_one_prompt(group: list[Series], runs: int) -> dict[Series, Point]:
    """The newest runs of the newest prompt that several series have played. Empty if there is no such prompt."""
    candidates = [point.run for series in group for point in series.points[-runs:]]
    for run in sorted(candidates, key=lambda each: each.timestamp, reverse=True):
        found = {series: point for series in group if (point := _newest_with_prompt(series, run, runs))}
        if len(found) > 1:
            return found
    return {}


def _newest_with_prompt(series: Series, run: Run, runs: int) -> Point | None:
    points = reversed(series.points[-runs:])
    return next((point for point in points if same_prompts(series.key.agent, point.run, run)), None)


def _chart(group: list[Series], runs: int) -> Chart | None:
    by_id = {point.run.id: point.run for series in group for point in series.points[-runs:]}
    shown = sorted(by_id.values(), key=lambda run: run.timestamp)[-runs:]
    marks: dict[str, Marks] = defaultdict(dict)
    lines: dict[str, Line] = {}
    for series in group:
        counts = {point.run.id: point.counts for point in series.points[-runs:]}
        lines[formats.setup(series.key)] = rate_line([counts.get(run.id) for run in shown])
        if series.after_model:
            marks[series.points[0].run.id]["M"] = f"first run on {series.key.model}"
    own = [run for run in shown if not run.variant]
    for before, after in pairwise(own):
        if not same_prompts(group[0].key.agent, before, after):
            marks[after.id]["P"] = "prompt changed"
    columns = [column(run, marks[run.id]) for run in shown]
    return chart("Pass rate", columns, lines, formats.percent, top=1, joined=group[0].key.regular)
