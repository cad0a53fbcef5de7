"""A run in the terminal: progress while it plays, and the summary."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import Self

from rich.progress import BarColumn, MofNCompleteColumn, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bar
from rich.table import Column

from evalrun.errors import Exit
from evalrun.report import content
from evalrun.report.content import REMARKS_MOST, Remark, Report
from evalrun.report.conversation import conversation
from evalrun.report.escape import one_line
from evalrun.report.screen import Screen, Span
from evalrun.results.record import Result, Run
from evalrun.results.totals import subject
from evalrun.results.trial import RECORDED, Trial
from evalrun.wording import clip, counted, duration

STYLES = {
    **dict.fromkeys(["pass", "met"], "green"),
    **dict.fromkeys(["fail", "missed", "violation"], "red"),
    **dict.fromkeys(["error", "no verdict", "warning", "blocked"], "yellow"),
}


class Progress:
    """A line for each finished trial, under which a terminal also shows a live bar."""

    def __init__(self, total: int, verbose: bool = False) -> None:
        self.total = total
        self.verbose = verbose
        self._screen = Screen()
        self._count: Counter[str] = Counter()
        self._latest = ""
        console = self._screen.console
        self._bar = Bar(
            SpinnerColumn("line"),
            BarColumn(bar_width=20),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1)),
            console=console,
            transient=True,
            expand=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("starting", total=total)
        self._live = console.is_interactive and sys.stdout.isatty()

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def started(self, label: str) -> None:
        self._latest = one_line(label)
        self._update()

    def finished(self, trial: Trial) -> None:
        """With `verbose`, the trial must still have its transcript."""
        status = trial.verdict.status
        self._count[status] += 1
        self.total = max(self.total, self._count.total())  # a comparison adds trials as it goes
        about = [f"trial {trial.number}"] * (trial.number > 1) + ["base"] * (trial.side == "base")
        if trial.model == RECORDED:
            about.append(RECORDED)
        elif status != "skip":
            about.append(duration(trial.metrics.ms))
        broken = dict.fromkeys(violation.rule for violation in trial.verdict.violations if violation.fatal)
        why = ", ".join(broken) or clip(trial.verdict.reason, 120)
        self._screen.say(
            (f"[{self._count.total():>{len(str(self.total))}}/{self.total}] ", "dim"),
            _status(status),
            f"{trial.agent} {trial.id}",
            (f" ({', '.join(about)})" if about else "", "dim"),
            f": {why}" if why else "",
        )
        if self.verbose and trial.transcript:
            self._screen.lines([line] for line in conversation(trial.transcript, trial.verdict.violations))
        self._update()

    def note(self, text: str) -> None:
        self._screen.say(text)

    def _update(self) -> None:
        bad = [f"{self._count[status]} {status}" for status in ("fail", "error") if self._count[status]]
        description = ", ".join([*bad, self._latest])
        self._bar.update(self._task, total=self.total, completed=self._count.total(), description=description)


def print_report(report: Report, *, every_case: bool = False, closing: Iterable[tuple[str, str]] = ()) -> None:
    """What went wrong, then the summary, with the verdict last. `closing` adds lines to the summary."""
    lines: list[list[Span]] = []
    if every_case or content.is_repeated(report.run):
        lines += [[], *_table(report)]
    skips: Counter[str] = Counter()
    for result, remarks in content.noteworthy(report):
        if result.status == "skip":
            skips[remarks[0].title if remarks else "a stored run keeps no reason"] += 1
        else:
            lines += [
                [],
                [_status(result.status), (f"{result.agent} {result.id}", "bold"), (f"  {result.path}", "dim")],
            ]
            lines += _remarks(remarks)
    lines.append([])
    skipped = [("Skipped", f"{counted(number, 'case')}: {why}") for why, number in skips.items()]
    lines += [[(f"{label:<13}", "dim"), text] for label, text in [*content.facts(report), *skipped, *closing]]
    for check in report.decision.checks if report.decision else ():
        lines.append(
            [(f"{check.state.capitalize():<13}", STYLES.get(check.state, "")), content.check_line(report, check)]
        )
    colours = {None: "", Exit.PASSED: "green", Exit.FAILED: "red"}
    colour = colours.get(report.decision.exit if report.decision else None, "yellow")
    Screen().lines([*lines, [], [(content.headline(report), f"bold {colour}")]])


def print_conversations(trials: Iterable[Trial]) -> None:
    screen = Screen()
    for trial in trials:
        if trial.transcript:
            screen.say(_status(trial.verdict.status), (f"{trial.agent} {trial.id} (trial {trial.number})", "bold"))
            screen.lines([line] for line in conversation(trial.transcript, trial.verdict.violations))


def print_runs(runs: Iterable[Run]) -> None:
    rows = [["RUN", "TIER", "COMMIT", "AGENT", "MODEL", "CASES"], *map(_row, runs)]
    if len(rows) == 1:
        print("No run is stored here. Make one with `evalrun run`, or fetch some with `evalrun results pull`.")
        return
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    Screen().lines(["  ".join(map(str.ljust, row, widths)).rstrip()] for row in rows)


def _row(run: Run) -> list[str]:
    agents = content.agents(run)
    return [
        run.id,
        run.tier,
        run.commit[:7] + "+" * run.dirty,
        (", ".join(agents) if len(agents) < 3 else f"{len(agents)} agents") + f" ({run.variant})" * bool(run.variant),
        ", ".join(map(content.model_label, content.models(run))),
        content.counts(subject(run)),
    ]


def _status(status: str) -> Span:
    return f"{status.upper():<6}", STYLES.get(status, "dim")


def _remarks(remarks: list[Remark]) -> list[list[Span]]:
    lines: list[list[Span]] = []
    for remark in remarks[:REMARKS_MOST]:
        lines.append([(f"  {remark.kind}: ", STYLES.get(remark.kind, "dim")), remark.title])
        lines += [["    - ", line] for line in remark.lines]
    if len(remarks) > REMARKS_MOST:
        lines.append([(f"  and {len(remarks) - REMARKS_MOST} more, in results/latest.json", "dim")])
    return lines


def _table(report: Report) -> list[list[Span]]:
    results = report.run.results
    repeated = content.is_repeated(report.run)
    width = min(60, max((len(result.agent) + len(result.id) + 1 for result in results), default=0))
    return [
        [_status(result.status), f"{f'{result.agent} {result.id}':<{width}}  {_figures(result, repeated)}".rstrip()]
        for result in results
    ]


def _figures(result: Result, repeated: bool) -> str:
    figures = []
    if repeated and result.judged:
        passed, judged = result.passed, result.judged
        figures = [
            f"{passed} of {judged}",
            f"{f'({content.interval(passed, judged)})':<13}",
            content.reliability(result),
        ]
    return "  ".join(filter(None, [*figures, ", ".join(content.marks(result))]))
