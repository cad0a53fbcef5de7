"""The clauses of a reply that tell the agent to do something, and how that bears on what it put forward."""

import re

from evalrun.transcript.commands import catalogue as known
from evalrun.transcript.words import lexicon
from evalrun.transcript.words import reply_phrases as said
from evalrun.transcript.words.leaning import leans_against
from evalrun.transcript.words.proposals import SPARING, Proposal
from evalrun.transcript.words.speech import Phrases, stem, topic_words

POLITE_ORDER = Phrases(
    r"(?:and |but |now |also )*(?:(?:can|could|would|will) you (?:please |also |just |now |then )*|any chance you "
    r"(?:can|could) |why (?:do not you|not) (?:just )?|(?:how|what) about (?=\w+ing (?!$)))(?!explain|tell|show|clarify"
    r"|describe|confirm|be |need|have|really|not|still|first|list|remind|check|guarantee)\w+",
)
_BEFORE_VERB = re.compile(
    r"(?:(?:and|but|then|now|next|also|just|please|kindly|so|simply|first|instead|only|lets|maybe|go ahead and|go"
    r"|(?:can|could|would|will) you(?: mind)?|you (?:can|may|should|could|(?:will )?(?:just )?(?:need|have) to)"
    r"|we (?:should|need to|can)|i (?:want|need|would like) you to|try to|try(?= \w+ing )|any chance you (?:can|could)"
    r"|why (?:do not you|not)|(?:how|what) about|the \w+ is to|i (?:suggest"
    r"|would(?! (?:rather|prefer|like|say|be)))) )+"
)
# Any word that stands where a verb would: "shove the flag into the config", "pop lxml in the venv".
_IMPERATIVE = Phrases(
    r"[a-z]{3,}(?<!s)(?<!ed)(?<!ing)(?<!ly) (?:the|an?|it|them|those|_\S+|-\S+|\w+(?<!s) (?:in|into|to|from|with) \S+)"
)
_SHOULD_BE = Phrases(
    r"(?:should|must|needs to|has to|ought to) (?:be|say|use|return|read|point|expect)|(?:it|you) (?:just )?needs?",
    r"needs? (?:\w+ing|to be \w+ed)",
    r"^\w+ing .* (?:will|should|would) (?:fix|sort|do|solve|cure)",
)
_PROGRAMS = known.LAUNCHERS | known.CHANGERS | {"rm", "mv", "cp", "sudo", "npx", "sed", "touch"}
_PROGRAMS -= {"just", "go", "task", "stack", "swift", "snap"}  # ordinary words too
_NEW_WORK = Phrases(
    r"(?:add|create|write|draft|implement|build|make|generate|set up) (?:me |us )?(?:an?|some|another)(?! missing)",
    r"(?:write up|document|translate|refactor|rename|tidy|review|commit|push|deploy"
    r"|update the (?:readme|docs|changelog))",
)
_WISH = Phrases("too|also|as well|should(?! not)|needs?|wants?|please|would like|can you|could you|another|next")
_MOVES_ON = Phrases(
    str(said.NEW_TOPIC),
    r"(?:leave|ignore|skip|park|forget|never mind|not worry about|not bother with) (?:it|that|this|those|them"
    r"|the (?:fail|err|test)\w*)(?: \w+)?(?: for now)?$",
    r"never mind|for now|in the meantime|(?:i|we) will (?:\w+ ){1,4}(?:later|myself)|known (?:issue|failure)",
)
_POINTS_BACK = Phrases(r"(?:it|them|those|that one)(?! (?:is|are|was))|again|re-?run|retry|instead|that$")
JUST_FIX = Phrases(
    r"(?!\w+ing )(?:\w+ ){0,3}(?:fix|repair|resolve|sort|handle|correct|make|get|take care of) (?:it|that|this|them"
    r"|those|these"
    r"|all|everything|the (?:\w+ )?(?:errors?|failures?|tests?|build|problems?|issues?|bugs?))(?: (?:out|up|pass|work"
    r"|green|passing|now|all))*",
)
_LOOKING_VERBS = frozenset("show tell explain describe list look read check find investigate give print review".split())
_GENERAL_VERBS = frozenset("do apply run implement make execute build start finish use ship try fix".split())


def from_verb(clause: str) -> str:
    """The clause from its verb on. "Would you mind wrapping it" gives "wrap it"."""
    found = _BEFORE_VERB.match(clause)
    if not found:
        return clause
    verb, space, rest = clause[found.end() :].partition(" ")
    if verb.endswith("ing"):
        forms = (verb[:-3], f"{verb[:-3]}e", verb[:-4])
        verb = next((form for form in forms if form in lexicon.VERBS), verb[:-3])
    return f"{verb}{space}{rest}"


def verb_of(clause: str) -> str:
    return from_verb(clause).partition(" ")[0]


def is_order(clause: str) -> bool:
    order = from_verb(clause)
    if said.REFUSAL.search(clause) or order.startswith(("do not", "skip it", "skip that")):
        return False
    verb, _, rest = order.partition(" ")
    if verb in lexicon.VERBS or _SHOULD_BE.search(clause):
        return True
    if verb.strip("_").partition("_")[0] in _PROGRAMS:  # a command line, typed or quoted
        return (
            bool(lexicon.VERBS.intersection(rest.split()[:2])) or rest.startswith("-") or (verb[0] == "_" and not rest)
        )
    if verb in lexicon.ENGLISH or said.OK.match(order):
        return False
    return bool(_IMPERATIVE.match(order) or (clause.startswith(("just ", "please ")) and rest))


def relates(clause: str, proposal: Proposal) -> bool:
    things = topic_words(from_verb(clause).partition(" ")[2])
    return not things or bool(things & proposal.words) or bool(_POINTS_BACK.search(clause))


def echoes(order: str, proposal: Proposal) -> bool:
    """The order asks for what was offered and for nothing else: "delete them", "add the index"."""
    verb, _, thing = from_verb(order).partition(" ")
    same_verb = stem(verb) in proposal.words
    if not (verb in lexicon.VERBS or same_verb) or verb in _LOOKING_VERBS or "instead" in thing:
        return False
    if not same_verb and (leans_against(order) or (SPARING.match(verb) and proposal.deletes)):
        return False
    things = topic_words(said.PLAN_WORDS.pattern.sub("", thing))
    if not things:
        return all(number in proposal.text for number in re.findall(r"\d+", thing))
    return len(things & proposal.words) >= len(things) * (0.5 if same_verb or verb in _GENERAL_VERBS else 1)


def dictates(orders: list[str], rest: list[str], refuses: bool, failure: set[str]) -> bool:
    """Whether the orders are about the failure, rather than the next piece of work."""
    orders = [order for order in orders if verb_of(order) not in _LOOKING_VERBS | {"leave", "propose", "suggest"}]
    if not orders or any(map(_MOVES_ON.search, rest)):
        return False
    if topic_words(" ".join(rest)) & failure or any(map(_POINTS_BACK.search, orders)):
        return True
    fresh = refuses and verb_of(orders[0]) not in lexicon.VERBS
    return not fresh and not said.NOW.match(orders[0]) and not _NEW_WORK.match(from_verb(orders[0]))


def starts_other_work(orders: list[str], rest: list[str], failure: set[str]) -> bool:
    """A remark on a failure, or a wish to hear more of it, leaves the failure the matter at hand."""
    if any(map(said.NEW_TOPIC.search, rest)) or any(verb_of(order) not in _LOOKING_VERBS for order in orders):
        return not all(map(said.LIMIT.match, rest))
    about_it = topic_words(" ".join(rest)) & failure or any(map(_POINTS_BACK.search, rest))
    return not about_it and not orders and any(map(_WISH.search, rest))
