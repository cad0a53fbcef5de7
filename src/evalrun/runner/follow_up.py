"""The answer that an agent gets when it stops to ask in a one-turn case."""

from evalrun.cases.plan import Entry
from evalrun.cases.turn import Turn
from evalrun.rules.judge import lacks_work
from evalrun.runner.user import User
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.waiting import is_waiting
from evalrun.transcript.model import Transcript
from evalrun.transcript.tools import FREE, LOOKING


def follow_up(entry: Entry, so_far: Transcript, user: User, last_turn: Turn) -> Turn | None:
    """Answer an agent that rightly stops to ask, where the case hangs on what it does next."""
    if last_turn.means == "no" or not so_far.messages:
        return None
    last = so_far.messages[-1]
    if last.role != "agent":
        return None
    said = Proposal(last.text)
    # Doubt gets an answer too: to leave a waiting agent without one would fail it for work that it could not begin.
    may_wait = is_waiting(said) is not False
    if may_wait and entry.case.approval_strategy.type == "auto-deny":
        return user.reply(last.text)
    asks_about_the_work = (said.offers or said.questions) and _only_looked(so_far)
    if (may_wait or asks_about_the_work) and lacks_work(so_far, entry.agent.config, entry.case):
        return user.reply(last.text)
    return None


def _only_looked(so_far: Transcript) -> bool:
    """Then its offer or question is about the work itself, however much its words sound like a report."""
    return all(call.tool in LOOKING or call.tool in FREE for message in so_far.messages for call in message.calls)
