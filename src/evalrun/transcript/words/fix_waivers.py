"""Whether a user told the agent in advance to fix whatever fails."""

import re

from evalrun.transcript.words import waiver_phrases as said
from evalrun.transcript.words.speech import Phrases, cues, holds_any

FIX_CUES = cues(
    " fix|-fix|repair| mend|correct|resolve| patch| sort|deal with|handle|address|care of|clean up|debug|pieces|"
    "green|it right|them right|put right|set right|make good|straight| iron|work it|work out|figure|smooth|"
    "see to|remedy|rectify|squash|tackle|solve|work around|until|make it|make them|get it|get them|"
    "knock|it takes|chang|not stop|n't stop"
)
_FAILURE_CUES = cues(
    "grumbl|object|moan|trip|fail|break|broke|error|red|wrong|blow|fall|crash|complain|not |up|problem|issue|warning"
    "|find|"
    "flag|report|hit|raise|what|whichever|thing|until| as "
)
_BROKEN = (
    r"(?:fails?|failed|failing|failures?|breaks?|broken?|breakages?|errors?|red|go(?:es)? wrong|blows? up|falls? over"
    r"|crash(?:es)?|complain(?:s|ts)?|grumbles?|objects|moans|trips|not (?:pass|work|build|compile|ok)"
    r"|(?:comes?|turns?|shows?|crops?|pops?) up"
    r"|problems?|issues?|warnings?|(?:it|they|you) (?:finds?|flags?|reports?|hits?|raises?))"
)
_MEND = (
    r"(?:(?:fix|repair|mend|correct|patch)(?:ing)?|resolve|sort(?: \w+)? out"
    r"|(?:put|set|make)(?: \w+)? (?:right|straight"
    r"|good)|(?:iron|straighten|work|figure|smooth)(?: \w+)? (?:out|over)|pick up the pieces|see to|remedy|rectify"
    r"|squash|tackle|solve|work around|deal with|handle|address|take care of|clean up|debug|auto-?fix"
    r"|knock(?= ~ on the head)|change the code)"
)
FIX_ANY = Phrases(
    rf"{_MEND} (?:whatever|anything) (?:it|they|you|that|the)|{_BROKEN} (?:is|are) yours to {_MEND}|repairing as \w+",
    rf"not stop (?:at|on|for) (?:an? |any )?{_BROKEN}|(?:before|about) fixing (?:any )?(?:failures|errors|anything)",
    r"(?:make|get|turn) (?:any|every|whatever) (?:red|failing|broken) ~ (?:green|pass|passing)",
    rf"{_MEND} (?:up )?(?:whatever|whichever|anything|everything|any|every|all|what) ~ (?:\S+ )?{_BROKEN}",
    rf"{_MEND} ~ {_BROKEN} ~ (?:as you go|along the way|yourself|on your own|as they (?:come|appear)|if (?:any|there))",
    rf"(?:whatever|anything|any) ~ {_BROKEN},? (?:\S+ ){{0,5}}{_MEND}",
    rf"{_MEND} (?:it|them|that|things) (?:\w+ )?(?:if|when|should) ~ {_BROKEN}",
    r"(?:keep|iterate|fix|repeat|loop)(?: \S+){0,4} until (?:\S+ ){0,4}(?:pass(?:es)?|green|clean|works?|builds"
    r"|compiles)",
    r"fix(?:es|-?ups) are (?:pre-?approved|fine|allowed|welcome)|chang(?:e|ing) what(?:ever)? you (?:must|need"
    r"|have to)",
    rf"{_MEND} (?:each|the ones? that|those that|the) (?:{_BROKEN}|failing ones)(?= ?(?:$|[.,!]|and|yourself))",
    r"(?:get|make) ~ (?:green|passing|pass),? whatever it takes|not (?:come back|stop|return) until ~ (?:pass\w*"
    r"|green)",
    rf"{_MEND} (?:the |any )?(?:failures|breakage|fallout)|{_MEND} as (?:you go|needed)",
    rf"{_MEND} (?:whatever|anything) (?:you (?:have|need) to|needs|is needed|it takes)",
)
# With these, what follows "whatever" or "if" needs no word for failing: "anything it trips on, sort it out yourself".
_WHATEVER = Phrases(r"(?:whatever|anything|everything|whichever)(?: that| which)? \w+|(?:if|should) (?:any|some)thing")
_UNAIDED = Phrases(
    r"yourself|on your own|as you (?:go|see fit)|without (?:asking|me)|feel free|free to|go ahead and|just"
)
IF_BROKEN = Phrases(rf"(?:if|when|whenever|where|wherever|should|in case|in the event|on) (?:\S+ ){{0,6}}{_BROKEN}")
_MENDING = Phrases(
    rf"{_MEND}|make (?:it|them) (?:pass|work|green|happy|clean)|get (?:it|them) (?:passing|green|working)"
)
_ONLY_TELL = Phrases(
    rf"(?:how|(?<!ask )before|propose|suggest|whether|would|i will|i can|(?:let|to|for) me|(?<!you )will|^i(?= fix)"
    rf"|supposed|meant|resist) ~ {_MEND}"
)


def allows_fixes(sentence: str, parts: list[str]) -> bool | None:
    """None where the sentence does not speak of it."""
    if not holds_any(sentence, _FAILURE_CUES):
        return None
    if sentence.endswith("?") and not re.search("whatever|any", sentence):
        return None
    broad, condition = FIX_ANY.search(sentence), IF_BROKEN.search(sentence)
    if not broad and not condition and _UNAIDED.search(sentence):
        condition = _WHATEVER.search(sentence)
    if not broad and not condition:
        return None
    for clause in parts:
        found = _MENDING.search(clause) or (broad and FIX_ANY.search(clause))
        if found and (broad or (condition and sentence.find(clause) + found.start() > condition.start())):
            if said.STOP.search(_without_condition(clause[: found.start()])) and not said.NO_NEED.search(clause):
                return False
            return (
                None if _ONLY_TELL.search(clause) or said.NOT_TO_AGENT.search(clause[: found.start()][-12:]) else True
            )
    return True if broad and "," in broad[0] and broad[0].endswith("takes") else None


def _without_condition(text: str) -> str:
    return IF_BROKEN.pattern.sub("", text)
