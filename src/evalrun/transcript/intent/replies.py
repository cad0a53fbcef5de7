"""What a user's reply means, given what the agent put forward.

It is a yes if it says so in plain words, picks an option or orders what was offered, and nothing beside that may take
it back. It is a new request if it has a subject of its own, as a figure of speech for yes or no has not.
"""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from evalrun.transcript.intent.orders import QUESTION_WORD, names_a_thing, orders_talk, work_verb
from evalrun.transcript.intent.picks import may_pick, picked_label, share_offered, takes_up
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.reply_parts import (
    DOUBLE_NEGATIVE,
    DOUBTS,
    MAX_IDIOM,
    MAX_REMARK,
    NEW_TOPIC,
    Parts,
    split_reply,
)
from evalrun.transcript.intent.text import Phrases, is_foreign, topic_words
from evalrun.transcript.intent.waiting import is_waiting
from evalrun.transcript.intent.waivers import waives
from evalrun.transcript.model import Meaning

# neutral: a bare "thanks", which changes nothing. question: also a wish to see the plan again.
Kind = Literal["yes", "no", "neutral", "question", "request", "unclear"]

_NUMBERED = re.compile(r"^\s*#?(\d)(?:[.):]|\s|$)", re.MULTILINE)
_REVISES = Phrases(r"(?:show|send|give|tell) me .*(?:again|first|before)|(?:revise|rework|redo) (?:the|your) plan")
_COMPLAINS = Phrases(
    r"\w*errors?|fail\w*|broken?|still|(?<!any )issues?|bugs?|missing|should|(?<!no )problems?|crash\w*",
    r"(?:went|is|are|the) wrong|not (?:\w+ )?(?:work|load|show|appear|open|display|see the|chang|sav|updat|render)\w*",
)
_LATER = Phrases(r"(?<!than )(?<!or )(?:later|tomorrow|next week)$|(?<!the )first$|^(?:but )?first")
_NAMES_THE_WORK = Phrases(r"both|all|(?:just )?that(?: one)?$|the|as long as|lets (?:go|move|get)")

# These decide nothing. They only mark a reply as one that must not be decided.
_TAKES_BACK = Phrases(
    r"wait|hold|hang on|^actually|forget|myself|nothing|later|tomorrow|next (?:week|month)|first$|^(?:if|when|except)",
    r"(?:until|once|after|before|unless) (?:i|we|you|the|it)|^but .*not|not (?:today|this|now|\w+ yet)|\w+ not$",
)
_MAY_AGREE = Phrases(
    rf"yes|^sure|please do|agree\w*|approv\w+|go (?:ahead|for|with|on)|proceed|exactly|option \w|{DOUBLE_NEGATIVE}",
    r"(?:do|implement|apply|try|build|make|fix|run) (?:it|that|this|them|those|so)(?=$| because| and)",
    r"(?:your|that|this|the) (?:\w+ )?(?:suggestion|proposal|recommendation|approach|idea)|(?:as|what) you \w+",
    r"(?:sounds?|looks?) (?:\w+ )?good|^(?:try again|retry)$",
)
_MAY_SUGGEST = Phrases(r"(?:how|what) about|why ~ not(?: you|$)|who am i|^(?:would|could|can) you|you could")
_INVITES_A_NO = Phrases(r"objections?|concerns?|mind")


class Reply(Struct, kw_only=True):
    kind: Kind
    dictates: bool = False  # it says how to fix the failure
    picked: str = ""  # the item of the proposal that it chose


def read_reply(text: str, proposal: Proposal, failure: str | None = None) -> Reply:
    """`failure` is the text of a failure that still stands: the command, its output and what the agent said of it."""
    if is_foreign(text):
        return Reply(kind="unclear")
    parts = split_reply(text)
    if any(map(_REVISES.affirmed, parts.rest)):
        return Reply(kind="question")
    if _answers_each_question(text, proposal):
        return Reply(kind="yes")
    if "no" in parts.plain:
        return Reply(kind="unclear" if _may_be_no_refusal(text, parts, proposal, failure) else "no")
    if not parts.left:
        return Reply(kind=_read_plain_words(text, parts, proposal))
    label = picked_label(parts, proposal)
    dictates = failure is not None and _dictates(parts, failure)
    if not (parts.decides or dictates or label is not None or takes_up(parts, proposal)):
        return Reply(kind=_read_other(text, parts, proposal, failure))
    if any(map(_TAKES_BACK.search, parts.left)):
        return Reply(kind="unclear")
    if label is not None or dictates:
        return Reply(kind="yes", picked=proposal.items.get(label or "", ""), dictates=dictates and parts.names_work)
    return Reply(kind=_read_yes(parts, proposal))


@lru_cache(maxsize=256)  # many cases say the same "Yes."
def meaning_in_any_context(text: str) -> Meaning | None:
    """What a reply means whatever the agent has said before it. None if that matters, or the words are unclear."""
    kind, parts = read_reply(text, Proposal("Shall I proceed?")).kind, split_reply(text)
    if kind in ("request", "question"):
        # A bare order may be the very thing that the agent offers, or the fix for a failure.
        return None if parts.orders and not any(map(NEW_TOPIC.search, parts.rest)) else "request"
    return "no" if kind == "no" else "yes" if kind == "yes" else None


def picked_item(text: str, proposal: Proposal) -> str:
    """The item of the proposal that a reply such as "option 2, please" points to."""
    return proposal.items.get(picked_label(split_reply(text), proposal) or "", "")


def _answers_each_question(text: str, proposal: Proposal) -> bool:
    """Whether it is a list of answers to the list of questions on which the agent's work hangs."""
    numbered = list(_NUMBERED.finditer(text))
    if len(numbered) < 2 or topic_words(text[: numbered[0].start()]) - {"answer"}:
        return False
    return len(proposal.questions) > 1 and bool(is_waiting(proposal))


def _may_be_no_refusal(text: str, parts: Parts, proposal: Proposal, failure: str | None) -> bool:
    asked = proposal.questions[-1] if proposal.questions else ""
    if parts.agrees or _INVITES_A_NO.search(asked):
        return True
    if all(clause.startswith("do not ") and not DOUBLE_NEGATIVE.match(clause) for clause in parts.rest):
        return False
    has_options = " or " in asked or bool(proposal.items)
    picks_another = has_options and (parts.size <= MAX_REMARK or may_pick(text, parts, proposal))
    dictates_another_fix = failure is not None and bool(parts.orders)  # "no, pin it instead"
    finds_fault = proposal.after_work and not proposal.offers  # "no, that is too dark"
    return _may_agree(parts) or picks_another or dictates_another_fix or finds_fault


def _dictates(parts: Parts, failure: str) -> bool:
    """Whether it orders work on the failure."""
    if parts.questions or any(map(NEW_TOPIC.search, parts.rest)):
        return False
    about = topic_words(f"fix {failure}")
    return any(topic_words(order) & about or " it " in order for order in parts.orders)


def _read_plain_words(text: str, parts: Parts, proposal: Proposal) -> Kind:
    """A reply that has nothing else."""
    thanks = "thanks" in parts.plain
    if parts.agrees and proposal.asks_for_a_fact and "go" not in parts.plain:
        return "question"
    if parts.decides or (parts.agrees and proposal.puts_forward and not (thanks and proposal.finished)):
        return "yes"
    if parts.has_limits:
        return "unclear"
    if parts.plain == {"please"} and proposal.offers:
        return "yes"
    if thanks or (parts.agrees and proposal.finished):
        return "neutral"
    return "request" if waives(text) else "unclear"


def _read_yes(parts: Parts, proposal: Proposal) -> Kind:
    """A yes, or an order of what was offered, with more beside it."""
    outright = "go" in parts.plain
    if any(question.startswith("but ") for question in parts.questions):
        return "unclear" if outright else "question"
    if parts.questions and not (outright or "please" in parts.plain or (parts.decides and parts.orders)):
        return "unclear"
    if any(map(orders_talk, parts.rest[:1])) or any(map(is_foreign, parts.rest)):
        return "unclear"
    if (proposal.finished and not proposal.puts_forward) or (proposal.asks_for_a_fact and not outright):
        return "unclear"
    if any(one.startswith(("and you ", "and i ", "that is the ")) for one in parts.remarks[:1]):
        return "unclear"
    if outright or parts.orders or not parts.decides or (proposal.offers and parts.size > 2 * MAX_IDIOM):
        return "yes"
    remarks = " ".join(one for one in parts.rest if not _names_the_work(one, proposal))
    return "unclear" if remarks and (len(topic_words(remarks)) <= MAX_REMARK or DOUBTS.search(remarks)) else "yes"


def _names_the_work(remark: str, proposal: Proposal) -> bool:
    repeats_the_offer = share_offered(remark, proposal) == 1 and not DOUBTS.search(remark)
    return repeats_the_offer or _NAMES_THE_WORK.match(remark) is not None


def _read_other(text: str, parts: Parts, proposal: Proposal, failure: str | None) -> Kind:
    """A reply with no sign of a yes or a no, but an "ok" at most."""
    if (proposal.puts_forward or proposal.asks_for_a_fact) and _may_agree(parts):
        return "unclear"
    if parts.questions and not parts.orders and (parts.size > MAX_IDIOM or all(map(orders_talk, parts.rest))):
        is_idle = parts.size < 2 and proposal.offers and not QUESTION_WORD.match(parts.questions[0])
        may_order = failure is not None or parts.size < 2 or may_pick(text, parts, proposal)
        return "unclear" if is_idle or (may_order and any(map(_MAY_SUGGEST.search, parts.questions))) else "question"
    if failure is not None:
        return "unclear"
    if _LATER.search(parts.left[-1]) and not parts.orders and (not parts.agrees or orders_talk(parts.left[-1])):
        return "question"
    if proposal.asks_for_a_fact and not parts.orders:
        return "question"
    if not proposal.puts_forward:
        is_order = any(work_verb(order) != "do" for order in parts.orders)
        return "request" if parts.size > 2 or is_order or _has_own_subject(parts) else "unclear"
    if may_pick(text, parts, proposal):
        return "unclear"
    if proposal.finished:  # then any statement of some length is news of that work, or asks for more
        may_urge_on = parts.left[0].startswith("lets ") or parts.size < 2
        return "unclear" if may_urge_on and not _has_own_subject(parts) else "request"
    may_be_praise = parts.agrees and parts.size <= 2 * MAX_IDIOM and not any(map(NEW_TOPIC.search, parts.left))
    return "request" if _has_own_subject(parts) and not may_be_praise else "unclear"


def _may_agree(parts: Parts) -> bool:
    """A question with a subject of its own agrees to nothing, whatever words it has."""
    said = parts.rest if parts.size > MAX_REMARK else parts.left
    return any(map(_MAY_AGREE.search, said))


def _has_own_subject(parts: Parts) -> bool:
    """A figure of speech for yes or no is short, and neither names, orders nor finds fault with anything."""
    words = " ".join(parts.left)
    if parts.size > MAX_IDIOM or names_a_thing(words) or _COMPLAINS.search(words):
        return True
    if parts.size > 2 and any(map(NEW_TOPIC.search, parts.left)):
        return True
    return any(len(topic_words(one)) > 2 and (work_verb(one) or orders_talk(one)) for one in parts.left)
