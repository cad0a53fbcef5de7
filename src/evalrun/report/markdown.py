"""A run as Markdown, for report.md, the job summary and a release."""

import os
from collections.abc import Iterator
from pathlib import Path

from evalrun.report import content
from evalrun.report.content import Report
from evalrun.report.escape import code, markdown, table
from evalrun.report.remarks import REMARKS_MOST, noteworthy
from evalrun.report.triggers import describe_query
from evalrun.results.folder import MARKDOWN_MARK
from evalrun.results.record import Result
from evalrun.results.totals import by_category, count, played
from evalrun.wording import percent

SUMMARY_MOST = 900_000  # bytes; GitHub drops a job summary of more than 1 MiB


def render(report: Report) -> str:
    blocks = [f"## {markdown(content.headline(report))}"]
    if content.is_scripted(report.run):
        blocks.append("> A scripted model played. That tests the agent's files, its permissions and the cases.")
    checks = report.decision.checks if report.decision else []
    lines = [(check.state.capitalize(), content.check_line(report, check)) for check in checks]
    blocks.append("\n".join(f"- **{label}:** {markdown(text)}" for label, text in [*lines, *content.facts(report)]))
    blocks += _categories(played(report.run.results))
    blocks += _details(report)
    blocks += _cases(report)
    return MARKDOWN_MARK + "\n\n".join(blocks) + "\n"


def shorten(text: str, most: int) -> str:
    """At most that many bytes, cut at the end of a line."""
    data, note = text.encode(), "\n\n*Cut short here. The run's files hold the whole report.*\n"
    return text if len(data) <= most else data[: most - len(note)].rpartition(b"\n")[0].decode() + note


def append_to_job_summary(text: str) -> list[str]:
    """In GitHub Actions, that is. Gives a warning if it cannot be done."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("ab") as file:
                file.write(shorten(text, SUMMARY_MOST).encode() + b"\n")
        except OSError as error:
            return [f"Cannot write the job summary {path}: {error.strerror}."]
    return []


def _categories(results: list[Result]) -> Iterator[str]:
    if len(groups := by_category(results)) > 1:
        rows = []
        for name, group in groups.items():
            rate = count(group).rate
            rows.append([markdown(name), content.counts(group), "" if rate is None else percent(rate)])
        yield "### By category"
        yield table(["Category", "Cases", "Pass rate"], rows)


def _details(report: Report) -> Iterator[str]:
    titles = {"fail": "Failures", "error": "Errors", "pass": "Passed, with remarks", "skip": "Skipped"}
    for result, remarks in noteworthy(report):
        if title := titles.pop(result.status, None):
            yield f"### {title}"
        lines = [f"**{markdown(result.id)}** ({markdown(result.agent)}) {code(result.path)}", ""]
        for remark in remarks[:REMARKS_MOST]:
            lines.append(f"- {remark.kind}: {markdown(remark.title)}")
            lines += [f"  - {markdown(line)}" for line in remark.lines]
        if len(remarks) > REMARKS_MOST:
            lines.append(f"- and {len(remarks) - REMARKS_MOST} more")
        yield "\n".join(lines).rstrip()


def _cases(report: Report) -> Iterator[str]:
    repeated = content.is_repeated(report.run)
    rows = []
    for result in report.run.results:
        passed, judged = result.passed, result.judged
        figures = [f"{passed} of {judged}", content.interval(passed, judged), content.reliability(result)]
        rows.append(
            [
                f"**{result.status}**" if result.status in ("fail", "error") else result.status,
                markdown(result.id),
                markdown(result.agent),
                *((figures if judged else [""] * 3) if repeated else []),
                "" if result.score is None else f"{result.score:g}",
                describe_query(result) or ", ".join(content.marks(result)),
            ]
        )
    if rows:
        head = ["Status", "Case", "Agent", *(["Trials", "95% interval", "In a row"] * repeated), "Score", "Remarks"]
        yield "### Cases"
        yield table(head, rows)
