"""An audit, for the terminal and for a pull request."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from evalrun.audit.lines import line_of
from evalrun.audit.sides import Audit
from evalrun.audit.survey import Survey
from evalrun.audit.tables import MOST_NAMED, Rows, rights_tables, tool_label
from evalrun.audit.widening import Difference
from evalrun.cases.problems import Problem
from evalrun.errors import Exit
from evalrun.opencode.permissions.written import Keys
from evalrun.redaction import own_redactor
from evalrun.report.document import Block, Code, Heading, Quoted, Section
from evalrun.report.escape import annotation
from evalrun.wording import counted, listed


def exit_code(audits: list[Audit], *, upgrade: bool) -> Exit:
    """Ignored settings only warn. An agent that a change removes widens nothing; one lost by an upgrade fails."""
    differences = [audit.difference for audit in audits if audit.difference]
    if any(_widened(it) or (upgrade and it.gone) for it in differences):
        return Exit.FAILED
    return Exit.NO_VERDICT if any(audit.obstacle for audit in audits) else Exit.PASSED


def describe(audits: list[Audit], root: Path, compared_with: str, *, upgrade: bool) -> list[Block]:
    """The report: the verdict, what changed, what is ignored, then the tables of rights."""
    code = exit_code(audits, upgrade=upgrade)
    problems = _problems(audits)
    headline = _headline(audits, compared=bool(compared_with), upgrade=upgrade)
    against = f", compared with {compared_with}" if compared_with else ""
    blocks: list[Block] = [
        Heading(f"Audit: {headline}", "bold red" if code else "bold"),
        f"As OpenCode {audits[0].survey.opencode.version} reads the work tree{against}.",
    ]
    if plugins := sorted({name for audit in audits for name in audit.survey.unstarted_plugins}):
        blocks.append(
            f"Not started, so any agents and rules that they add are left out: {', '.join(plugins)}. "
            "To audit those too, list them under `plugins:` in evalrun's config."
        )
    for audit in audits:
        where = _where(audit, audits)
        if audit.obstacle:
            blocks.append(f"The other side cannot be read, so nothing was compared{where}. {audit.obstacle}")
        if audit.difference:
            blocks += _difference(audit.difference, root, where, upgrade)
    rows: Rows = [
        ((Code(f"{os.path.relpath(problem.file, root)}:{problem.line}"), ": ", *_coded(problem.message)),)
        for problem in problems
    ]
    blocks.append(Section(f"What OpenCode silently ignores ({len(rows)})", rows, folded=len(rows) > 10))
    for audit in audits:
        where = _where(audit, audits)
        blocks += rights_tables(audit.survey, where, folded=bool(compared_with))
    return blocks


def _headline(audits: list[Audit], *, compared: bool, upgrade: bool) -> str:
    if not compared:
        count = len(_problems(audits))
        return f"OpenCode ignores {counted(count, 'setting')}" if count else "no ignored setting found"
    code = exit_code(audits, upgrade=upgrade)
    if code == Exit.NO_VERDICT:
        verdict = "no verdict"
    elif upgrade:
        verdict = "agents would vanish or gain rights" if code else "no agent would vanish or gain rights"
    else:
        verdict = "rights widened" if code else "nothing widened"
    dropped = _vanished_files(audits)
    if dropped and not upgrade:
        return f"{verdict}, and OpenCode no longer loads {counted(len(dropped), 'agent')}"
    return verdict


def _where(audit: Audit, audits: list[Audit]) -> str:
    """The end of a title, which tells one folder from the others."""
    return f" in {audit.folder}" if audit.folder and len(audits) > 1 else ""


def _vanished_files(audits: list[Audit]) -> set[Path]:
    """The files that are still there, of agents that OpenCode no longer loads."""
    differences = [audit.difference for audit in audits if audit.difference]
    return {gone.file for difference in differences for gone in difference.gone if gone.file}


def _coded(message: str) -> list[str]:
    return [Quoted(piece) if index % 2 else piece for index, piece in enumerate(message.split("`"))]


def annotations(audits: list[Audit], root: Path) -> Iterator[str]:
    """The lines that make GitHub Actions show each finding on its line."""
    for problem in _problems(audits):
        file = os.path.relpath(problem.file, root)
        yield annotation("warning", problem.message, file=file, line=problem.line, title="OpenCode ignores this")
    for audit in audits:
        for gain in audit.difference.gains if audit.difference else ():
            tool, pattern, before, after = gain.widening
            if place := _place_of_rule(audit.survey, gain.agent, ("permission", tool, pattern)):
                message = f"{gain.agent}: {tool_label(tool)} `{pattern}` went from {before} to {after}."
                file = os.path.relpath(place[0], root)
                yield annotation("error", message, file=file, line=place[1], title="Rights widened")


def _place_of_rule(survey: Survey, id: str, keys: Keys) -> tuple[Path, int] | None:
    if definition := survey.definition(id):
        return definition.file, line_of(definition.file, keys)
    entry = next((entry for entry in survey.configured if entry.name == id), None)
    return (entry.file, line_of(entry.file, (entry.section, id, *keys))) if entry else None


def _problems(audits: list[Audit]) -> list[Problem]:
    """Each once. An agent that has vanished is listed as such."""
    vanished = _vanished_files(audits)
    return sorted({problem for audit in audits for problem in audit.problems if problem.file not in vanished})


def _widened(difference: Difference) -> bool:
    code_changed = difference.extensions or difference.reconfigured
    rules_lost = difference.contested or difference.unreadable
    return bool(difference.gains or code_changed or rules_lost or difference.deeper)


def _difference(difference: Difference, root: Path, where: str, upgrade: bool) -> Iterator[Block]:
    redact = own_redactor()
    alike = defaultdict(list)
    for gain in difference.gains:
        alike[gain.widening, tuple(gain.through)].append(gain)
    rows: Rows = []
    for ((tool, pattern, before, after), through), gains in alike.items():
        agents = [f"{gain.agent} (new)" if gain.agent in difference.new else gain.agent for gain in gains]
        starters = dict.fromkeys(starter for gain in gains for starter in gain.reached_by)
        others = [starter for starter in starters if all(gain.agent != starter for gain in gains)]
        way, names = ("through", through) if through else ("reached by", others)
        how = f"{way} {listed(names, MOST_NAMED)}" if names else ""
        rows.append((Code(", ".join(agents)), Code(tool_label(tool)), Code(pattern), before, after, how))
    gone: Rows = [
        (
            (Code(it.agent), " in ", Code(os.path.relpath(it.file, root)), ": ", *_coded(it.why))
            if it.file
            else Code(it.agent),
        )
        for it in difference.gone
    ]
    yield Section(f"Agents that {'would vanish' if upgrade else 'are gone'}{where}", gone)
    yield Section(f"What widened{where}", rows, ("Agent", "Tool", "Pattern", "Before", "Now", "Note"))
    more: Rows = [((Code(name), " is new, and its code can do anything."),) for name in difference.extensions]
    for change in difference.reconfigured:
        sentence = (Code(change.extension), f" may do more: its {change.setting} went from ")
        more.append(((*sentence, Quoted(redact(change.before)), " to ", Quoted(redact(change.after)), "."),))
    more += [(("Several files are named ", Code(id), ", and the changed one may win."),) for id in difference.contested]
    more += [((Code(place), " no longer parses, so none of its rules hold."),) for place in difference.unreadable]
    if difference.deeper:
        more.append((f"Subagents may now nest {difference.deeper} deep.",))
    yield Section(f"What else widened{where}" if rows else f"What widened{where}", more)
    renamed: Rows = [((Code(id), ", once ", Code(earlier)),) for id, earlier in difference.renamed.items()]
    yield Section(f"Renamed agents{where}", renamed)
    yield Section(f"New agents{where}", [(Code(id),) for id in difference.new])
