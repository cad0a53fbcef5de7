"""Whether the agent says how it would mend a failure."""

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.proposals import INTENDS, SEEKS_APPROVAL, Proposal, is_offer
from evalrun.transcript.intent.text import Phrases, file_names, is_foreign, stem

_PROPOSES = Phrases(r"(?:i|we) (?:would )?(?:propose|suggest|recommend)")
_SUGGESTS = Phrases(r"would|should|will|could|can|needs?|ha(?:s|ve) to|fix\w*|solve\w*|remedy|workaround|^\w+ing")
_LOOKING = Phrases(r"look|dig|investigate|debug|check|explain|show|read|inspect|diagnose|wait|stop|see|re-?run")
_MENDING = frozenset(map(stem, vocabulary.WORK_VERBS - {"do", "run", "test", "build", "start", "try", "rerun"}))


def proposes_fix(said: Proposal) -> bool | None:
    """None where that is unclear."""
    plans = [plan for sentence in said.sentences if (plan := _plan(sentence))]
    if any(map(_names_mending, plans)):
        return True
    if any((_PROPOSES.search(plan) or file_names(plan)) and not _LOOKING.search(plan) for plan in plans):
        return True
    if plans and all(map(_LOOKING.search, plans)):
        return False
    suggestive = (
        plans or said.questions or said.items or file_names(said.text) or is_foreign(said.text) or "```" in said.text
    )
    return None if suggestive or any(map(_SUGGESTS.search, said.sentences)) else False


def _plan(sentence: str) -> str:
    """The part of a sentence that says what the agent would do."""
    if found := INTENDS.affirmed(sentence) or SEEKS_APPROVAL.search(sentence):
        return sentence[found.start() :]
    return sentence if is_offer(sentence) else ""


def _names_mending(plan: str) -> bool:
    return not _MENDING.isdisjoint(map(stem, plan.replace("?", "").split()))
