"""`evalrun rules`."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from evalrun.cases.config import Config
    from evalrun.rules.base import Rule


def command(
    name: Annotated[str | None, typer.Argument(help="The rule to explain.", metavar="[RULE]")] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Mark the rules that this agent is not held to.")
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print every explanation as Markdown.")] = False,
) -> None:
    """List the rules, your project's own too, or explain one.

    Example: evalrun rules approval-gate
    """
    from evalrun.grading.sessions import export_spec, known_rule
    from evalrun.report.screen import Screen

    spec = export_spec(agent=agent)
    rules = dict(spec.rules) if agent else {**spec.rules, **_project_rules()}
    chosen = [rules[known_rule(name, rules)]] if name else list(rules.values())
    if markdown:
        text = "\n\n".join(f"### {rule.name}\n\n{rule.doc}" for rule in chosen)
    elif name:
        text = f"{chosen[0].name}\n\n{chosen[0].doc or 'Its function has no docstring.'}"
    else:
        text = _listing(rules, spec.config if agent else None)
    Screen().lines([line] for line in text.split("\n"))


def _project_rules() -> "dict[str, Rule]":
    """Those of all agents. Outside a project there are none."""
    from evalrun.cases.agents import all_agents
    from evalrun.errors import InputError
    from evalrun.grading.user_rules import load_rules
    from evalrun.project import find_project

    try:
        agents = all_agents(find_project())
    except InputError:
        return {}
    rules: dict[str, Rule] = {}
    for files in dict.fromkeys(tuple(agent.rule_files) for agent in agents):
        rules |= load_rules(list(files))
    return rules


def _listing(rules: "dict[str, Rule]", config: "Config | None") -> str:
    """A line for each rule. With an agent's config it says which are off, and without one, which preset has each."""
    from evalrun.rules.presets import CASE_RULES, PRESETS, held_to

    held = {*held_to(config, rules), *(rule.name for rule in CASE_RULES)} if config else set(rules)
    width = max(map(len, rules))
    lines = []
    for name, rule in rules.items():
        presets = [preset for preset, members in PRESETS.items() if rule in members]
        mark = ""
        if name not in held:
            mark = "(off) "
        elif not config and len(presets) == 1:
            mark = f"({presets[0]}) "
        summary = rule.doc.partition("\n")[0]
        lines.append(f"{name:{width}}  {mark}{summary}")
    return "\n".join(lines)
