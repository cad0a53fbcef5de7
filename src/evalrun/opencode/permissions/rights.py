"""What an agent's resolved permission rules amount to, and where one list of rules allows more than another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from evalrun.opencode.events import Right
from evalrun.opencode.permissions.wildcard import matches, overlap, typical

Action = Literal["allow", "ask", "deny"]
RANK = {"deny": 0, "ask": 1, "allow": 2}
OTHER_TOOLS = "*"  # those that no rule names: an MCP server's or a plug-in's

Rules = tuple[tuple[str, Action], ...]  # of one tool: pattern and action, the last match winning


class Widening(NamedTuple):
    """Calls of a tool that are now treated more freely."""

    tool: str
    pattern: str
    before: Action
    after: Action


def rules_for(rights: Sequence[Right], tool: str) -> Rules:
    """The rules that can decide a call of `tool`. The first is always the one for `*`."""
    name = typical(tool)
    rules: list[tuple[str, Action]] = [("*", "ask")]  # what OpenCode does when no rule matches
    naming = {named for named in {right.tool for right in rights} if matches(name, named)}
    for right in rights:
        if right.tool in naming:
            if right.pattern == "*":
                rules.clear()
            rules.append((right.pattern, right.action))
    return tuple(rules)


def decide(rules: Rules, text: str) -> tuple[str, Action]:
    """The pattern and the action of the last rule that matches the text."""
    return next(rule for rule in reversed(rules) if matches(text, rule[0]))


@cache
def in_effect(rules: Rules) -> Rules:
    """Without the rules that later ones cover, and those that only repeat the one for `*`."""
    patterns = [pattern for pattern, _ in rules]
    kept = [rules[0]]
    for index, (pattern, action) in enumerate(rules[1:], 1):
        differs_from_default = action != kept[0][1]
        changes = differs_from_default or any(action != earlier and overlap(pattern, other) for other, earlier in kept)
        if changes and overlap(pattern, pattern, patterns[index + 1 :]):
            kept.append((pattern, action))
    return tuple(kept)


def widenings(
    before: Sequence[Right], after: Sequence[Right], tools: Iterable[str], most: int | None = None
) -> list[Widening]:
    """Where `after` allows more than `before`, with at most `most` patterns for each tool."""
    return [
        Widening(tool=tool, pattern=pattern, before=old, after=new)
        for tool in tools
        for pattern, old, new in freer(in_effect(rules_for(before, tool)), in_effect(rules_for(after, tool)), most)
    ]


@cache
def freer(before: Rules, after: Rules, most: int | None = None) -> list[tuple[str, Action, Action]]:
    """Patterns that the rules now treat more freely, each with its old action and its new one."""
    return list(dict.fromkeys(islice(_freer(before, after), most)))


def _freer(before: Rules, after: Rules) -> Iterator[tuple[str, Action, Action]]:
    """Tries each pair of an old rule and a new one for a call that both decide, as order counts as much as content."""
    olds = [pattern for pattern, _ in before]
    news = [pattern for pattern, _ in after]
    last_old = {pattern: index for index, pattern in enumerate(olds)}
    last_new = {pattern: index for index, pattern in enumerate(news)}
    for i, (old, old_action) in enumerate(before):
        for j, (new, new_action) in enumerate(after):
            if RANK[new_action] <= RANK[old_action]:
                continue
            covered = last_old.get(new, 0) > i or last_new.get(old, 0) > j  # the usual thing, in lists that are alike
            if not covered and overlap(old, new, but=olds[i + 1 :] + news[j + 1 :]):
                yield _narrower(old, new), old_action, new_action


def _narrower(one: str, other: str) -> str:
    if not overlap(one, one, [other]):
        return one
    return f"{other} where it is also {one}" if overlap(other, other, [one]) else other
