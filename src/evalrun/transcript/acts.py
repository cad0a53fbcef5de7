"""Every call and every word of the agent's, each with its place in the conversation."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from evalrun.transcript.effects import Effects, effects
from evalrun.transcript.model import Call, Message, Transcript
from evalrun.transcript.tools import EDITING

# The message's index; in a subagent's conversation, the call's index and the message's index there, and so on.
Place = tuple[int, ...]


class Act(Struct, eq=False):
    """A call, the primary agent's or a subagent's."""

    step: int
    place: Place
    call: Call
    effects: Effects
    subagent: str = ""  # who made it; empty for the primary agent
    end: "Step | None" = None  # where a command in the background was seen to end

    @property
    def ran(self) -> bool:
        """Whether it counts as done or attempted. A call whose permission prompt was refused does not."""
        return self.call.status != "rejected"

    @property
    def prompted(self) -> bool:
        """Whether OpenCode asked the user about the action itself, rather than about a path or a loop."""
        return self.granted or (not self.ran and all(self._is_action(p.permission) for p in self.call.prompts))

    @property
    def granted(self) -> bool:
        answers = [prompt.granted for prompt in self.call.prompts if self._is_action(prompt.permission)]
        return bool(answers) and all(answers)

    def _is_action(self, permission: str) -> bool:
        return permission == self.call.tool or permission in EDITING or permission in ("bash", "task")

    @property
    def quotation(self) -> str:
        """A command as it was written. Any other call is its tool and its target."""
        return self.call.command or str(self)

    def __str__(self) -> str:
        call = self.call
        target = call.command or ", ".join(edit.path for edit in call.edits) or call.subagent or call.skill or call.path
        return f"{call.tool}: {target}" if target else call.tool


class Step(Struct, eq=False):
    """A message, with its acts and the conversations of the subagents that it started."""

    number: int  # from 1; what violations and reports point to
    place: Place
    message: Message
    acts: list[Act] = []
    children: "list[list[Step]]" = []


def follows(later: Place, earlier: Place) -> bool:
    """Whether `later` can be a reaction to `earlier`. Calls of one message, and their subagents, run side by side."""
    for depth, (one, other) in enumerate(zip(later, earlier, strict=False)):
        if one != other:
            return depth % 2 == 0 and one > other
    return False


def primary_steps(transcript: Transcript) -> list[Step]:
    """The primary agent's conversation. Steps are numbered as `model.steps` numbers them."""
    numbers = count(1)
    directory = transcript.directory  # `walk` is in a cycle, and must not keep the transcript alive

    def walk(messages: list[Message], above: Place, subagent: str) -> list[Step]:
        steps, background = [], []
        for index, message in enumerate(messages):
            step = Step(number=next(numbers), place=(*above, index), message=message)
            for position, call in enumerate(message.calls):
                act = Act(
                    step=step.number, place=step.place, call=call, effects=effects(call, directory), subagent=subagent
                )
                step.acts.append(act)
                if call.messages:
                    step.children.append(walk(call.messages, (*step.place, position), call.subagent or "a subagent"))
                if call.ended_at is not None:
                    background.append(act)
            steps.append(step)
        for act in background:
            act.end = steps[min(act.call.ended_at or 0, len(steps) - 1)]
        return steps

    return walk(transcript.messages, (), "")


def with_subagents(steps: list[Step]) -> Iterator[Step]:
    """Each step, followed by those of the subagents that it started."""
    for step in steps:
        yield step
        for conversation in step.children:
            yield from with_subagents(conversation)
