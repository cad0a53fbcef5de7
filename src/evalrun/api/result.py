"""What `evalrun.run` gives back, and what it tells while it works."""

from collections.abc import Sequence

from msgspec import Struct

from evalrun.comparison.outcome import Comparison
from evalrun.errors import Exit
from evalrun.report import content
from evalrun.report.content import Report
from evalrun.report.document import Block
from evalrun.report.remarks import noteworthy
from evalrun.results.record import Result
from evalrun.results.trial import Trial
from evalrun.runner.listener import Listener


class Reporter(Listener):
    """Also hears each report once it is written. This one keeps silent."""

    def reported(self, report: Report) -> None:
        """A run has ended, and its report files are written."""

    def concluded(self, blocks: Sequence[Block]) -> None:
        """What several runs or variants say together: a comparison, or the table of models."""


class RunResult(Struct, kw_only=True):
    exit_code: Exit
    reports: list[Report] = []  # one for each model
    comparison: Comparison | None = None  # with `against`; of the model that did worst

    @property
    def results(self) -> list[Result]:
        """One for each case and model, with its `id` and `status`."""
        return [result for report in self.reports for result in report.run.results]

    @property
    def trials(self) -> list[Trial]:
        """Each with its `verdict`. Their transcripts are in the runs' folders."""
        return [trial for report in self.reports for trials in report.trials.values() for trial in trials]

    @property
    def summary(self) -> str:
        """What went wrong and the verdict, as plain text for the message of an assertion."""
        lines = []
        for report in self.reports:
            for result, remarks in noteworthy(report):
                lines.append(f"{result.status.upper()} {result.agent} {result.id}")
                lines += [f"  {line}" for remark in remarks for line in (remark.title, *remark.lines)]
            lines.append(content.headline(report))
        return "\n".join(lines)
