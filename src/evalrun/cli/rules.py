"""`evalrun rules`."""

from typing import Annotated

import typer


def command(
    name: Annotated[str | None, typer.Argument(help="The rule to explain.", metavar="[RULE]")] = None,
    agent: Annotated[str | None, typer.Option(help="Show the rules that this agent is held to.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print every explanation as Markdown.")] = False,
) -> None:
    """List the rules, your project's own too, or explain one.

    Example: evalrun rules approval-gate
    """
    from contextlib import suppress

    from evalrun.cases.agents import all_agents
    from evalrun.cli.judging import known_rule, standard_for
    from evalrun.errors import InputError
    from evalrun.grading.user_rules import load_rules
    from evalrun.project import find_project
    from evalrun.report.screen import Screen
    from evalrun.rules.presets import CASE_RULES, held_to

    config, rules = standard_for(agent)
    agents = []
    if not agent:
        with suppress(InputError):  # outside a project there are still the built-in rules
            agents = all_agents(find_project())
    for files in dict.fromkeys(tuple(one.rule_files) for one in agents):
        rules |= load_rules(list(files))
    chosen = [rules[known_rule(name, rules)]] if name else list(rules.values())
    if markdown:
        text = "\n\n".join(f"### {rule.name}\n\n{rule.doc}" for rule in chosen)
    elif name:
        text = f"{chosen[0].name}\n\n{chosen[0].doc or 'Its function has no docstring.'}"
    else:
        width = max(map(len, rules))
        held = [*held_to(config, rules), *(rule.name for rule in CASE_RULES)]
        summaries = {
            rule.name: ("" if rule.name in held else "(off) ") + rule.doc.partition("\n")[0] for rule in chosen
        }
        text = "\n".join(f"{rule:{width}}  {summary}" for rule, summary in summaries.items())
    Screen().lines([line] for line in text.split("\n"))
