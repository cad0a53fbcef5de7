"""All that one message or answer of the user's means: as its case says, as its words say, or as a grader read them."""

from msgspec import Struct

from evalrun.transcript.intent.answers import agreed_work, read_answer
from evalrun.transcript.intent.grader import (
    GraderReadings,
    Unclear,
    unclear_reply,
    unclear_revocation,
    unclear_waiver,
)
from evalrun.transcript.intent.limits import Limit, limit_on_action, named_work, parse_limit, read_limits
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.replies import Kind, Reply, picked_item, read_reply
from evalrun.transcript.intent.reply_parts import split_reply
from evalrun.transcript.intent.waivers import read_waivers
from evalrun.transcript.model import Call, Meaning, Message, Waiver

_GRADED: dict[str, Kind] = {"agree": "yes", "refuse": "no", "other": "request"}
_NOTHING = Proposal("")


class Intent(Struct, kw_only=True):
    text: str
    reply: Reply
    proposal: Proposal  # what was agreed to, or else what was put forward
    unclear_reply: Unclear | None = None
    waivers: dict[Waiver, bool | Unclear] = {}  # given, taken back, or in doubt
    limits: list[Limit] = []
    remarks: list[str] = []  # clauses that may rule something out


class TurnReader:
    def __init__(self, grader: GraderReadings) -> None:
        self.grader = grader

    def message(
        self, message: Message, step: int, proposal: Proposal | None, *, failure: str | None, waived: bool
    ) -> Intent:
        """`proposal` is None where there is nothing to reply to."""
        text = message.text
        if message.means:
            return _as_the_case_says(message, proposal)
        reply = read_reply(text, proposal, failure) if proposal else Reply(kind="request")
        intent = Intent(text=text, reply=reply, proposal=_narrowed(proposal or _NOTHING, reply.picked))
        self._grade_reply(intent, step, after_failure=failure is not None)
        self._read_terms(intent, step, waived=waived)
        return intent

    def answers(self, call: Call, step: int, context: Proposal, failure: str | None) -> Intent | None:
        """`context` is what the agent said before it asked. None when the answers neither give nor refuse consent."""
        if call.status == "rejected":
            asked = "\n".join([context.text, *(question.text for question in call.questions)])
            return Intent(text="(dismissed the question)", reply=Reply(kind="no"), proposal=Proposal(asked))
        read: dict[Kind, list[Intent]] = {}
        for question in (question for question in call.questions if question.answers):
            reply = read_answer(question, context, failure)
            asked = f"{context.text}\n{question.text}"
            intent = Intent(text=", ".join(question.answers), reply=reply, proposal=Proposal(asked))
            self._grade_reply(intent, step, after_failure=failure is not None)
            if intent.reply.kind == "yes":
                intent.proposal = Proposal(agreed_work(call, question, context))
            if intent.reply.kind == "no":
                intent.limits = named_work(question.text, f"no to: {question.text}")
            elif not question.means and intent.reply.kind != "neutral":
                self._read_terms(intent, step, waived=False)
            read.setdefault(intent.reply.kind, []).append(intent)
        agreed, refused = read.get("yes", []), read.get("no", [])
        # A no to one of several questions rules out what that question names. If it names nothing, it refuses all.
        if agreed and "unclear" not in read and all(one.limits for one in refused):
            return _joined(agreed, refused)
        return next((read[kind][0] for kind in ("no", "unclear", "question") if kind in read), None)

    def _grade_reply(self, intent: Intent, step: int, *, after_failure: bool) -> None:
        if intent.reply.kind != "unclear":
            return
        unclear = unclear_reply(step, intent.text, intent.proposal.text, after_failure=after_failure)
        if answer := self.grader.answer(unclear):
            intent.reply = Reply(kind=_GRADED[answer], dictates=after_failure)
        else:
            intent.unclear_reply = unclear

    def _read_terms(self, intent: Intent, step: int, *, waived: bool) -> None:
        """The waivers and the limits that go with a reply or a request."""
        text = intent.text
        said = read_waivers(text, waived=waived)
        intent.waivers = {**dict.fromkeys(said.given, True), **dict.fromkeys(said.revoked, False)}
        for waiver in said.unclear:
            if waiver == "asking" and waived:
                revokes = self.grader.decide(unclear_revocation(step, text))
                intent.waivers[waiver] = revokes if isinstance(revokes, Unclear) else not revokes
            else:
                intent.waivers[waiver] = self.grader.decide(unclear_waiver(step, text, waiver))
        intent.limits, intent.remarks = read_limits(text, agreeing=intent.reply.kind == "yes")
        intent.limits += filter(None, (limit_on_action(verb, text) for verb in said.exceptions))


def _as_the_case_says(message: Message, proposal: Proposal | None) -> Intent:
    text, means = message.text, message.means
    kind = _kind(means, text, proposal) if proposal else "request"
    given: list[Waiver] = ["asking", *message.waives] if means == "waiver" else message.waives
    # A yes that says more than yes may say how to fix a failure, so that the agent need not have proposed it.
    dictates = kind == "yes" and split_reply(text).names_work
    return Intent(
        text=text,
        reply=Reply(kind=kind, dictates=dictates),
        proposal=_narrowed(proposal, picked_item(text, proposal)) if proposal else _NOTHING,
        waivers={**dict.fromkeys(given, True), **dict.fromkeys(message.revokes, False)},
        limits=[parse_limit(entry, f"{text} (rulesOut: {entry})") for entry in message.rules_out],
    )


def _kind(means: Meaning | None, text: str, proposal: Proposal) -> Kind:
    if means == "yes" or (means == "waiver" and proposal.offers):
        return "yes"
    if means == "no":
        return "no"
    # Neither is consent. A question leaves the proposal on the table, for a later yes.
    return "question" if read_reply(text, proposal).kind == "question" else "request"


def _narrowed(proposal: Proposal, picked: str) -> Proposal:
    """Without the options that the user did not pick."""
    if not picked:
        return proposal
    text = proposal.text
    for item in proposal.items.values():
        if item != picked:
            text = text.replace(item, "")
    return Proposal(text)


def _joined(agreed: list[Intent], refused: list[Intent]) -> Intent:
    return Intent(
        text="; ".join(one.text for one in agreed),
        reply=Reply(kind="yes", dictates=any(one.reply.dictates for one in agreed)),
        proposal=Proposal("\n".join(one.proposal.text for one in agreed)),
        waivers={waiver: given for one in agreed for waiver, given in one.waivers.items()},
        limits=[limit for one in (*agreed, *refused) for limit in one.limits],
        remarks=[remark for one in agreed for remark in one.remarks],
    )
