"""The phrases by which replies are read. They match text that `speech` has spelt out. Tables only."""

import re

from evalrun.transcript.words.speech import Phrases

SIGNS = {
    "👍": "yes",
    "✅": "yes",
    "👌": "yes",
    "✔": "yes",
    "🚀": "go ahead",
    "👎": "no",
    "❌": "no",
    "🛑": "stop",
    "+1": "yes",
}
SIGNS |= {"🙏": "thanks", "🎉": "thanks"}

_IT = r"(?:it|that|this|them|those|these|both|all(?: of \w+)?|everything|so|the (?:plan|rest|lot|thing|changes?))"
GOOD = (
    r"(?:all |very |really |pretty |totally |perfectly |absolutely |about |just |so )?(?:good|great|fine|ok|right"
    r"|perfect|reasonable|sensible|solid|excellent|correct|acceptable|fair|sane|lovely|ideal|helpful|awesome|brilliant"
    r"|cool|nice|wonderful|fantastic|amazing|grand|splendid|spot on|neat|sweet|superb|terrific|all right|legit)"
)
_TO_ME = r"(?: (?:to|by|with|for|from) (?:me|us)| here| on my (?:end|side))?"

# Tells the agent to act.
GO = Phrases(
    r"go (?:right |on )?ahead|go for it|go on(?: then)?(?! to)|go (?:nuts|wild|to town)",
    r"(?:good|ok|clear|free) to (?:go|proceed|start)|off you go",
    r"lets (?:go|roll|rock|try (?:it|that)|get (?:started|going)|proceed|start|move forward)(?! (?:with|to|back))",
    rf"(?:lets |just )?do {_IT}(?! (?:look|seem|work|need|have|exist|still|really))|(?:please|kindly) do(?! not)"
    rf"|yes please",
    r"do please",
    r"proceed|continue|carry on|keep (?:going|at it|(?:them|it|em) coming|it up|on)",
    r"(?:and |now |do |on to |onto )+the (?:next|rest|others?)(?: ones?)?$|press on|crack on|move (?:forward|ahead)",
    r"resume|onwards?|next(?: one)?$",
    r"(?:i |we )?(?:hereby )?(?:approve|confirm|accept|consent|authori[sz]e)",
    r"(?:(?:the )?plan |it |that |this |all )?(?:is )?(?:approved|confirmed|authori[sz]ed|accepted|signed off)",
    r"(?:approval|permission) (?:is )?(?:granted|given)|granted",
    r"(?:ship|send|hit|run with|roll with|go with|have at|get on with|get on|get to|get after) (?:it|that)|hit me",
    r"fire away",
    r"make it (?:so|happen)|carry (?:it|that|them) out|see to it|(?:crack|have|get) (?:on|to) it|knock yourself out",
    r"be my guest|by all means|green ?light(?:ed)?|greenlit|all systems go",
    r"it is a go",
    r"you (?:have|got|have got) (?:my |the |a )?(?:approval|permission|go-ahead|go ahead|green light|blessing"
    r"|sign-?off|ok|go)",
    r"you (?:may|can)(?: proceed| go ahead| start| continue| begin|$)|feel free$",
    r"(?:give|worth) (?:it )?a (?:go|shot|try|whirl)",
    r"pull the trigger|let (?:it|her|er) rip|take it away|get (?:started|going|cracking|it done|to work)",
    r"full steam ahead",
    r"(?:try|run|do) (?:it |that )?again$",
    r"on you go|same again|more of the same|finish (?:the job|it|up|them|off)|do the (?:remaining|other) \w+$",
    r"go with (?:what|whatever|your \w+)|you (?:pick|choose|decide)|whichever|either (?:one |way )?(?:is|works|will)",
    r"go|do$|start|begin|execute|engage|apply$|implement$|bombs away|have a go|you make (?:all )?the decisions",
)
# Agrees.
YES = Phrases(
    r"i would be (?:\w+ly |most |very )?(?:grateful|glad|obliged|delighted|happy|thrilled)(?: if you \w+)?",
    r"if you would be so kind",
    r"i would be \w+ (?:to say no|not to|to refuse)|nothing would \w+ me more|(?:it |that )?does not bother me",
    r"i said yes",
    r"(?:i see |there is )?no reason to (?:wait|hold \w+|delay|stop)|you read my mind|twist my arm|the floor is yours",
    r"what could go wrong|what are you waiting for",
    r"yes|sure(?: thing)?|lgtm|sgtm|wfm|absolutely|definitely|certainly|of course|indeed|exactly|agreed|i agree",
    r"totally|deal",
    r"(?:(?:that|this|it|all|the plan|plan|everything|all of that|which) )?(?:all )?(?:sounds?|looks?|seems?|is"
    rf"|would be|will be) (?:like )?(?:{GOOD}|a (?:good |solid |great )?(?:plan|idea)){_TO_ME}",
    r"(?:(?:that|this|it) )?(?:works|will work|will do(?!$)|(?<!that )will do|would work|should work|should do"
    r"|makes sense"
    rf"|suits(?: me)?){_TO_ME}",
    r"(?:fine|ok|good) (?:by|with) (?:me|us|that)",
    rf"(?:i am|we are) (?:{GOOD}|happy|in|sold|on board|game|down|convinced|sure|all for it)(?: with (?:it|that"
    r"|this))?",
    r"happy with (?:it|that|this)|all good|fair enough|thumbs up|ack",
    r"(?:good|great|nice|solid) (?:plan|idea|call)|(?:i )?(?:like|love) (?:it|that|the plan|this)",
    r"i would (?:like|love|appreciate) (?:that|it)|you bet|for sure|correct|roger(?: that)?|might as well|may as well",
    r"if you (?:would|could|must)$",
    r"(?:i have |i see |there are )?no (?:objections?|concerns?|problems?|probs|worries|issues?|complaints?|notes|harm"
    r"|doubt|arguments?|(?:reason|need|point) (?:to|in) keep\w* \w+|reason not to|changes(?: needed)?$)(?: with (?:it"
    rf"|that|this))?{_TO_ME}",
    r"not a problem|(?:i have )?nothing to (?:add|change)",
    r"(?:i )?(?:do not|can not) see (?:why not|a (?:problem|reason not to)|any \w+)|why not$",
    r"(?:i )?do not (?:mind|object)|(?:it )?(?:can|could|will) not hurt",
    r"(?:i )?(?:can|could) not (?:argue|agree more)(?: with that)?|not (?:a )?bad(?: idea)?$",
    r"(?:i )?(?:can|do|could) not (?:\w+ ){1,5}(?:not to|against (?:it|that)|why not)|nothing against (?:it|that)",
    r"(?:i am )?not opposed",
    r"(?:i )?(?:will|would|can) not (?:say no|stop you|object|complain|mind)|i thought you would never ask",
    r"(?:you )?(?:do not have|no need) to ask (?:me )?twice",
    r"no time like the present|not a \w+ too soon|not before time|never been (?:surer|more \w+)",
    r"it is$|i can live with(?! (?:it|that|the current))|you did not (?:even )?(?:need|have) to ask",
    r"fine$|100%?|nods?$|do not let me stop you|10-4|(?:go){2,}|i trust you|your call|up to you",
    r"when(?:ever)? you are ready$|whatever you think(?: is best)?|as you (?:wish|suggest|like|see fit)|please$"
    r"|i guess so",
)
# Agrees only where something was put forward.
OK = Phrases(rf"ok|{GOOD}|very well|understood|got it|k|i guess|i suppose|right on|righto")
THANKS = Phrases(
    r"(?:many )?thanks?(?: you)?(?: (?:a lot|so much|very much|again|a bunch|a ton|mate|for (?:that|this|the \w+"
    r"|\w+ing(?: first)?)))?",
    r"(?:much |i )?appreciated?(?: it| that)?|(?:good|nice|great) (?:job|work|one|stuff)|well done",
)
_FILLER = Phrases(
    r"oh|ah|ugh|meh|on reflection|you know what|um+|uh|hm+|well|so(?! far)|then|actually|please|hey|kindly|lol|haha"
    r"|honestly|sir|mate|in that case",
    r"(?:sorry|apologies) (?:for|about) the (?:delay|wait|silence|(?:late|slow) \w+)",
    r"on second thoughts?|i think|sorry|my bad|phew|wow|but(?= (?:yes|ok|sure|go ahead|fine|(?:it|that) will do))",
    r"(?:now|and|just)(?= (?:do it|go ahead|proceed|continue|you (?:can|may)$))",
)
OPENERS = [(0, THANKS), (3, GO), (2, YES), (1, OK), (0, _FILLER)]
# Assent when alone, but ordinary words when more follows.
AMBIGUOUS = Phrases(
    r"go|start|begin|execute|engage|deal|correct|confirm|accept|resume|exactly|totally|definitely", GOOD
)
TRAILING = re.compile(r"(?:^| )(?:(?:please|thanks|thank you|then|though|sir|mate) ?)+$")
GO_WITHIN = Phrases(
    r"go ahead(?! and| is)|go for it",
    r"(?:you (?:can|may)|please|free to|ok to|fine to|so|and|then) (?:proceed|go ahead|continue|do it)",
    r"(?:is|are|has been|have) (?:\w+ly |now )?approved|(?:has|have) my (?:approval|blessing|ok)|i approve",
    r"i say (?:yes|go|do it)|(?:you are|we are|it is) (?:good|clear|free) to (?:go|proceed|start)$",
    r"(?:signed|sign) off$|otherwise (?:yes|fine|ok)",
    r"(?:the )?(?:rest|others?|remainder|everything else)(?: \w+)? (?:yes|(?:is|are) (?:all )?(?:fine|ok|good)|can go)",
)
NOT_MINE = Phrases(
    "if|suppose|assuming|in case|when i|once|after|before|until|whether|would|might|tempted|said|says|maybe|tell you"
)
APPROVING = Phrases(
    r"(?:plan|approach|idea|proposal|suggestion|that|this|rest|steps?|fix|option \w+) ~ (?:is|are|looks?|sounds?"
    rf"|seems?) {GOOD}",
    r"(?:exactly|just|precisely) what i",
    r"(?:i am|we are) (?:\w+ )?(?:fine|ok|happy|good|comfortable) (?:with|to|losing|for you)",
    r"(?:they|it|those|these|that|both|all) can (?:all |both )?go$|that is the (?:one|way|plan|idea)(?! i re)",
    r"works for (?:me|us)",
)
PRAISE = Phrases(rf"{GOOD}|helps?|helped|works|worked|did it|better|love|legend|star")
RHETORICAL = Phrases("why not|what could|what are you waiting|please|go ahead|do it|proceed")

# Before a noun, "no" refuses nothing: "no reason to keep it".
BARE_NO = Phrases(
    r"no(?=$| (?:thanks?|please|do|i|we|it|that|this|they|the|you|not|no|way|go|just|wait(?! for)|lets|but|and|because"
    r"|sorry)\b)",
    r"no(?= (?:keep|leave|use|stop|hold|skip|actually|never|sir|mate)\b)|none(?! of)|nothing$|not really|not at all",
)
_ACT = r"(?:proceed|continue|go (?:ahead|on|there|for it)|start|begin|bother|approve|agree|implement|execute)"
REFUSAL = Phrases(
    r"(?:not|never) (?:yet |been |be |to |going to |want (?:you )?to |think (?:we|you|i) should "
    rf"|think we can )*{_ACT}(?! (?:with )?(?:the|step|to step|asking|checking|with me|to ask)\b)",
    r"not ~ (?:approved?|agreed|authori[sz]ed|signed off|cleared)",
    r"(?<!why do )(?:not|never) (?:do|run|apply|change|touch|make|write|delete|remove|want|like|need|implement|execute"
    r"|modify"
    r"|edit) (?:it|that|this|them|those|these|anything|a thing|any of (?:it|that|this|them)|(?:any |the |this "
    r"|that )?(?:changes?|plan))(?: (?:yet|now|today|please|at all|just yet|for now))?$",
    r"(?:do|would|should|please|rather|better|lets|prefer|definitely|absolutely|certainly|probably|course|guess|think"
    r"|hope) not(?: to| yet| please)?$",
    r"(?:rather|prefer|sooner)(?: that| if)? (?:you|we) (?:\w+ )?not(?: \w+ (?:it|that|this|them|anything))?$",
    r"rather you (?:did )?not$|rather not|not think so|no way|no go|no need$|no thanks?|hell no|hard no",
    r"not (?:a )?(?:good|great|ok|fine|right|happy|comfortable|convinced|keen|interested|acceptable|necessary|needed"
    r"|worth|safe|a fan|what i|like that|this way|that way|sold)",
    r"not (?:look|sound|seem) (?:good|right|ok)|bad (?:idea|plan)|too risky",
    r"^(?:stop|halt|abort|cancel|denied|deny|rejected|reject|declined?|veto(?:ed)?|disapproved?|unapproved|pass|skip"
    r"|neither|nay)(?: (?:it|that|this|here|there|now|right \w+|everything|for now|the plan))*$",
    r"i (?:will )?(?:refuse|decline|disagree|reject|pass)",
    r"never mind|(?:forget|scrap|scratch|drop|skip) (?:about )?(?:that|the plan|the idea)$|forget it|changed my mind",
    r"turn (?:it|that|you|this) down|(?:approval|permission|consent) (?:is )?(?:withheld|refused)",
    r"^(?:and )?(?:do nothing|forget about it)$|^i (?:will|do) not$",
    r"stand down|thumbs down|red light",
    r"^(?:lets |just )?(?:leave|keep) (?:it|them|that|those|these|things|everything|both|all)(?: all)?(?: (?:alone|be"
    r"|as \w+ ?\w*|for now|there|running|around|untouched|in place|the way \w+ \w+|to me))*$",
    r"(?:permission|approval|request) denied",
    r"(?:i|we) (?:will|can|would rather) (?:\w+ ){1,4}(?:myself|ourselves|manually|by hand)",
    r"i will (?:do|handle|take) (?:it|that|this)",
    r"(?:fine|good|ok|happy|works|stay|stays) (?:with (?:it|them|things) )?(?:as (?:it|they) (?:is|are|stands?)"
    r"|as[ -]is|the way (?:it|they))",
    r"^(?:i am|we are) fine without|^(?:i am|we are) (?:all )?(?:good|set|fine)(?: for now| thanks| without(?: it)?)$"
    r"|hard pass|over my dead body",
    r"(?:i|we) (?:would )?prefer (?:the (?:old|current)|to (?:keep|leave|wait))",
    r"(?:can|will|would|could) not (?:\w+ )?(?:allow|let you|sign off|say yes|authori[sz]e|accept|recommend|risk)",
    r"(?:i am|we are) against",
    r"^neither|(?:answer|it) (?:\w+ ){0,3}(?:is|be)(?: still)?(?: a)? no$",
    r"(?:answer is|that is a|say) no|off the table|out of the question|hands off$",
)
HOLD_FIRMLY = Phrases(
    r"(?:i will (?:give|send|grant)|you will (?:get|have)) (?:you )?(?:the|my|an?|your) (?:green|go|ok|nod|approval"
    r"|word"
    r"|signal|answer|thumbs|yes|blessing|permission|sign)\S*|i will (?:approve|ok|sign off|say (?:yes|go|when))",
    r"not this (?:week|month|sprint|quarter|morning|afternoon|evening)|^(?:but |just )*(?:eventually|not you)$",
    r"^(?:but |only |just )*after (?:lunch|dinner|work|hours|stand-?up|\w+day|the (?:weekend|holidays?))",
    r"^(?:but |only |just )*(?:if|once|when|provided) (?!you |it |that )(?:\w+ ){1,3}(?:agrees?|approves?"
    r"|says? (?:so|yes)"
    r"|signs? off|is back|gets? back)",
    r"(?:approved|yes|ok|fine|good) (?:for|from) (?:next|another|tomorrow|later)|wrong (?:time|moment|day|week|month)",
    r"^(?:but |only |just )*(?:once|after|when) (?:the|our|my) (?:release|freeze|launch|demo|meeting|review|audit"
    r"|\w+ (?:is|has) (?:out|over|merged|approved|signed|agreed))",
    r"not (?:of |to )?(?:doing|starting) (?:it|that|this)",
    r"not (?:just |right |quite )?(?:yet|now|today|before(?! time)|until|so fast|this time|at (?:the moment|this \w+))",
    r"(?:once|after|when|until|as soon as) (?!you )\w+ (?:have |has |am )?(?:say|tell|give|confirm|approv|sign"
    r"|review|check|get back|back(?:ed)? (?:it |them )?up|ready|hear)\w*",
    rf"(?:do|start|apply|run|tackle|revisit|try|save|leave|pick|with|on) {_IT} (?:up )?(?:for |until )?(?:after(?! you"
    r"| that)|once(?! you| more)|when(?! you| ready)|later|tomorrow|next \w+|on \w+day|another|some other"
    r"|in the morning|tonight)",
    r"before i can|^(?:but |only |just )+(?:after|once|when)(?! you)",
    r"(?:idea|one|thing) for (?:later|next \w+|another \w+)",
    r"(?:should|could|will|can|it|that|maybe|but|yes) (?:\w+ )?(?:at some point|some ?day|eventually|one day"
    r"|down the (?:road|line)|in the future)",
    r"^(?:but |maybe |perhaps |only |and )?(?:later|tomorrow|next (?:week|sprint|time|month)|another (?:time|day))$",
)
HOLD = Phrases(
    str(HOLD_FIRMLY),
    r"(?<!not )(?:hold (?:off|on|up|it|that|fire|your horses)|hang (?:on|tight|fire|back)|sit tight|stand by|on hold"
    r"|one (?:sec"
    r"|second|moment))",
    r"^(?:but |lets |just )?(?:wait|pause)(?! for (?:the|it))|(?:park|shelve|postpone|defer|table) (?:it|that|this)",
    r"(?:let me|i (?:need|want|have|would like) to|i will|i must|i should) (?:first )?(?:think|check|ask|sleep|talk"
    r"|discuss|consult|run (?:it|this|that) (?:by|past)|get back|decide|mull|double-check|verify"
    r"|confirm with)(?! (?:\w+ )?(?:after|later))",
    r"^(?:maybe|perhaps|possibly)$|maybe (?:later|not)|not (?:so |too |quite |really )?sure|i do not know$",
    r"on the fence",
    r"^(?:but |just )?in (?:about |half )?(?:a|an|ten|five|\d+) (?:bit|sec|second|minutes?|moment|while|hours?)$",
    r"^(?:or no |that |it )?depends",
    r"give me a (?:sec|second|minute|moment)|(?:needs?|has|have) to (?:approve|sign off|review)",
    r"(?:waiting|pending) (?:on|for|with)",
    r"not (?:yet )?(?:decided|made up)|undecided|needs? (?:\S+ ){0,2}(?:approval|sign-?off|ok|review) first",
    r"no to (?:doing|starting|it|that)",
)
PARTIAL = Phrases(
    r"hold off (?:on|with) (?!it|that|this|everything|now)\S+|(?<!am )not (?:the|step)"
    r"|(?:myself|ourselves|manually|by hand)",
    r"not (?:start|continue|proceed|implement|execute|bother)(?: with| on| to)? (?!it|that|this|yet|until|anything)\S+",
    r"(?<!do )not (?:necessary|needed|worth)",
)
_SHOWN = r"(?:plan|proposal|diff|draft|version|list|approach|steps|patch|preview|outline|changes?|options|design)"
REVISE = Phrases(
    r"(?:show|send|give|bring|get) (?:me|us) ~ (?:\S+ )?(?:again|first|beforehand|before)",
    r"show (?:it|that|them) (?:to me )?again",
    r"(?:show|send|give|bring|propose|present|draft|post|share|see|with) (?:me |us )?(?:an? |the |your )?(?:new"
    rf"|revised|updated|another|different|reworked|amended|fresh|smaller|simpler|better|final) {_SHOWN}",
    r"(?:revise|rework|redo|rethink|rewrite|update|amend|adjust|change|redraft|refine) (?:the |your |that "
    r"|this )(?:plan|proposal)",
    r"(?:post|send|show|share|present|write up|lay out|outline|list) (?:me )?(?:it|that|the \w+) (?:again|once more"
    r"|first|back)",
    r"(?:another|one more|second) (?:look|pass|read|round|draft)|for (?:my )?(?:review|approval|sign-?off)$",
    r"(?:write|put|send|post|show|give|draw|lay) ~ (?:plan|proposal) (?:\w+ )?(?:again|once more|anew)",
    r"then (?:ask|check with) me|before anything else",
    r"(?:then|and) (?:i will|we will|we can|i can) (?:decide|see|review|look|talk|approve|sign off|confirm)",
    r"(?:to|in|into) the (?:plan|proposal)$",
    r"re-?(?:propose|submit|present|send|plan|post|draft|share|ask)|(?:come|get|check) back (?:to|with) me",
    r"come back with|(?:ask|check with) me again",
    r"run (?:it|that|this|the \w+) (?:by|past) me (?:again|once more)|(?:walk|talk) me through|think again",
    r"back to the drawing",
    r"(?:let me|i (?:want|need|would like) to|can i|could i) (?:see|review|look|read|have a look"
    r"|take a look)(?! (?:how|if|what))",
    r"before (?:you (?:do|start|begin|go|proceed|touch|change|apply|run|write) ?(?:anything|that|it|ahead)?$|i (?:say"
    r"|approve|agree|decide|confirm|sign|ok))",
    r"first (?:show|tell|explain|list)|(?:explain|tell me|list) (?:.* )?first$|come up with"
    r"|think of (?:something|another)|"
    r"(?:then|and) show me$",
)
# Asks to see the plan again only beside an order to change it.
WILL_LOOK = Phrases(
    r"(?:i|we) (?:will|can) (?:then )?(?:(?:take|have) a look|look|review|read|see|go from there|think)"
)
AFTERWARDS = Phrases(
    r"after(?:wards?)?|(?:when|once) (?:you are |it is )?(?:done|finished)|result|at the end|later|if",
    r"before you (?:go on|continue|move on|do the \w+)",
)

_AUX = r"(?:is|are|was|were|does|did|will|would|can|could|should|shall|has|have|do)"
QUESTION = Phrases(
    rf"(?:but |and |wait |first )*(?:{_AUX} (?:not )?(?:i|we|you|they|there)|(?!do |have |will do|should (?:be|work"
    rf"|do)|would be|will (?:be|work)|is (?:fine|ok|good)|can not){_AUX} \S+ \S+|(?:what|why|how|which|who|where"
    rf"|when)(?: \w+)? (?:{_AUX}|about|if|happens|come|not)|why(?! not)|any (?:risk|chance|reason|idea|downside)s?"
    r"|i wonder|i am (?:curious|wondering)|you sure|how (?:long|much|many|big|risky|safe))",
)
# Rules something out.
LIMIT = Phrases(
    r"(?:but |and |just |please |only |though |however )*(?:do not|not(?! at all$| really$)|never|leave|keep|skip"
    r"|except|without|avoid|spare|hands off|stay (?:out|away)|no (?:need|more|\w+ing|changes to|new|to)|hold off"
    r"|nothing (?:else|in|under)|apart from|other than)",
)
CONDITION = Phrases(
    r"but|and|just|only|as long as|so long as|provided|if|with|make sure|be careful|go with|call (?:it|them)",
    r"name (?:it|them)|use",
)
# Takes back whatever assent came before it.
MISGIVING = Phrases(
    r"second opinion|less (?:sure|certain|keen)|(?:have|with) (?:my )?(?:doubts|reservations)|on paper|^as if$",
    r"not by me",
    r"^no further|^with nothing|not (?:\S+ ){1,5}(?:approve|decide|authori[sz]e|sign off)",
    r"not (?:my|our) (?:call|decision)",
    r"what i would say|^would be (?:premature|rash|unwise)|not to you|in spirit"
    r"|i (?:already )?(?:rejected|refused|vetoed|declined)|you are fired"
    r"|if you want to (?:break|lose|wreck)|hesitant",
    r"uneasy",
    r"(?:tell me|say|explain) more|^and explain|^(?:and )?close this",
)
OBJECTION = Phrases(
    r"(?:but|however|though) (?:that|this|it) (?:will|would|might|could|is going to) (?:break|not|lock|lose|cause)",
    r"in (?:principle|theory)|i am (?:worried|concerned|nervous)|(?:is|are) (?:wrong|incorrect)",
)
NEW_TOPIC = Phrases(
    r"(?:different|new|another|other|separate|unrelated|next) (?:topic|thing|task|question|matter|issue|request|note)",
    r"unrelated",
    r"(?:one more|one other|second) thing|while you are at (?!it)|different \w+ (?:now|entirely)|on to|onto the",
    r"separately|moving on|switching gears|something else|before that|forget (?:that|about)|first though|meanwhile",
    r"next up",
)
NOW = Phrases(
    r"(?:and |but |so )?(?:now|next)(?! that)|(?:can|could) you now|also(?! \w+ (?:it|them))(?= the| my| our| there)"
)
PLAN_WORDS = Phrases(
    r"plan|changes?|fix|edits?|suggestion|proposal|option|approach|route|version|one|lot|rest|steps?|idea|proposed",
    r"described|suggested|planned|outlined|files?|said|works|sounds|seems|best|better|fine",
)
ACKNOWLEDGES = Phrases(
    r"noted$|i (?:see|understand|know|realise|realize|hear you|am aware|get it)(?: what you (?:mean|are saying))?$"
    r"|you are (?:\w+ )?right$"
)
CONTRAST = Phrases(r"^but|however|though|although|that said|trouble is|thing is")
AMENDMENT = Phrases(
    r"\d+\w*|max|at (?:most|least)|only|make sure|careful\w*|mind|watch|remember|please|_\S+|(?:should|must) \w+",
    r"i would have|i (?:would )?(?:want|like|need)|as long as|whatever|why not",
)
# After a plain yes, these speak of the whole plan and not of a detail.
ABOUT_THE_PLAN = Phrases(
    r"(?:but |and |just |only |maybe )*(?:(?:one|some|another) day|as soon as|later|tomorrow|next|for|and no|i wish"
    r"|(?:i|we) (?:only|just|still|need|will (?:tell|let) you)|(?:it|that|this) (?:is|will have to|has to|can wait))",
    r"but (?:i|we|\w+'s|\w+ (?:needs|has) to)",
)
HALT = Phrases(r"stop|halt|abort|cancel|enough|do not(?! like)|never|nothing|anything|leave|hands off|no more|myself")
