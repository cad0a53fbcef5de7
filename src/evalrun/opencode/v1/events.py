"""Reads the events of OpenCode 1.x."""

from typing import Any

from evalrun.opencode.events import Activity, Event, PermissionAsked, QuestionAsked, Retry, Spent, ToolRunning
from evalrun.opencode.stored import step_usage
from evalrun.transcript.model import Question
from evalrun.transcript.tools import new_call


def read_event(kind: str, data: Any, directory: str) -> Event | None:
    match kind:
        case "message.part.updated":
            return _part_updated(data["part"], directory)
        case "message.part.delta":
            return Activity(by_model=True)
        case "permission.asked":
            return read_permission(data)
        case "question.asked":
            return read_question(data)
        case "session.status" if data["status"]["type"] == "retry":
            return Retry(attempt=data["status"]["attempt"], cause=data["status"]["message"])
    return None


def read_permission(data: Any) -> PermissionAsked:
    return PermissionAsked(
        id=data["id"],
        session=data["sessionID"],
        call=_call_id(data.get("tool") or {}),
        permission=data["permission"],
        patterns=data["patterns"],
    )


def read_question(data: Any) -> QuestionAsked:
    questions = [
        Question(text=asked["question"], options=[option["label"] for option in asked["options"]])
        for asked in data["questions"]
    ]
    call = _call_id(data.get("tool") or {})
    return QuestionAsked(id=data["id"], session=data["sessionID"], call=call, questions=questions)


def _part_updated(part: Any, directory: str) -> Event:
    if part["type"] == "step-finish":
        return Spent(step_usage(part))
    if part["type"] == "tool" and part["state"]["status"] == "running":
        call = new_call(part["tool"], part["state"]["input"], directory)
        call.id = _call_id(part)
        return ToolRunning(call)
    return Activity()


def _call_id(source: Any) -> str:
    return f"{source.get('messageID')}/{source.get('callID')}"
