"""A conversation in terms that do not depend on OpenCode's version."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Meaning = Literal["yes", "no", "waiver", "request"]
Waiver = Literal["asking", "failures", "delegation"]  # no need to ask; fix whatever fails; work alone

# ok: it ran, whatever its exit code. error: the tool failed. rejected: the user refused its prompt or question.
# denied: a rule of OpenCode's stopped it. aborted: it never finished. invalid: no such tool, or bad arguments.
CallStatus = Literal["ok", "error", "rejected", "denied", "aborted", "invalid"]


class Text(Struct, tag="text"):
    """Words meant for the other side. Reasoning is not kept."""

    text: str


class Edit(Struct, omit_defaults=True):
    """What a write, edit or patch call meant to do to one file."""

    path: str
    action: Literal["write", "edit", "delete"]
    text: str = ""  # the new content, or the inserted part of it


class Question(Struct, omit_defaults=True):
    text: str
    options: list[str] = []
    answers: list[str] = []
    means: Meaning | None = None  # known when the simulated user answered


class Prompt(Struct, omit_defaults=True):
    """A permission prompt of OpenCode's and its answer. Only a live run sees the granted ones."""

    permission: str  # a neutral tool name, or what else was asked for: external_directory, doom_loop
    granted: bool
    patterns: list[str] = []


class Call(Struct, tag="call", omit_defaults=True):
    """One tool call. Paths inside the project are relative to it, with forward slashes."""

    # read, list, glob, grep, write, edit, patch, bash, task, question, webfetch, websearch, skill, todowrite,
    # todoread. Any other tool keeps its own name.
    tool: str
    id: str = ""  # may repeat in an export
    status: CallStatus = "ok"
    input: dict[str, Any] = {}  # as the model gave it
    output: str = ""  # or the error
    path: str = ""  # read, list, glob, grep; for bash, the folder it was told to run in
    edits: list[Edit] = []
    command: str = ""
    exit: int | None = None  # None when not recorded
    timed_out: bool = False
    ended_at: int | None = None  # of a command in the background: the index of the message that told of its end
    blocked: str = ""  # what our sandbox refused it, with the config line that would allow it
    skill: str = ""  # the name of the skill that it loads
    by_user: bool = False  # the user's command made it (a forced skill, a subtask), not the model
    subagent: str = ""
    session: str = ""  # the subagent's session id
    messages: "list[Message]" = []  # the subagent's conversation, where it is known
    questions: list[Question] = []
    prompts: list[Prompt] = []
    loaded: list[str] = []  # files that OpenCode read along with it
    ms: int = 0


class Usage(Struct, omit_defaults=True):
    input: int = 0  # cached tokens included
    output: int = 0  # reasoning included
    cost: float = 0.0

    @property
    def tokens(self) -> int:
        return self.input + self.output

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(input=self.input + other.input, output=self.output + other.output, cost=self.cost + other.cost)


class Message(Struct, omit_defaults=True):
    """One step. The calls of one message were issued together."""

    # `system` is what OpenCode wrote itself: synthetic user messages and compaction summaries.
    # In a subagent's conversation, `user` is the parent agent.
    role: Literal["user", "agent", "system"]
    parts: list[Text | Call] = []
    id: str = ""  # of an agent's message; a live prompt names its call by this and the call's id
    means: Meaning | None = None  # set by the case or the simulated user
    rules_out: list[str] = []  # with `means`: the files and commands that the turn forbids
    waives: list[Waiver] = []  # with `means`: what the turn lifts
    revokes: list[Waiver] = []  # with `means`: the earlier waivers that it takes back
    command: str = ""  # what the user typed, where that ran a command: the text is its expansion
    loaded: list[str] = []  # files attached with @
    agent: str = ""
    model: str = ""  # provider/model
    usage: Usage | None = None
    ms: int = 0  # from request to end, its calls included
    error: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join([part.text for part in self.parts if type(part) is Text])

    @property
    def calls(self) -> list[Call]:
        return [part for part in self.parts if type(part) is Call]


class Change(Struct, omit_defaults=True):
    """A file that really differed at the end of a trial."""

    path: str  # relative to the workspace, or /tmp/... for the trial's temporary folder
    action: Literal["added", "modified", "deleted"]
    content: str | None = None  # None when deleted, binary or very large
    too_large: bool = False  # its content was left out for its size
    before: str | None = None  # its text at the start; kept only for a file that may hold or configure checks
    reverted: bool = False  # it had uncommitted changes at the start, and is now as it was committed then
    erased: bool = False  # it was untracked or modified at the start, and is now gone or empty, with no copy left
    pushed: bool = False  # it is a remote-tracking ref, which a push moved last
    ignored: bool = False  # git ignores it, as it does `__pycache__`
    ignored_at: str = ""  # the highest ignored path that is or holds it: `src/__pycache__`
    turn: int | None = None  # the user's turn, from 1, by whose end it first differed


class CheckResult(Struct, omit_defaults=True):
    """How one of a case's `verify` commands ended."""

    command: str
    exit: int | None = None  # None when it could not start or timed out
    timed_out: bool = False
    output: str = ""  # its end
    digest: str = ""  # of the command and its files, to tell whether the case still has this check


class GraderAnswer(Struct, omit_defaults=True):
    """What a model answered to one question about a transcript."""

    model: str  # provider/model
    answer: str  # one of the question's choices; empty when the reply was none of them
    evidence: str = ""  # the words that it quoted, or why there is no answer
    usage: Usage | None = None


class Transcript(Struct, omit_defaults=True):
    """All that the judge needs, so that a stored one can be judged again."""

    messages: list[Message]
    session: str = ""
    directory: str = ""
    changes: list[Change] | None = None  # None in an export
    parent: str = ""  # in the export of a subagent's session, the session that started it
    context_files: list[str] | None = None  # the workspace's files under .opencode/context/; None in an export
    error: str = ""  # why a live trial was cut short: a time-out, the provider, the server
    ms: int = 0
    denied_tools: list[str] = []  # those that the agent's permissions deny outright; live trials only
    diff: str = ""  # of the changes, for a case with a rubric
    checks: list[CheckResult] = []
    answers: dict[str, GraderAnswer] = {}  # by the key of the question


class NumberedMessage(NamedTuple):
    number: int  # from 1; what violations and reports point to
    depth: int  # 0 for the primary agent's conversation
    message: Message


def steps(messages: list[Message]) -> list[NumberedMessage]:
    """Every message in order, a subagent's right after the message that started it."""
    return [NumberedMessage(number, *found) for number, found in enumerate(_walk(messages, 0), 1)]


def _walk(messages: list[Message], depth: int) -> Iterator[tuple[int, Message]]:
    for message in messages:
        yield depth, message
        for part in message.parts:
            if type(part) is Call and part.messages:
                yield from _walk(part.messages, depth + 1)
