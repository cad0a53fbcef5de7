"""Whether a reply picks what the agent offered: by an option's label, or in the agent's own words."""

import re

from evalrun.transcript.intent.orders import work_verb
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.reply_parts import DOUBTS, MAX_IDIOM, MAX_REMARK, NEW_TOPIC, Parts, may_decline
from evalrun.transcript.intent.text import Phrases, topic_words

HALF = 0.5
MOST = 0.75

_CHOICE = Phrases(
    r"(?:(?:lets |i would |i will |i )?(?:go with|go for|want|do|use|take|pick|try|start with|with|implement|like) )?"
    r"(?:(?:the )?(?:(?:options?|number|approach|plan|step|phase) )?#?(?P<label>\d|[a-e]|first|second|third)"
    r"(?: one| option| approach)?|both|all(?: \d| three)?(?: of \w+)?)(?: please)?"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3"}
_EARLY_NUMBER = re.compile(r"(?:\S+ ){0,4}#?\d\b(?!\.\d)")
_ANY_WORK = topic_words("implement apply start code build option step")


def picked_label(parts: Parts, proposal: Proposal) -> str | None:
    """The label of the option that the reply picks. It is empty for all of them, and None for no choice."""
    found = _CHOICE.fullmatch(parts.rest[0]) if parts.rest else None
    if not found or not proposal.puts_forward or parts.questions:
        return None
    return _ORDINALS.get(found["label"], found["label"] or "")


def takes_up(parts: Parts, proposal: Proposal) -> bool:
    """Whether it orders what was offered, amends it after an "ok", or is no more than an option of the question."""
    if not proposal.puts_forward or parts.questions:
        return False
    if len(parts.rest) == 1 and _is_an_option(parts.rest[0], proposal):
        return True
    order = next((order for order in parts.orders if not DOUBTS.search(order.removeprefix("but "))), None)
    if order is None:
        return False
    if not (parts.agrees and proposal.offers):
        return share_offered(order, proposal) >= MOST
    if order.startswith(("but ", "lets ")) or order.endswith((" it", " them")):
        return not any(map(NEW_TOPIC.search, parts.rest))
    return share_offered(order, proposal) > HALF


def may_pick(text: str, parts: Parts, proposal: Proposal) -> bool:
    """Whether it may point to the offer, by a number, by some of its words or by a short order."""
    if any(map(_CHOICE.fullmatch, parts.rest)) or (proposal.items and _EARLY_NUMBER.match(text)):
        return True
    if parts.size <= MAX_REMARK:
        may_reword_it = proposal.offers and any(not NEW_TOPIC.search(order) for order in parts.orders)
        return may_reword_it or share_offered(" ".join(parts.left), proposal) >= HALF
    leading = (parts.left if parts.size <= MAX_IDIOM else parts.orders)[:1]
    if any(share_offered(clause, proposal) > HALF for clause in leading):
        return True
    offered = topic_words(proposal.offer)
    if any(len(words & offered) >= max(2, len(words - offered)) for words in map(topic_words, parts.rest)):
        return True
    verbs = set(map(work_verb, parts.orders)) - {"do", "make", "add"}
    return not verbs.isdisjoint(proposal.offer.split())


def share_offered(clause: str, proposal: Proposal) -> float:
    """The share of its topic words that are the agent's. With none, it may go either way."""
    words = topic_words(clause) - _ANY_WORK
    return len(words & proposal.offered_words) / len(words) if words else HALF


def _is_an_option(clause: str, proposal: Proposal) -> bool:
    """As "globally" is of "Locally or globally?". A way out, such as "skip", agrees to nothing."""
    closing, words = " ".join(proposal.closing), topic_words(clause)
    if not proposal.offers or " or " not in closing or DOUBTS.search(clause) or may_decline(clause):
        return False
    return bool(words) and words <= topic_words(closing)
