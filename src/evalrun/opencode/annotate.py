"""Adds to a conversation what OpenCode does not store, and only a live trial has seen."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import structs

from evalrun.cases.meanings import settle_turns
from evalrun.cases.turn import Turn
from evalrun.opencode.events import Asked, PermissionAsked
from evalrun.opencode.session import Request
from evalrun.transcript.model import Call, Message, Prompt, Text, steps
from evalrun.transcript.tools import EDITING


def mark_turns(messages: list[Message], sent: Iterable[tuple[Turn, Request]]) -> None:
    """Write on the user's messages what each meant, and which command or skill it called."""
    for message, (turn, request) in zip([m for m in messages if m.role == "user"], sent, strict=False):
        turn.mark(message)
        after = next(index for index, other in enumerate(messages, 1) if other is message)
        given = [call for reply in messages[after : after + 1] for call in reply.calls if call.by_user]
        if request.skill:
            message.parts = [Text(request.text)]  # 1.x stores the skill's text as the user's words
            if not given:
                loading = Call("skill", skill=request.skill.name, by_user=True)
                messages.insert(after, Message("agent", [loading]))
        elif request.command:
            message.command = request.text
            if given and given[0].messages and not message.text:  # 2.x stores a subtask's prompt only in the subtask
                message.parts = given[0].messages[0].parts
            # Only the typed words were read when the case was loaded. The command's own text may waive more.
            (expanded,) = settle_turns([Turn(text=message.text)])
            message.waives = sorted({*message.waives, *expanded.waives} - set(message.revokes))


def restore_calls(messages: list[Message], announced: Mapping[str, list[Call]]) -> None:
    """Put back the calls that shared an id. OpenCode 1 runs them all, stores one, and mixes up their results."""
    for step in steps(messages):
        message = step.message
        for stored in message.calls:
            made = announced.get(f"{message.id}/{stored.id}", [])
            is_alone = sum(call.id == stored.id for call in message.calls) == 1
            if len(made) < 2 or not is_alone:
                continue
            calls = [structs.replace(call, id=stored.id, prompts=[]) for call in made]
            heir = next((call for call in calls if call.input == stored.input), calls[-1])
            heir.output, heir.session, heir.messages = stored.output, stored.session, stored.messages
            if stored.status != "rejected":  # the prompts tell which was
                heir.status = stored.status
            place = next(index for index, part in enumerate(message.parts) if part is stored)
            message.parts[place : place + 1] = calls


def add_answers(messages: list[Message], answered: Iterable[tuple[Asked, bool]]) -> None:
    """Put each permission prompt and question, with its answer, on the call that raised it."""
    by_id = defaultdict(list)
    for step in steps(messages):
        for call in step.message.calls:
            by_id[f"{step.message.id}/{call.id}"].append(call)
    for asked, granted in answered:
        if not (calls := by_id.get(asked.call)):
            continue
        call = max(calls, key=lambda call: _fit(call, asked))
        if not isinstance(asked, PermissionAsked):
            call.questions = asked.questions
            continue
        if not granted and len(calls) > 1:
            call.status = "rejected"
        # One refusal also refuses the session's other waiting prompts, whatever we then reply.
        granted = granted and call.status != "rejected"
        call.prompts.append(Prompt(permission=asked.permission, granted=granted, patterns=asked.patterns))


def drop_signs_of_abort(messages: list[Message]) -> None:
    """We stopped the turn ourselves, which is no fault. The reply that was under way counts as far as it came."""
    for step in steps(messages):
        step.message.error = ""
    for conversation in [messages, *(call.messages for step in steps(messages) for call in step.message.calls)]:
        while conversation and conversation[-1].role == "agent" and not conversation[-1].parts:
            conversation.pop()


def _fit(call: Call, asked: Asked) -> tuple[bool, ...]:
    """How well a call fits a prompt, to choose among calls that share an id."""
    if not isinstance(asked, PermissionAsked):
        return (call.tool == "question",)
    permission = "edit" if call.tool in EDITING else call.tool
    subjects = [call.command, call.path, call.subagent, *(edit.path for edit in call.edits)]
    is_named = all(any(pattern in subject for subject in subjects) for pattern in asked.patterns)
    return permission == asked.permission, is_named, not call.prompts
