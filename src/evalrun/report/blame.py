"""The guilty hunks of a change, for the terminal, a pull request and other programs."""

import json
from collections.abc import Iterator

from evalrun.cases.opencode_json import check_config, project_configs
from evalrun.comparison.blame import Blame, Guilty
from evalrun.comparison.hunks import Hunk
from evalrun.project import Project
from evalrun.redaction import Redactor, own_redactor, secrets_in
from evalrun.report.conversation import conversation
from evalrun.report.document import Block, Code, Heading, Verbatim
from evalrun.results.record import CaseKey
from evalrun.wording import clip, counted, listed

MOST_LINES = 40  # of each side of a hunk
LONGEST_LINE = 500


def describe(blame: Blame, project: Project, *, conversations: bool = False) -> list[Block]:
    """Conversations are private, so only the terminal of `evalrun blame` gets them."""
    blocks: list[Block] = [Heading(f"Blame: {_headline(blame)}", "bold red" if blame.guilty else "bold")]
    if blame.trials:
        blocks.append(
            f"The change has {counted(blame.hunks, 'hunk')}. The search took {counted(blame.trials, 'trial')}."
        )
    for guilty in blame.guilty:
        blocks += [Verbatim(_title(hunk, guilty), list(_diff(hunk, project))) for hunk in guilty.hunks]
        blocks.append(_evidence(guilty))
        failure = guilty.failure
        if conversations and failure.transcript:
            lines = list(conversation(failure.transcript, failure.verdict.violations))
            blocks.append(Verbatim(("A failing conversation of ", Code(failure.id)), lines))
    if blame.unexplained:
        others = "It cannot tell whether more" if blame.guilty else "It cannot tell what"
        blocks.append(f"{others} made {_ids(blame.unexplained)} fall: {blame.why}.")
    return blocks


def json_lines(blame: Blame) -> str:
    """A line for each guilty hunk. `together_with` holds those without which it does no harm."""
    records = [
        {
            "file": hunk.file,
            "line": hunk.line,
            "cases": sorted(key[2] for key in guilty.cases),
            "together_with": [{"file": other.file, "line": other.line} for other in guilty.hunks if other is not hunk],
        }
        for guilty in blame.guilty
        for hunk in guilty.hunks
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def _headline(blame: Blame) -> str:
    if blame.guilty:
        return listed([" with ".join(map(_place, guilty.hunks)) for guilty in blame.guilty], 5)
    if blame.unexplained:
        return "cannot tell"
    return "no drop was proved, so there is nothing to blame"


def _place(hunk: Hunk) -> str:
    return f"{hunk.file}:{hunk.line}"


def _title(hunk: Hunk, guilty: Guilty) -> tuple[str, ...]:
    whole = f" (the file is {hunk.whole_file})" if hunk.whole_file else ""
    others = [_place(other) for other in guilty.hunks if other is not hunk]
    along = f", together with {listed(others, 3)}," if others else ""
    return Code(_place(hunk)), f"{whole}{along} makes {_ids(guilty.cases)} fall"


def _evidence(guilty: Guilty) -> str:
    these = "this hunk" if len(guilty.hunks) == 1 else f"these {len(guilty.hunks)} hunks, which only fail together"
    failure = guilty.failure
    fault = next((violation for violation in failure.verdict.violations if violation.fatal), None)
    result = f"On the base with only {these}, {failure.id} passed {guilty.passed} of {guilty.judged} trials."
    return f"{result} {fault.rule}: {fault.message}" if fault else result


def _diff(hunk: Hunk, project: Project) -> Iterator[tuple[str, str]]:
    settings = [check_config(file)[0] for file in project_configs(project.root)]
    in_configs, in_variables = Redactor(secrets_in(settings)), own_redactor()
    for sign, style, lines in (("-", "red", hunk.removed), ("+", "green", hunk.added)):
        text = in_variables(in_configs(b"".join(lines).decode(errors="replace"))).splitlines()
        yield from ((f"{sign} {clip(line, LONGEST_LINE)}", style) for line in text[:MOST_LINES])
        if len(text) > MOST_LINES:
            yield f"{sign} … {len(text) - MOST_LINES:,} more lines", "dim"


def _ids(keys: list[CaseKey]) -> str:
    return listed([key[2] for key in keys], 10)
