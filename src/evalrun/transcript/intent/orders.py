"""What a clause of the user's is, by its first verb: an order to work, an order to talk, or an aside."""

import re

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.text import Phrases, clauses, is_question, sentences

MAX_ASIDE = 14  # words

_LEAD_IN = re.compile(
    r"(?:(?:and|but|so|then|also|now|next|first|just|please|lets|(?:can|could|would) (?:you|we)|you (?:can|may|should)"
    r"|i (?:want|need|would like)(?: you)? to|we (?:need to|should)|go ahead and|have a|take a) )*"
)
_POLITE = re.compile(r"^.*\b(?:(?:can|could|would|will) (?:you|we)|lets|please|(?:need|want|like)(?: you)? to) ")
QUESTION_WORD = Phrases(
    r"(?:(?:and|but|so) )?(?:what|why|how|where|which|who|(?:is|are|does|did)(?! not)|do (?:we|you|i))"
)
# "Which would you use?" orders nothing, though "Would you use it?" may.
_TRUE_QUESTION = Phrases(r"what|why|how|where|which|who|is|are|does|did|will (?!you)\w+")
_NO_WORK = Phrases(r"do|make sure|comment on")
_SUGGESTS_WORK = Phrases(r"(?:how|what) about \w+ing|(?:lets|can you|please) do|^(?:yes|sure|go ahead|proceed)")
_THING = re.compile(r"[a-z]\d|\w[./_]\w|(?<!\S)[/@_]\w")


def work_verb(clause: str) -> str:
    """The verb with which a clause orders some work, if it does."""
    verb, _, rest = _LEAD_IN.sub("", clause, count=1).partition(" ")
    no_order = verb == "do" and rest.startswith(("not", "you", "we", "i "))
    return verb if verb in vocabulary.WORK_VERBS and not no_order else ""


def orders_talk(clause: str) -> bool:
    """Whether a clause orders the agent to look or to explain."""
    return _LEAD_IN.sub("", clause, count=1).partition(" ")[0] in vocabulary.TALK_VERBS


def names_a_thing(words: str) -> bool:
    """Whether they hold a path, an identifier or something in quotes."""
    return _THING.search(words) is not None


def is_aside(clause: str) -> bool:
    """Whether a clause is short, orders nothing and names nothing. Then it may be about how the agent is to work."""
    last = clause.rpartition(" and ")[2]
    return clause.count(" ") < MAX_ASIDE and not (work_verb(last) or orders_talk(last) or names_a_thing(last))


def only_asks(request: str) -> bool:
    """Whether the user wanted an answer or an opinion, and no work."""
    said = list(sentences(request))
    others = [sentence for sentence in said if not (_TRUE_QUESTION.match(sentence) and is_question(sentence))]
    pieces = [piece for sentence in others for clause in clauses(sentence) for piece in clause.split(" and ")]
    orders = [_POLITE.sub("", piece) for piece in pieces]
    asks = any(map(is_question, said)) or any(map(QUESTION_WORD.match, pieces))
    has_work = any(work_verb(order) and not _NO_WORK.match(order) for order in orders)
    return (asks or any(map(orders_talk, orders))) and not has_work and not any(map(_SUGGESTS_WORK.search, said))
