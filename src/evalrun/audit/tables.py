"""The tables that show what each agent may do."""

from collections import defaultdict
from collections.abc import Iterator

from evalrun.audit.survey import Survey
from evalrun.opencode.permissions.ignored import mistaken_for
from evalrun.opencode.permissions.rights import OTHER_TOOLS, Rules, freer, in_effect, rules_for
from evalrun.report.document import Block, Code, Line, Section

COLUMNS = {"read": "Read", "edit": "Edit", "bash": "Bash", "webfetch": "Web", "external_directory": "Outside"}
FURTHER_TOOLS = ("glob", "grep", "websearch", "skill", "task")
MOST_NAMED = 4

Rows = list[tuple[Line, ...]]
RulesByAgent = dict[str, dict[str, Rules]]  # then by tool


def rights_tables(survey: Survey, where: str, *, folded: bool) -> Iterator[Block]:
    """Each agent's rights, whom it can start, and the exceptions. `where` ends each title."""
    ids = sorted(survey.agents, key=lambda id: (survey.agents[id].mode == "subagent", id.casefold()))
    by_agent = {id: _rules_by_tool(survey, id) for id in ids}

    columns: tuple[str, ...] = ("Agent", "Mode", *COLUMNS.values(), "Other")
    yield Section(f"What each agent may do{where}", _overview(survey, by_agent), columns, folded=folded)

    columns = ("Agent", "Can start", "Which lets it do more of")
    yield Section(
        f"Subagents, which act by their own rules{where}", _starters(survey, by_agent), columns, folded=folded
    )

    columns = ("Agent", "Tool", "Rules; the last match wins")
    title = f"The exceptions marked * and the other tools{where}"
    yield Section(title, _exceptions(survey, by_agent), columns, folded=True)


def tool_label(tool: str) -> str:
    """What a report calls the tool."""
    return "any other tool" if tool == OTHER_TOOLS else tool


def _rules_by_tool(survey: Survey, id: str) -> dict[str, Rules]:
    rights = survey.agents[id].permissions
    named = {right.tool for right in rights} - {*survey.dialect.tools, OTHER_TOOLS}
    tools = [*COLUMNS, *FURTHER_TOOLS, *sorted(named), OTHER_TOOLS]
    return {tool: in_effect(rules_for(rights, tool)) for tool in tools}


def _overview(survey: Survey, by_agent: RulesByAgent) -> Rows:
    rows: Rows = []
    for id, by_tool in by_agent.items():
        cells = [_cell(by_tool[tool]) for tool in (*COLUMNS, OTHER_TOOLS)]
        rows.append((Code(id), survey.agents[id].mode, *cells))
    return rows


def _cell(rules: Rules) -> str:
    """The default action, with a star if there are exceptions."""
    (_, default), *exceptions = rules
    return f"{default}*" if exceptions else default


def _starters(survey: Survey, by_agent: RulesByAgent) -> Rows:
    rows: Rows = []
    for id, own in by_agent.items():
        if reached := [by_agent[other] for other in survey.reach[id]]:
            rows.append((Code(id), _starts(survey, id), _beyond(own, reached)))
    return rows


def _exceptions(survey: Survey, by_agent: RulesByAgent) -> Rows:
    alike: dict[tuple[str, Rules], list[str]] = defaultdict(list)
    for id, by_tool in by_agent.items():
        for tool, rules in by_tool.items():
            is_shown_elsewhere = tool in COLUMNS or tool == "task" or rules[0] == by_tool[OTHER_TOOLS][0]
            if len(rules) > 1 or not (is_shown_elsewhere or mistaken_for(tool, survey.dialect)):
                alike[tool, rules].append(id)
    return [(_agents(ids, survey), Code(tool_label(tool)), _rule_list(rules)) for (tool, rules), ids in alike.items()]


def _agents(ids: list[str], survey: Survey) -> Line:
    others = [id for id in survey.agents if id not in ids]
    if len(others) * 2 < len(ids):
        return ("all but ", Code(", ".join(others))) if others else "all"
    return Code(", ".join(ids))


def _rule_list(rules: Rules) -> Line:
    (_, default), *exceptions = rules
    pieces: list[str] = [default]
    previous = None
    for pattern, action in exceptions:
        pieces += [", " if action == previous else f"; {action} ", Code(pattern)]
        previous = action
    return tuple(pieces)


def _starts(survey: Survey, id: str) -> str:
    everyone = [other for other in survey.agents if other != id]
    subagents = [other for other in everyone if survey.agents[other].mode != "primary"]
    parts = []
    for action, manner in (("allow", ""), ("ask", ", after asking")):
        names = [other for other, its in survey.reach[id].items() if its == action]
        if not names:
            continue
        only_subagents = set(names) <= set(subagents)
        kind = "subagent" if only_subagents else "agent"
        others = [other for other in (subagents if only_subagents else everyone) if other not in names]
        if len(names) <= max(MOST_NAMED, len(others)):
            parts.append(f"{', '.join(names)}{manner}")
        elif others:
            parts.append(f"any {kind} but {', '.join(others)}{manner}")
        else:
            parts.append(f"any {kind}{manner}")
    return "; ".join(parts)


def _beyond(own: dict[str, Rules], others: list[dict[str, Rules]]) -> str:
    """The tools that some subagent may use more freely than the agent itself."""
    more = [name for tool, name in COLUMNS.items() if any(freer(own[tool], it[tool], 1) for it in others)]
    return ", ".join(more).lower()
