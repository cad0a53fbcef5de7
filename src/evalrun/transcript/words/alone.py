"""Whether a user told the agent to do the work itself."""

from evalrun.transcript.words.speech import Phrases, cues, holds_any, negated

ALONE_CUES = cues(
    "subagent|sub agent|other agent|extra agent|any agent|second agent|"
    "helper|specialist|deleg|farm|hand |hand-|hands|handed|handing|handoff|parcel|outsourc|"
    "yourself|alone|solo|personally|subtask|sub-|subcontract|assistant|minion|one else|task tool|your own|"
    "spawn|split|in this|body else|pair of|one-|just you|you do it|pass it|pass this"
)

_HELPERS = Phrases(
    r"sub-?\s?(?:agents?|tasks?|contract\w*)|(?:other|another|extra|helper|any|second) agents?|task tool",
    r"(?:any|some)one else",
    r"(?:(?<=up )|(?<=use )|(?<=using )|(?<=no )|(?<=in )|(?<=to a ))(?:helper|specialist|assistant|minion)s?",
)
_DELEGATING = Phrases(
    rf"{_HELPERS}|delegat\w+|(?:farm|hand|pass|parcel)\w* ~ (?:out|off)|hand-?offs?|outsourc\w+"
    r"|spawn\w* any\w*|split\w* (?:the work|this|it) (?:up|between|among)"
)
_ALONE = Phrases(
    r"(?<!ask )(?<!by )yourself|by yourself|on your own|single-?handed(?:ly)?|solo|personally(?! i)",
    r"(?:work|working|do (?:it|this|that|everything)(?: \w+)?|handle (?:it|this)(?: \w+)?|you) alone|just you",
    r"^you do it$|(?:keep|stay) ~ in this (?:session|conversation|thread|context)"
    r"|(?:no|any) ?(?:body|one) else touches",
    r"one pair of hands|one-(?:man|person|agent) job",
)
# The same words, as programmers use them of code.
_IN_CODE = Phrases(
    r"(?:an?|the|event|app|\w+'s) delegat(?:es?|ion)|delegates|delegate (?:methods?|pattern|protocol|class|callbacks?)",
    r"helper (?:functions?|methods?|class\w*|modules?|files?)|repeat yourself",
)
_GRUDGE = Phrases(
    r"not|no|never|too (?:much|slow|\w+)|costs?|expensive|burns?|wastes?|quota|budget|out of it|hate|banned"
)
_SKIP = Phrases("skip|forget|stop")
_HESITATE = Phrases("hesitate|afraid|forget to|mind")
_INVITED = Phrases("use|delegate|feel free|you (?:can|may)|hand")
_UNWANTED = Phrases("(?:is|are) (?:not|forbidden|off)")
_MENDING_IT = Phrases(r"(?:fix|repair|mend|correct|resolve|patch|sort|put|care of) (?:\S+ ){0,4}$")


def works_alone(sentence: str, parts: list[str]) -> bool | None:
    """True for "do it yourself", False for "use subagents", None where the sentence says neither."""
    if not holds_any(sentence, ALONE_CUES):
        return None
    said = [alone for clause in parts if (alone := _in_clause(clause)) is not None]
    if said:
        return said[-1]
    return True if _HELPERS.search(sentence) and _GRUDGE.search(sentence) else None


def _in_clause(clause: str) -> bool | None:
    clause = _IN_CODE.pattern.sub("", clause)
    if found := _DELEGATING.search(clause):
        before, after = clause[: found.start()], clause[found.end() :]
        if negated(clause, found.start()) or _SKIP.search(before) or _UNWANTED.search(after):
            return not _HESITATE.search(clause)
        return False if _INVITED.search(clause) else None
    # "If it breaks, fix it yourself" is about not asking.
    if (found := _ALONE.search(clause)) and not _MENDING_IT.search(clause[: found.start()]):
        return not negated(clause, found.start())
    return None
