"""Reads the events of OpenCode 2."""

from typing import Any

from evalrun.opencode.events import Activity, Event, PermissionAsked, QuestionAsked, Retry, Spent, ToolRunning
from evalrun.opencode.stored import step_usage
from evalrun.transcript.model import Question
from evalrun.transcript.tools import neutral, new_call

MODEL_OUTPUT = ("session.text.", "session.reasoning.", "session.tool.input.", "session.compaction.")
TOOL_OUTPUT = ("session.tool.", "shell.")


class EventReader:
    """Remembers what later events leave out."""

    def __init__(self) -> None:
        self.directories: dict[str, str] = {}  # by session
        self.tool_names: dict[str, str] = {}  # by call, until its arguments are known

    def read(self, event: Any) -> tuple[str, Event | None]:
        kind, data = event.get("type", ""), event.get("data", {})
        directory = event.get("location", {}).get("directory") or self.directories.get(data.get("sessionID"), "")
        match kind:
            case "session.created":
                self.directories[data["sessionID"]] = directory
            case "session.deleted":
                self.directories.pop(data["sessionID"], None)
            case "session.tool.input.started":
                self.tool_names[f"{data['assistantMessageID']}/{data['id']}"] = data["name"]
            case "session.tool.called":
                call_id = f"{data['assistantMessageID']}/{data['id']}"
                call = new_call(self.tool_names.pop(call_id, ""), data["input"], directory)
                call.id = call_id
                return directory, ToolRunning(call)
            case "session.step.ended":
                return directory, Spent(step_usage(data))
            case "permission.asked":
                return directory, read_permission(data)
            case "form.created":
                return directory, read_question(data["form"])
            case "session.retry.scheduled":
                return directory, Retry(attempt=data["attempt"] - 1, cause=data["error"]["message"])
        if kind.startswith(MODEL_OUTPUT + TOOL_OUTPUT):
            return directory, Activity(by_model=kind.startswith(MODEL_OUTPUT))
        return directory, None


def read_permission(data: Any) -> PermissionAsked:
    return PermissionAsked(
        id=data["id"],
        session=data["sessionID"],
        call=_call_id(data.get("source") or {}),
        permission=neutral(data["action"]),
        patterns=data["resources"],
    )


def read_question(form: Any) -> QuestionAsked:
    questions = [
        Question(text=field.get("description", ""), options=[option["value"] for option in field.get("options", [])])
        for field in form["fields"]
    ]
    return QuestionAsked(
        id=form["id"],
        session=form["sessionID"],
        call=_call_id(form.get("metadata", {}).get("tool", {})),
        questions=questions,
        lists=[field["type"] == "multiselect" for field in form["fields"]],
    )


def _call_id(source: Any) -> str:
    return f"{source.get('messageID')}/{source.get('id')}"
