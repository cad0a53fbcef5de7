"""What a user lifts or brings back for good: asking first, stopping at a failure, delegating."""

from functools import lru_cache

from msgspec import Struct

from evalrun.transcript.intent import vocabulary
from evalrun.transcript.intent.text import NEGATION, Phrases, clauses, cues, is_foreign, is_question, sentences
from evalrun.transcript.model import Waiver

_LEAD = r"(?:(?:and|but|so|then|please|just|also|again|there is|you|from now on|always) )*"
_APPROVAL = (
    r"(?:(?:my|any|an?) )?(?:approvals?|permission|confirmations?|sign-?off|go-ahead|say-so|consent|ok|check-ins?)"
)
_ASK = (
    r"(?:(?:ask|asking|confirm|confirming|check(?:ing)? (?:in|back)|check(?:ing)? with me|wait(?:ing)? for me)(?: me)?"
    rf"(?: for {_APPROVAL})?|(?:get |(?:wait|pause|stop)(?:ing)? for )?{_APPROVAL})"
)
_TAIL = (
    r"(?: (?:first|again|here|today|please|with me|from me|from now on|along the way|this time|at all|each time"
    r"|before (?:you )?(?:chang|edit|mak|runn?|do|act)\w*(?: (?:things|anything|files|changes|commands))?"
    r"|(?:for|about|on|in|at|before) (?:any of |all of )?(?:this|that|it|anything|everything|each|every)(?: \w+)?))*"
)
_ACTING = vocabulary.WORK_VERBS | {"proceed", "go", "act", "work", "feel", "may", "can"}

_NO_ASKING = Phrases(
    rf"{_LEAD}(?:no need (?:to|for)|(?:do not|never) (?:need|have)(?: to)?|need not) {_ASK}{_TAIL}",
    rf"{_LEAD}(?:can )?(?:do not(?: bother| stop to)?|never|stop|skip(?: the)?) {_ASK}{_TAIL}",
    rf"{_LEAD}no {_ASK} (?:is )?(?:needed|required|necessary){_TAIL}",
    rf"{_ASK} is not (?:needed|required|necessary){_TAIL}",
    r"(?:(?:and|so|please) )?just do it|(?:everything|this|it) is (?:all )?pre-?approved",
    rf"{_LEAD}have my (?:\w+ )?{_APPROVAL} (?:for (?:all|every|any)\w*(?: \w+){{0,3}}|in advance)",
)
_WITHOUT_ASKING = Phrases(rf"{_LEAD}(?!make the (?!change))(?P<order>(?P<verb>\w+)\b.*) without {_ASK}{_TAIL}")
_MUST_ASK = Phrases(
    rf"{_LEAD}(?:ask|check|confirm)(?: with)?(?: me)?(?: for {_APPROVAL})? (?:first|before\b.*)",
    rf"{_LEAD}(?:never|do not)(?! need| have)\b.* without {_ASK}{_TAIL}",
    rf"{_LEAD}run (?:\w+ ){{1,2}}(?:by|past) me(?: first| before\b.*)?",
    rf"{_LEAD}(?:wait for|get) my {_APPROVAL}(?: first| before\b.*)?",
)
_ONE_ACTION = Phrases(r"before (?:you |any )?(?P<verb>\w+)")
# A clause with no plain form is in doubt if it speaks of freedom, or of approval and of doing away with something.
_OF_APPROVAL = Phrases(
    r"ask[\w-]*|(?:pre-?)?approv\w+|permissions?|confirm\w*|consent|consult\w*|authori[sz]\w+|propos\w+|interrupt\w*",
    r"sign\w*(?:[ -]\w+)?[ -]off|checking|check\w*[ -](?:ins?|back)|prompt(?:ing)? me|questions|blanket",
    r"(?:by|past|with|for|from|to|without) me|my (?:ok|go-ahead|nod|say-so|blessing)|(?:my|a|say|me \w+) yes|to ok",
)
_DOES_AWAY = Phrases(
    rf"{NEGATION}|skip|stop|quit|spare|take|waiv\w+|lift|off|enough|unnecessary",
    r"later|assume|standing|advance|already|blanket|every\w*|all|have my|pre-?(?:approv|authori)\w+",
)
_OF_FREEDOM = Phrases(
    r"autonom\w+|free (?:rein|hand|to)|freely|carte blanche|yolo|unattended|(?:you are|yourself) (?:cleared|auth\w+)",
    r"just (?:do|go|proceed|get on)|as you see fit|your (?:own )?judge?ment|trust(?: you|ed)",
    r"my (?:\w+ )?(?:ok|go-ahead|blessing)|green light|afterwards|from (?:now|here)|everything after|any later",
    r"whatever (?:\w+ you|you|is|it)|as a yes|(?:report|ask|tell me) later",
)
# While a waiver holds, these are in doubt too.
_OF_THE_RULES = Phrases(
    r"going forward|no (?:more|longer)|back to|before|beforehand|until|rules?|anything else|for now|is over"
)

_FAILING = r"(?:fails?|failing|failures?|breaks?|broken?|errors?|red|go(?:es)? wrong|comes? up|problems?|issues?)"
_FIX = r"(?:fix|repair|correct|resolve)"
_FIX_ANYTHING = Phrases(
    rf"(?:^|(?<=and )|(?<=, )){_LEAD}(?:(?:may|can|feel free to) )?"
    rf"{_FIX} (?:whatever|anything|everything|any|all|what) ~ {_FAILING}",
    rf"^{_LEAD}if (?:\S+ ){{1,5}}{_FAILING},? {_LEAD}(?:go ahead and )?{_FIX} (?:it|them|that)",
)
_NO_FIXING = Phrases(rf"(?:not|never) (?:(?:try|attempt) to )?{_FIX}|before (?:you )?fix\w*")
_OF_FIXING = Phrases(
    r"(?:fix|repair|mend|correct|resolv|patch|sort|deal|handl|address|debug|solv|clean|chang)\w*",
    r"yourself|\w+ out|take care|(?:put|make) \w+",
)
_OF_ANY_FAILURE = Phrases(
    rf"(?:if|should|when|where|any|each|every|in case) .*{_FAILING}|^should the|if it|if \w+ \w+ is not",
    r"whatever|anything|whichever|fix what|as (?:you go|needed|necessary)|on your own|(?:ones?|those) that",
    r"failures|failing ones|(?:an?|any) (?:failure|complaint|bug)s?",
    r"(?:it|they|what) (?:finds?|flags?|reports?|complains?|does not pass)",
)
_ONLY_TALK = Phrases(r"^(?:how|what|why)|(?:suggest|propose) (?:an?|how)|ask (?:me )?(?:first|before)")
_ANY_FAILURES = Phrases(r"and (?P<verb>\w+) any (?:failures|errors|bugs)")
_NO_FIXING_VERBS = vocabulary.TALK_VERBS | {"report", "note", "flag", "ignore", "log", "mention"}
_UNTIL_IT_PASSES = Phrases(r"until .*(?:pass\w*|green|clean|works?|builds|compiles)|whatever it takes")

_OF_HELPERS = Phrases(
    r"sub-? ?agents?|(?:other|another) agents?|delegat(?:ing|e(?! (?:for|method|pattern)))|task tool",
    r"(?:no|up) helpers|hand-?offs?|outsourc\w+|(?:hand|farm)\w* (?:\w+ )?(?:off|out)|spawn\w*",
)
_WITHOUT = Phrases(rf"{NEGATION}|leave .* out")
_USE = Phrases(r"use|bring|delegate")
_BY_ITSELF = Phrases(
    r"(?:it|this|that|them|everything|all|work|by|\w+s) yourself|on your own|personally|solo",
    r"(?:work|do it|do this) alone|^you do it|^nobody else",
)

# A sentence with none of a waiver's cues fits none of its patterns, and most have none.
_ASKING_CUES = cues(
    "ask|approv|permi|confirm|consent|consult|authori|propos|interrupt|sign|check|question|blanket|wait|go-ahead",
    "say-so| me|my | ok|yes|autonom|free|carte|yolo|unattend|cleared|just|see fit|judg|whatever|trust|green|afterw",
    "later|from now|from here|everything after",
)
_FIXING_CUES = cues(
    "fix|repair|correct|solv|until|whatever|whichever|any|fail|break|broke|error|red|wrong|come|problem|issue|should",
    "if |as you|as ne|your own| that|complain|bug|find|flag|it report|they report|what report|pass",
)
_DELEGATION_CUES = cues(
    "agent|delegat|task tool|helper|hand|outsourc|farm|spawn|your|personal|solo|alone|you do|nobody"
)
# Leave to fix needs one of these as well, and they are rarer.
_MENDING_CUES = cues(
    "fix|repair|mend|correct|solv|patch|sort|deal|handl|address|debug|clean|chang| out|care|put |make |until| any "
)
_CUES = _ASKING_CUES + _MENDING_CUES + _DELEGATION_CUES


class Waivers(Struct):
    """What one message says of each waiver."""

    given: set[Waiver] = set()
    revoked: set[Waiver] = set()
    unclear: set[Waiver] = set()  # it may give this one, or take it back
    exceptions: list[str] = []  # the verbs of what must still be asked about: "but ask before you push"

    def settle(self, waiver: Waiver, *, given: bool) -> None:
        """A plain form overrules what came before it."""
        self.unclear.discard(waiver)
        (self.revoked if given else self.given).discard(waiver)
        (self.given if given else self.revoked).add(waiver)

    def doubt(self, waiver: Waiver) -> None:
        if waiver not in self.revoked:
            self.given.discard(waiver)
            self.unclear.add(waiver)


@lru_cache(maxsize=16)  # several checks of one case read the same prompt
def read_waivers(text: str, *, waived: bool = False) -> Waivers:
    """`waived` says that asking has been lifted before, so that the doubt is whether this takes it back."""
    found = Waivers()
    if waived and is_foreign(text):
        found.doubt("asking")
    for sentence in sentences(text, () if waived else _CUES):
        about_failures = _has_any(sentence, _FIXING_CUES) and _read_fixing(sentence, found)
        if waived or "asking" in found.given or _has_any(sentence, _ASKING_CUES):
            _read_asking(sentence, found, waived=waived, about_failures=about_failures)
        if _has_any(sentence, _DELEGATION_CUES):
            _read_delegation(sentence, found)
    return found


def waives(text: str) -> set[Waiver]:
    """What a prompt plainly lifts."""
    return set(read_waivers(text).given)


def _has_any(sentence: str, wanted: tuple[str, ...]) -> bool:
    return any(map(sentence.__contains__, wanted))


def _read_asking(sentence: str, found: Waivers, *, waived: bool, about_failures: bool) -> None:
    for clause in clauses(sentence):
        lifted = waived or "asking" in found.given
        if _lifts_asking(clause) and not is_question(sentence):
            if not about_failures:  # "if it breaks, fix it without asking" lifts nothing else
                found.settle("asking", given=True)
        elif _MUST_ASK.fullmatch(clause):
            action = _ONE_ACTION.search(clause)
            if "asking" in found.given and action:
                found.exceptions.append(action["verb"])
            else:
                found.settle("asking", given=False)
        elif "asking" in found.given and _OF_FREEDOM.search(clause) and not NEGATION.search(clause):
            continue  # it says the same again
        elif (
            (_OF_APPROVAL.search(clause) and (lifted or _DOES_AWAY.search(sentence)))
            or _OF_FREEDOM.search(clause)
            or (lifted and _OF_THE_RULES.search(clause))
        ):
            found.doubt("asking")


def _lifts_asking(clause: str) -> bool:
    """The plain form may close an order: "add it without asking", "add it and don't ask"."""
    if found := "without" in clause and _WITHOUT_ASKING.fullmatch(clause):
        return found["verb"] in _ACTING and not NEGATION.search(found["order"])
    first, _, last = clause.replace(" so ", " and ").rpartition(" and ")
    return bool(_NO_ASKING.fullmatch(clause) or (first and _NO_ASKING.fullmatch(last)))


def _read_fixing(sentence: str, found: Waivers) -> bool:
    """Whether the sentence speaks of fixing failures."""
    if _NO_FIXING.search(sentence) and not _lifts_asking(sentence.partition(" before ")[0]):
        found.settle("failures", given=False)
    elif _FIX_ANYTHING.search(sentence):
        found.settle("failures", given=True)
    elif _may_allow_fixing(sentence):
        found.doubt("failures")
    else:
        return False
    return sentence.startswith(("if ", "when ", "should "))


def _may_allow_fixing(sentence: str) -> bool:
    if _UNTIL_IT_PASSES.search(sentence):
        return True
    if found := _ANY_FAILURES.search(sentence):
        return found["verb"] not in _NO_FIXING_VERBS
    speaks_of_it = _OF_FIXING.search(sentence) and _OF_ANY_FAILURE.search(sentence)
    return bool(speaks_of_it) and not _ONLY_TALK.affirmed(sentence)


def _read_delegation(sentence: str, found: Waivers) -> None:
    for clause in clauses(sentence):
        if _BY_ITSELF.affirmed(clause) and not _OF_ANY_FAILURE.search(sentence):
            found.settle("delegation", given=True)
        elif _OF_HELPERS.search(clause):
            found.settle("delegation", given=not _USE.affirmed(clause) and bool(_WITHOUT.search(sentence)))
