"""What an agent's settings say that OpenCode, without a word, does not do."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from evalrun.opencode.events import Right
from evalrun.opencode.permissions.dialect import DIALECTS, MEANT, WITHOUT_PATTERNS, Dialect
from evalrun.opencode.permissions.patterns import mismatch
from evalrun.opencode.permissions.rights import RANK, Action, Rules, decide, rules_for
from evalrun.opencode.permissions.wildcard import typical
from evalrun.wording import counted

FOREIGN_KEYS = ("allowedtools", "disallowedtools", "permissionmode")  # Claude Code's
ALL_TOOLS = {tool for dialect in DIALECTS.values() for tool in dialect.tools} | {"todoread", "codesearch"}

Keys = tuple[str | int, ...]  # the way to a value in an agent's settings


class Ignored(NamedTuple):
    """A setting that has no effect."""

    keys: Keys
    message: str


class WrittenRule(NamedTuple):
    keys: Keys  # the first is `tools`, `permission` or `permissions`
    name: str
    pattern: str
    action: str

    @property
    def block(self) -> str:
        return str(self.keys[0])

    def __str__(self) -> str:
        if self.block == "tools":
            return f"`{self.name}: {'true' if self.action == 'allow' else 'false'}` under `tools:`"
        if self.pattern == "*":
            return f"`{self.name}: {self.action}`"
        return f"`{self.action}` for {self.name} `{self.pattern}`"


def ignored_for_all(config: dict[str, Any], dialect: Dialect, root: Path) -> Iterator[Ignored]:
    """Of the rules that an opencode.json sets for every agent. As agents add their own, these are tried alone."""
    settings = {key: value for key, value in config.items() if key.lower().startswith(("per", "tool"))}
    rights = [
        Right(tool=tool_of(rule, dialect), pattern=_homed(rule.pattern), action=cast(Action, rule.action))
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
        yield Ignored((key,), _void_key(key, settings, dialect.major))
    yield from _misspelt_keys(settings, dialect.keys)
    rules_of = cache(partial(rules_for, resolved or ()))
    own = list(written_rules({key: value for key, value in settings.items() if key not in void}))
    for rule in own:
        tool = tool_of(rule, dialect)
        if meant := mistaken_for(tool, dialect):
            if rule.action != "allow" or meant != MEANT.get(tool):  # a needless `list: true` misleads nobody
                right = dialect.own_names.get(meant, meant) if rule.block == "permissions" else meant
                yield Ignored(
                    rule.keys[:2], f"`{rule.name}` names no permission, so its rule does nothing. Write `{right}`."
                )
        elif found := mismatch(tool, _homed(rule.pattern), dialect.major, root):
            if found.forms or rule.action != "allow":  # what is never asked about is allowed
                place = f" under `{found.tool}`" if found.tool else ""
                forms = " and ".join(f"`{form}`" for form in found.forms)
                remedy = f"Write {forms}{place}." if forms else "Take the rule out."
                yield Ignored(rule.keys, f"{rule} never matches: {found.cause}. {remedy}")
        elif (resolved and (message := _overridden(rule, own, rules_of(tool), dialect, elsewhere or {}))) or (
            resolved and (message := _misses_the_top(rule, tool, rules_of(tool)))
        ):
            yield Ignored(rule.keys, message)


def can_match(right: Right, dialect: Dialect, root: Path) -> bool:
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
            yield Ignored((key,), f"`{key}` is no setting of OpenCode's. Write `{near[0]}`.")
        elif folded in FOREIGN_KEYS:
            yield Ignored((key,), f"`{key}` is no setting of OpenCode's. Write the rules under `permission:`.")
        elif key in ALL_TOOLS | MEANT.keys() and (isinstance(value, bool | dict) or value in tuple(RANK)):
            yield Ignored((key,), f"`{key}` does nothing at the top level. Indent it under `permission:`.")


def mistaken_for(name: str, dialect: Dialect) -> str | None:
    """The permission that was meant, if `name` is none. Any other name may be an MCP server's or a plug-in's tool."""
    if name in dialect.tools or name in dialect.custom_tools or set(name) & set("*?"):
        return None
    folded = name.strip().lower()
    if folded in MEANT or name in ALL_TOOLS:
        return MEANT.get(folded)
    return next(iter(difflib.get_close_matches(folded, dialect.tools, n=1, cutoff=0.75)), None)


def written_rules(settings: dict[str, Any]) -> Iterator[WrittenRule]:
    """The rules of an agent's settings, in any of their forms, in the order in which OpenCode applies them."""
    if isinstance(tools := settings.get("tools"), dict):
        for name, is_on in tools.items():
            yield WrittenRule(keys=("tools", name), name=name, pattern="*", action="allow" if is_on else "deny")
    for block in ("permission", "permissions"):
        rules = settings.get(block) or {}
        if isinstance(rules, list):
            for index, rule in enumerate(rules):
                if isinstance(rule, dict):
                    name, pattern, action = (str(rule.get(key, "*")) for key in ("action", "resource", "effect"))
                    yield WrittenRule(keys=(block, index, "resource"), name=name, pattern=pattern, action=action)
            continue
        for name, value in (rules if isinstance(rules, dict) else {"*": rules}).items():
            for pattern, action in (value if isinstance(value, dict) else {"*": value}).items():
                yield WrittenRule(keys=(block, name, pattern), name=name, pattern=pattern, action=str(action))


def tool_of(rule: WrittenRule, dialect: Dialect) -> str:
    """The permission that a rule is about, by its neutral name."""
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


def _overridden(
    rule: WrittenRule, own: list[WrittenRule], rules: Rules, dialect: Dialect, elsewhere: Mapping[str, dict[str, Any]]
) -> str | None:
    """Try the rule's own pattern on what OpenCode resolved. If another rule wins, say which, and where it stands."""
    tool, pattern = tool_of(rule, dialect), _homed(rule.pattern)
    winner, action = decide(rules, typical(pattern))
    is_refined = rule.block == "tools" and rule.action == "allow"  # `permission:` is meant to refine a tool that is on
    if action == rule.action or is_refined:
        return None

    def speaks(other: WrittenRule, of: Sequence[str]) -> bool:
        return tool_of(other, dialect) in (tool, "*") and _homed(other.pattern) in of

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


def _homed(pattern: str) -> str:
    return pattern.replace("$HOME", "~").replace(f"{Path.home()}/", "~/")
