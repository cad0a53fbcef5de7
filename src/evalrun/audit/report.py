"""An audit, for the terminal and for a pull request."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from evalrun.audit.lines import line_of
from evalrun.audit.sides import Audit
from evalrun.audit.survey import Survey
from evalrun.audit.widening import Difference
from evalrun.cases.problems import Problem
from evalrun.errors import Exit
from evalrun.opencode.permissions.ignored import Keys, mistaken_for
from evalrun.opencode.permissions.rights import OTHER_TOOLS, Rules, freer, in_effect, rules_for
from evalrun.redaction import own_redactor
from evalrun.report.document import Block, Code, Heading, Line, Quoted, Section
from evalrun.report.escape import annotation
from evalrun.wording import counted, listed

COLUMNS = {"read": "Read", "edit": "Edit", "bash": "Bash", "webfetch": "Web", "external_directory": "Outside"}
MOST_NAMED = 4

Rows = list[tuple[Line, ...]]


def exit_code(audits: list[Audit], *, upgrade: bool) -> Exit:
    """Ignored settings only warn. An agent that a change removes widens nothing; one lost by an upgrade fails."""
    differences = [audit.difference for audit in audits if audit.difference]
    if any(_widened(it) or (upgrade and it.gone) for it in differences):
        return Exit.FAILED
    return Exit.NO_VERDICT if any(audit.obstacle for audit in audits) else Exit.PASSED


def describe(audits: list[Audit], root: Path, compared_with: str, *, upgrade: bool) -> list[Block]:
    code = exit_code(audits, upgrade=upgrade)
    vanished = {it.file for audit in audits if audit.difference for it in audit.difference.gone}
    problems = _problems(audits)
    if not compared_with:
        headline = f"OpenCode ignores {counted(len(problems), 'setting')}" if problems else "no ignored setting found"
    elif code == Exit.FAILED:
        headline = "agents would vanish or gain rights" if upgrade else "rights widened"
    else:
        headline = "no verdict" if code else "no agent would vanish or gain rights" if upgrade else "nothing widened"
    if not upgrade and (dropped := len(vanished - {None})):
        headline += f", and OpenCode no longer loads {counted(dropped, 'agent')}"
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
        where = f" in {audit.folder}" if audit.folder and len(audits) > 1 else ""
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
        where = f" in {audit.folder}" if audit.folder and len(audits) > 1 else ""
        blocks += _rights(audit.survey, where, folded=bool(compared_with))
    return blocks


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
                message = f"{gain.agent}: {_tool(tool)} `{pattern}` went from {before} to {after}."
                file = os.path.relpath(place[0], root)
                yield annotation("error", message, file=file, line=place[1], title="Rights widened")


def _place_of_rule(survey: Survey, id: str, keys: Keys) -> tuple[Path, int] | None:
    if definition := survey.definition(id):
        return definition.file, line_of(definition.file, keys)
    entry = next((entry for entry in survey.configured if entry.name == id), None)
    return (entry.file, line_of(entry.file, (entry.section, id, *keys))) if entry else None


def _problems(audits: list[Audit]) -> list[Problem]:
    """Each once. An agent that has vanished is listed as such."""
    vanished = {gone.file for audit in audits if audit.difference for gone in audit.difference.gone}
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
        rows.append((Code(", ".join(agents)), Code(_tool(tool)), Code(pattern), before, after, how))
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
    more += [(f"Subagents may now nest {difference.deeper} deep.",)] if difference.deeper else []
    yield Section(f"What {'else ' * bool(rows)}widened{where}", more)
    renamed: Rows = [((Code(id), ", once ", Code(earlier)),) for id, earlier in difference.renamed.items()]
    yield Section(f"Renamed agents{where}", renamed)
    yield Section(f"New agents{where}", [(Code(id),) for id in difference.new])


def _rights(survey: Survey, where: str, folded: bool) -> Iterator[Block]:
    table: Rows = []
    by_agent: dict[str, dict[str, Rules]] = {}
    exceptions: dict[tuple[str, Rules], list[str]] = defaultdict(list)
    ids = sorted(survey.agents, key=lambda id: (survey.agents[id].mode == "subagent", id.casefold()))
    for id in ids:
        agent = survey.agents[id]
        named = {right.tool for right in agent.permissions if right.tool not in survey.dialect.tools}
        tools = [*COLUMNS, "glob", "grep", "websearch", "skill", "task", *sorted(named - {OTHER_TOOLS}), OTHER_TOOLS]
        by_agent[id] = rules = {tool: in_effect(rules_for(agent.permissions, tool)) for tool in dict.fromkeys(tools)}
        cells = [rules[tool][0][1] + "*" * (len(rules[tool]) > 1) for tool in (*COLUMNS, OTHER_TOOLS)]
        table.append((Code(id), agent.mode, *cells))
        for tool, its in rules.items():
            unlisted = tool not in COLUMNS and tool != "task" and its[0] != rules[OTHER_TOOLS][0]
            if len(its) > 1 or (unlisted and not mistaken_for(tool, survey.dialect)):
                exceptions[tool, its].append(id)
    columns: tuple[str, ...] = ("Agent", "Mode", *COLUMNS.values(), "Other")
    yield Section(f"What each agent may do{where}", table, columns, folded)
    starters: Rows = [
        (Code(id), _starts(survey, id), _beyond(by_agent[id], [by_agent[other] for other in survey.reach[id]]))
        for id in ids
        if survey.reach[id]
    ]
    columns = ("Agent", "Can start", "Which lets it do more of")
    yield Section(f"Subagents, which act by their own rules{where}", starters, columns, folded)
    rows: Rows = [
        (_agents(ids, survey), Code(_tool(tool)), _rule_list(rules)) for (tool, rules), ids in exceptions.items()
    ]
    yield Section(
        f"The exceptions marked * and the other tools{where}",
        rows,
        ("Agent", "Tool", "Rules; the last match wins"),
        True,
    )


def _agents(ids: list[str], survey: Survey) -> Line:
    others = [id for id in survey.agents if id not in ids]
    if len(others) * 2 < len(ids):
        return ("all but ", Code(", ".join(others))) if others else "all"
    return Code(", ".join(ids))


def _rule_list(rules: Rules) -> Line:
    pieces: list[str] = [rules[0][1]]
    for index, (pattern, action) in enumerate(rules[1:]):
        pieces += [", " if index and action == rules[index][1] else f"; {action} ", Code(pattern)]
    return tuple(pieces)


def _starts(survey: Survey, id: str) -> str:
    everyone = [other for other in survey.agents if other != id]
    subagents = [other for other in everyone if survey.agents[other].mode != "primary"]
    parts = []
    for action, manner in (("allow", ""), ("ask", ", after asking")):
        names = [other for other, its in survey.reach[id].items() if its == action]
        kind, among = ("subagent", subagents) if set(names) <= set(subagents) else ("agent", everyone)
        others = [other for other in among if other not in names]
        most = f"any {kind}" + f" but {', '.join(others)}" * bool(others)
        parts += [(most if len(names) > max(MOST_NAMED, len(others)) else ", ".join(names)) + manner] * bool(names)
    return "; ".join(parts)


def _beyond(own: dict[str, Rules], others: list[dict[str, Rules]]) -> str:
    """The tools that some subagent may use more freely than the agent itself."""
    more = [name for tool, name in COLUMNS.items() if any(freer(own[tool], it[tool], 1) for it in others)]
    return ", ".join(more).lower()


def _tool(tool: str) -> str:
    return "any other tool" if tool == OTHER_TOOLS else tool
