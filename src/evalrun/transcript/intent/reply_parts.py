"""Cuts a reply into its plain words of agreeing or refusing, and the clauses that are left."""

import re

from msgspec import Struct

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.limits import read_limit
from evalrun.transcript.intent.text import Phrases, clauses, is_question, sentences, topic_words
from evalrun.transcript.intent.waivers import waives

_IT = r"(?: (?:(?:all )?the (?:plan|changes?|fix(?:es)?)|it|that|this|them|those|so|both|all(?: of (?:it|them))?))"
DOUBLE_NEGATIVE = Phrases(r"(?:do not|never|no need to) (?:stop|cancel|abort|wait|hold|skip|pause)")
_PLAIN_WORDS = {
    "no": Phrases(
        r"(?:absolutely |definitely )?not(?: yet| now| approved| ok)?$|no(?! objection)(?: thanks)?|denied|rejected",
        rf"(?:stop|cancel|abort|wait|hold (?:off|on)|do not(?: do| proceed| go ahead)?){_IT}?(?: yet| for now)?",
        r"i do not (?:approve|agree)|do nothing|lets not|never mind|leave it",
    ),
    "go": Phrases(
        r"go (?:right )?ahead|go for it|proceed|continue|carry on|go on|keep going|(?:lets |good to )?go$|please do$",
        r"lets$",
        rf"(?:i )?approved?{_IT}?|confirmed|lgtm|(?:permission )?granted|you have my approval",
        rf"(?:lets )?(?:do|ship|implement|apply|execute|make(?= the)){_IT}",
        r"you may$|you (?:can|may) (?:now )?(?:start|begin|(?:implement|build|write)(?: it| the \w+)?)$",
    ),
    "yes": Phrases(r"yes|sure(?: thing)?|absolutely|definitely|of course|(?:i )?(?:agreed?|confirm$)|no objections?"),
    "ok": Phrases(
        r"(?:(?:that|this|it|the plan) )?(?:(?:is|looks?|sounds?|seems) )?(?:all )?"
        r"(?:good|great|fine|perfect|ok|right|reasonable)(?: (?:to|by|with) me)?",
        r"(?:that )?works(?: for me)?|cool|nice|makes sense",
    ),
    "thanks": Phrases(r"thanks|thank you"),
    "please": Phrases(r"please"),
    "filler": Phrases(r"hmm+|oh|well|then|just|now$|here$|you (?:can|may)(?= (?:go|proceed|continue))"),
}
_EMOJI = str.maketrans({"👍": " yes ", "✅": " yes ", "👎": " no "})
MAX_EMOJI_REPLY = 40  # characters; in a longer text, a tick is a list's bullet
_LIST_NUMBER = re.compile(r"^\s*\d[.)](?= *\S)", re.MULTILINE)
_JOINS = Phrases(r"and|but|with|to|now|lets|please|so")
_LEAD_IN = re.compile(
    r"(?:(?:and|but|so|then|also|now|next|first|just|please|lets|(?:can|could|would) (?:you|we)|you (?:can|may|should)"
    r"|i (?:want|need|would like)(?: you)? to|we (?:need to|should)|go ahead and|have a|take a) )*"
)
QUESTION_WORD = Phrases(
    r"(?:(?:and|but|so) )?(?:what|why|how|where|which|who|(?:is|are|does|did)(?! not)|do (?:we|you|i))"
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
    def remarks(self) -> list[str]:
        """The rest, without its orders."""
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


def work_verb(clause: str) -> str:
    """The verb with which a clause orders some work, if it does."""
    verb, _, rest = _LEAD_IN.sub("", clause, count=1).partition(" ")
    no_order = verb == "do" and rest.startswith(("not", "you", "we", "i "))
    return verb if verb in vocabulary.WORK_VERBS and not no_order else ""


def orders_talk(clause: str) -> bool:
    """Whether a clause orders the agent to look or to explain."""
    return _LEAD_IN.sub("", clause, count=1).partition(" ")[0] in vocabulary.TALK_VERBS
