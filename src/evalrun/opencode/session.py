"""A session on a server, and what a turn sends to it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path

from msgspec import Struct

from evalrun.opencode.events import SkillInfo


class Session(Struct, kw_only=True):
    id: str
    directory: Path
    agent: str
    model: str
    effort: str = ""  # empty for the model's default
    system: str = ""  # added to the system prompt, where a version wants that with each turn
    patience: float = 0  # seconds that a turn waits for a command in the background
    # While this is held, a shell that the server starts in its own folder runs in this session's workspace.
    claim_shell: Callable[[], AbstractAsyncContextManager[object]] = nullcontext


class Request(Struct, kw_only=True):
    """One turn of the user's, with its `/name` looked up."""

    text: str  # as typed
    attachments: list[Path] = []
    command: str = ""  # the name of the command or the skill that the text calls
    arguments: str = ""
    skill: SkillInfo | None = None  # that it calls, or that is forced
