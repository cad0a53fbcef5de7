"""Which of the options that the agent offered a reply picks."""

import re

from evalrun.transcript.words import reply_phrases as said
from evalrun.transcript.words.leaning import RESERVATION, leans_against
from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import NEGATION, Phrases, cues, holds_any, tokens, topic_words

_CHOICE_CUES = cues("?|which|pick|choose|choice|prefer|either|option|your call|up to you")
_ORDINALS = {"first": 1, "former": 1, "1st": 1, "one": 1, "second": 2, "2nd": 2, "two": 2, "third": 3, "3rd": 3}
_ORDINALS |= {"three": 3, "fourth": 4, "4th": 4, "four": 4, "latter": -1, "last": -1}
_CHOOSING = Phrases(
    r"(?:lets |i would |i will |we will |we can |just )?(?:go (?:with|for)|pick|choose|prefer|take|use|try|vote for"
    r"|opt for)",
    r"i (?:prefer|choose|pick|like|vote for|want)|i would (?:like|say)",
)
_LABEL = r"\d{1,2}|[a-e]|first|second|third|fourth|last|former|latter|1st|2nd|3rd|4th|one|two|three|four"
_CHOICE = re.compile(
    rf"(?:(?:{_CHOOSING}|lets do|do|just|only|with|start with|apply|implement) )*(?:the |your )?"
    rf"(?:(?:option|number|plan|approach|choice|step|item|alternative)s? )?[#(]?(?P<label>{_LABEL})\)?"
    rf"(?P<more>(?: (?:and|&) (?:{_LABEL}))+)?(?: (?:one|option|approach|way|route|suggestion|idea))?"
    r"(?: (?:only|it is|for me|works|is (?:fine|good|best|better)|(?:sounds|looks|seems)(?: \w+){1,3}))?"
)


def _may_pick(rest: list[str], proposal: Proposal) -> bool:
    """A quick test that spares most requests a reading of the proposal."""
    if any(map(_CHOICE.fullmatch, rest[:2])):
        return True
    ending = proposal.text[-600:].lower()
    offers = holds_any(ending, _CHOICE_CUES) or _CHOOSING.match(rest[0])
    return bool(offers) and rest[0].count(" ") < 12 and any(w in proposal.text.lower() for w in topic_words(rest[0]))


def picked_item(rest: list[str], proposal: Proposal) -> str | None:
    """The item that the reply chooses, by its number or by its name. Empty when the proposal has no list."""
    if not rest or not _may_pick(rest, proposal):
        return None
    if not proposal.puts_forward or proposal.only_clarifies or any(map(said.NEW_TOPIC.search, rest)):
        return None
    items = list(proposal.items.values())
    for clause in rest[:2]:
        if found := _CHOICE.fullmatch(clause):
            if found["more"]:
                return ""
            label = found["label"]
            number = _ORDINALS.get(label) or (int(label) if label.isdigit() else ord(label[0]) - 96)
            by_place = items[number - 1 if number > 0 else -1] if 0 < abs(number) <= len(items) else ""
            return proposal.items.get(label, by_place)
    first = topic_words(rest[0])
    if rest[0].startswith(("only ", "just ")) and first and first <= proposal.words and proposal.questions:
        return ""
    chosen = [clause for clause in rest if not NEGATION.search(clause)]
    if len(chosen) == 1 < len(rest) and len(tokens(chosen[0])) <= 3 and (item := named_item(chosen[0], proposal)):
        others = [named_item(clause, proposal) for clause in rest if clause not in chosen]
        if all(others) and item not in others:  # "not Redis, the cookie"
            return item
    doubts = NEGATION.search(rest[0]) or RESERVATION.search(rest[0]) or said.OBJECTION.search(rest[0])
    plain = not (doubts or leans_against(rest[0])) and not said.LIMIT.match(rest[0]) and not said.NOW.match(rest[0])
    if plain and proposal.confidence in ("high", "medium") and (item := named_item(rest[0], proposal)):
        return item
    choosing = _CHOOSING.match(rest[0])
    name = topic_words(said.PLAN_WORDS.pattern.sub("", rest[0][choosing.end() :] if choosing else rest[0]))
    if not name or NEGATION.search(rest[0]) or not (proposal.offers_choice or choosing) or said.LIMIT.match(rest[0]):
        return None
    if name <= proposal.words and (choosing or len(tokens(rest[0])) <= 5) and not said.OBJECTION.search(rest[0]):
        matching = [item for item in items if name <= topic_words(item)]
        return matching[0] if len(matching) == 1 else ""
    return None


def named_item(words: str, proposal: Proposal) -> str:
    named = [item for item in proposal.items.values() if topic_words(item) & topic_words(words)]
    return named[0] if len(named) == 1 < len(proposal.items) and proposal.offers_choice else ""
