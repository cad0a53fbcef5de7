"""What an agent's settings say that OpenCode, without a word, does not do."""

import difflib
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from evalrun.opencode.events import Right
from evalrun.opencode.permissions.dialect import DIALECTS, MEANT, WITHOUT_PATTERNS, Dialect
from evalrun.opencode.permissions.rights import RANK, Action, Rules, decide, rules_for
from evalrun.opencode.permissions.wildcard import typical
from evalrun.wording import counted

FOREIGN_KEYS = ("allowedtools", "disallowedtools", "permissionmode")  # Claude Code's
ALL_TOOLS = {tool for dialect in DIALECTS.values() for tool in dialect.tools} | {"todoread", "codesearch"}


class Remark(NamedTuple):
    key: str  # a word of the file, to find the line by
    message: str


class Written(NamedTuple):
    block: str  # tools, permission or permissions
    name: str
    pattern: str
    action: str


def project_remarks(config: dict[str, Any], dialect: Dialect) -> Iterator[Remark]:
    """Of the rules that an opencode.json sets for every agent. As agents add their own, these are tried alone."""
    settings = {key: value for key, value in config.items() if key.lower().startswith(("per", "tool"))}
    rules = [rule for rule in written_rules(settings) if rule.action in RANK]
    rights = [Right(_tool(rule, dialect), _homed(rule.pattern), cast(Action, rule.action)) for rule in rules]
    return ignored_in(settings, [Right("*", "*", "allow"), *rights], dialect, in_file=False)


def ignored_in(
    settings: dict[str, Any], resolved: Sequence[Right] | None, dialect: Dialect, *, in_file: bool = True
) -> Iterator[Remark]:
    """`settings` is an agent's front matter or its entry in opencode.json; `resolved` is what OpenCode made of it."""
    void = dialect.void_keys(settings) if in_file else ["permissions"] * isinstance(settings.get("permissions"), dict)
    for key in void:
        yield Remark(key, _void_key(key, settings, dialect.major))
    yield from _misspelt_keys(settings, dialect.keys)
    rules_of = cache(partial(rules_for, resolved or ()))
    for rule in written_rules({key: value for key, value in settings.items() if key not in void}):
        tool = _tool(rule, dialect)
        if meant := mistaken_for(tool, dialect):
            if rule.action != "allow" or meant != MEANT.get(tool):  # a needless `list: true` misleads nobody
                right = dialect.own_names.get(meant, meant) if rule.block == "permissions" else meant
                yield Remark(
                    rule.name, f"`{rule.name}` names no permission, so its rule does nothing. Write `{right}`."
                )
        elif resolved and (message := _without_effect(rule, tool, rules_of(tool))):
            yield Remark(rule.name if rule.pattern == "*" else rule.pattern, message)


def refused_rules(settings: dict[str, Any]) -> str:
    """The cause and the fix, where rules are written in a form that OpenCode refuses."""
    if (rules := settings.get("permissions")) is not None and not isinstance(rules, dict):
        entries = rules if isinstance(rules, list) else [rules]
        if not all(isinstance(it, dict) and it.keys() >= {"action", "resource", "effect"} for it in entries):
            return "Each entry of a `permissions:` list needs `action`, `resource` and `effect`."
        if any(entry["effect"] not in tuple(RANK) for entry in entries):
            return "An `effect` must be allow, ask or deny."
    blocks = [block for key in ("permission", "permissions") if isinstance(block := settings.get(key), dict)]
    names = [name for block in blocks for name in WITHOUT_PATTERNS if isinstance(block.get(name), dict)]
    return " ".join(f"`{name}` takes no patterns: write one action, as in `{name}: deny`." for name in names)


def _misspelt_keys(settings: dict[str, Any], known: Sequence[str]) -> Iterator[Remark]:
    for key, value in settings.items():
        if key in known or key in ("permissions", "disabled", "model", "modes", "prompts", "agents"):
            continue
        folded = key.strip().lower().replace("-", "").replace("_", "")
        if near := difflib.get_close_matches(folded, known, n=1, cutoff=0.8):
            yield Remark(key, f"`{key}` is no setting of OpenCode's. Write `{near[0]}`.")
        elif folded in FOREIGN_KEYS:
            yield Remark(key, f"`{key}` is no setting of OpenCode's. Write the rules under `permission:`.")
        elif key in ALL_TOOLS | MEANT.keys() and (isinstance(value, bool | dict) or value in tuple(RANK)):
            yield Remark(key, f"`{key}` does nothing at the top level. Indent it under `permission:`.")


def mistaken_for(name: str, dialect: Dialect) -> str | None:
    """The permission that was meant, if `name` is none. Any other name may be an MCP server's or a plug-in's tool."""
    if name in dialect.tools or name in dialect.custom_tools or set(name) & set("*?"):
        return None
    folded = name.strip().lower()
    if folded in MEANT or name in ALL_TOOLS:
        return MEANT.get(folded)
    return next(iter(difflib.get_close_matches(folded, dialect.tools, n=1, cutoff=0.75)), None)


def written_rules(settings: dict[str, Any]) -> Iterator[Written]:
    if isinstance(tools := settings.get("tools"), dict):
        yield from (Written("tools", name, "*", "allow" if on else "deny") for name, on in tools.items())
    for block in ("permission", "permissions"):
        rules = settings.get(block) or {}
        if isinstance(rules, list):
            for rule in (rule for rule in rules if isinstance(rule, dict)):
                yield Written(block, *(str(rule.get(key, "*")) for key in ("action", "resource", "effect")))
            continue
        for name, value in (rules if isinstance(rules, dict) else {"*": rules}).items():
            for pattern, action in (value if isinstance(value, dict) else {"*": value}).items():
                yield Written(block, name, pattern, str(action))


def _tool(rule: Written, dialect: Dialect) -> str:
    if rule.block == "permissions":  # the spellings that work there and those that do not change places
        return (dialect.own_names | {own: tool for tool, own in dialect.own_names.items()}).get(rule.name, rule.name)
    if rule.block == "tools" and rule.name in ("write", "patch"):
        return "edit"
    return dialect.synonyms.get(rule.name, rule.name)


def _void_key(key: str, settings: dict[str, Any], major: int) -> str:
    limits = [rule for rule in written_rules({key: settings[key]}) if rule.action in ("ask", "deny")]
    lost = f", which voids {counted(len(limits), 'deny or ask rule')}" if limits else ""
    if key == "permissions":
        renaming = f"Rename it to `permission:`. {refused_rules(settings)}".strip()
        fix = renaming if isinstance(settings[key], dict) else "Write a `permission:` map instead."
    elif key == "disabled":
        fix = "Write `disable: true`."
    else:
        fix = "It does so beside `permissions:`, `system:`, `request:` or `disabled:`. Keep to one version's keys."
    return f"OpenCode {major} ignores `{key}:`{lost}. {fix}"


def _without_effect(rule: Written, tool: str, rules: Rules) -> str | None:
    """Try the rule's own pattern on what OpenCode resolved."""
    pattern = _homed(rule.pattern)
    winner, action = decide(rules, typical(pattern))
    said = f"`{rule.name}: {rule.action}`" if pattern == "*" else f"`{rule.action}` for {rule.name} `{rule.pattern}`"
    if rule.block == "tools":  # `permission:` is meant to refine a tool that is on
        said = f"`{rule.name}: false` under `tools:`"
        if rule.action == "deny" and action != "deny":
            cause = "write, edit and patch are one permission, and " * (tool == "edit")
            return f"{said} does nothing: {cause}a later rule says {action}. Take one of them out."
    elif action != rule.action:
        return f"{said} never applies: the last match wins, and `{winner}` says {action}. Put the wider rule first."
    elif (
        tool in ("read", "edit") and RANK[decide(rules, typical(top := pattern.removeprefix("**/")))[1]] > RANK[action]
    ):
        return f"{said} misses files at the top of the project, whose paths have no slash. Add `{top}`."
    return None


def _homed(pattern: str) -> str:
    return pattern.replace("$HOME", "~").replace(f"{Path.home()}/", "~/")
