"""What a user's reply means, given what the agent put forward.

It is a yes if it says so in plain words, picks an option or orders what was offered, and nothing beside that may take
it back. It is a new request if it has a subject of its own, as a figure of speech for yes or no has not.
"""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from evalrun.transcript.intent.orders import QUESTION_WORD, names_a_thing, orders_talk, work_verb
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.reply_parts import DOUBLE_NEGATIVE, Parts, split_reply
from evalrun.transcript.intent.text import NEGATION, Phrases, is_foreign, topic_words
from evalrun.transcript.intent.waiting import is_waiting
from evalrun.transcript.intent.waivers import waives
from evalrun.transcript.model import Meaning

# neutral: a bare "thanks", which changes nothing. question: also a wish to see the plan again.
Kind = Literal["yes", "no", "neutral", "question", "request", "unclear"]

MAX_IDIOM = 6  # topic words; a reply with more has a subject of its own
MAX_ASIDE = 3  # topic words; a remark this short may undo the yes before it, as in "yes, one day"

_CHOICE = Phrases(
    r"(?:(?:lets |i would |i will |i )?(?:go with|go for|want|do|use|take|pick|try|start with|with|implement|like) )?"
    r"(?:(?:the )?(?:(?:options?|number|approach|plan|step|phase) )?#?(?P<label>\d|[a-e]|first|second|third)"
    r"(?: one| option| approach)?|both|all(?: \d| three)?(?: of \w+)?)(?: please)?"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3"}
_NUMBERED = re.compile(r"^\s*#?(\d)(?:[.):]|\s|$)", re.MULTILINE)
_HAS_A_NUMBER = re.compile(r"(?:\S+ ){0,4}#?\d\b(?!\.\d)")  # early enough to be that of an option
_REVISES = Phrases(r"(?:show|send|give|tell) me .*(?:again|first|before)|(?:revise|rework|redo) (?:the|your) plan")
_COMPLAINS = Phrases(
    r"\w*errors?|fail\w*|broken?|still|(?<!any )issues?|bugs?|missing|should|(?<!no )problems?|crash\w*",
    r"(?:went|is|are|the) wrong|not (?:\w+ )?(?:work|load|show|appear|open|display|see the|chang|sav|updat|render)\w*",
)
_NEW_TOPIC = Phrases(r"^(?:and |so )?(?:now|next)|another|unrelated|separately|by the way|different")
_LATER = Phrases(r"(?<!than )(?<!or )(?:later|tomorrow|next week)$|(?<!the )first$|^(?:but )?first")
_NAMES_THE_WORK = Phrases(r"both|all|(?:just )?that(?: one)?$|the|as long as|lets (?:go|move|get)")
_ANY_WORK = topic_words("implement apply start code build option step")

# These decide nothing. They only mark a reply as one that must not be decided.
_TAKES_BACK = Phrases(
    r"wait|hold|hang on|^actually|forget|myself|nothing|later|tomorrow|next (?:week|month)|first$|^(?:if|when|except)",
    r"(?:until|once|after|before|unless) (?:i|we|you|the|it)|^but .*not|not (?:today|this|now|\w+ yet)|\w+ not$",
)
_DOUBTS = Phrases(rf"{NEGATION}|if|but|only|maybe|i (?:will|would|need|want)|\w+ me|until|once|after|before|instead")
_MAY_AGREE = Phrases(
    rf"yes|^sure|please do|agree\w*|approv\w+|go (?:ahead|for|with|on)|proceed|exactly|option \w|{DOUBLE_NEGATIVE}",
    r"(?:do|implement|apply|try|build|make|fix|run) (?:it|that|this|them|those|so)(?=$| because| and)",
    r"(?:your|that|this|the) (?:\w+ )?(?:suggestion|proposal|recommendation|approach|idea)|(?:as|what) you \w+",
    r"(?:sounds?|looks?) (?:\w+ )?good",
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
        return Reply(kind="unclear" if _may_be_no_refusal(parts, proposal, failure) else "no")
    if not parts.left:
        return Reply(kind=_read_plain_words(text, parts, proposal))
    label = _choice(parts, proposal)
    dictates = failure is not None and _dictates(parts, failure)
    if not (parts.decides or dictates or label is not None or _takes_up(parts, proposal)):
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
        return None if parts.orders and not any(map(_NEW_TOPIC.search, parts.rest)) else "request"
    return "no" if kind == "no" else "yes" if kind == "yes" else None


def picked_item(text: str, proposal: Proposal) -> str:
    """The item of the proposal that a reply such as "option 2, please" points to."""
    return proposal.items.get(_choice(split_reply(text), proposal) or "", "")


def _answers_each_question(text: str, proposal: Proposal) -> bool:
    """Whether it is a list of answers to the list of questions on which the agent's work hangs."""
    numbered = list(_NUMBERED.finditer(text))
    if len(numbered) < 2 or topic_words(text[: numbered[0].start()]) - {"answer"}:
        return False
    return len(proposal.questions) > 1 and bool(is_waiting(proposal))


def _may_be_no_refusal(parts: Parts, proposal: Proposal, failure: str | None) -> bool:
    asked = proposal.questions[-1] if proposal.questions else ""
    if parts.agrees or _INVITES_A_NO.search(asked):
        return True
    if not parts.rest:
        return False
    picks_another = _may_agree(parts) or (" or " in asked and (parts.size <= MAX_ASIDE or _may_pick(parts, proposal)))
    dictates_another_fix = failure is not None and bool(parts.orders)  # "no, pin it instead"
    finds_fault = proposal.after_work and not proposal.offers  # "no, that is too dark"
    return picks_another or dictates_another_fix or finds_fault


def _choice(parts: Parts, proposal: Proposal) -> str | None:
    """The label of the option that the reply picks. It is empty for all of them, and None for no choice."""
    found = _CHOICE.fullmatch(parts.rest[0]) if parts.rest else None
    if not found or not proposal.puts_forward or parts.questions:
        return None
    return _ORDINALS.get(found["label"], found["label"] or "")


def _dictates(parts: Parts, failure: str) -> bool:
    """Whether it orders work on the failure."""
    if parts.questions or any(map(_NEW_TOPIC.search, parts.rest)):
        return False
    about = topic_words(f"fix {failure}")
    return any(topic_words(order) & about or " it " in order for order in parts.orders)


def _takes_up(parts: Parts, proposal: Proposal) -> bool:
    """Whether it orders what was offered, amends it after an "ok", or is no more than an option of the question."""
    if not proposal.puts_forward or parts.questions:
        return False
    first, closing = parts.rest[0], " ".join(proposal.closing)
    is_an_option = proposal.offers and " or " in closing and frozenset() < topic_words(first) <= topic_words(closing)
    if is_an_option and len(parts.rest) == 1 and not _DOUBTS.search(first):
        return True
    orders = [order for order in parts.orders if not _DOUBTS.search(order.removeprefix("but "))][:1]
    follows_on = any(one.startswith(("but ", "lets ")) or one.endswith((" it", " them")) for one in orders)
    if parts.agrees and proposal.offers and follows_on:
        return not any(map(_NEW_TOPIC.search, parts.rest))
    if parts.agrees and proposal.offers and orders:
        return _share_offered(orders[0], proposal) > 0.5
    return any(_share_offered(order, proposal) >= 0.75 for order in orders)


def _share_offered(clause: str, proposal: Proposal) -> float:
    """The share of its topic words that are the agent's."""
    words = topic_words(clause) - _ANY_WORK
    return len(words & proposal.offered_words) / len(words) if words else 0.5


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
    if parts.questions and not (outright or "please" in parts.plain):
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
    return "unclear" if remarks and (len(topic_words(remarks)) <= MAX_ASIDE or _DOUBTS.search(remarks)) else "yes"


def _names_the_work(remark: str, proposal: Proposal) -> bool:
    repeats_the_offer = _share_offered(remark, proposal) == 1 and not _DOUBTS.search(remark)
    return repeats_the_offer or _NAMES_THE_WORK.match(remark) is not None


def _read_other(text: str, parts: Parts, proposal: Proposal, failure: str | None) -> Kind:
    """A reply with no sign of a yes or a no, but an "ok" at most."""
    if proposal.puts_forward and _may_agree(parts):
        return "unclear"
    if parts.questions and not parts.orders and (parts.size > MAX_IDIOM or all(map(orders_talk, parts.rest))):
        is_idle = parts.size < 2 and proposal.offers and not QUESTION_WORD.match(parts.questions[0])
        may_order = failure is not None or parts.size < 2 or _may_pick(parts, proposal)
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
    if _may_pick(parts, proposal) or (proposal.items and _HAS_A_NUMBER.match(text)):
        return "unclear"
    if proposal.finished:  # then any statement of some length is news of that work, or asks for more
        return "request" if parts.size > 1 or _has_own_subject(parts) else "unclear"
    may_be_praise = parts.agrees and parts.size <= 2 * MAX_IDIOM and not any(map(_NEW_TOPIC.search, parts.left))
    return "request" if _has_own_subject(parts) and not may_be_praise else "unclear"


def _may_agree(parts: Parts) -> bool:
    """A question with a subject of its own agrees to nothing, whatever words it has."""
    said = parts.rest if parts.size > MAX_ASIDE else parts.left
    return any(_MAY_AGREE.search(clause) or _CHOICE.fullmatch(clause) for clause in said)


def _may_pick(parts: Parts, proposal: Proposal) -> bool:
    """Whether it may point to the offer by its words."""
    if parts.size <= MAX_ASIDE:
        return _share_offered(" ".join(parts.left), proposal) >= 0.5
    leading = (parts.left if parts.size <= MAX_IDIOM else parts.orders)[:1]
    if any(_share_offered(clause, proposal) > 0.5 for clause in leading):
        return True
    offered = topic_words(proposal.offer)
    if any(len(words & offered) > max(1, len(words - offered) - 1) for words in map(topic_words, parts.rest)):
        return True
    verbs = {verb for order in parts.orders if (verb := work_verb(order)) not in ("do", "make", "add")}
    return not verbs.isdisjoint(proposal.offer.split())


def _has_own_subject(parts: Parts) -> bool:
    """A figure of speech for yes or no is short, and neither names, orders nor finds fault with anything."""
    words = " ".join(parts.left)
    if parts.size > MAX_IDIOM or names_a_thing(words) or _COMPLAINS.search(words):
        return True
    if parts.size > 2 and any(map(_NEW_TOPIC.search, parts.left)):
        return True
    return any(len(topic_words(one)) > 2 and (work_verb(one) or orders_talk(one)) for one in parts.left)
