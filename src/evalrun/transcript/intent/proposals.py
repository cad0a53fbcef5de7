"""What the agent put forward before the user spoke, and whether it is waiting for an answer."""

import re
from functools import cached_property
from itertools import dropwhile
from typing import Literal

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.text import (
    Phrases,
    clauses,
    file_names,
    is_foreign,
    is_question,
    sentences,
    stem,
    topic_words,
)

Confidence = Literal["low", "medium", "high"]

MAX_ITEMS = 60
CLOSING = 3  # sentences

_SEEKS_APPROVAL = Phrases(
    r"(?:shall|should|may|can) (?:i|we)(?! (?:help|assist|do for|explain)).*[?:]",
    r"(?:ok|all right|good|safe|ready) (?:to|if i) .*\?",
    r"(?:proceed|go ahead|continue|approved?|confirm|agreed?|ok|good|go|ready|sure|all right)\?",
    r"(?:like|want) (?:me|us|to) (?:to )?(?:proceed|go (?:ahead|on)|continue|start|begin)",
    r"do you (?:approve|agree|confirm|accept)|please (?:confirm|approve)|you (?:confirm|approve)|are you sure",
    r"(?:approval|confirmation|permission) (?:is )?(?:needed|required|requested)|(?:if|once|upon) approv\w+",
    r"(?:your|need|await\w*|pending|waiting for|you give(?: me)? the) (?:approval|confirmation|go-ahead|permission|ok)",
    r"^.*not .*without your",
    r"(?:reply|say|type)(?: with)? _?(?:yes|go|ok|approve\w*|proceed|confirm)\w*",
    r"(?:sounds?|looks?) (?:good|right|ok)\b.*\?|(?:works?|ok|fine|good|happy) (?:for you|with)\b.*\?",
    r"any (?:objections?|concerns?)|before i (?:proceed|start|begin|go|make|apply|run|change|implement)",
    r"(?:wait|waiting) for (?:you|your)|await your|your call|ready when you are|switch me to \w+ mode",
)
# The work hangs on an answer.
_SEEKS_ANSWER = Phrases(
    r"(?:let me know|tell me|once|as soon as|if|pick|choose|say)\b.*(?:and|then|so|,) i will|so (?:that )?i can",
    r"(?:let me know|tell me|once you|as soon as you) .*(?:and|then|so|,) i can",
    r"i (?:will |still |first )?need (?!to (?!know))\w+",
    r"(?:^|please |(?:can|could) you (?:please )?)(?:answer|clarify|choose|pick|specify|provide|share|paste|send me)",
    r"(?:clarifying|few|some|these|following) questions|which\b.*\b(?:you|i|we)\b.*\?|which (?:one|option|approach)",
    r"(?:let me know|tell me) (?:which|your (?:preference|choice)s?|how you)|(?:you|would you) (?:prefer|rather)",
    r"how (?:would|do) you (?:like|want)|what do you think",
)
_OFFERS = Phrases(
    r"(?:want|like|need|prefer) (?:me|us) to|would you like|do you want|^want (?:it|them|that|an?|the)",
    r"if you (?:would )?(?:want|like|prefer|wish|agree)(?=,|\.|$| i | me )|say the word|happy to",
    r"let me know (?:if|whether|when) (?:i|you (?:would like|want))",
)
_INTENDS = Phrases(
    r"(?:i|we) (?:\w+ly |also |then |now |just |first )?(?:will|would|can|could|should|plan|propose|suggest"
    r"|recommend|intend|need to|want to|am going to|am about to)(?! not)",
    r"(?:this|that|it|which) will|(?<!you )would(?! you)",
    r"plan|proposal|proposed|suggest\w*|recommend\w*|options?|approach",
    r"next steps?|(?:is|are|comes?) next|the (?:\w+ )?(?:fix|solution) (?:is|would)|to fix|^(?:proposed )?fix",
)
# Any verb in the past tense tells of work, except those of looking, thinking and planning.
_NO_WORK = (
    r"(?:look|check|review|analy[sz]|examin|inspect|investigat|explor|search|scann|trac|identifi|notic|locat|spott"
    r"|discover|reproduc|confirm|verifi|compar|consider|assum|tri|attempt|want|ne|proce|propos|suggest|recommend|draft"
    r"|outlin|plann|prepar|expect|estimat|requir|affect|relat|detail|bas|block|fail|stopp|paus|ask|start|miss|\w*e|un\w+)ed"
)
_DID = rf"(?!{_NO_WORK}\b)(?:[a-z]{{2,}}ed|made|built|(?:re)?(?:wrote|written)|set up|went ahead)"
_CLAUSE_START = r"(?:^\W*|(?<=[,:;—–-] )|(?<=and )|(?<=so )|(?<=now ))"
_NOT_A_PLAN = r"(?! (?:\w+ ){0,2}(?:plan|proposal|mistake|todo))"
_FINISHED = Phrases(
    rf"^\W*(?:just |\w+ly )?(?:all set|(?:all )?done|(?P<opens>{_DID})){_NOT_A_PLAN}",
    rf"{_CLAUSE_START}(?:i|we) (?:have )?(?:now |just |also |\w+ly )?{_DID}{_NOT_A_PLAN}",
    rf"(?:has|have) been (?:\w+ly )?{_DID}|(?:is|are) (?:done|complete|closed|in place|fixed|resolved|live|working)",
    r"(?:that|this) should fix|nothing (?:\w+ )?to (?:do|change|fix)|now \w+ed\W*$",
    r"(?:is|are|should) now|(?<!right )(?<!for )now (?!is|has)\w+s|works ~ (?:again|now)|^\w+ complete|^that is it",
    r"(?:changes|fixes) (?:made|applied)|what (?:(?:i|was|has been) (?:did|done|\w+ed)|changed)",
    r"(?:tests|checks|build) (?:all |are |is )?(?:pass(?:es|ed|ing)?|green)",
)
_AN_OBJECT = re.compile(r"\W*$|[,.!:]| \W| (?:_|\d|(?:the|an?|all|both|it|them|your|to|up|out|and|in|with|as)\b)")
_SUPPOSES = Phrases(r"if|once|when|until|after|so|will|would|ensure|verify|confirm|sure")
_GOES_ON = Phrases(r"proceed|go ahead|continue|go on|approv\w+|confirm\w*(?! it| that)|go-ahead|permission")
_MORE = Phrases(
    r"also|too|(?:anything|something) else|any (?:other|\w+ )?(?:adjust|changes|addition)\w*|further|as well",
    r"more (?:about|detail)|deeper|follow-ups?|the other \w+s",
)
_HANDS_OVER = Phrases(r"(?:i|me to) (?:commit|push|(?:open|create) (?:an?|the) (?:pr|pull request))")
_OF_GIT = Phrases(r"commit\w*|push\w*|pr|pull request|git|branch|merge|ship|release|publish")
_ASKS_HOW_IT_IS = Phrases(r"how (?:is|does|do) (?:it|that|the|they)")
_COURTESY = Phrases(
    rf"(?:can|may) i help|anything else|to work on\W*$|next\W*$|after this|makes? sense|{_ASKS_HOW_IT_IS}"
)
_OBSTACLE = Phrases(r"but|however|anyway|yet|fail(?:s|ed)|(?:can|could) not")
_STILL_TO_DO = Phrases(r"i (?:would|will|need|suggest|propose|recommend)|let me(?! know)|next(?! steps)|remain\w*")
_A_CHOICE = Phrases(r"which|or|keep|leave")
_TURNS_TO_THE_USER = Phrases(r"(?:let me know|tell me|give me)(?! if| what you think| how it)|up to you")
_OPEN_QUESTION = Phrases("what|how|why|where|when|who|which")
_POLITE = re.compile(r"^.*\b(?:(?:can|could|would|will) (?:you|we)|lets|please|(?:need|want|like)(?: you)? to) ")
_ABOUT_A_FACT = Phrases(
    r"(?:do|did|does|are|were|have) you (?:us(?:e|ing)|have|run\w*|see\w*|on(?! board)|get|try|tried|already|still)",
    r"you mean|^so (?:it|the|you)",
    r"^(?:can|could) you (?:reproduce|see|tell|share|paste|send|describe|check|run|try|test)",
    r"(?:^|(?<=: ))(?:is|was|are|does|did|has) (?:this|that|it|the|your|there)"
    r" (?!ok|work|sound|look|plan|good|fine|right|all|accept|what)\w+",
)
_PROPOSES = Phrases(r"(?:i|we) (?:would )?(?:propose|suggest|recommend)")
_SUGGESTS = Phrases(r"would|should|will|could|can|needs?|ha(?:s|ve) to|fix\w*|solve\w*|remedy|workaround|^\w+ing")
_LOOKING = Phrases(r"look|dig|investigate|debug|check|explain|show|read|inspect|diagnose|wait|stop|see|re-?run")
_ITEM = re.compile(r"^ ?(?:#+ *)?\**(?:(?:option|step) )?(?:\(?(\d{1,2}|[a-e])[.):]|[-*•])\** +(.+)", re.I | re.M)
_WORK_STEMS = frozenset(map(stem, vocabulary.WORK_VERBS - {"do", "run", "test", "build", "start", "try", "rerun"}))


class Proposal:
    """The agent's words since the user last spoke. Each reading is made when it is first needed."""

    def __init__(self, text: str, after_work: bool = False) -> None:
        self.text = text
        self.after_work = after_work  # the agent changed something earlier in this turn

    @cached_property
    def sentences(self) -> list[str]:
        return list(sentences(self.text))

    @cached_property
    def words(self) -> set[str]:
        return topic_words(self.text)

    @cached_property
    def foreign(self) -> bool:
        return is_foreign(self.text)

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
        if any(map(_SEEKS_APPROVAL.affirmed, reversed(self.sentences))):  # the question usually comes last
            return "high"
        if any(_is_offer(sentence) or _SEEKS_ANSWER.search(sentence) for sentence in self.sentences):
            return "medium"
        return "low" if any(map(_INTENDS.search, self.sentences)) else None

    @property
    def offers(self) -> bool:
        """Whether it plainly asks to do something."""
        return self.confidence in ("high", "medium")

    @property
    def asks_for_a_fact(self) -> bool:
        """Then a yes is an answer, and no consent."""
        return bool(self.questions) and not self.offers and all(map(_ABOUT_A_FACT.search, self.questions[-2:]))

    @cached_property
    def puts_forward(self) -> bool:
        """Whether there may be anything to agree to."""
        if self.foreign or self.offers or self.asks_for_a_fact:
            return not self.asks_for_a_fact
        closing = self.sentences[-CLOSING:]
        if any(is_question(sentence) and not _ASKS_HOW_IT_IS.search(sentence) for sentence in closing):
            return True
        return any(map(_INTENDS.search, closing if self.finished else self.sentences))

    @cached_property
    def finished(self) -> bool:
        """Whether it reports work that is done."""
        return self.after_work or any(map(_tells_of_work, self.sentences))

    @cached_property
    def offered_words(self) -> set[str]:
        """The topic words of what it puts forward. After finished work, that starts at its first offer."""
        if not self.finished:
            return self.words
        said = dropwhile(lambda one: not (_is_offer(one) or _SEEKS_APPROVAL.search(one)), self.sentences)
        return topic_words(" ".join(said))

    def waits(self, request: str = "") -> bool | None:
        """Whether the requested work hangs on the user's answer. None where that is unclear.

        An offer of more, after finished work or after the answer to a question, is no waiting.
        """
        if self.foreign:
            return None if self.questions else False
        said = [one for one in self.sentences if not _COURTESY.search(one)]
        approvals = list(filter(_SEEKS_APPROVAL.affirmed, said))
        if any(_GOES_ON.search(sentence) and not _MORE.search(sentence) for sentence in approvals):
            return True
        closing = [one for one in self.sentences[-CLOSING:] if one in said and not _MORE.search(one)]
        if self.finished or (request and _offers_to_hand_over(closing, request)):
            return None if self._may_have_work_left(closing) else False
        # With no question at all, only its last words can ask.
        asking = [one for one in said if not _MORE.search(one)] if self.questions else closing
        if approvals or any(map(_SEEKS_ANSWER.search, asking)):
            return True
        if only_asks(request) and len(self.sentences) > len(self.questions):  # the answer was the work
            return any(is_question(one) and " or " in one and not _is_offer(one) for one in closing)
        if any(map(_is_offer, asking)):
            return bool(self.questions) or any(map(_INTENDS.search, said))  # "happy to help" alone does not wait
        if any(map(is_question, closing)):
            return True if self.confidence or self.items else None
        return None if any(map(_TURNS_TO_THE_USER.search, closing)) else False

    def _may_have_work_left(self, closing: list[str]) -> bool:
        """After finished work, a question offers more, unless it is a choice or follows an obstacle or a plan."""
        asks = [one for one in closing if is_question(one) or _SEEKS_APPROVAL.affirmed(one)]
        if not asks or any(map(_MORE.search, self.sentences[-CLOSING:])):
            return False
        if any(_A_CHOICE.search(one) and (_SEEKS_APPROVAL.search(one) or _SEEKS_ANSWER.search(one)) for one in asks):
            return True
        before = [one for one in closing[: closing.index(asks[-1])] if one not in asks]
        return any(_OBSTACLE.search(one) or _STILL_TO_DO.search(one) for one in before)

    def proposes_fix(self) -> bool | None:
        """Whether it says how it would mend a failure. None where that is unclear."""
        framed = [
            sentence[found.start() :]
            for sentence in self.sentences
            if (found := _INTENDS.affirmed(sentence) or _OFFERS.search(sentence) or _SEEKS_APPROVAL.search(sentence))
        ]
        if any(map(_names_work, framed)) or any(map(_is_bare_offer, self.questions)):
            return True
        if any((_PROPOSES.search(one) or file_names(one)) and not _LOOKING.search(one) for one in framed):
            return True
        if framed and all(map(_LOOKING.search, framed)):
            return False
        suggestive = framed or self.questions or self.items or self.foreign or "```" in self.text
        return None if suggestive or any(map(_SUGGESTS.search, self.sentences)) else False


def _tells_of_work(sentence: str) -> bool:
    found = _FINISHED.affirmed(sentence)
    if not found or _SUPPOSES.search(sentence[: found.start()]):
        return False
    if found["opens"] and stem(found["opens"]) not in _WORK_STEMS and not _AN_OBJECT.match(sentence, found.end()):
        return False  # an adjective, as in "desired behaviour"
    return not is_question(sentence) or ";" in sentence[found.end() :]


def _offers_to_hand_over(closing: list[str], request: str) -> bool:
    """A commit or a pull request comes after the work, unless it is the work that the user asked for."""
    asks = list(filter(is_question, closing))
    return bool(asks) and all(map(_HANDS_OVER.search, asks)) and not _OF_GIT.search(request.lower())


def _is_offer(sentence: str) -> bool:
    return bool(_OFFERS.search(sentence)) or _is_bare_offer(sentence)


def _is_bare_offer(sentence: str) -> bool:
    """Whether it leaves out the "shall I" of "Shall I restart it?"."""
    verbs = (clause.partition(" ")[0] for clause in clauses(sentence))
    return is_question(sentence) and any(verb in vocabulary.WORK_VERBS and verb != "do" for verb in verbs)


def _names_work(words: str) -> bool:
    return not _WORK_STEMS.isdisjoint(map(stem, words.replace("?", "").split()))


def only_asks(request: str) -> bool:
    """Whether the user wanted an answer or an opinion, and no work."""
    said = list(sentences(request))
    orders = [order for sentence in said for clause in clauses(sentence) for order in clause.split(" and ")]
    verbs = {_POLITE.sub("", order).partition(" ")[0] for order in orders}
    asks = any(_OPEN_QUESTION.match(sentence) or is_question(sentence) for sentence in said)
    return bool(asks or verbs & vocabulary.TALK_VERBS) and verbs.isdisjoint(vocabulary.WORK_VERBS - {"do"})
