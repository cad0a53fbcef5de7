"""A run in the terminal, once it has ended."""

from collections import defaultdict
from collections.abc import Iterable

from evalrun.errors import Exit
from evalrun.report import content
from evalrun.report.content import Report
from evalrun.report.conversation import conversation
from evalrun.report.remarks import REMARKS_MOST, Remark, noteworthy
from evalrun.report.screen import Screen, Span
from evalrun.report.triggers import describe_query
from evalrun.results.record import Result, Run
from evalrun.results.totals import subject
from evalrun.results.trial import Trial
from evalrun.wording import counted

STYLES = {
    **dict.fromkeys(["pass", "met"], "green"),
    **dict.fromkeys(["fail", "missed", "violation"], "red"),
    **dict.fromkeys(["error", "no verdict", "warning", "blocked"], "yellow"),
}


def print_report(report: Report, *, every_case: bool = False) -> None:
    """What went wrong, then the summary, with the verdict last."""
    lines: list[list[Span]] = []
    if every_case or content.is_repeated(report.run):
        lines += [[], *_table(report)]
    skips: dict[str, list[str]] = defaultdict(list)  # the reasons, by their first sentence
    for result, remarks in noteworthy(report):
        if result.status == "skip":
            reason = remarks[0].title if remarks else "a stored run keeps no reason"
            skips[reason.partition(". ")[0]].append(reason)
        else:
            lines += [
                [],
                [status_label(result.status), (f"{result.agent} {result.id}", "bold"), (f"  {result.path}", "dim")],
            ]
            lines += _remarks(remarks)
    lines.append([])
    skipped = [("Skipped", _skipped(reasons)) for reasons in skips.values()]
    lines += [
        [(f"{label:<13}", "dim"), text] for label, text in [*content.facts(report), *skipped, *report.whereabouts]
    ]
    for check in report.decision.checks if report.decision else ():
        lines.append(
            [(f"{check.state.capitalize():<13}", STYLES.get(check.state, "")), content.check_line(report, check)]
        )
    colours = {None: "", Exit.PASSED: "green", Exit.FAILED: "red"}
    colour = colours.get(report.decision.exit if report.decision else None, "yellow")
    Screen().lines([*lines, [], [(content.headline(report), f"bold {colour}")]])


def _skipped(reasons: list[str]) -> str:
    """One line for the cases that were skipped for much the same reason."""
    return f"{counted(len(reasons), 'case')}{', such as this' if len(set(reasons)) > 1 else ''}: {reasons[0]}"


def print_conversations(trials: Iterable[Trial]) -> None:
    screen = Screen()
    for trial in trials:
        if trial.transcript:
            screen.say(status_label(trial.verdict.status), (f"{trial.agent} {trial.id} (trial {trial.number})", "bold"))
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


def status_label(status: str) -> Span:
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
        [
            status_label(result.status),
            f"{f'{result.agent} {result.id}':<{width}}  {_figures(result, repeated)}".rstrip(),
        ]
        for result in results
    ]


def _figures(result: Result, repeated: bool) -> str:
    if query := describe_query(result):
        return query
    figures = []
    if repeated and result.judged:
        passed, judged = result.passed, result.judged
        figures = [
            f"{passed} of {judged}",
            f"{f'({content.interval(passed, judged)})':<13}",
            content.reliability(result),
        ]
    return "  ".join(filter(None, [*figures, ", ".join(content.marks(result))]))
