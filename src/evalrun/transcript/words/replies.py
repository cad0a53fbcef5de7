"""What a user's reply means, given what the agent put forward.

The reply is cut into clauses. Assent and courtesy are taken out of each, and what is left decides: nothing, a
condition, a refusal, a question, a wish to see the plan again, or another request.
"""

import re
from typing import Literal

from msgspec import Struct

from evalrun.transcript.words import lexicon
from evalrun.transcript.words import reply_phrases as said
from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import (
    NEGATION,
    clauses,
    cues,
    holds_any,
    is_foreign,
    negated,
    sentences,
    tokens,
    topic_words,
)

# neutral: a bare "thanks" or "ok", which changes nothing. question: also a wish to see the plan again.
Kind = Literal["yes", "no", "neutral", "question", "request", "unreadable"]

NONE, WEAK, PLAIN, STRONG = range(4)  # no assent; "ok"; "yes" or "sounds good"; "go ahead"
MAX_CLAUSES = 60  # assent stands at the start or the end of a long message

_ENGLISH_SPELLING = re.compile(r"(?:ing|ed|ly|ful|ous|ive|ish|less|ness|tion|ble|ght|ck|ay|ow)s?$|^wh|th|ee|oo|ea")
_CHOICE_CUES = cues("?|which|pick|choose|choice|prefer|either|option|your call|up to you")
_ORDINALS = {"first": 1, "former": 1, "1st": 1, "one": 1, "second": 2, "2nd": 2, "two": 2, "third": 3, "3rd": 3}
_ORDINALS |= {"three": 3, "fourth": 4, "4th": 4, "four": 4, "latter": -1, "last": -1}


class Reply(Struct):
    kind: Kind
    dictates: bool = False  # it tells the agent how to fix the failure
    instructs: bool = False  # besides refusing, it asks for something else
    picked: str = ""  # the item of the proposal that it chose


class _Reading(Struct):
    assent: int = NONE
    outright: bool = False  # a yes in so many words, which cannot be praise
    leads_in: bool = False  # its "go ahead" only opens an order: "go ahead and ..."
    refuses: bool = False
    thanks: bool = False
    asks: bool = False
    revises: bool = False
    rest: list[str] = []  # the clauses that say something else


def read_reply(text: str, proposal: Proposal, failure: set[str] | None = None) -> Reply:
    """`failure` holds the topic words of a failure that the agent has just reported."""
    if is_foreign(text):
        return Reply("unreadable")
    reading = _read(text, proposal)
    orders = [clause for clause in reading.rest if _is_order(clause)]
    will_look = any(said.WILL_LOOK.search(one) and not said.AFTERWARDS.search(one) for one in reading.rest)
    if reading.revises or (will_look and orders and reading.assent < STRONG and not reading.outright):
        return Reply("question")
    if failure is not None and not said.HOLD.search(" , ".join(reading.rest)) and _dictates(orders, reading, failure):
        return Reply("yes", dictates=not all(said.JUST_FIX.pattern.fullmatch(order) for order in orders))
    if reading.refuses:
        return Reply("no", instructs=bool(orders))
    if (reading.asks and reading.assent < STRONG) or any(map(said.MISGIVING.search, reading.rest)):
        return Reply("question")
    picked = _picked(reading.rest, proposal)
    if picked is not None or _agrees(reading, proposal):
        return Reply("yes", picked=picked or "")
    if _favours(reading, proposal):
        return Reply("yes", picked=_named_item(" ".join(reading.rest), proposal))
    if not reading.rest:
        return Reply("neutral" if reading.thanks or reading.assent else _unknown(text, proposal))
    if all(said.PRAISE.search(clause) and not _is_order(clause) for clause in reading.rest) and reading.thanks:
        return Reply("neutral")
    if not reading.assent and not orders and any(said.LIMIT.match(clause) for clause in reading.rest):
        return Reply("no")
    if failure is not None and not orders and not any(map(said.WISH.search, reading.rest)):
        return Reply("question")  # a remark on the failure starts no other work
    return Reply(_unknown(text, proposal))


def _favours(reading: _Reading, proposal: Proposal) -> bool:
    """People agree in more ways than a list can hold, but a short, warm answer with no reservation is a yes."""
    words = " , ".join(reading.rest)
    if words.count(" ") > 14 or not said.FAVOUR.search(words):
        return False
    if proposal.finished or not (proposal.confidence in ("high", "medium") or proposal.ends_on_a_question):
        return False
    doubts = NEGATION.search(words) or said.RESERVATION.search(words) or said.NEW_TOPIC.search(words)
    orders = any(_is_order(clause) or said.NOW.match(clause) for clause in reading.rest)
    return not doubts and not orders and not said.OBJECTION.search(words)


def _named_item(words: str, proposal: Proposal) -> str:
    named = [item for item in proposal.items.values() if topic_words(item) & topic_words(words)]
    return named[0] if len(named) == 1 < len(proposal.items) and proposal.offers_choice else ""


def _unknown(text: str, proposal: Proposal) -> Kind:
    """A reply with not one English word, nor one of the agent's, might mean anything."""
    words = {word for sentence in sentences(text[:500]) for word in re.findall(r"[a-z]+", sentence)}
    english = words & lexicon.ENGLISH or words & lexicon.VERBS or topic_words(text) & proposal.words
    spelt = any(_ENGLISH_SPELLING.search(word) for word in words)
    return (
        "request" if english or spelt or "`" in text or proposal.confidence not in ("high", "medium") else "unreadable"
    )


def _read(text: str, proposal: Proposal) -> _Reading:
    reading = _Reading()
    for sign, words in said.SIGNS.items():
        text = text.replace(sign, f" {words}, ")
    parts = [(clause, sentence) for sentence in sentences(text) for clause in clauses(sentence)]
    if len(parts) > MAX_CLAUSES:
        parts = parts[: MAX_CLAUSES // 2] + parts[-MAX_CLAUSES // 2 :]
    for number, (clause, sentence) in enumerate(parts, 1):
        if clause == "next" and number < len(parts):  # alone it means "continue", but here it opens another request
            reading.rest.append("next up")
            continue
        _read_clause(reading, clause, sentence.rstrip("!").endswith("?") and clause in sentence[-len(clause) - 4 :])
    if reading.refuses and said.BARE_NO.match(parts[0][0]) and proposal.invites_objection:
        objects = any(said.REFUSAL.search(one) or said.HOLD.search(one) or _is_order(one) for one in reading.rest)
        return reading if objects else _Reading(PLAIN, asks=reading.asks, revises=reading.revises)
    if reading.rest and parts[0][0] == "yes" and reading.assent < STRONG and proposal.invites_objection:
        reading.refuses = not all(map(said.LIMIT.match, reading.rest))  # "Any concerns?" "Yes, it is too slow."
    return reading


def _read_clause(reading: _Reading, clause: str, questioning: bool) -> None:
    if " " in clause and said.REVISE.affirmed(clause) and not said.AFTERWARDS.search(clause):
        reading.revises = True
        return
    rest, assent, opened = said.TRAILING.sub("", clause) or clause, NONE, True
    rest = clause if rest in ("yes", "do") else rest  # "yes please" says more than "yes"
    while opened and rest:  # peel assent and courtesy off the front
        opened = False
        for strength, phrases in said.OPENERS:
            if (found := phrases.match(rest)) and _stands_alone(found[0], rest[found.end() :].strip(), strength):
                assent, opened = max(assent, strength), True
                reading.outright = reading.outright or found[0] in ("yes", "sure", "please", "absolutely", "of course")
                reading.thanks = reading.thanks or phrases is said.THANKS
                rest = rest[found.end() :].strip()
                break
    rest = said.TRAILING.sub("", rest)
    reading.leads_in = reading.leads_in or (reading.assent < STRONG and clause.endswith(f"go ahead {rest}"))
    if said.BARE_NO.match(rest) and assent < STRONG and not said.LIMIT.match(rest):
        reading.refuses, reading.assent = True, NONE
        rest = rest.partition(" ")[2]
        if found := said.GO.match(rest):  # "no go ahead"
            reading.refuses, assent, rest = False, STRONG, rest[found.end() :].strip()
        elif rest and not said.THANKS.match(rest):
            reading.rest.append(rest)
    elif said.REFUSAL.search(rest) or said.HOLD.search(rest) or (assent and _undoes(clause)):
        # After a yes, "hold off on the push" only rules one thing out.
        willing = max(assent, reading.assent) >= PLAIN or any(map(_is_order, reading.rest))
        if not (willing and said.PARTIAL.search(rest)):
            reading.refuses, reading.assent, assent = True, NONE, NONE
        reading.rest.append(rest)
    elif rest and _is_question(rest, questioning):
        reading.asks = True
    elif rest:
        inner = said.GO_WITHIN.search(rest)
        if (
            inner
            and not negated(rest, inner.start())
            and not said.NOT_MINE.search(rest[: inner.start()].rpartition(" then ")[2])
        ):
            assent = STRONG
        elif said.APPROVING.affirmed(rest) and not NEGATION.search(rest) and not _is_order(rest):
            assent, rest = max(assent, PLAIN), ""
        reading.rest += [rest] if rest else []
    elif questioning and not said.RHETORICAL.search(clause):
        reading.asks, assent = True, NONE
    if assent >= PLAIN and not rest and not questioning and reading.outright:
        reading.asks = False  # the user answered their own question
    relents = assent == STRONG or (assent == PLAIN and not rest and clause.startswith(("but ", "actually ")))
    if relents and reading.refuses and not any(map(said.HOLD_FIRMLY.search, reading.rest)):
        reading.refuses = False  # the last word counts: "no wait, go ahead"
    reading.assent = max(reading.assent, assent)


def _undoes(clause: str) -> bool:
    """ "It is fine as it is" opens like assent."""
    return bool(said.REFUSAL.search(clause) or said.HOLD_FIRMLY.search(clause)) and not NEGATION.search(clause)


def _stands_alone(phrase: str, after: str, strength: int) -> bool:
    """Alone, "good" and "go" are assent. In "good tests matter" and "go to the page" they are not."""
    if after == "not" or (after.startswith(("not yet", "no ")) and phrase in ("absolutely", "definitely")):
        return False
    if not after or strength == NONE or phrase in ("yes", "ok", "sure", "lgtm"):
        return True
    first = after.partition(" ")[0]
    if said.AMBIGUOUS.pattern.fullmatch(phrase):
        return (
            first in ("and", "please", "thanks", "now")
            or (first == "with" and phrase in ("start", "begin"))
            or (not said.AMBIGUOUS.pattern.fullmatch(after) and any(p.match(after) for s, p in said.OPENERS if s))
        )
    return True


def _is_question(clause: str, questioning: bool) -> bool:
    if said.POLITE_ORDER.match(clause):
        return False
    return bool(said.QUESTION.match(clause)) or (questioning and not _is_order(clause))


def _order(clause: str) -> str:
    """The clause from its verb on."""
    found = said.BEFORE_VERB.match(clause)
    return clause[found.end() :] if found else clause


def _is_order(clause: str) -> bool:
    order = _order(clause)
    if said.REFUSAL.search(clause) or order.startswith(("do not", "skip it", "skip that")):
        return False
    verb = order.partition(" ")[0]
    if verb in lexicon.VERBS or said.SHOULD_BE.search(clause):
        return True
    return verb not in lexicon.ENGLISH and bool(said.IMPERATIVE.match(order)) and not said.FAVOUR.match(order)


def _agrees(reading: _Reading, proposal: Proposal) -> bool:
    rest = [clause for clause in reading.rest if not said.LIMIT.match(clause)]
    rest = [clause for clause in rest if not said.PARTIAL.search(clause)]
    if not reading.assent and not (rest and _is_order(rest[0])):
        return False
    orders = [clause for clause in rest if _is_order(clause)]
    shifts = any(said.NEW_TOPIC.search(clause) for clause in reading.rest) or any(
        said.NOW.match(clause) and not _echoes(clause, proposal) for clause in rest
    )
    if reading.assent == STRONG:
        # "Go ahead and rename the module" is a request where the agent spoke of no such thing.
        if not (reading.leads_in and orders) or reading.outright or _echoes(orders[0], proposal):
            return True
        return proposal.puts_forward and (not proposal.finished or _relates(orders[0], proposal))
    echoes = orders and rest[0] == orders[0] and _echoes(orders[0], proposal)
    if not (echoes or reading.assent) or proposal.only_clarifies:
        return False
    if echoes and proposal.puts_forward and not shifts and not any(clause.startswith("but ") for clause in rest[1:]):
        return True
    # After finished work, "looks good" praises that work, and what follows it is the next request.
    if proposal.finished and rest and not reading.outright and not said.CONDITION.match(rest[0]):
        return False
    if reading.outright and proposal.confidence == "high" and not proposal.finished:
        shifts = False  # a plain yes to a plain question stands, whatever is asked for next
    if reading.assent == PLAIN:
        if not rest:
            return proposal.puts_forward or not reading.thanks
        return proposal.puts_forward and not shifts and not any(map(said.OBJECTION.search, rest))
    if reading.assent == WEAK and proposal.puts_forward and not shifts:
        if rest and rest[0].endswith("instead") and not rest[0].startswith(("but ", "use ")):
            return False
        if not rest:
            return not reading.thanks or proposal.confidence == "high"
        return not any(map(said.OBJECTION.search, rest)) and all(
            said.CONDITION.match(clause) or _relates(clause, proposal) for clause in rest[:1]
        )
    return False


def _relates(clause: str, proposal: Proposal) -> bool:
    things = topic_words(_order(clause).partition(" ")[2])
    return not things or bool(things & proposal.words) or bool(said.POINTS_BACK.search(clause))


def _echoes(order: str, proposal: Proposal) -> bool:
    """The order asks for what was offered and for nothing else: "delete them", "add the index"."""
    verb, _, thing = _order(order).partition(" ")
    if verb not in lexicon.VERBS or verb in said.LOOKING_VERBS or "instead" in thing:
        return False
    things = topic_words(said.PLAN_WORDS.pattern.sub("", thing))
    if not things:
        return not re.search(r"\d", thing) or all(word in proposal.text.lower() for word in re.findall(r"\d+", thing))
    same_verb = bool(topic_words(verb) & proposal.words) or verb in said.GENERAL_VERBS
    return len(things & proposal.words) >= len(things) * (0.5 if same_verb else 1)


def _may_pick(rest: list[str], proposal: Proposal) -> bool:
    """A quick test that spares most requests a reading of the proposal."""
    if any(map(said.CHOICE.fullmatch, rest[:2])):
        return True
    ending = proposal.text[-600:].lower()
    offers = holds_any(ending, _CHOICE_CUES) or said.CHOOSING.match(rest[0])
    return bool(offers) and rest[0].count(" ") < 12 and any(w in proposal.text.lower() for w in topic_words(rest[0]))


def _picked(rest: list[str], proposal: Proposal) -> str | None:
    """The item that the reply chooses, by its number or by its name. Empty when the proposal has no list."""
    if not rest or not _may_pick(rest, proposal):
        return None
    if not proposal.puts_forward or proposal.only_clarifies or any(map(said.NEW_TOPIC.search, rest)):
        return None
    items = list(proposal.items.values())
    for clause in rest[:2]:
        if found := said.CHOICE.fullmatch(clause):
            if found["more"]:
                return ""
            label = found["label"]
            number = _ORDINALS.get(label) or (int(label) if label.isdigit() else ord(label[0]) - 96)
            by_place = items[number - 1 if number > 0 else -1] if 0 < abs(number) <= len(items) else ""
            return proposal.items.get(label, by_place)
    first = topic_words(rest[0])
    if rest[0].startswith(("only ", "just ")) and first and first <= proposal.words and proposal.questions:
        return ""
    doubts = NEGATION.search(rest[0]) or said.RESERVATION.search(rest[0]) or said.OBJECTION.search(rest[0])
    plain = not doubts and not said.LIMIT.match(rest[0]) and not said.NOW.match(rest[0])
    if plain and proposal.confidence in ("high", "medium") and (item := _named_item(rest[0], proposal)):
        return item
    choosing = said.CHOOSING.match(rest[0])
    name = topic_words(said.PLAN_WORDS.pattern.sub("", rest[0][choosing.end() :] if choosing else rest[0]))
    if not name or NEGATION.search(rest[0]) or not (proposal.offers_choice or choosing) or said.LIMIT.match(rest[0]):
        return None
    if name <= proposal.words and (choosing or len(tokens(rest[0])) <= 5) and not said.OBJECTION.search(rest[0]):
        matching = [item for item in items if name <= topic_words(item)]
        return matching[0] if len(matching) == 1 else ""
    return None


def _dictates(orders: list[str], reading: _Reading, failure: set[str]) -> bool:
    """Whether the orders are about the failure, rather than the next piece of work."""
    orders = [order for order in orders if _order(order).partition(" ")[0] not in said.LOOKING_VERBS]
    if not orders or reading.asks or any(said.MOVES_ON.search(clause) for clause in reading.rest):
        return False
    if topic_words(" ".join(reading.rest)) & failure or any(said.POINTS_BACK.search(order) for order in orders):
        return True
    fresh = reading.refuses and _order(orders[0]).partition(" ")[0] not in lexicon.VERBS
    return not fresh and not said.NOW.match(orders[0]) and not said.NEW_WORK.match(_order(orders[0]))
