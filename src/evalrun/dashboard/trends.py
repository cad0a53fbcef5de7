"""Which charts a series has."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from evalrun.dashboard import formats
from evalrun.dashboard.charts import Chart, Column, Line, chart
from evalrun.dashboard.marks import Marks, marks
from evalrun.dashboard.series import Point, Series
from evalrun.results.record import Run
from evalrun.results.totals import Counts

MOST_POINTS = 120
MOST_LINES = 6  # charts.css has a colour and a dash for each


def column(run: Run, found: Marks, link: str = "") -> Column:
    tip = f"{formats.moment(run)} {run.commit[:7]}".strip()
    return Column(label=formats.day(run), tip=tip, marks=found, link=link)


def rate_line(counts: Sequence[Counts | None]) -> Line:
    """Pass rates, with a doubt wherever errors left cases out of one."""
    return Line(
        values=[each.rate if each else None for each in counts],
        doubts={place: formats.errors(each) for place, each in enumerate(counts) if each and each.errors},
    )


def pass_rate(series: Series, runs: int, link: Callable[[Run], str]) -> Chart | None:
    """Of the last `runs`. Each links to its page."""
    points = series.points[-runs:]
    marked = zip(points, marks(series, points), strict=True)
    columns = [column(point.run, found, link(point.run)) for point, found in marked]
    line = rate_line([point.counts for point in points])
    return chart("Pass rate", columns, {"": line}, formats.percent, top=1, joined=series.key.regular)


def other_trends(series: Series, runs: int) -> list[Chart]:
    """Those that have something to show."""
    points = series.points[-runs:]
    columns = [column(point.run, found) for point, found in zip(points, marks(series, points), strict=True)]
    joined = series.key.regular

    def draw(title: str, values: list[float | None], show: Callable[[float], str]) -> Chart | None:
        return chart(title, columns, {"": Line(values)}, show, joined=joined)

    scores = rate_line([point.counts for point in points])._replace(values=[point.score for point in points])
    costs = [point.each("cost") for point in points]
    tokens = [point.each("tokens") for point in points]
    charts = [
        chart("Score", columns, {"": scores}, formats.score, top=100, joined=joined),
        chart("Violations by rule, in cases", columns, _violations(points), formats.number, joined=joined),
        draw("Cost for each case", costs, formats.money) if any(costs) else None,
        draw("Tokens for each case", tokens, formats.number) if any(tokens) and not any(costs) else None,
        draw("Duration of each case", [point.each("ms") for point in points], formats.duration),
        _whole_history(series) if len(series.points) > runs else None,
    ]
    return [each for each in charts if each]


def _violations(points: list[Point]) -> dict[str, Line]:
    """A line for each of the rules that were broken most, and one for the rest."""
    totals = sum((point.broken_rules for point in points), Counter[str]())
    rules = sorted(totals, key=lambda rule: (-totals[rule], rule))
    named = MOST_LINES if len(rules) <= MOST_LINES else MOST_LINES - 1
    groups = {rule: [rule] for rule in rules[:named]}
    if rest := rules[named:]:
        groups[f"{len(rest)} other rules"] = rest

    def cases(point: Point, group: list[str]) -> float | None:
        return sum(point.broken_rules[rule] for rule in group) if point.counts.judged else None

    return {name: Line([cases(point, group) for point in points]) for name, group in (groups or {"": []}).items()}


def _whole_history(series: Series) -> Chart | None:
    size = math.ceil(len(series.points) / MOST_POINTS)
    groups = [series.points[start : start + size] for start in range(0, len(series.points), size)]
    columns = [
        Column(label=formats.date(group[0].run), tip=f"{len(group)} from {formats.moment(group[0].run)}", marks={})
        for group in groups
    ]
    line = rate_line([sum((point.counts for point in group), Counts()) for group in groups])
    title = f"Pass rate over all {len(series.points):,} runs"
    drawn = chart(title, columns, {"": line}, formats.percent, top=1, joined=series.key.regular)
    return drawn._replace(now="") if drawn else None
