"""What a trial used."""

from msgspec import Struct

from evalrun.transcript.model import Transcript, steps


class Metrics(Struct, omit_defaults=True):
    ms: int = 0
    model_ms: int = 0
    tool_ms: int = 0
    tokens: int = 0
    cost: float = 0.0
    tool_calls: int = 0
    approvals: int = 0  # permission prompts and questions answered, refusals too


def measure(transcript: Transcript) -> Metrics:
    total = Metrics()
    for _, _, message in steps(transcript.messages):
        calls = message.calls
        # Calls of one message overlap, and a subagent's time is counted in its own messages.
        total.model_ms += max(0, message.ms - max((call.ms for call in calls), default=0))
        total.tool_ms += max((call.ms for call in calls if not call.messages), default=0)
        total.tool_calls += len(calls)
        total.approvals += sum(len(call.prompts) + len(call.questions) for call in calls)
        if message.usage:
            total.tokens += message.usage.input + message.usage.output
            total.cost += message.usage.cost
    total.ms = transcript.ms or total.model_ms + total.tool_ms
    return total
