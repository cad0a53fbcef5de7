"""The answer that an agent gets when it stops to ask in a one-turn case."""

from evalrun.cases.plan import Entry
from evalrun.cases.turn import Turn
from evalrun.rules.judge import lacks_work
from evalrun.runner.user import User
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.model import Transcript


def follow_up(entry: Entry, so_far: Transcript, user: User, last_turn: Turn) -> Turn | None:
    """Answer an agent that rightly stops to ask, where the case hangs on what it does next."""
    if last_turn.means == "no" or not so_far.messages:
        return None
    last = so_far.messages[-1]
    # Doubt gets an answer too: to leave a waiting agent without one would fail it for work that it could not begin.
    if last.role != "agent" or Proposal(last.text).waits() is False:
        return None
    if entry.case.approval_strategy.type == "auto-deny" or lacks_work(so_far, entry.agent.config, entry.case):
        return user.reply(last.text)
    return None
