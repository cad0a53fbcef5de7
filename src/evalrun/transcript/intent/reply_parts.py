"""Cuts a reply into its plain words of agreeing or refusing, and the clauses that are left."""

import re

from msgspec import Struct

from evalrun.transcript.intent.limits import read_limit
from evalrun.transcript.intent.orders import QUESTION_WORD, work_verb
from evalrun.transcript.intent.text import NEGATION, Phrases, all_clauses, clauses, is_question, sentences, topic_words
from evalrun.transcript.intent.waivers import waives

MAX_IDIOM = 6  # topic words; a reply with more has a subject of its own
MAX_REMARK = 3  # topic words; a remark this short may undo the yes before it, as in "yes, one day"

_IT = (
    r"(?: (?:(?:all )?(?:the|your) (?:plan|changes?|fix(?:es)?)|it|that|this|them|these|those|so|both|all(?: of \w+)?))"
)
DOUBLE_NEGATIVE = Phrases(r"(?:do not|never|no need to) (?:stop|cancel|abort|wait|hold|skip|pause)")
_PLAIN_WORDS = {
    "no": Phrases(
        r"(?:absolutely |definitely )?not(?: yet| now| approved| ok)?$|no(?! objection)(?: thanks)?|denied|rejected",
        rf"(?:stop|cancel|abort|wait|hold (?:off|on)|do not(?: do| proceed| go ahead)?){_IT}?(?: yet| for now)?",
        r"i do not (?:approve|agree)|do nothing|lets not|never mind|leave it",
    ),
    "go": Phrases(
        r"(?:lets )?(?:go (?:right )?ahead|go for it|proceed|continue|carry on|go on|keep going)",
        r"(?:good to )?go$|please do$|lets(?: go| start| begin)?$|you may$",
        rf"(?:i )?approved?{_IT}?|confirmed|i confirm$|lgtm|granted|you have my approval",
        rf"(?:lets )?(?:do|ship|implement|apply|execute|make(?= the)){_IT}",
        r"you can (?:now )?(?:start|begin|implement|build|write)(?: it| the \w+)?$",
    ),
    "yes": Phrases(
        rf"yes(?: to{_IT}$)?|sure(?: thing)?|absolutely|definitely|of course|(?:i )?agreed?|no objections?",
    ),
    "ok": Phrases(
        r"(?:(?:that|this|it|the plan|i) )?(?:(?:is|am|looks?|sounds?|seems) )?(?:all )?"
        r"(?:good|great|fine|perfect|ok|right|reasonable)(?: (?:to|by|with) (?:me|this|that))?",
        r"(?:that )?works(?: for me)?|cool|nice|exactly|got it|makes sense",
    ),
    "thanks": Phrases(r"thanks|thank you"),
    "please": Phrases(r"please"),
    "filler": Phrases(r"hmm+|oh|well|then|just|now(?=$| please)|you (?:can|may)(?= (?:go|proceed|continue))"),
}
_EMOJI = str.maketrans({"👍": " yes ", "✅": " yes ", "👎": " no "})
MAX_EMOJI_REPLY = 40  # characters; in a longer text, a tick is a list's bullet
_LIST_NUMBER = re.compile(r"^\s*\d[.)](?= *\S)", re.MULTILINE)
_JOINS = Phrases(r"and|but|with|to|as(?= \w+ed)|now|lets|please|so")
NEW_TOPIC = Phrases(r"^(?:and |so )?(?:now|next)|another|unrelated|separately|by the way|different")
# A clause with one of these is never read as a plain order or as a yes.
DOUBTS = Phrases(rf"{NEGATION}|if|but|only|maybe|i (?:will|would|need|want)|\w+ me|until|once|after|before|instead")
_PUTS_OFF = Phrases(
    r"(?:just |only )?(?:stop|cancel|abort|skip|leave|keep|ignore|wait|later|not|no|do not|nothing|none|hold|revise"
    r"|show|explain|tell|report|review|let me|i will|investigate|preview|discuss|ask|plan|stay|maybe|i)(?! going)"
)


class Parts(Struct, kw_only=True):
    plain: set[str] = set()  # the keys of _PLAIN_WORDS that the reply has
    has_limits: bool = False
    questions: list[str] = []
    rest: list[str] = []  # the clauses that are none of those, and no waiver

    @property
    def agrees(self) -> bool:
        return self.decides or "ok" in self.plain

    @property
    def decides(self) -> bool:
        """Whether it says yes outright. "ok" and "looks good" may only lead in to something else."""
        return "go" in self.plain or "yes" in self.plain

    @property
    def left(self) -> list[str]:
        return self.rest + self.questions

    @property
    def size(self) -> int:
        """How many topic words are left."""
        return len(topic_words(" ".join(self.left)))

    @property
    def orders(self) -> list[str]:
        return list(filter(work_verb, self.rest))

    @property
    def remarks(self) -> list[str]:
        return [clause for clause in self.rest if not work_verb(clause)]

    @property
    def names_work(self) -> bool:
        """Whether it says more of what to do than "fix it"."""
        return any(topic_words(clause) - {"fix"} for clause in self.rest)


def split_reply(text: str) -> Parts:
    parts = Parts()
    words = text.translate(_EMOJI) if len(text) < MAX_EMOJI_REPLY else _LIST_NUMBER.sub("", text)
    for sentence in sentences(words):
        pieces, asked = clauses(sentence), is_question(sentence)
        if asked and len(pieces) == 1 and " " not in pieces[0]:  # "Proceed? Not yet."
            parts.questions += pieces
            continue
        for clause in pieces:
            _add(parts, clause, asked=asked)
    return parts


def _add(parts: Parts, clause: str, *, asked: bool) -> None:
    rest = _after_plain_words(clause, parts.plain)
    if not rest:
        return
    if read_limit(rest, ""):
        parts.has_limits = True
    elif (asked and not work_verb(rest)) or QUESTION_WORD.match(rest):
        parts.questions.append(rest)
    elif work_verb(rest) or waives(rest) <= {"delegation"}:
        parts.rest.append(rest)


def _after_plain_words(clause: str, plain: set[str]) -> str:
    """Move them from the front of a clause to `plain`. In "absolutely unacceptable", they belong to the rest."""
    rest, taken = clause, list[str]()
    while found := next(((kind, one) for kind, words in _PLAIN_WORDS.items() if (one := words.match(rest))), None):
        taken.append(found[0])
        rest = rest[found[1].end() :].strip()
    stands_apart = not rest or _JOINS.match(rest) or work_verb(rest) or clause.startswith(("yes ", "ok "))
    if not stands_apart or ("no" in taken and (rest or DOUBLE_NEGATIVE.search(clause))):
        return clause
    plain.update(taken)
    return rest


def may_decline(option: str) -> bool:
    """Whether an option may be a way out, such as "Skip" or "Keep them"."""
    return any(_PUTS_OFF.match(clause) or clause.endswith(" myself") for clause in all_clauses(option)[:1])
