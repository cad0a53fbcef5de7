"""What a user's reply means, given what the agent put forward.

A reply is a yes or a no only if the clauses beside its plain words cannot turn it round. It is a new request only if
nothing in it may be agreeing. All else is unclear.
"""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.reply_parts import (
    DOUBLE_NEGATIVE,
    QUESTION_WORD,
    Parts,
    orders_talk,
    split_reply,
    work_verb,
)
from evalrun.transcript.intent.text import NEGATION, Phrases, is_foreign, topic_words
from evalrun.transcript.intent.waivers import waives
from evalrun.transcript.model import Meaning

# neutral: a bare "thanks", which changes nothing. question: also a wish to see the plan again.
Kind = Literal["yes", "no", "neutral", "question", "request", "unclear"]

MAX_IDIOM = 7  # topic words; a reply with more has a subject of its own
MAX_ASIDE = 3  # topic words; a remark this short may undo the yes before it, as in "yes, one day"

_CHOICE = Phrases(
    r"(?:(?:lets |i would |i will )?(?:go (?:with|for)|do|use|take|pick|try|start with|with|implement) )?(?:the )?"
    r"(?:(?:option|number|approach|plan) )?#?(?P<label>\d|[a-e]|first|second|third)(?: one| option| approach)?"
    r"(?: please)?|both(?: please)?|all(?: of them| three)?(?: please)?"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3"}
_NUMBERED = re.compile(r"^\s*#?(\d)(?:[.):]|\s|$)", re.MULTILINE)
_FIGURE = re.compile(r"\d[\d.]*\d")
_REVISES = Phrases(r"(?:show|send|give|tell) me .*(?:again|first|before)|(?:revise|rework|redo) (?:the|your) plan")
_LATER = Phrases(r"(?<!than )(?<!or )later|tomorrow|next (?:week|month|sprint)|(?<!the )first$|^(?:but )?first|^before")
_NAMES_THE_WORK = Phrases(
    r"both|all|(?:just )?that(?: one)?$|the|as long as|(?:to|for|with) (?:the (?:change|fix)|\S+\.\w+)"
)
_ANY_WORK = topic_words("implement apply start code build")
_COMPLAINS = Phrases(
    r"\w*errors?|fail\w*|broken?|still|(?<!any )issues?|bugs?|missing|should|(?<!no )problems?",
    r"(?:went|is|are|the) wrong|crash\w*",
    r"not (?:\w+ )?(?:work|load|show|appear|open|display|see the|chang|sav|updat|render)\w*",
)
_NEW_TOPIC = Phrases(r"^(?:and |so )?(?:now|next)|another|unrelated|separately|by the way|different")
_NAMES_A_THING = re.compile(r"[a-z]\d|\w[./_]\w|^[/@]\w")
_PERSONAL = Phrases(r"i|me|my|you|your\w*|we|it|that|this|them")

# The lists below decide nothing. They only mark a reply as one that must not be decided.
_TAKES_BACK = Phrases(  # even an outright "go ahead"
    r"wait|(?:hold|hang) (?:on|off)|^actually|actually (?:no|not|do not)|scratch that|forget|myself|nothing",
    r"later|tomorrow|next (?:week|month|sprint)|first$|(?:until|once|after|before|unless) (?:i|we|you|the|it)",
    r"^(?:if|when|except)|^but .*not|not (?:today|this \w+|now|\w+ yet)|better not|no further",
)
_DELAYS = Phrases(rf"{_TAKES_BACK}|until|once|after|before|yet|\w+day|let me|instead|come back|in (?:principle|a \w+$)")
_DOUBTS = Phrases(rf"{NEGATION}|if|but|though|however|maybe|i (?:will|would|need|want)|idea|\w+ me")
_MAY_AGREE = Phrases(
    r"yes|^sure|agree\w*|approv\w+|go (?:ahead|for|with|on)|proceed|continue|(?:sounds?|looks?) (?:\w+ )?good",
    r"(?:do|implement|apply|try|build|make|fix|run|put|have at) (?:it|that|this|them|those|so|all)(?: again| in| so)?$",
    r"(?:your|that|this|the) (?:suggestion|proposal|recommendation|approach|idea)|(?:as|what) you \w+|former|latter",
    str(DOUBLE_NEGATIVE),
    r"please do|exactly|why not|option \w|(?:that|this) one",
)
_MAY_SUGGEST = Phrases(
    r"(?:how|what) about|why (?:\w+ ){0,2}not(?: you|$)|what are you|who am i|(?:would|could|can) you|you could"
)
_NO_CONSENT = Phrases(r"and (?:you|i|we) (?:are|am|will)|(?:that|this|it) (?:is|was) (?:the|what) .*i \w+ed")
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
    if any(map(_REVISES.affirmed, parts.rest)) or (failure is None and _puts_off(parts, proposal)):
        return Reply(kind="question")
    if _answers_each_question(text, proposal):
        return Reply(kind="yes")
    if "no" in parts.plain:
        return Reply(kind="unclear" if _may_be_no_refusal(parts, proposal, failure) else "no")
    if failure is None and _moves_on(parts, proposal):
        return Reply(kind="request")
    delays = _TAKES_BACK if "go" in parts.plain else _DELAYS
    if (parts.agrees or failure is not None) and any(map(delays.search, parts.left)):
        return Reply(kind="unclear")
    if (label := _choice(parts, proposal)) is not None:
        return Reply(kind="yes", picked=proposal.items.get(label, ""))
    if failure is not None and _dictates(parts, failure):
        return Reply(kind="yes", dictates=parts.names_work)
    if not parts.left:
        return Reply(kind=_read_plain_words(text, parts, proposal))
    if parts.agrees:
        return Reply(kind=_read_yes(parts, proposal) if parts.decides else _read_ok(parts, proposal))
    return Reply(kind=_read_other(text, parts, proposal, failure))


@lru_cache(maxsize=256)  # many cases say the same "Yes."
def meaning_in_any_context(text: str) -> Meaning | None:
    """What a reply means whatever the agent has said before it. None if that matters, or the words are unclear."""
    offer = Proposal("Shall I proceed?")
    kind, parts = read_reply(text, offer).kind, split_reply(text)
    if kind in ("request", "question"):
        # A bare order may be the very thing that the agent offers, or the fix for a failure.
        orders = any(map(work_verb, parts.rest)) and not any(map(_NEW_TOPIC.search, parts.rest))
        return None if orders else "request"
    return "no" if kind == "no" else "yes" if kind == "yes" else None


def picked_item(text: str, proposal: Proposal) -> str:
    """The item of the proposal that a reply such as "option 2, please" points to."""
    return proposal.items.get(_choice(split_reply(text), proposal) or "", "")


def _answers_each_question(text: str, proposal: Proposal) -> bool:
    """Whether it is a list of answers to the list of questions on which the agent's work hangs."""
    numbered = list(_NUMBERED.finditer(text))
    if len(numbered) < 2 or topic_words(text[: numbered[0].start()]) - {"answer"}:
        return False
    return len(proposal.questions) > 1 and bool(proposal.waits())


def _puts_off(parts: Parts, proposal: Proposal) -> bool:
    """Whether it leaves the proposal for later, or wants something else first, and orders none of it."""
    if parts.decides or "no" in parts.plain or not any(map(_LATER.affirmed, parts.left)):
        return False
    if parts.agrees:  # "fine, the docs can come later" agrees
        return any(map(orders_talk, parts.rest)) and not any(map(work_verb, parts.rest))
    may_order = any(work_verb(one) or _MAY_AGREE.search(one) or _touches(one, proposal) for one in parts.left)
    return not may_order and bool(_LATER.search(parts.left[-1]))  # a later clause may think better of it


def _may_be_no_refusal(parts: Parts, proposal: Proposal, failure: str | None) -> bool:
    asked = proposal.questions[-1] if proposal.questions else ""
    if parts.agrees or _INVITES_A_NO.search(asked):
        return True
    if not parts.rest:
        return False
    picks_another = " or " in asked or any(_MAY_AGREE.affirmed(one) or _CHOICE.fullmatch(one) for one in parts.rest)
    dictates_another_fix = failure is not None and any(map(work_verb, parts.rest))  # "no, pin it instead"
    finds_fault = proposal.after_work and not proposal.offers  # "no, that is too dark"
    return picks_another or dictates_another_fix or finds_fault


def _moves_on(parts: Parts, proposal: Proposal) -> bool:
    """Whether an "ok" or a word of praise only leads in to other work."""
    if "ok" not in parts.plain or parts.decides or not parts.rest or any(map(_MAY_AGREE.search, parts.left)):
        return False
    if not proposal.puts_forward:
        return _has_own_subject(parts) or any(map(work_verb, parts.rest))
    first = parts.rest[0]
    is_new = _NEW_TOPIC.search(first) and len(topic_words(" ".join(parts.left))) > 2
    return bool(is_new) and not _touches(first, proposal) and not _takes_up(first, proposal)


def _choice(parts: Parts, proposal: Proposal) -> str | None:
    """The label of the option that the reply picks. It is empty for all of them, and None for no choice."""
    found = _CHOICE.fullmatch(parts.rest[0]) if parts.rest else None
    if not found or not proposal.puts_forward or parts.questions or any(map(_DELAYS.search, parts.rest[1:])):
        return None
    return _ORDINALS.get(found["label"], found["label"] or "")


def _dictates(parts: Parts, failure: str) -> bool:
    """Whether it orders work on the failure."""
    orders = list(filter(work_verb, parts.rest))
    if not orders or parts.questions or any(map(_NEW_TOPIC.search, parts.rest)):
        return False
    about = topic_words(f"fix {failure}")
    return any(topic_words(order) & about or " it " in order for order in orders)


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
    """An outright yes with more beside it."""
    outright = "go" in parts.plain
    if any(question.startswith("but ") for question in parts.questions):
        return "unclear" if outright else "question"
    if parts.questions and not (outright or "please" in parts.plain):
        return "unclear"
    if any(map(orders_talk, parts.rest[:1])) or any(map(is_foreign, parts.rest)):
        return "unclear"
    if (proposal.finished and not proposal.puts_forward) or (proposal.asks_for_a_fact and not outright):
        return "unclear"
    if any(_NO_CONSENT.match(clause) for clause in parts.rest[:1]):
        return "unclear"
    remarks = [clause for clause in parts.remarks if not _NAMES_THE_WORK.match(clause)]
    if outright or not remarks:
        return "yes"
    figurative = remarks == parts.rest and len(topic_words(" ".join(remarks))) <= MAX_ASIDE
    return "unclear" if figurative or any(map(_DOUBTS.search, remarks)) else "yes"


def _read_ok(parts: Parts, proposal: Proposal) -> Kind:
    """An "ok" or a word of praise with more beside it. That must take the proposal up, or amend it."""
    if parts.questions:
        return "unclear" if parts.rest or any(map(_MAY_AGREE.search, parts.questions)) else "question"
    if any(_takes_up(clause, proposal) for clause in parts.rest) and not any(map(_DOUBTS.search, parts.remarks)):
        return "yes"
    first = parts.rest[0]
    is_order = work_verb(first) and not _DOUBTS.search(first.removeprefix("but "))
    if not is_order or not proposal.offers or proposal.waits() is False:
        return "unclear"
    follows_on = first.startswith(("but ", "lets ")) or first.endswith((" it", " that", " them"))
    return "yes" if follows_on or _touches(first, proposal) else "unclear"


def _read_other(text: str, parts: Parts, proposal: Proposal, failure: str | None) -> Kind:
    """A reply with no plain yes or no."""
    first, size = parts.left[0], len(topic_words(text))
    if parts.rest and proposal.offers and _takes_up(first, proposal):
        return "unclear" if parts.questions or any(map(_DELAYS.search, parts.rest)) else "yes"
    may_agree = any(map(_MAY_AGREE.search, parts.left)) and (proposal.puts_forward or not proposal.finished)
    only_asks = (
        parts.questions and all(map(orders_talk, parts.rest)) and not any(map(_MAY_SUGGEST.search, parts.questions))
    )
    if (
        only_asks
        and not may_agree
        and (QUESTION_WORD.match(parts.questions[0]) or size > MAX_ASIDE or not proposal.offers)
    ):
        return "question"
    if may_agree or failure is not None:
        return "unclear"
    if not proposal.puts_forward and (size > 2 or work_verb(first) not in ("", "do")):
        return "request"
    may_pick = (work_verb(first) or size <= MAX_IDIOM) and _touches(first, proposal)
    repeats_a_figure = size <= MAX_ASIDE and any(figure in proposal.text for figure in _FIGURE.findall(text))
    if proposal.offers and (may_pick or repeats_a_figure or _NUMBERED.match(text)):
        return "unclear"
    # After finished work, any statement that is about neither side is news of that work.
    is_news = any(len(topic_words(one)) > 2 and not _PERSONAL.search(one) for one in parts.left)
    return "request" if _has_own_subject(parts) or (is_news and proposal.finished) else "unclear"


def _has_own_subject(parts: Parts) -> bool:
    """A figure of speech for yes or no is short, and neither names, orders nor finds fault with anything."""
    words = " ".join(parts.left)
    if len(topic_words(words)) > MAX_IDIOM or _NAMES_A_THING.search(words) or _COMPLAINS.search(words):
        return True
    substantial = [clause for clause in parts.left if len(topic_words(clause)) > 2]
    return any(work_verb(one) or orders_talk(one) or _NEW_TOPIC.search(one) for one in substantial)


def _takes_up(clause: str, proposal: Proposal) -> bool:
    """Whether it orders the very thing that was offered: each word of it is the agent's."""
    if not work_verb(clause) or _DOUBTS.search(clause) or _TAKES_BACK.search(clause) or not proposal.puts_forward:
        return False
    words = topic_words(clause)
    return bool(words) and words - _ANY_WORK <= proposal.offered_words


def _touches(clause: str, proposal: Proposal) -> bool:
    """Whether it may be about what was offered: most of its words are in the offer."""
    words = topic_words(clause) - _ANY_WORK
    return 2 * len(words & proposal.offered_words) > len(words)
