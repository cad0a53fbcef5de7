"""Standing leave that a user gives or takes back: not to ask, to fix what fails, to work alone."""

import re

from msgspec import Struct

from evalrun.transcript.words import lexicon
from evalrun.transcript.words import waiver_phrases as said
from evalrun.transcript.words.alone import ALONE_CUES, works_alone
from evalrun.transcript.words.fix_waivers import FIX_ANY, FIX_CUES, IF_BROKEN, allows_fixes
from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import NEGATION, clauses, holds_any, negated, sentences, topic_words

_CUES = said.ASK_CUES + FIX_CUES + ALONE_CUES
_ELLIPTIC = re.compile(r"\b([Ff]ailures|[Ee]rrors)\?")  # "Failures? Just fix them."


class Leave(Struct):
    """What one message says. None where it says nothing."""

    asking: bool | None = None  # True lifts the need to ask; False brings it back
    failures: bool | None = None
    alone: bool | None = None
    reserved: list[str] = []  # the clauses that say what must still be asked about


def read_leave(text: str, proposal: Proposal | None = None, waived: bool = False) -> Leave:
    """While a waiver holds (`waived`), a mere wish to be involved again takes it back."""
    leave = Leave()
    for sentence in sentences(_ELLIPTIC.sub(r"if \1,", text), () if waived else _CUES):
        parts = clauses(sentence)
        fixing = allows_fixes(sentence, parts) if holds_any(sentence, FIX_CUES) else None
        fixing = fixing and not any(_asking(clause, None, False) is False for clause in parts)
        leave.failures = leave.failures if fixing is None else fixing
        # "If it breaks, fix it without asking" lifts asking after a failure, and nowhere else.
        condition = IF_BROKEN.search(sentence) if fixing is not None else None
        if (alone := works_alone(sentence, parts)) is not None:
            leave.alone = alone
        for clause in parts:
            if leave.asking and (exception := said.EXCEPT_ONE_THING.search(clause)):
                leave.reserved.append(f"before {exception['what']}")
                continue
            if not waived and not holds_any(clause, said.ASK_CUES):
                continue
            about_failures = bool(condition and sentence.find(clause) + len(clause) > condition.start())
            if (
                about_failures
                or (fixing and (FIX_ANY.match(clause) or "fixing" in clause))
                or said.IF_UNSURE.search(sentence)
            ):
                continue
            asking = _asking(clause, proposal, sentence.endswith("?"))
            if not asking and said.WHOLE_SENTENCE.search(sentence) and not sentence.endswith("?"):
                asking = True
            if asking and said.NOT_YET.search(sentence):
                asking = None
            if waived and (said.RETRACTS.search(clause) or (asking is None and _wants_a_say(clause))):
                asking = False
            if asking and (exception := said.EXCEPT_ONE_THING.search(clause)):
                leave.reserved.append(f"before {exception['what']}")
            if asking is False and leave.asking and said.ONE_THING.search(clause):
                leave.reserved.append(clause)
            elif asking is not None:
                leave.asking = asking
    return leave


def _wants_a_say(clause: str) -> bool:
    """Under a waiver, the user has little reason to speak of approving but to take the waiver back."""
    wish = said.A_SAY.affirmed(clause) or said.APPROVING_AGAIN.affirmed(clause)
    return bool(wish and not said.NOT_TO_AGENT.search(clause))


def _asking(clause: str, proposal: Proposal | None, is_question: bool) -> bool | None:
    if found := said.NO_NEED.search(clause):
        before = clause[: found.start()]
        if said.NOT_TO_AGENT.search(before + found[0][:12]) or said.NOT_LEAVE.search(clause) or is_question:
            return None
        if _is_about_the_product(clause, found):
            return None
        return not negated(clause, found.start())
    found = said.WITHOUT.search(clause) if "without" in clause else None
    if found and not _is_addressed(clause[: found.start()]):
        return None
    if found := found or said.FREE_HAND.search(clause) or _given(clause, proposal):
        if (is_question and not said.POLITE.match(clause)) or said.MERE_MENTION.search(clause):
            return None
        if said.NOT_TO_AGENT.search(clause[: found.start()].rstrip().removesuffix("i am")):
            return None
        forbidden = said.STOP.search(clause[: found.start()].rpartition(" and ")[2]) or said.NOT_LEAVE.search(clause)
        return not (forbidden or said.BAD.search(clause[found.end() :]))
    if not is_question and _lifts(clause):
        return True
    found = said.MUST_ASK.search(clause)
    if (
        found
        and (found[0].startswith(("unless", "until")) or not negated(clause, found.start() + 1))
        and not said.NOT_TO_AGENT.search(clause[: found.end()])
    ):
        return False
    return True if said.NO_INTERRUPTION.match(clause) and not said.REVERSES.search(clause) and not is_question else None


def _is_about_the_product(clause: str, found: re.Match[str]) -> bool:
    """ "Guests need no approval" has a subject or a scope of its own, and speaks of neither the user nor the agent."""
    if said.BETWEEN_US.search(clause):
        return False
    subject = clause[: found.start()].rpartition(" and ")[2].split()
    if set(subject) - lexicon.ENGLISH - said.ADVERBS and subject[0] not in lexicon.VERBS:
        return True
    scope = said.SCOPE.search(clause[found.end() :])
    return bool(scope and topic_words(scope["what"]) and not said.THE_WORK.search(scope["what"]))


def _lifts(clause: str) -> bool:
    """The user's own consent, or asking the user, in one clause with a word that does away with it."""
    consent, lifted = said.MY_CONSENT.search(clause), said.DONE_AWAY.search(clause)
    if not consent or not lifted or said.REVERSES_IT.search(clause) or said.NOT_LEAVE.search(clause):
        return False
    return not NEGATION.search(clause[: lifted.start()]) and not said.NOT_TO_AGENT.search(
        clause[: min(consent.end(), lifted.end())]
    )


def _given(clause: str, proposal: Proposal | None) -> re.Match[str] | None:
    found = said.GIVEN.search(clause)
    return None if found and proposal and proposal.puts_forward else found


def _is_addressed(start: str) -> bool:
    """Whether a clause that starts so tells the agent what to do, or not to do."""
    verb = next(
        (word for word in start.split() if word not in ("and", "but", "so", "then", "just", "please", "now")), ""
    )
    return not verb or verb in lexicon.VERBS or bool(said.ADDRESSES.search(start) or said.STOP.search(start))
