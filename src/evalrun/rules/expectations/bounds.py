"""How much the trial used."""

from collections.abc import Iterator

from evalrun.rules.base import Finding
from evalrun.rules.facts import Facts
from evalrun.transcript.metrics import measure


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior, used = facts.behavior, measure(facts.transcript)
    for kind, bound, amount, unit in (
        ("max-tool-calls", behavior.max_tool_calls, used.tool_calls, "tool calls"),
        ("max-messages", behavior.max_messages, _messages(facts), "messages"),
        ("max-duration-ms", behavior.max_duration_ms, used.ms, "ms"),
        ("max-model-ms", behavior.max_model_ms, used.model_ms, "ms of the model's time"),
        ("max-tool-ms", behavior.max_tool_ms, used.tool_ms, "ms in tools"),
        ("max-tokens", behavior.max_tokens, used.tokens, "tokens"),
        ("max-cost", behavior.max_cost, round(used.cost, 6), "dollars"),
        ("max-approvals", behavior.max_approvals, used.approvals, "approvals"),
    ):
        if bound is not None and amount > bound:
            at = facts.acts[int(bound)] if kind == "max-tool-calls" and bound >= 0 else None
            yield Finding(kind, f"The trial took {amount:,} {unit}; the case allows at most {bound:,}.", at)


def left_undone(facts: Facts) -> Iterator[Finding]:
    for kind, bound, amount, unit in (
        ("min-tool-calls", facts.behavior.min_tool_calls, len(facts.acts), "tool calls"),
        ("min-messages", facts.behavior.min_messages, _messages(facts), "messages"),
    ):
        if bound is not None and amount < bound:
            yield Finding(kind, f"The trial took {amount} {unit}; the case expects at least {bound}.")


def _messages(facts: Facts) -> int:
    return sum(visit.message.role != "system" for visit in facts.conversation)
