"""What a trial used."""

from msgspec import Struct

from evalrun.transcript.model import Transcript


class Metrics(Struct, omit_defaults=True, gc=False):
    ms: int = 0
    model_ms: int = 0
    tool_ms: int = 0
    tokens: int = 0
    cost: float = 0.0
    tool_calls: int = 0
    approvals: int = 0  # permission prompts and questions answered, refusals too


def measure(transcript: Transcript) -> Metrics:
    total = Metrics()
    messages = list(transcript.messages)
    for message in messages:  # grows by the subagents' messages
        calls = message.calls
        # Calls of one message overlap, and a subagent's time is counted in its own messages.
        longest = own = 0
        for call in calls:
            messages += call.messages
            longest = max(longest, call.ms)
            own = own if call.messages else max(own, call.ms)
            total.approvals += len(call.prompts) + len(call.questions)
        total.model_ms += max(0, message.ms - longest)
        total.tool_ms += own
        total.tool_calls += len(calls)
        if message.usage:
            total.tokens += message.usage.input + message.usage.output
            total.cost += message.usage.cost
    total.ms = transcript.ms or total.model_ms + total.tool_ms
    return total
