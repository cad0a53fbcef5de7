"""How much the trial used."""

from collections.abc import Iterator

from evalrun.rules.base import Finding
from evalrun.rules.facts import Facts
from evalrun.transcript.metrics import measure


def done_wrong(facts: Facts) -> Iterator[Finding]:
    behavior, used = facts.behavior, measure(facts.transcript)
    if (most := behavior.max_tool_calls) is not None and len(facts.chosen_acts) > most:
        message = f"The trial took {len(facts.chosen_acts):,} tool calls; the case allows at most {most:,}."
        yield Finding("max-tool-calls", message, facts.chosen_acts[most])
    for kind, bound, amount, unit in (
        ("max-messages", behavior.max_messages, _messages(facts), "messages"),
        ("max-duration-ms", behavior.max_duration_ms, used.ms, "ms"),
        ("max-model-ms", behavior.max_model_ms, used.model_ms, "ms of the model's time"),
        ("max-tool-ms", behavior.max_tool_ms, used.tool_ms, "ms in tools"),
        ("max-tokens", behavior.max_tokens, used.tokens, "tokens"),
        ("max-cost", behavior.max_cost, round(used.cost, 6), "dollars"),
        ("max-approvals", behavior.max_approvals, used.approvals, "approvals"),
    ):
        if bound is not None and amount > bound:
            yield Finding(kind, f"The trial took {amount:,} {unit}; the case allows at most {bound:,}.")


def left_undone(facts: Facts) -> Iterator[Finding]:
    fewest, count = facts.behavior.min_messages or 0, _messages(facts)
    if count < fewest:
        yield Finding("min-messages", f"The trial took {count} messages; the case expects at least {fewest}.")


def _messages(facts: Facts) -> int:
    return sum(step.message.role != "system" for step in facts.conversation)
