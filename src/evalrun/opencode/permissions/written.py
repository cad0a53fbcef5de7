"""Permission rules as people write them, under `tools:`, `permission:` or `permissions:`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from evalrun.opencode.permissions.dialect import Dialect

Keys = tuple[str | int, ...]  # the way to a value in an agent's settings


class WrittenRule(NamedTuple):
    """One rule, and where it stands in the settings."""

    keys: Keys  # the first is `tools`, `permission` or `permissions`
    name: str
    pattern: str
    action: str

    @property
    def block(self) -> str:
        """The key that the rule stands under."""
        return str(self.keys[0])

    @property
    def homed_pattern(self) -> str:
        """The pattern, with the user's home folder spelt `~`."""
        return self.pattern.replace("$HOME", "~").replace(f"{Path.home()}/", "~/")

    def __str__(self) -> str:
        if self.block == "tools":
            return f"`{self.name}: {'true' if self.action == 'allow' else 'false'}` under `tools:`"
        if self.pattern == "*":
            return f"`{self.name}: {self.action}`"
        return f"`{self.action}` for {self.name} `{self.pattern}`"


def written_rules(settings: dict[str, Any]) -> Iterator[WrittenRule]:
    """The rules of an agent's settings, in any of their forms, in the order in which OpenCode applies them."""
    if isinstance(tools := settings.get("tools"), dict):
        for name, is_on in tools.items():
            yield WrittenRule(keys=("tools", name), name=name, pattern="*", action="allow" if is_on else "deny")
    for block in ("permission", "permissions"):
        rules = settings.get(block) or {}
        if isinstance(rules, list):
            yield from _listed_rules(block, rules)
        else:
            yield from _mapped_rules(block, rules)


def _listed_rules(block: str, rules: list[Any]) -> Iterator[WrittenRule]:
    for index, rule in enumerate(rules):
        if isinstance(rule, dict):
            yield WrittenRule(
                keys=(block, index, "resource"),
                name=str(rule.get("action", "*")),
                pattern=str(rule.get("resource", "*")),
                action=str(rule.get("effect", "*")),
            )


def _mapped_rules(block: str, rules: Any) -> Iterator[WrittenRule]:
    for name, value in _as_map(rules).items():
        for pattern, action in _as_map(value).items():
            yield WrittenRule(keys=(block, name, pattern), name=name, pattern=pattern, action=str(action))


def _as_map(value: Any) -> dict[str, Any]:
    """A bare action stands for a map with the one key `*`."""
    return value if isinstance(value, dict) else {"*": value}


def tool_of(rule: WrittenRule, dialect: Dialect) -> str:
    """The permission that a rule is about, by its neutral name."""
    if rule.block == "permissions":
        # The spellings that work there and those that do not change places.
        neutral_names = {own: tool for tool, own in dialect.own_names.items()}
        return (dialect.own_names | neutral_names).get(rule.name, rule.name)
    if rule.block == "tools" and rule.name in ("write", "patch"):
        return "edit"
    return dialect.synonyms.get(rule.name, rule.name)
