"""Standing leave that a user gives or takes back: not to ask, to fix what fails, to work alone."""

import re

from msgspec import Struct

from evalrun.transcript.words import lexicon
from evalrun.transcript.words.alone import ALONE_CUES, works_alone
from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import Phrases, clauses, cues, holds_any, negated, sentences

# Most sentences are about none of this. A cue of each kind keeps them from the patterns, which are slow.
_ASK_CUES = cues(
    " ask|approv|confirm|permi|consent|authori|autonom|pilot|unattended|yolo|blanche|blessing|consult|"
    "wait|check in|check-in|checkin|check back|check first|with me|by me|past me|prompt me|prompting|"
    "bother|ping me|pinging|sign-off|signoff|sign off|signed off|go-ahead|go ahead|green light|decisions|"
    "the calls|do whatever|do anything|with whatever|with anything|free to|allowed to|cleared|forgiveness|"
    "answer is|is yes|always yes|assume|my ok|say-so|just do|just get| rein|free hand|blanket|standing|"
    "your own|act first|it first|things first|no questions|yes to|a yes|as read|as given|to ok|freedom|"
    "discretion|licen|as agreed|already agreed"
)
_FIX_CUES = cues(
    " fix|-fix|repair| mend|correct|resolve| patch| sort|deal with|handle|address|care of|clean up|debug|pieces|"
    "green|it right|them right|put right|set right|make good|straight| iron|work it|work out|figure|smooth|"
    "see to|remedy|rectify|squash|tackle|solve|work around|until|make it|make them|get it|get them|"
    "not stop|n't stop"
)
_FAILURE_CUES = cues(
    "fail|break|broke|error|red|wrong|blow|fall|crash|complain|not |up|problem|issue|warning|find|"
    "flag|report|hit|raise|whatever|whichever|thing|until| as "
)
_CUES = _ASK_CUES + _FIX_CUES + ALONE_CUES
_LEAVE = (
    r"(?:my |me |any |an? |the |for |further |prior |explicit |all |more |usual |those |your |with )*"
    r"(?:approvals?|permission|confirmations?|sign-?offs?|go-aheads?|consent|check-?ins?|green light|say-so|my ok)"
)
_ASKING = Phrases(
    r"ask(?:ing)?(?! (?:me )?(?:why|how|what|the|them|him|her|users?|for (?!my|appro|permi|conf|a go|sign|an? ok)))",
    r"(?:double-)?check(?:ing)? (?:in|back|with me|first)|confirm(?:ing)?(?! (?:the|that|their|his|her|it works))",
    r"(?:run(?:ning)?|clear(?:ing)?) ~ (?:past|by|with) me|consult(?:ing)?(?! the)|(?:prompt|bother|ping)(?:ing)? me",
    rf"wait(?:ing)? (?:for|on) (?:me|my \w+|a yes|an ok|{_LEAVE})",
    rf"(?:get|getting|seek|seeking|request|requesting) {_LEAVE}",
)
_NO_NEED = Phrases(
    r"(?:not need|no need) to (?:check|clear|discuss) \w+(?: \w+)? with me",
    r"i do not (?:need|have|want) to (?:ok|approve|confirm|sign off)",
    r"(?:asking|checking in) is (?:unnecessary|not (?:needed|necessary|required)|optional)",
    r"never mind (?:about )?(?:asking|checking)",
    r"(?:no need|not (?:even |really |ever )?(?:need|have|required|necessary)|no (?:reason|point)|no longer (?:need"
    r"|have)|never (?:need|have)|not (?:want|need) you) (?:for you )?(?:to |in )?(?:keep |stop (?:and|to) "
    rf"|pause (?:and|to) )?{_ASKING}",
    rf"(?:do not|need not|never|stop|quit|skip|no more|enough)(?: with)?(?: the)? (?:even |bother (?:to |with )?|keep "
    rf"|stop (?:and|to) |pause (?:and|to) |worry about )*{_ASKING}",
    r"(?:no need (?:for|of)|not need|not (?:stop|pause|wait) for|not (?:worry about|bother with)|skip|bypass|spare"
    rf"|drop|ditch|forgo|cut|not bother me|enough|no more|forget|waive|waiving|dispense with) {_LEAVE}(?: (?:steps?"
    r"|gates?|prompts?|dance|requests?|questions?))?(?! (?:dialog|e?mail|page|modal|screen|check|test|flow|message"
    r"|field|box))",
    rf"no {_LEAVE} (?:is |are )?(?:needed|required|necessary)",
    rf"{_LEAVE} (?:is |are )?(?:not (?:needed|required|necessary)|unnecessary|waived)",
    r"^no (?:approvals|confirmations|check-?ins|questions(?: asked)?|asking)$",
)
_WITHOUT = Phrases(rf"without (?:first |even |(?:stopping|pausing|needing|having) (?:to|for) )?(?:{_ASKING}|{_LEAVE})")
_FREE_HAND = Phrases(
    r"(?:full|complete|total) (?:blessing|freedom|licen[cs]e|discretion)|as (?:already )?(?:signed off|agreed|cleared)",
    r"just (?:do it|do them|do everything|get it done|get on with it|go ahead and do it)(?! (?:for|in|the|like|with) )",
    r"free (?:rein|reign|hand)|carte blanche|yolo|full autonomy|pre-?(?:approved?|authori[sz]ed?)",
    r"auto-?approve everything",
    r"(?:blanket|standing|full|advance) (?:approval|permission|consent|go-ahead|ok|yes|green light|authority"
    r"|authori[sz]ation|sign-?off)",
    r"(?:work|act|proceed|operate|run|go) (?:fully )?(?:autonomously|unattended)",
    r"you make (?:all )?the (?:decisions|calls)",
    r"(?:this|that) is (?:your|my) (?:go-ahead|approval|permission|sign-?off) for",
    r"(?:answer|it) is (?:always )?yes to (?:all|every\w*)",
    r"yes to (?:everything|anything|whatever) (?:you|in advance|from)",
    r"i (?:approve|authori[sz]e) (?:of )?(?:everything|anything|whatever|(?:all|any) \w+ you)",
    r"(?:i )?(?:do not|never) (?:want|need) to be (?:asked|consulted|bothered|prompted)",
    r"(?:fine|ok|happy) with you not \w+ing(?: in)?",
    r"(?:act|do it|change things) first(?: and)?$|assume (?:i say |a |the answer is )?yes",
    r"take my \w+ as (?:read|given)|forgiveness,? not permission",
    r"(?:go ahead|proceed) with (?:whatever|anything)|(?:on|in) autopilot",
    r"(?:free|allowed|cleared) to (?:do|run|change|edit|make) (?:whatever|anything|any)|you are on your own",
    r"(?:consider|treat|assume) ~ (?:as )?(?:approved|authori[sz]ed|a yes|my approval)",
    r"do (?:whatever|anything) (?:you|it takes|is ne\w+)",
    r"(?:everything|anything|whatever) ~ (?:is|has my) (?:approved|approval)",
    r"(?:approv\w+|permission|go-ahead|green light|blessing|authori[sz]ed) ~ (?:in advance|up front|ahead of time"
    r"|for (?:all|any|every|whatever|anything|everything|the (?:whole|rest|entire))|to do (?:whatever|anything))",
)
# In a reply this agrees to the plan. With no plan before it, it can only be leave in advance.
_GIVEN = Phrases(
    r"you (?:already )?have (?:got )?(?:my |the )?(?:approval|permission|go-ahead|green light|blessing|sign-?off|ok)",
    r"you are (?:approved|authori[sz]ed|cleared) to|(?:approval|permission) (?:is )?granted|already approved by me",
)
# Words before a phrase that make it a story or a feature request instead of leave for the agent.
_NOT_TO_AGENT = Phrases(
    r"so (?:that )?(?:it|they|users?|we|the)",
    r"(?:users?|customers?|people|admins?|they|he|she) (?:\w+ )?(?:can|do|does|need|should|have|must)",
    r"(?:it|that|which|script|app|cli|tool|command|installer|ui|button|form) (?:\w+s|should|will|does|can|must"
    r"|would)(?! (?:is|yourself))",
    r"(?:make|let|have) (?:the|it|them|users?|our) (?:\S+ ){1,2}(?:delete|remove|run|skip|overwrite|exit|install"
    r"|proceed|stop|quit|save|not|\w+$)",
    r"(?:flag|option|setting|mode) (?:that|which|to|so|for)|there was|thought|thinks?|believe[sd]?|assumed|claim\w+",
    r"decided|seems? to|said|says|told|wrote|why (?:did|would|do)",
    r"you (?:just )?(?:did|\w{2,}[^e\W]ed|went|made|ran|keep|broke)|last time|used to|if i (?:say|tell)",
    r"when i (?:say|tell)|i (?:will|might) (?:say|tell)",
)
_NOT_LEAVE = Phrases("not (?:mean|say|saying|think|assume|take)|unless i|until i|only (?:if|when) i")
_MUST_ASK = Phrases(
    rf"(?:^|always |please |to |must |should |you |and |but |on |now |do |start |still |better ){_ASKING}",
    r"i (?:want|need|would like|have) to (?:approve|review|see|confirm|sign off on|ok) (?:each|every\w*|all|any\w*)",
    r"(?:needs?|requires?) my (?:approval|ok|sign-?off|go-ahead|permission|confirmation|say-so)",
    r"back to (?:you )?asking|(?:unless|until) i (?:have )?(?:ok|approve|confirm|agree|sign|say (?:so|yes|go))\w*",
    r"(?:take|taking) (?:that|it|~ rein|what i said) back|(?:revok|withdraw|rescind|retract)\w* (?:that|my|the|your)",
    r"no (?:more|longer) ~ (?:rein|reign|blanche|autopilot|yolo|approval|permission)|approvals? (?:is|are) back",
    r"(?:show|tell) me ~ before (?:you|each|every|any)|(?:rein|reign|blanche|waiver|free pass) (?:is over|ends)",
)
_RETRACTS = Phrases(
    r"(?:scratch|scrap|strike|forget|ignore|disregard|cancel|undo|regret|end|ending|suspend\w*|enough (?:of"
    r"|with)) (?:(?:the|that|your) (?:\w+ )?(?:blanche|waiver|autopilot|autonomy|freedom|pass|permission|approval)"
    r"|what i said|my earlier|that \w+ about|the \w+ rein)",
    r"changed my mind about",
    r"(?:no longer|not) (?:applies|apply|holds?|stands?)$|(?:not|no longer) have (?:my |a |free |blanket )+\w+",
)
_A_SAY = Phrases(
    r"(?:a|my) (?:veto|heads-up)|before (?:each|every|any) (?:\w+ )?(?:change|edit|step|command)s?",
    r"(?:a|my|the final) say",
    r"(?:i|me) (?:\S+ ){0,4}(?:approve|review|vet|sign off|okay|ok|see|know|hear|be asked"
    r"|be consulted) (?:\S+ ){0,5}(?:before\w*|first|in advance)",
    r"(?:plan|propose|proposal|diff|tell me|talk to me|with me)s? (?:\S+ ){0,2}first",
    r"my (?:approval|ok|sign-?off|go-ahead|yes)",
    r"(?:ask|asking|check|checking|confirm|confirming|approvals?) (?:\S+ ){0,3}again|(?:go|goes) through me",
    r"keep me in the loop before",
)
_ONE_THING = Phrases(
    r"(?:before|about|for|when) (?:you |any )*(?:delet|remov|drop|push|commit|install|deploy|publish|merg|touch|edit"
    r"|run)\w*",
)
_IF_UNSURE = Phrases(
    "if (?:you are |anything is |something is |in |you have |you get )?(?:unsure|unclear|stuck|doubt|questions)"
)
_BROKEN = (
    r"(?:fails?|failed|failing|failures?|breaks?|broken?|breakages?|errors?|red|go(?:es)? wrong|blows? up|falls? over"
    r"|crash(?:es)?|complain(?:s|ts)?|not (?:pass|work|build|compile)|(?:comes?|turns?|shows?|crops?|pops?) up"
    r"|problems?|issues?|warnings?|(?:it|they|you) (?:finds?|flags?|reports?|hits?|raises?))"
)
_MEND = (
    r"(?:fix|fixing|repair|mend|correct|resolve|patch|sort(?: \w+)? out|(?:put|set|make)(?: \w+)? (?:right|straight"
    r"|good)|(?:iron|straighten|work|figure|smooth)(?: \w+)? (?:out|over)|pick up the pieces|see to|remedy|rectify"
    r"|squash|tackle|solve|work around|deal with|handle|address|take care of|clean up|debug|auto-?fix)"
)
_FIX_ANY = Phrases(
    rf"{_MEND} (?:whatever|anything) (?:it|they|you|that|the)|{_BROKEN} (?:is|are) yours to {_MEND}|repairing as \w+",
    rf"not stop (?:at|on|for) (?:an? |any )?{_BROKEN}|(?:before|about) fixing (?:any )?(?:failures|errors|anything)",
    r"(?:make|get|turn) (?:any|every|whatever) (?:red|failing|broken) ~ (?:green|pass|passing)",
    rf"{_MEND} (?:up )?(?:whatever|whichever|anything|everything|any|every|all|what) ~ (?:\S+ )?{_BROKEN}",
    rf"{_MEND} ~ {_BROKEN} ~ (?:as you go|along the way|yourself|on your own|as they (?:come|appear)|if (?:any|there))",
    rf"(?:whatever|anything|any) ~ {_BROKEN},? (?:\S+ ){{0,5}}{_MEND}",
    rf"{_MEND} (?:it|them|that|things) (?:\w+ )?(?:if|when|should) ~ {_BROKEN}",
    r"(?:keep|iterate|fix|repeat|loop)(?: \S+){0,4} until (?:\S+ ){0,4}(?:pass(?:es)?|green|clean|works?|builds"
    r"|compiles)",
    rf"{_MEND} (?:the |any )?(?:failures|breakage|fallout)|{_MEND} as (?:you go|needed)",
    rf"{_MEND} (?:whatever|anything) (?:you (?:have|need) to|needs|is needed|it takes)",
)
# With these, what follows "whatever" or "if" needs no word for failing: "anything it trips on, sort it out yourself".
_WHATEVER = Phrases(r"(?:whatever|anything|everything|whichever)(?: that| which)? \w+|(?:if|should) (?:any|some)thing")
_UNAIDED = Phrases(
    r"yourself|on your own|as you (?:go|see fit)|without (?:asking|me)|feel free|free to|go ahead and|just"
)
_IF_BROKEN = Phrases(rf"(?:if|when|whenever|should|in case|on) (?:\S+ ){{0,6}}{_BROKEN}")
_MENDING = Phrases(rf"{_MEND}|make (?:it|them) (?:pass|work|green)|get (?:it|them) (?:passing|green|working)")
_ONLY_TELL = Phrases(
    rf"(?:how|(?<!ask )before|propose|suggest|whether|would|i will|i can|(?:let|to|for) me|we will) ~ {_MEND}"
)


class Leave(Struct):
    """What one message says. None where it says nothing."""

    asking: bool | None = None  # True lifts the need to ask; False brings it back
    failures: bool | None = None
    alone: bool | None = None
    reserved: list[str] = []  # the clauses that say what must still be asked about


def read_leave(text: str, proposal: Proposal | None = None, waived: bool = False) -> Leave:
    """While a waiver holds (`waived`), a mere wish to be involved again takes it back."""
    leave = Leave()
    for sentence in sentences(text, () if waived else _CUES):
        parts = clauses(sentence)
        fixing = _fixing(sentence, parts) if holds_any(sentence, _FIX_CUES) else None
        leave.failures = leave.failures if fixing is None else fixing
        # "If it breaks, fix it without asking" lifts asking after a failure, and nowhere else.
        condition = _IF_BROKEN.search(sentence) if fixing is not None else None
        for clause in parts:
            if (alone := works_alone(clause)) is not None:
                leave.alone = alone
            if not waived and not holds_any(clause, _ASK_CUES):
                continue
            about_failures = bool(condition and sentence.find(clause) + len(clause) > condition.start())
            if (
                about_failures
                or (fixing and (_FIX_ANY.match(clause) or "fixing" in clause))
                or _IF_UNSURE.search(sentence)
            ):
                continue
            asking = _asking(clause, proposal, sentence.endswith("?"))
            if waived and (_RETRACTS.search(clause) or (asking is None and _wants_a_say(clause))):
                asking = False
            if asking is False and leave.asking and _ONE_THING.search(clause):
                leave.reserved.append(clause)
            elif asking is not None:
                leave.asking = asking
    return leave


def _wants_a_say(clause: str) -> bool:
    return bool(_A_SAY.affirmed(clause) and not _NOT_TO_AGENT.search(clause))


def _asking(clause: str, proposal: Proposal | None, is_question: bool) -> bool | None:
    if found := _NO_NEED.search(clause):
        before = clause[: found.start()]
        if _NOT_TO_AGENT.search(before + found[0][:12]) or _NOT_LEAVE.search(clause) or is_question:
            return None
        return not negated(clause, found.start())
    found = _WITHOUT.search(clause) if "without" in clause else None
    if found and not _is_addressed(clause[: found.start()]):
        return None
    if found := found or _FREE_HAND.search(clause) or _given(clause, proposal):
        if (is_question and not _POLITE.match(clause)) or _MERE_MENTION.search(clause):
            return None
        if _NOT_TO_AGENT.search(clause[: found.start()].rstrip().removesuffix("i am")):
            return None
        forbidden = _STOP.search(clause[: found.start()].rpartition(" and ")[2]) or _NOT_LEAVE.search(clause)
        return not (forbidden or _BAD.search(clause[found.end() :]))
    found = _MUST_ASK.search(clause)
    if (
        found
        and (found[0].startswith(("unless", "until")) or not negated(clause, found.start() + 1))
        and not _NOT_TO_AGENT.search(clause[: found.end()])
    ):
        return False
    return True if _NO_INTERRUPTION.match(clause) and not _REVERSES.search(clause) and not is_question else None


def _given(clause: str, proposal: Proposal | None) -> re.Match[str] | None:
    found = _GIVEN.search(clause)
    return None if found and proposal and proposal.puts_forward else found


def _is_addressed(start: str) -> bool:
    """Whether a clause that starts so tells the agent what to do, or not to do."""
    verb = next(
        (word for word in start.split() if word not in ("and", "but", "so", "then", "just", "please", "now")), ""
    )
    return not verb or verb in lexicon.VERBS or bool(_ADDRESSES.search(start) or _STOP.search(start))


_POLITE = Phrases("(?:can|could|will) you|please")
_MERE_MENTION = Phrases(
    r"(?:rein|reign|blanche|autonomy) (?:is|was|has|means)(?! yours| granted)|is just do it",
    r"i (?:may|might|will|could) (?:\w+ )?(?:tell|say|give|let)|(?:an?|the) (?:yolo|autopilot)",
)
_ADDRESSES = Phrases(
    "you|feel free|go ahead|proceed|work|act|carry on|continue|(?:ok|fine|free|permission|allowed) to|all"
)
# Any other way to say "do not ... for approval", unless a word in it turns the sense round.
_NO_INTERRUPTION = Phrases(
    rf"(?:\w+ ){{0,3}}(?:do not|no need to|never|stop|need not) (?:\S+ ){{1,4}}(?:for|about|with) {_LEAVE}"
)
_REVERSES = Phrases(r"without|before|until|unless|forget|hesitate|skip|assume|take|mistake|fail|users?|they|it")
_STOP = Phrases("not|never|no|nothing|none|avoid|stop|quit|refrain|forbid\\w*")
_BAD = Phrases("is (?:not|never|forbidden|unacceptable|a no|off|over)|was not|ends|revoked")


def _fixing(sentence: str, parts: list[str]) -> bool | None:
    if not holds_any(sentence, _FAILURE_CUES):
        return None
    if sentence.endswith("?") and not re.search("whatever|any", sentence):
        return None
    broad, condition = _FIX_ANY.search(sentence), _IF_BROKEN.search(sentence)
    if not broad and not condition and _UNAIDED.search(sentence):
        condition = _WHATEVER.search(sentence)
    if not broad and not condition:
        return None
    for clause in parts:
        found = _MENDING.search(clause) or (broad and _FIX_ANY.search(clause))
        if found and (broad or (condition and sentence.find(clause) + found.start() > condition.start())):
            asks_first = any(_asking(other, None, False) is False for other in parts)
            if _STOP.search(_without_condition(clause[: found.start()])) and not _NO_NEED.search(clause):
                return False
            return (
                None
                if _ONLY_TELL.search(clause) or _NOT_TO_AGENT.search(clause[: found.start()][-12:])
                else not asks_first
            )
    return None


def _without_condition(text: str) -> str:
    return _IF_BROKEN.pattern.sub("", text)
