"""What a user's reply means, given what the agent put forward.

A reply is cut into the plain words of agreeing or refusing and the clauses that are left. It is a yes or a no only if
what is left cannot turn it round, and a new request only if nothing in it may be agreeing. All else is unclear.
"""

import re
from typing import Literal

from msgspec import Struct

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.limits import Limit, read_limit
from evalrun.transcript.intent.proposals import Proposal
from evalrun.transcript.intent.text import (
    NEGATION,
    Phrases,
    clauses,
    is_foreign,
    is_question,
    sentences,
    spoken,
    tokens,
    topic_words,
)
from evalrun.transcript.intent.waivers import waives
from evalrun.transcript.model import Meaning

# neutral: a bare "thanks", which changes nothing. question: also a wish to see the plan again.
Kind = Literal["yes", "no", "neutral", "question", "request", "unclear"]

_IT = r"(?: (?:(?:all )?the (?:plan|changes?|fix(?:es)?)|it|that|this|them|those|so|both|all(?: of (?:it|them))?))"
_PLAIN_WORDS = {
    "no": Phrases(
        r"(?:absolutely |definitely )?not(?: yet| now| approved| ok)?$|no(?: thanks)?|do nothing|denied|rejected",
        rf"(?:stop|cancel|abort|wait|hold (?:off|on)|do not(?: do| proceed| go ahead)?){_IT}?(?: yet| for now)?",
        r"i do not (?:approve|agree)|lets not|never mind|leave it",
    ),
    "go": Phrases(
        rf"go (?:right )?ahead|good to go|(?:permission )?granted|you may$|go for it|proceed|continue|carry on|go on|keep going|(?:i )?approved?{_IT}?|confirmed|lgtm|go$|please do$",
        rf"(?:lets )?(?:do|ship|implement|apply|execute|make(?= the)){_IT}|you have my approval|lets go$",
        r"you (?:can|may) (?:now )?(?:start|begin|(?:implement|build|write)(?: it| the \w+)?)$",
    ),
    "yes": Phrases(
        r"yes|sure(?: thing)?|absolutely|definitely|of course|(?:i )?agreed?|(?:i )?confirm$|no objections?(?: here)?"
    ),
    "ok": Phrases(
        r"(?:(?:that|this|it|the plan) )?(?:(?:is|looks?|sounds?|seems) )?(?:all )?(?:good|great|fine|perfect|ok|right|reasonable)"
        r"(?: (?:to|by|with) me)?|(?:that )?works(?: for me)?|all right|cool|nice|makes sense"
    ),
    "thanks": Phrases(r"thanks|thank you"),
    "filler": Phrases(r"please|hmm+|oh|well|then|just|now$|you (?:can|may)(?= (?:go|proceed|continue))"),
}
_EMOJI = {"👍": " yes ", "✅": " yes ", "👎": " no "}
_JOINS = Phrases(r"and|but|with|to|now|lets|please|so")
_LEAD_IN = re.compile(
    r"(?:(?:and|but|so|then|also|now|next|just|please|lets|(?:can|could|would) (?:you|we)|you (?:can|may|should)"
    r"|i (?:want|need|would like)(?: you)? to|we (?:need to|should)|go ahead and) )*"
)
_CHOICE = Phrases(
    r"(?:(?:lets |i would |i will )?(?:go (?:with|for)|do|use|take|pick|try|start with|with|implement) )?(?:the )?"
    r"(?:(?:option|number|approach|plan) )?#?(?P<label>\d|[a-e]|first|second|third)(?: one| option| approach)?"
    r"(?: please)?|both(?: please)?|all(?: of them| three)?(?: please)?"
)
_ORDINALS = {"first": "1", "second": "2", "third": "3"}
_REVISES = Phrases(
    r"(?:show|send|give|tell) me .*(?:again|first|before)|(?:revise|rework|redo|update) (?:the|your) (?:plan|proposal)"
)
# Words that can put off or take back even an outright "go ahead", and those that can do so to a mere "yes".
_TAKES_BACK = Phrases(
    r"wait|(?:hold|hang) (?:on|off|fire)|^actually|actually (?:no|not|do not)|scratch that|later|tomorrow|next (?:week|month|sprint)|myself",
    r"(?:until|once|after|before|unless) (?:i|we|you|the|it)|^(?:if|when|except)|first$|nothing|no further|not \w+ yet",
    r"^but .*not|not (?:today|this \w+|now)|better not|forget",
)
_DELAYS = Phrases(rf"{_TAKES_BACK}|until|once|after|before|yet|\w+day|let me|instead|come back|in (?:principle|a \w+$)")
_DOUBTS = Phrases(rf"{NEGATION}|if|but|though|however|maybe|i (?:will|would|need|want)|idea|\w+ me")
_MAY_AGREE = Phrases(
    r"yes|^sure|agree\w*|approv\w+|go (?:ahead|for|with|on)|proceed|continue|(?:sounds?|looks?) (?:\w+ )?good|option \w",
    r"(?:do|implement|apply|try|build|make|fix|run|put|have at) (?:it|that|this|them|those|so|all)(?: again| in| so)?$",
    r"please do|exactly|why not",
    r"(?:your|that|this|the) (?:suggestion|proposal|recommendation|approach|idea)|(?:as|what) you \w+|former|latter",
)
_COMPLAINS = Phrases(
    r"\w*errors?|fail\w*|broken?|still|(?<!any )issues?|bugs?|missing|should|(?<!no )problems?|went wrong",
    r"not (?:\w+ )?(?:work|load|show|appear|open|display|see the|chang|sav|updat|render)\w*",
)
_NEW_TOPIC = Phrases(r"^(?:and |so )?(?:now|next)|another|unrelated|separately|by the way|different")
_IDENTIFIER = re.compile(r"[a-z]\d|\w[./_]\w")
_QUESTION_WORD = Phrases(r"(?:(?:and|but|so) )?(?:what|why|how|where|which|who|is|are|does|did|do (?:we|you|i))")
_SUGGESTS = Phrases(
    r"(?:how|what) about|why .*not|what are you waiting|(?:any chance )?(?:(?:would|could|can) you|you could)|who am i"
)
_ANY_WORK = topic_words("implement apply start code build")
_NAMES_THE_WORK = Phrases(
    r"both|all|that(?: one)?$|the|as long as|(?:to|for|with) (?:the (?:change|fix|plan)|\S+\.\w+)"
)
_NUMBERED = re.compile(r"^\s*#?(\d)(?:[.):]|\s|$)", re.MULTILINE)
MAX_IDIOM = 7  # topic words; a reply with more has a subject of its own
MAX_ASIDE = 3  # topic words; a shorter remark after a yes may undo it, as in "yes, one day"
_AN_OFFER = Proposal("Shall I proceed?")
_FINISHED_WORK = Proposal("Done.")


class Reply(Struct, kw_only=True):
    kind: Kind
    dictates: bool = False  # it says how to fix the failure
    picked: str = ""  # the item of the proposal that it chose


class Parts(Struct, kw_only=True):
    """A reply, cut up."""

    plain: set[str] = set()  # the keys of _PLAIN_WORDS that it has
    limits: list[Limit] = []
    questions: list[str] = []
    rest: list[str] = []  # the other clauses

    @property
    def agrees(self) -> bool:
        return not self.plain.isdisjoint(("go", "yes", "ok"))

    @property
    def names_work(self) -> bool:
        """Whether it says more of what to do than "fix it"."""
        return any(topic_words(clause) - {"fix"} for clause in self.rest)


def split_reply(text: str, proposal: Proposal) -> Parts:
    parts = Parts()
    words = text
    for emoji, word in _EMOJI.items():
        words = words.replace(emoji, word) if len(text) < 40 else words
    for sentence in sentences(words):
        pieces = clauses(sentence)
        for clause in pieces:
            asked = is_question(sentence) and clause is pieces[-1]
            if limits := read_limit(clause, proposal, text):
                parts.limits += limits
            elif rest := clause if asked and " " not in clause else _after_plain_words(clause, parts.plain):
                if limits := read_limit(rest, proposal, text):
                    parts.limits += limits
                elif (asked and not work_verb(rest)) or _QUESTION_WORD.match(rest):
                    parts.questions.append(rest)
                elif waives(rest) <= {"delegation"} or work_verb(rest):
                    parts.rest.append(rest)
    return parts


def _after_plain_words(clause: str, plain: set[str]) -> str:
    """Take them off the front of a clause. In "absolutely unacceptable" they are part of something else, and stay."""
    rest, taken = clause, list[str]()
    while found := next(((kind, one) for kind, words in _PLAIN_WORDS.items() if (one := words.match(rest))), None):
        taken.append(found[0])
        rest = rest[found[1].end() :].strip()
    stands_apart = not rest or _JOINS.match(rest) or work_verb(rest) or clause.startswith(("yes ", "ok "))
    if not stands_apart or (rest and "no" in taken):
        return clause
    plain.update(taken)
    return rest


def work_verb(clause: str) -> str:
    """The verb with which a clause orders some work, if it does."""
    verb, _, rest = _LEAD_IN.sub("", clause, count=1).partition(" ")
    no_order = verb == "do" and rest.startswith(("not", "you", "we", "i "))
    return verb if verb in vocabulary.WORK_VERBS and not no_order else ""


def _orders_talk(clause: str) -> bool:
    return _LEAD_IN.sub("", clause, count=1).partition(" ")[0] in vocabulary.TALK_VERBS


def read_reply(text: str, proposal: Proposal, failure: set[str] | None = None) -> Reply:
    """`failure` holds the topic words of a failure that the agent has just reported."""
    if is_foreign(text):
        return Reply(kind="unclear")
    parts = split_reply(text, proposal)
    if any(map(_REVISES.affirmed, parts.rest)):
        return Reply(kind="question")
    if "no" in parts.plain:
        return Reply(kind=_read_refusal(parts, proposal, failure))
    delays = _TAKES_BACK if "go" in parts.plain else _DELAYS
    if _answers_each_question(text, proposal):
        return Reply(kind="yes")
    if any(map(delays.search, parts.rest)) and ((parts.agrees and proposal.puts_forward) or failure is not None):
        return Reply(kind="unclear")
    if (label := _choice(parts, proposal)) is not None:
        return Reply(kind="yes", picked=proposal.items.get(label, ""))
    if failure is not None and _dictates(parts, failure):
        return Reply(kind="yes", dictates=parts.names_work)
    if parts.agrees:
        return Reply(kind=_read_agreement(parts, proposal))
    return Reply(kind=_read_other(text, parts, proposal, failure))


def _answers_each_question(text: str, proposal: Proposal) -> bool:
    """Numbered answers to the numbered questions on which the agent said that its work hangs."""
    return len(set(_NUMBERED.findall(text))) > 1 and len(proposal.questions) > 1 and bool(proposal.waits())


def _choice(parts: Parts, proposal: Proposal) -> str | None:
    """The label of the option that the reply picks. It is empty for all of them, and None for no choice."""
    found = _CHOICE.fullmatch(parts.rest[0]) if parts.rest else None
    if not found or not proposal.puts_forward or parts.questions or any(map(_DELAYS.search, parts.rest[1:])):
        return None
    return _ORDINALS.get(found["label"], found["label"] or "")


def meaning_in_any_context(text: str) -> Meaning | None:
    """What a reply means whether the agent has just offered some work or has finished it."""
    kinds = {read_reply(text, context).kind for context in (_AN_OFFER, _FINISHED_WORK)}
    parts = split_reply(text, _AN_OFFER)
    if kinds <= {"request", "question"}:
        # A bare order may be the very thing that the agent offers, or the fix for a failure.
        orders = any(map(work_verb, parts.rest)) and not any(map(_NEW_TOPIC.search, parts.rest))
        return None if orders else "request"
    if "no" in parts.plain and "no" in kinds:
        return "no"
    return "yes" if read_reply(text, _AN_OFFER).kind == "yes" and not any(map(_CHOICE.fullmatch, parts.rest)) else None


def _read_refusal(parts: Parts, proposal: Proposal, failure: set[str] | None) -> Kind:
    said = " ".join(parts.rest)
    invited = any("objection" in one or "concern" in one or "mind" in one for one in proposal.questions[-1:])
    if (
        parts.agrees
        or invited
        or (parts.rest and any(" or " in one for one in proposal.questions[-1:]))
        or _MAY_AGREE.affirmed(said)
        or any(map(_CHOICE.fullmatch, parts.rest))
    ):
        return "unclear"
    if parts.rest and failure is not None and any(map(work_verb, parts.rest)):
        return "unclear"  # "no, pin it instead" may dictate another fix
    if parts.rest and proposal.after_work and not proposal.offers:
        return "unclear"  # "no, that is too dark" finds fault with the work, and may refuse nothing
    return "no"


def _read_agreement(parts: Parts, proposal: Proposal) -> Kind:
    decided = not parts.plain.isdisjoint(("go", "yes"))
    if proposal.asks_for_a_fact and "go" not in parts.plain:
        return "unclear" if decided and parts.rest else "question"
    if not parts.rest and not parts.questions:
        if decided or (proposal.puts_forward and not ("thanks" in parts.plain and proposal.finished)):
            return "yes"
        return "neutral" if proposal.finished or "thanks" in parts.plain else "unclear"
    if not decided:
        return _read_mere_ok(parts, proposal)
    if any(question.startswith("but ") for question in parts.questions) and "go" not in parts.plain:
        return "question"
    if parts.questions or _orders_talk(parts.rest[0]) or any(map(is_foreign, parts.rest)):
        return "unclear"
    if proposal.finished and not proposal.puts_forward:
        return "unclear"
    remarks = [clause for clause in parts.rest if not work_verb(clause) and not _NAMES_THE_WORK.match(clause)]
    if "go" in parts.plain or not remarks:
        return "yes"
    figurative = remarks == parts.rest and len(topic_words(" ".join(remarks))) <= MAX_ASIDE
    return "unclear" if figurative or any(map(_DOUBTS.search, remarks)) else "yes"


def _read_mere_ok(parts: Parts, proposal: Proposal) -> Kind:
    """An "ok" or a word of praise may only lead in to something else, so what follows it decides."""
    said = [*parts.rest, *parts.questions]
    if not any(map(_MAY_AGREE.search, said)) and (not parts.rest or not proposal.puts_forward):
        if not parts.rest:
            return "question"
        return "request" if _has_own_subject(said) or any(map(work_verb, said)) else "unclear"
    if parts.questions or not parts.rest:
        return "unclear"
    first = parts.rest[0]
    remarks = [clause for clause in parts.rest if not work_verb(clause)]
    if any(_takes_up(clause, proposal) for clause in parts.rest) and not any(map(_DOUBTS.search, remarks)):
        return "yes"
    if (
        proposal.offers
        and proposal.waits() is not False
        and work_verb(first)
        and not _DOUBTS.search(first.removeprefix("but "))
    ):
        if (
            first.startswith(("but ", "lets "))
            or first.endswith((" it", " that", " them"))
            or _touches(first, proposal)
        ):
            return "yes"
    moves_on = (
        _NEW_TOPIC.search(first) and not any(map(_MAY_AGREE.search, said)) and len(topic_words(" ".join(said))) > 2
    )
    return "request" if moves_on and not _touches(first, proposal) else "unclear"


def _read_other(text: str, parts: Parts, proposal: Proposal, failure: set[str] | None) -> Kind:
    """A reply with no plain yes or no."""
    said = [*parts.rest, *parts.questions]
    if not said:
        if parts.limits or "thanks" in parts.plain:
            return "unclear" if parts.limits else "neutral"
        if proposal.offers and tokens(spoken(text)) in (["please"], ["pls"]):
            return "yes"
        return "request" if waives(text) else "unclear"
    if parts.rest and proposal.offers and _takes_up(parts.rest[0], proposal):
        return "unclear" if parts.questions or any(map(_DELAYS.search, parts.rest)) else "yes"
    may_agree = any(map(_MAY_AGREE.search, said))
    if (
        not parts.rest
        and not any(map(_SUGGESTS.match, said))
        and (_QUESTION_WORD.match(said[0]) or not proposal.offers)
    ):
        return "unclear" if may_agree and proposal.puts_forward else "question"
    if failure is not None or (may_agree and (proposal.puts_forward or not proposal.finished)):
        return "unclear"
    if not proposal.puts_forward and (len(topic_words(text)) > 2 or any(map(_orders_work_on_something, said))):
        return "request"
    may_pick = work_verb(said[0]) or len(topic_words(text)) <= MAX_IDIOM
    if proposal.offers and (_NUMBERED.match(text) or (may_pick and _touches(said[0], proposal))):
        return "unclear"
    return "request" if _has_own_subject(said) else "unclear"


def _orders_work_on_something(clause: str) -> bool:
    return work_verb(clause) not in ("", "do")


def _has_own_subject(said: list[str]) -> bool:
    """A figure of speech for yes or no is short, and neither names, orders nor finds fault with anything."""
    words = " ".join(said)
    if len(topic_words(words)) > MAX_IDIOM or _IDENTIFIER.search(words) or _COMPLAINS.search(words):
        return True
    requests = [one for one in said if work_verb(one) or _orders_talk(one) or _NEW_TOPIC.search(one)]
    return any(len(topic_words(clause)) > 2 for clause in requests)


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


def _dictates(parts: Parts, failure: set[str]) -> bool:
    """Whether it orders work on the failure."""
    orders = [clause for clause in parts.rest if work_verb(clause)]
    if parts.questions or any(map(_NEW_TOPIC.search, parts.rest)):
        return False
    return any(topic_words(order) & (failure | {"fix"}) or " it " in order for order in orders)
