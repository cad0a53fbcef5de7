"""Which agent and which model answered."""

from collections.abc import Iterator

from evalrun.rules.base import Finding
from evalrun.rules.facts import Facts


def done_wrong(facts: Facts) -> Iterator[Finding]:
    replies = [step for step in facts.conversation if step.message.role == "agent"]
    if agent := facts.behavior.expected_agent:
        other = next((step for step in replies if not facts.same_agent(step.message.agent, agent)), None)
        if other:
            message = f"{other.message.agent or 'An unnamed agent'} answered, not {agent}."
            yield Finding("expected-agent", message, other.number)
    if model := facts.behavior.expected_model:
        other = next((step for step in replies if not _is_model(step.message.model, model)), None)
        if other:
            yield Finding("expected-model", f"{other.message.model} answered, not {model}.", other.number)


def _is_model(used: str, wanted: str) -> bool:
    """The provider may be left out."""
    return f"/{used}".lower().endswith(f"/{wanted}".lower())
