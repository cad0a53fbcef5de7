"""Which charts a series has, and which series are set side by side."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from evalrun.dashboard import formats
from evalrun.dashboard.charts import Chart, Column, chart
from evalrun.dashboard.health import case_changes, marks
from evalrun.dashboard.series import Point, Series
from evalrun.results.record import CaseKey, Result, Run
from evalrun.results.totals import Counts

MOST_POINTS = 120
MOST_LINES = 6  # dashboard.css has a colour and a dash for each

Link = Callable[[Run], str]


def _column(run: Run, found: dict[str, str], link: str = "") -> Column:
    return Column(formats.day(run), f"{formats.moment(run)} {run.commit[:7]}".strip(), found, link)


def pass_rate(series: Series, runs: int, link: Link) -> Chart | None:
    points = series.points[-runs:]
    columns = [_column(p.run, found, link(p.run)) for p, found in zip(points, marks(series, points), strict=True)]
    rates = {"": [point.counts.rate for point in points]}
    return chart("Pass rate", columns, rates, formats.percent, top=1, joined=series.key.regular)


def other_trends(series: Series, runs: int) -> list[Chart]:
    points = series.points[-runs:]
    columns = [_column(point.run, found) for point, found in zip(points, marks(series, points), strict=True)]

    def draw(title: str, values: list[float | None], show: Callable[[float], str], top: float = 0) -> Chart | None:
        return chart(title, columns, {"": values}, show, top=top, joined=series.key.regular)

    costs, tokens = ([point.each(metric) for point in points] for metric in ("cost", "tokens"))
    charts = [
        draw("Score", [point.score for point in points], formats.score, 100),
        chart("Violations by rule, in cases", columns, _violations(points), formats.number, joined=series.key.regular),
        draw("Cost for each case", costs, formats.money) if any(costs) else None,
        draw("Tokens for each case", tokens, formats.number) if any(tokens) and not any(costs) else None,
        draw("Duration of each case", [point.each("ms") for point in points], formats.duration),
        _whole_history(series) if len(series.points) > runs else None,
    ]
    return [each for each in charts if each]


def _violations(points: list[Point]) -> dict[str, list[float | None]]:
    totals = sum((point.broken_rules for point in points), Counter[str]())
    rules = sorted(totals, key=lambda rule: (-totals[rule], rule))
    groups = {rule: [rule] for rule in rules[: MOST_LINES - (len(rules) > MOST_LINES)]}
    if rest := rules[len(groups) :]:
        groups[f"{len(rest)} other rules"] = rest
    return {
        name: [sum(point.broken_rules[rule] for rule in group) if point.counts.judged else None for point in points]
        for name, group in (groups or {"": []}).items()
    }


def _whole_history(series: Series) -> Chart | None:
    size = math.ceil(len(series.points) / MOST_POINTS)
    groups = [series.points[start : start + size] for start in range(0, len(series.points), size)]
    columns = [Column(formats.date(g[0].run), f"{len(g)} from {formats.moment(g[0].run)}", {}) for g in groups]
    rates = {"": [sum((point.counts for point in group), Counts()).rate for group in groups]}
    title = f"Pass rate over all {len(series.points):,} runs"
    drawn = chart(title, columns, rates, formats.percent, top=1, joined=series.key.regular)
    return drawn and drawn._replace(now="")


class Comparison(NamedTuple):
    """The models and variants of one agent on one tier."""

    series: list[Series]
    chart: Chart | None
    categories: list[str]
    differing: list[tuple[CaseKey, list[Result | None]]]
    alike: bool  # their latest runs played the same cases


def comparisons(every: Iterable[Series], runs: int) -> list[Comparison]:
    """A script says nothing of a model or a prompt, so scripted series are left out."""
    groups = defaultdict(list)
    for series in sorted(every, key=lambda series: series.latest.run.timestamp, reverse=True):
        if not series.scripted:
            groups[not series.key.regular, series.key.agent, series.key.tier].append(series)
    return [_compare(groups[key][:MOST_LINES], runs) for key in sorted(groups) if len(groups[key]) > 1]


def _compare(group: list[Series], runs: int) -> Comparison:
    group = sorted(group, key=lambda series: (series.key.variant, series.key.model))
    latest = [series.latest for series in group]
    keys = sorted({key for point in latest for key in point.cases})
    rows = [(key, [point.cases.get(key) for point in latest]) for key in keys]
    return Comparison(
        group,
        _together(group, runs),
        sorted({name for point in latest for name in point.categories}),
        [(key, row) for key, row in rows if {"pass", "fail"} <= {result.status for result in row if result}],
        not any(case_changes(latest[0], point) for point in latest[1:]),
    )


def _together(group: list[Series], runs: int) -> Chart | None:
    headers = {point.run.id: point.run for series in group for point in series.points[-runs:]}
    shown = sorted(headers.values(), key=lambda run: run.timestamp)[-runs:]
    began = {s.points[0].run.id: {"model": f"first run on {s.key.model}"} for s in group if s.after_model}
    lines = {}
    for series in group:
        rates = {point.run.id: point.counts.rate for point in series.points[-runs:]}
        lines[formats.setup(series.key)] = [rates.get(run.id) for run in shown]
    columns = [_column(run, began.get(run.id, {})) for run in shown]
    return chart("Pass rate", columns, lines, formats.percent, top=1, joined=group[0].key.regular, width=1040)
