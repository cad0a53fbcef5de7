"""What an agent's settings say that OpenCode, without a word, does not do."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from evalrun.opencode.events import Right
from evalrun.opencode.permissions.dialect import DIALECTS, MEANT, WITHOUT_PATTERNS, Dialect
from evalrun.opencode.permissions.patterns import Mismatch, mismatch
from evalrun.opencode.permissions.rights import RANK, Action, Rules, decide, rules_for
from evalrun.opencode.permissions.wildcard import typical
from evalrun.opencode.permissions.written import Keys, WrittenRule, tool_of, written_rules
from evalrun.wording import counted

FOREIGN_KEYS = ("allowedtools", "disallowedtools", "permissionmode")  # Claude Code's
ALL_TOOLS = {tool for dialect in DIALECTS.values() for tool in dialect.tools} | {"todoread", "codesearch"}

SHORTEST_START = 3  # letters of a name that is cut short, as `web` and `todo` are
MOST_ALIKE = 3  # more allow rules than this, lost to one wider rule, make one finding


class Ignored(NamedTuple):
    """A setting that has no effect."""

    keys: Keys
    message: str


def ignored_for_all(config: dict[str, Any], dialect: Dialect, root: Path) -> Iterator[Ignored]:
    """Of the rules that an opencode.json sets for every agent. As agents add their own, these are tried alone."""
    settings = {key: value for key, value in config.items() if key.lower().startswith(("per", "tool"))}
    rights = [
        Right(tool=tool_of(rule, dialect), pattern=rule.homed_pattern, action=cast(Action, rule.action))
        for rule in written_rules(settings)
        if rule.action in RANK
    ]
    allow_all = Right(tool="*", pattern="*", action="allow")
    return ignored_in(settings, [allow_all, *rights], dialect, root, in_file=False)


def ignored_in(
    settings: dict[str, Any],
    resolved: Sequence[Right] | None,
    dialect: Dialect,
    root: Path,
    *,
    in_file: bool = True,
    elsewhere: Mapping[str, dict[str, Any]] | None = None,
) -> Iterator[Ignored]:
    """`settings` is an agent's front matter or its entry in opencode.json; `resolved` is what OpenCode made of it.

    `elsewhere` has what other files say of the same agent, by their names.
    """
    if in_file:
        void = dialect.void_keys(settings)
    else:
        void = ["permissions"] if isinstance(settings.get("permissions"), dict) else []
    for key in void:
        yield Ignored(keys=(key,), message=_void_key(key, settings, dialect.major))
    yield from _misspelt_keys(settings, dialect.keys)
    rules_of = cache(partial(rules_for, resolved or ()))
    own = list(written_rules({key: value for key, value in settings.items() if key not in void}))
    overridden: dict[tuple[str, str], list[Ignored]] = defaultdict(list)  # allow rules, by tool and cause
    for rule in own:
        tool = tool_of(rule, dialect)
        if meant := mistaken_for(tool, dialect):
            yield from _misnamed(rule, meant, dialect)
        elif found := mismatch(tool, rule.homed_pattern, dialect.major, root):
            yield from _unmatchable(rule, found)
        elif not resolved:
            continue
        elif message := _overridden(rule, own, rules_of(tool), dialect, elsewhere or {}):
            finding = Ignored(keys=rule.keys, message=message)
            if rule.action == "allow":
                overridden[tool, message.removeprefix(str(rule))].append(finding)
            else:
                yield finding
        elif message := _misses_the_top(rule, tool, rules_of(tool)):
            yield Ignored(keys=rule.keys, message=message)
    for alike in overridden.values():
        yield from _summarised(alike)


def _misnamed(rule: WrittenRule, meant: str, dialect: Dialect) -> Iterator[Ignored]:
    if rule.action == "allow" and meant == MEANT.get(tool_of(rule, dialect)):
        return  # a needless `list: true` misleads nobody
    spelling = dialect.own_names.get(meant, meant) if rule.block == "permissions" else meant
    message = f"`{rule.name}` names no permission, so its rule does nothing. Write `{spelling}`."
    yield Ignored(keys=rule.keys[:2], message=message)


def _unmatchable(rule: WrittenRule, found: Mismatch) -> Iterator[Ignored]:
    if rule.action == "allow" and not found.forms:
        return  # what is never asked about is allowed
    place = f" under `{found.tool}`" if found.tool else ""
    forms = " and ".join(f"`{form}`" for form in found.forms)
    remedy = f"Write {forms}{place}." if forms else "Take the rule out."
    yield Ignored(keys=rule.keys, message=f"{rule} never matches: {found.cause}. {remedy}")


def _summarised(alike: list[Ignored]) -> list[Ignored]:
    """One finding for a long list of allow rules that one edit mends."""
    if len(alike) <= MOST_ALIKE:
        return alike
    first, *rest = alike
    return [Ignored(keys=first.keys, message=f"{first.message} The same goes for {len(rest)} more rules below it.")]


def can_match(right: Right, dialect: Dialect, root: Path) -> bool:
    """Whether the rule can match anything that OpenCode submits."""
    return not mismatch(right.tool, right.pattern, dialect.major, root)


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


def _misspelt_keys(settings: dict[str, Any], known: Sequence[str]) -> Iterator[Ignored]:
    for key, value in settings.items():
        if key in known or key in ("permissions", "disabled", "model", "modes", "prompts", "agents"):
            continue
        folded = key.strip().lower().replace("-", "").replace("_", "")
        if near := difflib.get_close_matches(folded, known, n=1, cutoff=0.8):
            yield Ignored(keys=(key,), message=f"`{key}` is no setting of OpenCode's. Write `{near[0]}`.")
        elif folded in FOREIGN_KEYS:
            yield Ignored(
                keys=(key,), message=f"`{key}` is no setting of OpenCode's. Write the rules under `permission:`."
            )
        elif key in ALL_TOOLS | MEANT.keys() and (isinstance(value, bool | dict) or value in tuple(RANK)):
            yield Ignored(keys=(key,), message=f"`{key}` does nothing at the top level. Indent it under `permission:`.")


def mistaken_for(name: str, dialect: Dialect) -> str | None:
    """The permission that was meant, if `name` is none. Any other name may be an MCP server's or a plug-in's tool."""
    if name in dialect.tools or name in dialect.custom_tools or set(name) & set("*?"):
        return None
    folded = name.strip().lower()
    if folded in MEANT or name in ALL_TOOLS:
        return MEANT.get(folded)
    misspelt = difflib.get_close_matches(folded, dialect.tools, n=1, cutoff=0.75)
    cut_short = [tool for tool in dialect.tools if tool.startswith(folded) and len(folded) >= SHORTEST_START]
    return next(iter(misspelt + cut_short), None)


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


def _overridden(
    rule: WrittenRule, own: list[WrittenRule], rules: Rules, dialect: Dialect, elsewhere: Mapping[str, dict[str, Any]]
) -> str | None:
    """Try the rule's own pattern on what OpenCode resolved. If another rule wins, say which, and where it stands."""
    tool = tool_of(rule, dialect)
    pattern = rule.homed_pattern
    winner, action = decide(rules, typical(pattern))
    is_refined = rule.block == "tools" and rule.action == "allow"  # `permission:` is meant to refine a tool that is on
    if action == rule.action or is_refined:
        return None

    def speaks(other: WrittenRule, of: Sequence[str]) -> bool:
        return tool_of(other, dialect) in (tool, "*") and other.homed_pattern in of

    later = own[own.index(rule) + 1 :]
    if not any(speaks(other, [winner]) and other.action == action for other in later):
        for name, settings in elsewhere.items():
            if any(speaks(other, [winner, pattern]) for other in written_rules(settings)):
                return (
                    f"{rule} never applies: {name} also has {tool} rules for this agent, and with those "
                    f"`{winner}` says {action}. Keep them in one file."
                )
    if rule.block == "tools":
        cause = "write, edit and patch are one permission, and " if tool == "edit" else ""
        return f"{rule} does nothing: {cause}a later rule says {action}. Take one of them out."
    return f"{rule} never applies: the last match wins, and `{winner}` says {action}. Put the wider rule first."


def _misses_the_top(rule: WrittenRule, tool: str, rules: Rules) -> str | None:
    at_top = rule.pattern.removeprefix("**/")
    if tool not in ("read", "edit") or at_top == rule.pattern or rule.action not in RANK:
        return None
    if RANK[decide(rules, typical(at_top))[1]] > RANK[rule.action]:
        return f"{rule} misses files at the top of the project, whose paths have no slash. Add `{at_top}`."
    return None
