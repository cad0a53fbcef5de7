"""What an agent's resolved permission rules amount to, and where one list of rules allows more than another."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from evalrun.opencode.events import Right
from evalrun.opencode.wildcard import matches, overlap, typical

Action = Literal["allow", "ask", "deny"]
RANK = {"deny": 0, "ask": 1, "allow": 2}
OTHER_TOOLS = "*"  # those that no rule names: an MCP server's or a plug-in's

Rules = tuple[tuple[str, Action], ...]  # of one tool: pattern and action, the last match winning


class Widening(NamedTuple):
    tool: str
    pattern: str
    before: Action
    after: Action


def rules_for(rights: Sequence[Right], tool: str) -> Rules:
    """The rules that can decide a call of `tool`. The first is always the one for `*`."""
    name = typical(tool)
    rules: list[tuple[str, Action]] = [("*", "ask")]  # what OpenCode does when no rule matches
    for right in rights:
        if matches(name, right.tool):
            rules = [*rules, (right.pattern, right.action)] if right.pattern != "*" else [("*", right.action)]
    return tuple(rules)


def decide(rules: Rules, text: str) -> tuple[str, Action]:
    return next(rule for rule in reversed(rules) if matches(text, rule[0]))


@cache
def in_effect(rules: Rules) -> Rules:
    """Without the rules that later ones cover, and those that only repeat the one for `*`."""
    patterns = [pattern for pattern, _ in rules]
    kept = [rules[0]]
    for index, (pattern, action) in enumerate(rules[1:], 1):
        changes = action != kept[0][1] or any(action != earlier and overlap(pattern, other) for other, earlier in kept)
        if changes and overlap(pattern, pattern, patterns[index + 1 :]):
            kept.append((pattern, action))
    return tuple(kept)


def widenings(before: Sequence[Right], after: Sequence[Right], tools: Iterable[str]) -> list[Widening]:
    return [
        Widening(tool, *found)
        for tool in tools
        for found in _widened(in_effect(rules_for(before, tool)), in_effect(rules_for(after, tool)))
    ]


@cache
def _widened(before: Rules, after: Rules) -> list[tuple[str, Action, Action]]:
    """Each pair of rules that decide the same call, the new one more freely. Order counts, not only content."""
    found = []
    for old_index, (old, old_action) in enumerate(before if before != after else ()):
        old_later = [pattern for pattern, _ in before[old_index + 1 :]]
        for new_index, (new, new_action) in enumerate(after):
            if RANK[new_action] > RANK[old_action] and overlap(old, new):
                later = old_later + [pattern for pattern, _ in after[new_index + 1 :]]
                if overlap(old, new, later):
                    found.append((_narrower(old, new), old_action, new_action))
    return list(dict.fromkeys(found))


def _narrower(one: str, other: str) -> str:
    if not overlap(one, one, [other]):
        return one
    return f"{other} where it is also {one}" if overlap(other, other, [one]) else other
