"""Which way a clause leans, where no set phrase decides it.

People refuse in more ways than a list of idioms can hold, but nearly always with a word of a few kinds: putting off,
keeping things as they are, passing the decision on, or finding fault. A negation turns such a word round.
"""

from evalrun.transcript.words.reply_phrases import GOOD
from evalrun.transcript.words.speech import NEGATION, Phrases, negated

_PUTS_OFF = Phrases(
    r"later|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:one|some|another) day|(?:other|another) time",
    r"next (?!to|one|step)\w+|for (?:now|today|the (?:moment|minute|present|time being|future)|a (?:bit|while)|when)",
    r"until|till|yet|eventually|in due course|as soon as(?! (?:you|possible))|(?<!the )first$|beforehand|meantime",
    r"wait\w*|hold\w*|hang|paus\w+|park\w*|shel[fv]\w*|postpon\w+|defer\w*|delay|on ice|pin in|burner|rain check",
    r"backlog|ticket for|(?:a|the) note|retro|stand-?up|agenda|circle back|revisit|remind|mull|ponder|sleep on|sit on",
    r"bear with|think (?:about|it over|on)|talk (?:it|to|with)|discuss\w*|a word with"
    r"|raise (?:it|this|that) (?:at|with)",
    r"freeze|frozen|timing|(?:send|give|pass|hand|take) (?:it|that|this) to (?!me|\d)\w+$|meant to be|on purpose"
    r"|deliberate\w*|intentional\w*|premature|too (?:soon|early|late)"
    r"|let you know|tell you when|steady|whoa|slow down|easy$",
)
_KEEPS = Phrases(
    r"(?:leave|leaving|left|keep|keeping|kept|let) (?:it|that|this|them|things|well"
    r"|everything)(?! (?:under|short|simple"
    r"|small|up|going|coming|rip|to \d|below|minimal|tidy|brief|go|run))",
    r"as (?:it|they) (?:is|are|stands?)|as[ -]is|(?:how|way) it is|status quo|live with|stick with|stay\w*|alone",
    r"hands off|back (?:off|out|away)|without$|resist|refrain|spare (?:it|them)|a miss",
    r"(?:bin|scrap|ditch|drop|forget|abandon) (?:the|that|this) (?:idea|plan|thought)|myself|ourselves",
    r"(?:only|just) (?:\w+ )?(?:wanted|asked|asking|curious|wondering)|as an option|to know|all for (?:now|today)",
    r"(?:i|we) (?:still )?(?:need|use|am using|are using) (?:them|those|these)|anyway",
)
_PASSES_ON = Phrases(
    r"(?:his|her|their|\w+'s) (?:call|decision|say|approval|ok|sign-?off|blessing)|up to (?!you|\d)\w+|^ask|pay grade",
    r"(?:approval|sign-?off|permission|decision) (?:\w+ ){0,4}from|(?<!i )(?<!you )(?<!it )(?:needs|has) to(?! be)",
)
_NOT_THEIRS = Phrases(r"(?:i am|we are|is) not (?:the|its|my|mine|ours|up to)")
_FINDS_FAULT = Phrases(
    r"wrong with|convince|rather(?! than)|prefer|(?:would|i) sooner|wish|would say|against|object\w*|oppos\w+|argue"
    r"|doubts?|torn"
    r"|wary",
    r"overkill|risky|dangerous|terrible|awful|bad|pointless|wasteful|non-starter|sadly|unfortunately|afraid|alas",
    r"downsides?|harm|stop\w*|stand\w* in (?:your|the) way|nervous|worried|reluctant|inclined|tempting|and no$",
)
_AGAINST = Phrases(*map(str, (_PUTS_OFF, _KEEPS, _PASSES_ON, _FINDS_FAULT)))
# What the user will do once the work is done puts nothing off.
_AFTER_THE_WORK = Phrases(
    r"(?:the current|the old|the existing) \w+ is|it is (?:terrible|awful|bad) as|ha(?:s|ve) been",
    r"i will wait$|thanks? for|(?:checking|asking) first|sooner .* sooner|the sooner"
    r"|(?:test|review|deploy|ship|merge) (?:it )?(?:on )?\w+day",
    r"(?:test|review) it|afterwards?|after$|(?:when|once) you|revert|roll (?:it )?back|be back|rather than|sorry for"
    r"|been (?:\w+ing)",
    r"(?:can|will) (?:always )?(?:review|tune|tweak|adjust|change|clean|tidy|merge|test|look)\w* (?:\S+ ){0,3}later",
)
# With no negation, question or "but" beside it, one of these turns an answer to "shall I?" into a yes.
_FAVOUR = Phrases(
    r"grateful|oblig\w+|appreciate\w*|satisf\w+|delight\w*|pleas(?:e|ed|ure)|thrilled|stoked|excit\w+|agreeable",
    r"amenable",
    r"marvell?ous|smashing|dandy|peachy|golden|ace|dope|wise|smart|clever|prudent|overdue|about time|good riddance",
    r"music to|godspeed|full marks|support|endorse\w*|concur|consent|in favou?r|no-brainer|count me in|bring it|all in",
    r"indeed|exactly|precisely|convinced|sensible|suits?|nod|vote|proper|stamp|granted|license|licence|by all",
    r"have fun",
    rf"{GOOD}(?! (?:your|try|luck|grief|lord))|(?<!say )yes|sure|cleared|green|approv\w+|agree\w*|blessing|happy"
    rf"|glad(?! you)|love|keen|welcome|sold|on board|all yours",
    r"the spirit|you win|a deal|thumbs(?! down)|hoping|very much|definitely|absolutely|all clear|save (?:me|us)"
    r"|^(?:i|you) (?:do|have)$|^\S+ it is$|boots"
    r"|your life",
    r"(?:is|are) (?:a )?go|way to go|ticket|winner|beautiful|bingo|amen|gladly|obviously|naturally|rock|roll|fire",
    r"proceed|do (?:it|your \w+)",
    r"(?:i|we) (?:like|want|need|support|second|endorse|am for|am up for|am behind) (?:it|that|this)|work your magic",
    r"best|worth|positive|certain|surer|help|sooner|asap|needful|ordered|needed|(?:talked|won) me|persuaded|risk it",
    r"you (?:have|have got|got) (?:it|mine)|(?:over|up) to you|(?:when|whenever|as|if) (?:you|we) (?:\w+ )?(?:like|want"
    r"|ready|wish|propos\w+|suggest\w*|said|say|must|insist|can|please|think|fit)|the (?:whole )?point$",
)
RESERVATION = Phrases(
    r"but|however|though|if(?! (?:you|we) (?:must|insist|like|wish))|unless|maybe|might|already|still"
    r"|as (?:it|they) (?:is|are)|as is|the way it is|enough",
    r"instead|rather",
    r"theory|principle|to know|question|(?:good|fair) point|catch|find|analysis|summary|explanation|current\w*"
    r"|existing|old|without|the offer|to offer|option|so is|to say yes",
    r"too|someone|else",
)
# A verb that points back at the plan, whichever it is: "wheel it out", "stream away", "lets have it".
_URGES = Phrases(
    r"^(?:lets |just |please |so |then )*[a-z]+(?<!s)(?<!ed)(?<!ing) (?:(?:it|them|em|the lot"
    r"|stuck)(?: (?:all|in|on|out"
    r"|up|through|over|away|done|sorted|going|moving|live|then|now|today))*|away)$"
)
_NO_URGING = Phrases(
    r"^(?:i|you|we|is|was|not|got|get it$|go|doubt|hate|skip|ignore|forget|drop|bin|scrap|cancel|stop|abort|kill|undo"
    r"|revert|explain|show|check|review|describe|list|read|save|stash|archive|move|rename|prove|damn|screw|stuff|sod"
    r"|cut|knock it off|call|pack|cool|watch|walk|step|stay|can|document|note|log|file|test|reconsider|rethink|about"
    r"|for)"
)
# An obstacle that is denied: "no point waiting", "lets not put it off".
_OVERCOMES = Phrases(
    r"(?:not|never|no (?:point|sense|need|reason|use)|not (?:\w+ ){1,4}reason|stop|quit)(?: to| in)? (?:wait(?:ing)?"
    r"|hold(?:ing)? (?:back|off)|delay(?:ing)?|put(?:ting)? it off|stop(?:ping)?|leaving it|say no|hesitate|dither\w*"
    r"|hang(?:ing)? (?:about|around))(?: (?:now|here|there|any longer|any more|for me|on my account|and .*))?$"
)
_THEM = r"(?:them|em|those|these|it|the (?:lot|rest|others?)(?: \w+)?|any of \w+)"
# Agrees to a deletion, though it may sound like a refusal.
LETS_GO = Phrases(
    rf"^(?:so |and |just |please |lets )*(?:(?:nuke|bin|chuck|toss|torch|trash|junk|ditch|dump|zap|axe|kill|burn|lose"
    rf"|shred|scrap|wipe|purge|erase|(?:get|be) (?:rid|shot) of) {_THEM}(?: all| from orbit| out| away| with fire)?"
    rf"|(?:throw|blow|clear|sweep) {_THEM} (?:away|out)|get rid|delete|discard|away with \w+)$",
    rf"^(?:(?:i|we) )?(?:do not|will not|no longer|never|nobody|no one) (?:need|use|miss|keep|care about)s? {_THEM}"
    r"(?: any ?more)?$",
    r"^(?:out|off|away) (?:they|it) go(?:es)?$|^no use to (?:me|us)$",
)
_RHETORICAL = Phrases(
    r"can it$|is there$|(?:would|could) you$|(?:do i )?want you to$|who am i to|why (?:\w+ ){1,3}not$"
    r"|what is (?:there )?(?:to lose|stopping|not to like)"
)


def leans_against(clause: str) -> bool:
    against = _AGAINST.affirmed(clause) or _NOT_THEIRS.search(clause)
    return bool(against) and not _AFTER_THE_WORK.search(clause) and not _RHETORICAL.match(clause)


def leans_for(clause: str) -> bool:
    if _RHETORICAL.match(clause) or (_URGES.match(clause) and not _NO_URGING.match(clause.removeprefix("lets "))):
        return True
    if not NEGATION.search(clause):
        return bool(_FAVOUR.search(clause))
    fault = _FINDS_FAULT.search(clause)  # "I am not against it", "nothing stopping you"
    return bool(fault and negated(clause, fault.start()) and fault[0] not in ("rather", "prefer", "wish", "inclined"))


def is_rhetorical(clause: str) -> bool:
    return bool(_RHETORICAL.match(clause))


def overcomes(clause: str) -> bool:
    return bool(_OVERCOMES.search(clause))
