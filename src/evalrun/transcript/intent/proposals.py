"""What the agent put forward before the user spoke."""

import re
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import Literal

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.finished import tells_of_work
from evalrun.transcript.intent.text import Phrases, clauses, is_foreign, is_question, sentences, topic_words

Confidence = Literal["low", "medium", "high"]

MAX_ITEMS = 60
CLOSING = 3  # sentences

SEEKS_APPROVAL = Phrases(
    r"(?:shall|should|may|can) (?:i|we)(?! (?:help|assist)).*[?:]|(?:ok|all right|good|safe|ready) (?:to|if i) .*\?",
    r"(?:proceed|go ahead|continue|approved?|confirm|agreed?|ok|good|ready|sure|all right)\?|are you sure|^confirm:",
    r"(?:like|want) (?:me|us|to) (?:to )?(?:proceed|go (?:ahead|on)|continue|start|begin)",
    r"(?:you|please) (?:approve|confirm)|(?:if|once|upon) approv\w+|(?:reply|say|type) ~ _?(?:yes|go|approve)\w*",
    r"(?:approval|confirmation|permission) (?:is )?(?:needed|required)|before i (?:proceed|start|begin|make|implement)",
    r"(?:your(?: \w+)?|need|await\w*|waiting for|give ~ the) (?:approval|confirmation|go-ahead|permission|ok)",
    r"(?:sounds?|looks?) (?:good|right|ok)\b.*\?|(?:works?|ok|fine|good) (?:for|with) you\b.*\?|any objections?",
    r"^.*not .*without your|^.*before (?:go|proceed|continu)ing",
)
# The work hangs on an answer.
SEEKS_ANSWER = Phrases(
    r"(?:let me know|tell me|once|as soon as|if|pick|choose|say|share|approve)\b.*(?:and|then|so|,) i will",
    r"(?:let me know|tell me|once you) .*(?:and|then|,) i can|so (?:that )?i can|i (?:\w+ )?need (?!to (?!know))\w+",
    r"(?:^|please |(?:can|could) you )(?:answer|clarify|choose|pick|specify|provide|share|paste|verify|advise)",
    r"(?:clarifying|few|some|these|following) questions|which\b.*\b(?:you|i|we)\b.*\?|which (?:one|option|approach)",
    r"(?:let me know|tell me) (?:which|your (?:preference|choice)s?|how you)|you (?:prefer|rather)|what do you think",
    r"how (?:would|do) you (?:like|want)|what \w+ you \w+ me to do|(?:await|wait|waiting)(?: for)? your?",
)
INTENDS = Phrases(
    r"(?:i|we) (?:\w+ly |also |then |now |just |first )?(?:will|would|can|could|should|plan|propose|suggest"
    r"|recommend|need to|want to|am going to)(?! not)|(?:this|that|it|which) will|(?<!you )would(?! you)",
    r"plan|proposal|proposed|suggest\w*|recommend\w*|options?|approach|next steps?|the (?:\w+ )?fix is|to fix|^fix",
)
OF_THE_WORK = Phrases(r"approach\w*|options?|plans?|fix\w*|ways?|proceed|do(?! you)|changes?|steps?|delete|remove")
_OFFERS = Phrases(
    r"(?:want|like|need|prefer) (?:me|us) to|would you like|you would like|do you want|^want|happy to|say the word",
    r"if you (?:want|like|prefer|wish|agree)(?=,|\.|$| i | me )|ready .*when(?:ever)? you",
    r"let me know (?:if|whether|when) (?:i|you want)",
)
_ASKS_FOR_A_DETAIL = Phrases(r"(?:which|what) (?!(?:is|are|do|would|should|shall|of|one)\b)\w+|how (?:many|much|long)")
_ASKS_ABOUT_THE_USER = Phrases(
    r"(?:do|did|does|are|were|have) you (?:us(?:e|ing)|have|run\w*|see\w*|on(?! board)|get|try|tried|already|still)",
    r"you mean|^so (?:it|the|you)|^(?:can|could) you",
    r"(?:^|(?<=: ))(?:is|was|are|does(?! this| that)|did|has) (?:this|that|it|the|your|there)"
    r" (?!ok|work|sound|look|plan|good|fine|right|all|accept|what)\w+",
)
_ITEM = re.compile(r"^ ?(?:#+ *)?\**(?:(?:option|step) )?(?:\(?(\d{1,2}|[a-e])[.):]|[-*•])\** +(.+)", re.I | re.M)
_POINTS_BACK = Phrases(r"these|those|them|which")


class Proposal:
    """The agent's words since the user last spoke. Each reading is made when it is first needed."""

    def __init__(self, text: str, after_work: bool = False) -> None:
        self.text = text
        self.after_work = after_work  # the agent changed something earlier in this turn

    @cached_property
    def sentences(self) -> list[str]:
        return list(sentences(self.text))

    @cached_property
    def closing(self) -> list[str]:
        """Its last sentences, and those that lead in to a list at its end."""
        listed = "\n".join(takewhile(_ITEM.match, reversed(self.text.strip().splitlines())))
        return self.sentences[-CLOSING - len(list(sentences(listed))) :]

    @cached_property
    def questions(self) -> list[str]:
        return [sentence for sentence in self.sentences if is_question(sentence)]

    @cached_property
    def items(self) -> dict[str, str]:
        """Its numbered or bulleted items, by their number or letter."""
        found = _ITEM.findall(self.text)
        found = [item for item in found if item[0]] or found
        return {(label or str(number)).lower(): item for number, (label, item) in enumerate(found[:MAX_ITEMS], 1)}

    @cached_property
    def confidence(self) -> Confidence | None:
        """How plainly it asks: for approval outright, with an offer or a choice, or only by saying what it would do."""
        if any(map(SEEKS_APPROVAL.affirmed, reversed(self.sentences))):  # the question usually comes last
            return "high"
        if any(is_offer(sentence) or SEEKS_ANSWER.search(sentence) for sentence in self.sentences):
            return "medium"
        return "low" if any(map(INTENDS.search, self.sentences)) else None

    @property
    def offers(self) -> bool:
        """Whether it plainly asks to do something."""
        return self.confidence in ("high", "medium")

    @cached_property
    def asks_for_a_fact(self) -> bool:
        """As "Which Node version?" and "Do you use npm?" do. Then a reply is an answer, and no consent."""
        if len(self.questions) == 1 and _ASKS_FOR_A_DETAIL.match(self.questions[0]):
            return not self.items and not OF_THE_WORK.search(self.questions[0])
        return bool(self.questions) and not self.offers and all(map(_ASKS_ABOUT_THE_USER.search, self.questions[-2:]))

    @cached_property
    def puts_forward(self) -> bool:
        """Whether there may be anything to agree to."""
        if self.offers or self.asks_for_a_fact or is_foreign(self.text):
            return not self.asks_for_a_fact
        if any(is_question(sentence) and not sentence.startswith(("how is", "how does")) for sentence in self.closing):
            return True
        return any(map(INTENDS.search, self.closing if self.finished else self.sentences))

    @cached_property
    def finished(self) -> bool:
        """Whether it reports work that is done."""
        return self.after_work or any(map(tells_of_work, self.sentences))

    @cached_property
    def offer(self) -> str:
        """Its words from the first offer on."""
        return " ".join(dropwhile(lambda one: not (is_offer(one) or SEEKS_APPROVAL.search(one)), self.sentences))

    @cached_property
    def offered_words(self) -> frozenset[str]:
        """The topic words of what it puts forward. A report of finished work is no part of that."""
        return topic_words(self.offer if self.finished and not _POINTS_BACK.search(self.offer) else self.text)


def is_offer(sentence: str) -> bool:
    """It may leave out the "shall I" of "Shall I restart it?"."""
    if _OFFERS.search(sentence):
        return True
    verbs = {clause.partition(" ")[0] for clause in clauses(sentence)} if is_question(sentence) else set()
    return not vocabulary.WORK_VERBS.isdisjoint(verbs - {"do"})
