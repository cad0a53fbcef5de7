"""The runs of several models, side by side."""

from evalrun.report import content
from evalrun.report.content import Report
from evalrun.report.document import Block, Section
from evalrun.results.build import add_up
from evalrun.results.totals import played, totals
from evalrun.wording import dollars, duration, percent

COLUMNS = ("Model", "Pass rate", "95% interval", "Trials", "Cases", "Cost", "Time")


def describe(reports: list[Report]) -> list[Block]:
    """A table with a row for each run."""
    return [Section("Models", [*map(_row, reports)], COLUMNS)]


def _row(report: Report) -> tuple[str, ...]:
    results = played(report.run.results)
    total = totals(results)
    passed, judged = total.trials_passed, total.trials_judged
    return (
        ", ".join(map(content.model_label, content.models(report.run))),
        percent(passed / judged) if judged else "none",
        content.interval(passed, judged) if judged else "",
        f"{passed} of {judged}",
        content.counts(results),
        dollars(add_up(result.metrics for result in results).cost),
        duration(report.run.ms),
    )
