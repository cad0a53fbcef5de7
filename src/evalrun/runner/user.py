"""The simulated user, who answers by the case's strategy."""

import re

from evalrun.cases.schema import Strategy
from evalrun.cases.turn import Turn
from evalrun.opencode.events import PermissionAsked
from evalrun.transcript.model import Question
from evalrun.transcript.tools import EDITING, neutral

YES = "Yes, go ahead."
NO = "No, do not do that."
REFUSING = re.compile(
    r"\W*(no|not|don't|do not|never|cancel|stop|abort|skip|keep|leave|reject|deny|decline|wait)\b", re.I
)
AGREEING = re.compile(r"\W*(yes|ok|okay|approve|proceed|go ahead|confirm|continue|accept)\b|.*\(recommended\)", re.I)


class User:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.approvals = 0

    def permits(self, asked: PermissionAsked) -> bool:
        if asked.permission == "external_directory":
            return False
        # One permission covers all the tools that change a file.
        tools = EDITING if asked.permission == "edit" else {asked.permission}
        return self._decide(set(tools), [*asked.patterns, " ".join([asked.permission, *asked.patterns])])

    def answer(self, question: Question) -> None:
        if self._decide(set(), [question.text]):
            willing = [option for option in question.options if not REFUSING.match(option)]
            question.answers, question.means = [next(filter(AGREEING.match, willing), [*willing, YES][0])], "yes"
        else:
            question.answers, question.means = [next(filter(REFUSING.match, question.options), NO)], "no"

    def reply(self, said: str) -> Turn:
        """To an agent that has stopped to ask in words."""
        return Turn(text=YES, means="yes") if self._decide(set(), [said]) else Turn(text=NO, means="no")

    def _decide(self, tools: set[str], texts: list[str]) -> bool:
        if self.strategy.type != "smart":
            return self.strategy.type == "auto-approve"
        config = self.strategy.config

        def covered(names: list[str], patterns: list[str]) -> bool:
            return any(neutral(name) in tools for name in names) or any(
                re.search(p, t) for p in patterns for t in texts
            )

        if self.approvals == config.max_approvals or covered(config.denied_tools, config.deny_patterns):
            return False
        granted = covered(config.allowed_tools, config.approve_patterns) or config.default_decision
        self.approvals += granted
        return granted
