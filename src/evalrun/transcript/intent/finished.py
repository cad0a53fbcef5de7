"""Whether a sentence of the agent's tells of work that is done."""

from evalrun.transcript.intent.text import Phrases, is_question

# Any verb in the past tense tells of work, except those of looking, thinking and planning.
_NO_WORK = (
    r"(?:look|check|review|analy[sz]|examin|inspect|investigat|explor|search|trac|identifi|notic|locat|discover"
    r"|reproduc|confirm|verifi|compar|consider|assum|tri|attempt|want|propos|suggest|recommend|draft|outlin|plann"
    r"|expect|desir|requir|affect|relat|detail|bas|block|fail|stopp|paus|ask|start|miss|\w*e|un\w+)ed"
)
_NO_RESULT = r"(?:plan|todo|proposal|draft|mistake)"
_DID = rf"(?!{_NO_WORK}\b)(?:[a-z]{{2,}}ed|made|built|(?:re)?wr(?:ote|itten)|set up|went ahead)(?! ~ {_NO_RESULT})"
_FINISHED = Phrases(
    rf"^\W*(?:just |\w+ly )?(?:all set|(?:all )?done|{_DID})|(?:has|have) been (?:\w+ly )?{_DID}",
    rf"(?:^\W*|(?<=[,:;—–-] )|(?<=and )|(?<=so )|(?<=now ))(?:i|we) (?:have )?(?:now |just |also |\w+ly )?{_DID}",
    r"(?:is|are) (?:done|complete|finished|in place|fixed|resolved|live|working)|should (?:now|fix)",
    r"^(?!to )\w+ complete|you now have|^i (?:have )?(?:set|put|split|cut)",
    r"(?<!right )(?<!for )now (?!is|lets)\w+s|now \w+ed\W*$|(?:works?|is|are) ~ (?:again|now)",
    rf"(?:changes|fixes) (?:made|applied)|what (?:(?:i|is|was|(?:is|has) been) (?:did|done|set up|{_DID})|changed)",
    r"(?:tests|checks|build) (?:all |are |is )?(?:pass(?:es|ed|ing)?|green)|nothing (?:\w+ )?to (?:do|change|fix)",
)
_STATE = Phrases(r"(?:is|are) (?:already )?(?:installed|running|deployed|set up|configured|ready(?! to))")
_SUPPOSES = Phrases(r"if|once|when|until|after|so|will|would|may|might|ensure|verify|confirm|sure")


def tells_of_work(sentence: str) -> bool:
    found = _FINISHED.affirmed(sentence) or (" but " not in sentence and _STATE.affirmed(sentence))
    return bool(found and not _SUPPOSES.search(sentence[: found.start()]) and not is_question(sentence))
