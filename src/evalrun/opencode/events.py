"""What a server tells us, in terms that do not depend on its version."""

from typing import Literal

from msgspec import Struct

from evalrun.errors import HarnessError
from evalrun.transcript.model import Call, Question, Usage


class Activity(Struct):
    """The model or a tool made progress."""

    by_model: bool = False


class ToolRunning(Struct):
    """The model has made a call, and its tool is at work. It may be told more than once, under the same id."""

    call: Call


class Spent(Struct):
    """One reply of the model is complete."""

    usage: Usage


class Retry(Struct):
    """The provider failed, and OpenCode is about to try the same request again."""

    attempt: int
    cause: str


class PermissionAsked(Struct):
    id: str
    session: str
    call: str  # message id/call id
    permission: str
    patterns: list[str]


class QuestionAsked(Struct):
    id: str
    session: str
    call: str
    questions: list[Question]
    lists: list[bool] = []  # which of the answers the server wants as a list


Asked = PermissionAsked | QuestionAsked
Event = Activity | ToolRunning | Spent | Retry | Asked


class Right(Struct, frozen=True):
    tool: str
    pattern: str
    action: Literal["allow", "ask", "deny"]


class AgentInfo(Struct):
    id: str
    mode: str
    prompt: str
    hidden: bool
    permissions: list[Right]  # the last one that matches wins
    effort: str = ""  # its `variant`


class ModelInfo(Struct):
    efforts: list[str] = []  # its variants
    input_price: float = 0  # dollars for a million tokens
    output_price: float = 0


class SkillInfo(Struct):
    id: str  # what this version's `skill` tool takes
    name: str  # from its front matter
    description: str
    path: str  # of its SKILL.md
    content: str


class CommandInfo(Struct):
    name: str
    description: str


class ServerError(HarnessError):
    """OpenCode did not answer, or answered with an error."""


class Refused(ServerError):
    def __init__(self, request: str, status: int, body: str) -> None:
        super().__init__(f"OpenCode answered {status} to {request}: {body}")
        self.body = body


class ProviderError(HarnessError):
    """The model's provider ended the turn."""


class RateLimited(ProviderError):
    """The provider will serve the same request later."""


class KeyRefused(ProviderError):
    """No trial can succeed until the user mends the login or the account."""
