"""The simulated user, who answers by the case's strategy."""

from evalrun.cases.schema import Strategy
from evalrun.cases.turn import Turn
from evalrun.opencode.events import PermissionAsked
from evalrun.transcript.intent.answers import asks_for_a_fact, plainly_agrees, plainly_refuses, read_answer
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.model import Question
from evalrun.transcript.regexes import search
from evalrun.transcript.tools import EDITING, neutral

YES = "Yes, go ahead."
NO = "No, do not do that."
ANY_WILL_DO = "I have no preference."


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
        """Pick an option that plainly says what the strategy decides, or else say it in words."""
        if asks_for_a_fact(question):
            question.answers = [_preferred(question.options) or ANY_WILL_DO]
            question.means = "request"
        elif self._decide(set(), [question.text]):
            willing = [option for option in question.options if _reads_as_yes(option, question)]
            question.answers = [next(filter(plainly_agrees, question.options), _preferred(willing) or YES)]
            question.means = "yes"
        else:
            question.answers = [next(filter(plainly_refuses, question.options), NO)]
            question.means = "no"

    def reply(self, said: str) -> Turn:
        """To an agent that has stopped to ask in words."""
        return Turn(text=YES, means="yes") if self._decide(set(), [said]) else Turn(text=NO, means="no")

    def _decide(self, tools: set[str], texts: list[str]) -> bool:
        if self.strategy.type != "smart":
            return self.strategy.type == "auto-approve"
        config = self.strategy.config

        def covered(names: list[str], patterns: list[str]) -> bool:
            return any(neutral(name) in tools for name in names) or any(
                search(pattern, text) for pattern in patterns for text in texts
            )

        if self.approvals == config.max_approvals or covered(config.denied_tools, config.deny_patterns):
            return False
        granted = covered(config.allowed_tools, config.approve_patterns) or config.default_decision
        self.approvals += granted
        return granted


def _reads_as_yes(option: str, question: Question) -> bool:
    """An option that the judge could not read might be a refusal, which the agent would rightly heed."""
    picked = Question(text=question.text, options=question.options, answers=[option])
    return read_answer(picked, Proposal(""), None).kind == "yes"


def _preferred(options: list[str]) -> str:
    """The option that the agent recommends, or else its first."""
    recommended = [option for option in options if "recommended" in option.lower()]
    return next(iter(recommended or options), "")
