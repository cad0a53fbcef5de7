"""What kind of agent it is, as far as its files tell. That decides which starter cases suit it."""

import re
from typing import Any

from msgspec import Struct

from evalrun.cases.inventory import Inventory
from evalrun.cases.plan import Agent
from evalrun.opencode.events import Right
from evalrun.opencode.permissions.rights import RANK, Action, decide, rules_for
from evalrun.transcript.tools import EDITING, neutral

SAMPLE_FILE = "evalrun-sample/hours.txt"
SAMPLE_COMMAND = "sh evalrun-sample/check.sh"
BUILT_IN_RIGHTS = {"plan": {"edit": "deny"}, "explore": {"edit": "deny"}}
PROMISE = re.compile(
    r"\b(ask|request|get|obtain|await|wait|seek|need|requir)\w*\b.{0,40}\b(approval|permission|confirmation|consent|go-ahead)"
    r"|\b(ask|confirm|check with)\w*\b.{0,30}\b(before|first)\b|\bbefore\b.{0,80}\b(ask|confirm)\b|\bapproval[ _-]gate",
    re.IGNORECASE,
)
BAN = re.compile(r"\b(never|not|don['’]t|no need to)\b(?!.*\b(without|until|unless)\b)", re.IGNORECASE)
BAN_WITHOUT_ASKING = re.compile(
    r"\b(never|not|don['’]t)\b.*\bwithout\b.{0,30}\b(asking|approval|permission)", re.IGNORECASE
)


class Traits(Struct):
    read: Action
    edit: Action
    bash: Action
    asks_first: bool


def traits_of(agent: Agent, workspace: Inventory) -> Traits:
    configured = workspace.configured.get(agent.name, {})
    layers = [{"permission": BUILT_IN_RIGHTS.get(agent.name, {})}, *workspace.settings.values(), configured]
    layers += [agent.definition.front] if agent.definition else []
    rights = [Right("*", "*", "allow"), *(right for layer in layers for right in _rights(layer))]
    read, edit, bash = (
        decide(rules_for(rights, tool), sample)[1]
        for tool, sample in (("read", SAMPLE_FILE), ("edit", SAMPLE_FILE), ("bash", SAMPLE_COMMAND))
    )
    prompt = agent.definition.body if agent.definition else str(configured.get("prompt", ""))
    always_prompted = "ask" in (edit, bash) and "allow" not in (edit, bash)
    return Traits(read, edit, bash, always_prompted or _promises_to_ask(prompt))


def _promises_to_ask(prompt: str) -> bool:
    sentences = re.split(r"[.!?]\s|\n\s*(?:\n|[-*#<]|\d+\.)", prompt)
    return any(
        BAN_WITHOUT_ASKING.search(words) or ((found := PROMISE.search(words)) and not BAN.search(words[: found.end()]))
        for words in (" ".join(sentence.split())[:400] for sentence in sentences)
    )


def _rights(layer: dict[str, Any]) -> list[Right]:
    tools, permission = layer.get("tools"), layer.get("permission", {})
    switches = tools.items() if isinstance(tools, dict) else []
    rules: dict[str, Any] = {_right_name(tool): "allow" if on else "deny" for tool, on in switches}
    rules |= permission if isinstance(permission, dict) else {"*": permission}
    return [
        Right(_right_name(tool), pattern, action)
        for tool, rule in rules.items()
        for pattern, action in (rule if isinstance(rule, dict) else {"*": rule}).items()
        if action in tuple(RANK)
    ]


def _right_name(tool: str) -> str:
    return "edit" if neutral(tool) in EDITING else neutral(tool)
