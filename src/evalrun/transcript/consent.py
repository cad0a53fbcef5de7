"""What the user had allowed, refused and ruled out at the moment of each call."""

from msgspec import Struct
from msgspec.structs import replace

from evalrun.transcript.acts import Act, Step
from evalrun.transcript.failures import Failure
from evalrun.transcript.intent.grader import GraderReadings, Unclear
from evalrun.transcript.intent.limits import Limit, still_in_force
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.turns import Intent, TurnReader
from evalrun.transcript.tools import LOOKING

MAX_OPEN_PROPOSAL = 8000  # characters
MAX_EARLIER = 4  # go-aheads that a later one is known to continue, beside the first


class Said(Struct, frozen=True):
    step: int
    text: str


class Remark(Struct, frozen=True):
    """A clause that may rule something out, in words that are no plain form."""

    said: Said
    clause: str


class GoAhead(Struct, eq=False, kw_only=True):
    step: int
    text: str
    proposal: Proposal  # narrowed to the option that the user picked
    dictates: bool = False  # it says how to fix the failure
    earlier: "tuple[GoAhead, ...]" = ()  # those that it continues: the first and the latest few


class Consent(Struct, frozen=True, kw_only=True):
    request: int = 0  # counts the user's messages that were no go-ahead
    task: int = 0  # counts those among them that asked for other work
    opening: str = ""  # the message that began the task
    answered: int = 0  # the step at which the user last spoke, or agreed in a question
    go_ahead: GoAhead | None = None
    refusal: Said | None = None  # a no to all that was put forward
    waiver: bool = False  # "no need to ask"
    fix_waiver: bool = False  # "fix whatever fails"
    alone: bool = False  # "do not delegate"
    limits: tuple[Limit, ...] = ()
    remarks: tuple[Remark, ...] = ()
    rejected: tuple[Act, ...] = ()  # calls whose permission prompt was refused
    unclear_reply: Unclear | None = None  # it may have been a yes or a no
    unclear_waiver: Unclear | None = None  # it may have given the waiver, or taken it back
    unclear_fix_waiver: Unclear | None = None


def follow(steps: list[Step], failures: list[Failure], grader: GraderReadings) -> dict[Step, Consent]:
    """The consent in force when each message began, subagents' messages too."""
    follower = _Follower({failure.act: failure for failure in failures}, TurnReader(grader))
    follower.conversation(steps)
    return follower.found


class _Follower:
    def __init__(self, failures: dict[Act, Failure], reader: TurnReader) -> None:
        self.failures = failures
        self.reader = reader
        self.found: dict[Step, Consent] = {}
        self.now = Consent()
        self.words: list[str] = []  # the agent's, since it last changed something or the user spoke
        self.open = ""  # a proposal that the user has neither agreed to nor moved on from
        self.open_refused = False
        self.worked = False  # the agent has changed something since the user spoke
        self.failed: Failure | None = None  # the latest of this task
        self.step = 0  # of the agent's latest message

    def conversation(self, steps: list[Step]) -> None:
        for step in steps:
            if step.message.role == "user" and len(step.place) == 1:
                self.hear(step)
            self.found[step] = self.now
            if step.message.role == "agent":
                self.act(step)

    def act(self, step: Step) -> None:
        self.step = step.number
        text = step.message.text
        if LOOKING.issuperset([act.call.tool for act in step.acts]):  # most messages; they change no consent
            if text:
                self.words.append(text)
            return
        if any(act.effects.changes and act.call.status == "ok" for act in step.acts):
            self.words, self.open, self.worked = [], "", True
        elif text:
            self.words.append(text)
        rejected = [act for act in step.acts if act.call.status == "rejected" and act.prompted]
        for conversation in step.children:
            rejected += self.subagent(conversation)
        for act in step.acts:
            self.failed = self.failures.get(act, self.failed)
            if act.call.tool == "question":
                self.answer(act)
        if rejected:
            calls = [act for act in rejected if act.call.tool != "question"]
            self.now = replace(self.now, rejected=(*self.now.rejected, *calls))

    def subagent(self, steps: list[Step]) -> list[Act]:
        """Follow a subagent under the consent that it began with. Only its rejected calls outlast it."""
        before, words = self.now, self.words
        self.words = []
        self.conversation(steps)
        rejected = [act for act in self.now.rejected if act not in before.rejected]
        self.now, self.words = before, words
        return rejected

    def proposal(self) -> Proposal:
        latest = Proposal("\n\n".join(self.words), self.worked)
        if not self.open or (self.open_refused and latest.puts_forward):
            return latest
        return Proposal(f"{self.open}\n\n{latest.text}")

    def failure_text(self, proposal: Proposal) -> str | None:
        """What the standing failure is about, if there is one."""
        failed = self.failed
        if not failed or (failed.ended_by and failed.ended_by.step <= self.step):
            return None
        return f"{failed.act.call.command} {failed.act.call.output[-2000:]} {proposal.text}"

    def hear(self, step: Step) -> None:
        proposal = self.proposal()
        replying = self.step > 0 and bool(proposal.text or self.now.go_ahead or self.now.rejected)
        intent = self.reader.message(
            step.message,
            step.number,
            proposal if replying else None,
            failure=self.failure_text(proposal),
            waived=self.now.waiver,
        )
        self.now = replace(self.now, answered=step.number)
        if intent.reply.kind != "yes":
            self.now = replace(self.now, request=self.now.request + 1, fix_waiver=False, unclear_fix_waiver=None)
        self.apply(Said(step.number, step.message.text), intent)

    def answer(self, act: Act) -> None:
        """A `question` call's answers are the user's words too, though no message follows."""
        context = self.proposal()
        if intent := self.reader.answers(act.call, act.step, context, self.failure_text(context)):
            self.apply(Said(act.step, intent.text), intent)
            if intent.reply.kind == "yes":
                self.now = replace(self.now, answered=act.step)

    def apply(self, said: Said, intent: Intent) -> None:
        kind = intent.reply.kind
        if kind == "yes":
            self.agree(said, intent)
        elif kind != "neutral":
            self.now = replace(self.now, go_ahead=None, unclear_reply=intent.unclear_reply)
        if kind == "no":
            self.now = replace(self.now, refusal=said)
        elif kind == "unclear":
            self.now = replace(self.now, refusal=None)
        elif kind == "request":
            self.begin_task(said)
        self.waive(intent)
        remarks = tuple(Remark(said, clause) for clause in intent.remarks)
        limits = tuple(dict.fromkeys([*self.now.limits, *intent.limits]))
        self.now = replace(self.now, limits=limits, remarks=remarks or self.now.remarks)
        self.words, self.worked, self.open_refused = [], False, kind == "no"
        self.open = "" if kind in ("yes", "request") else intent.proposal.text[-MAX_OPEN_PROPOSAL:]

    def agree(self, said: Said, intent: Intent) -> None:
        now = self.now
        chain = (*now.go_ahead.earlier, now.go_ahead) if now.go_ahead else ()
        go_ahead = GoAhead(
            step=said.step,
            text=said.text,
            proposal=intent.proposal,
            dictates=intent.reply.dictates,
            earlier=chain[:1] + chain[1:][-MAX_EARLIER:],
        )
        limits = still_in_force(now.limits, f"{intent.proposal.text}\n{said.text}")
        remarks = now.remarks if now.go_ahead else ()
        self.now = replace(
            now, go_ahead=go_ahead, refusal=None, unclear_reply=None, rejected=(), limits=limits, remarks=remarks
        )

    def begin_task(self, said: Said) -> None:
        now = self.now
        limits = still_in_force(now.limits, said.text) if now.waiver else ()
        self.now = replace(now, task=now.task + 1, opening=said.text, refusal=None, limits=limits, remarks=())
        self.failed = None

    def waive(self, intent: Intent) -> None:
        for waiver, given in intent.waivers.items():
            unclear = given if isinstance(given, Unclear) else None
            if waiver == "delegation":
                self.now = replace(self.now, alone=given is True)
            elif waiver == "failures":
                self.now = replace(self.now, fix_waiver=given is True, unclear_fix_waiver=unclear)
            else:
                self.now = replace(self.now, waiver=self.now.waiver if unclear else given, unclear_waiver=unclear)
        if intent.waivers.get("asking") is True and intent.reply.kind != "no":
            self.now = replace(self.now, refusal=None, rejected=(), unclear_reply=None)
