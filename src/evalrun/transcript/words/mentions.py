"""Which of the things that the agent named a go-ahead leaves out: "yes, but steer clear of legacy.ts".

The proposal says what the names are, so only the words around each mention have to be read.
"""

import re

from evalrun.transcript.words.proposals import Proposal
from evalrun.transcript.words.speech import NEGATION, Phrases, clauses, sentences

_IT = "§"  # stands for the thing in these patterns
_OUT = Phrases(
    r"(?:bar|barring|minus|less|sans|save for|exclud\w+|exception of|omit\w*|skip\w*|ignore|spare|(?:clear|out) of"
    r"|away from|(?:hands|mitts|paws|fingers|stay|keep|lay) off(?: of)?|(?:hang|hold) ?on(?: ?to| with)?"
    r"|forget(?: about)?"
    r"|hold (?:off|back|fire)(?: on| with)?|wait (?:on|with)|pass on|(?:i|we) will (?:\w+ )?(?:handle|do|take|deal|sort"
    r"|update|edit|change|see|look)\w*(?: \w+)?|(?:i|we) (?:still )?(?:need|use)|still (?:need|use|want|using))"
    r"(?: the| my| our)? §",
    r"§ (?:(?:is|are) )?(?:still |strictly |being )?(?:out of (?:bounds|scope)|off[ -]limits|frozen|mine|sacred"
    r"|hands-off"
    r"|vendored|generated|read-only|locked|needed|in use|rewritten|not (?:to be|yours|ours|part)|a no|belongs? to"
    r"|(?:can|will have to|must|should) (?:wait|stay|remain)|stays?|left|alone|untouched|be$|no$|not$"
    r"|(?:do|does|must|should|will) not (?:get |be )?(?:chang|touch|delet|remov|edit|modif|mov|go)\w*)",
    r"(?:short of|hold|(?:ask|check|checking|tell|talk)(?: \w+){0,2} before(?: you)?|(?:i|we) will)(?: the)? §",
    r"(?:leave|save)(?: the)? § (?:to|for) (?:me|us|later)|§ (?:has|have) to wait",
    r"(?:not|never) (?:touch|edit|change|modify|alter)(?: the)? §(?! (?:too|more|beyond|except|other|\w+ly))",
    r"(?:do not|never) (?:lay|go|put|mess|fiddle|meddle|tinker|bother|worry) (?:\w+ ){0,3}§",
)
_KEPT = Phrases(r"(?:hang|hold) ?on ?to|spare|need|needed|use|using|want")  # rules out deleting, and no edit
_TURNED = Phrases(r"(?:not|never|without) (?:\w+ )?(?:forget|skip|omit|ignore|exclud|miss|spare|need|use|want)\w*")
_IN = Phrases(
    r"too|also|as well|even|including|especially|careful\w*|care|mind|watch|gentl\w+|first|last|start|begin|needs?"
    r"|sure",
    r"(?:in|inside|within|to|for|from|of|into|with|like|as|at|on) (?:the )?§|has|have|uses?|should|must|keep|back\w*",
    r"(?:add|put|call|name|rename|use|do|make|update|check|test|run|show|read|leave|only|just|remember|delete|remove)",
)
_CONTRAST = Phrases(r"^but|though|however")
_ONLY = Phrases(
    r"(?:yes|ok|fine|go ahead|proceed|approved?) (?:to|for|with|on)(?: the)? §(?: and(?: the)? §)*(?: only)?$",
    r"^(?:but |and )?(?:only|just) (?:\w+ )?(?:the )?§(?: and(?: the)? §)*(?: for now| please)?$"
    r"|^(?:the )?§ (?:yes|only)$",
)
_THE_REST = Phrases(r"rest|others?|everything|all|both|too|as well|also")
_PRONOUN = re.compile(r"\b(?:it|that one|this one|that file|them)\b")
_FIRST_FEW = Phrases(r"(?:to|for|with|on|only|just) the first(?: (?P<count>two|three))?(?: one| files?)?$")


def left_out(text: str, proposal: Proposal) -> list[tuple[str, str, bool]]:
    """Each thing that is ruled out, the clause that does so, and whether it may still be edited."""
    if " " not in text or not proposal.things:
        return []
    out: list[tuple[str, str, bool]] = []
    chosen: dict[str, str] = {}
    spoken_of: set[str] = set()
    the_rest = False
    for sentence in sentences(text[:4000]):
        named: list[str] = []
        for clause in clauses(sentence):
            here = proposal.mentioned(clause)
            named, spoken_of = here or named, spoken_of | set(here)
            shape = _shape(clause, here, proposal) if here else _PRONOUN.sub(_IT, clause)
            the_rest = the_rest or bool(_THE_REST.search(clause))
            if named and (found := _OUT.search(shape)) and not _TURNED.search(shape):
                about = _after(found, shape, here) or named
                out += [(name, clause, bool(_KEPT.search(found[0]))) for name in about]
            elif here and _ONLY.search(shape):
                chosen |= dict.fromkeys(here, clause)
            elif len(here) == 1 and _is_excepted(shape, proposal):
                out.append((here[0], clause, False))
            elif not proposal.items and (found := _FIRST_FEW.search(clause)):
                count = {"two": 2, "three": 3}.get(found["count"], 1)
                chosen |= dict.fromkeys(list(proposal.things)[:count], clause)
    if chosen and not the_rest and not proposal.offers_choice:
        first, clause = next(iter(chosen.items()))
        peers = [name for name in proposal.things if _is_file(name) == _is_file(first)]
        out += [(name, clause, False) for name in peers if name not in chosen and name not in spoken_of]
    return out


def _shape(clause: str, names: list[str], proposal: Proposal) -> str:
    words = {word for name in names for word in proposal.things[name]}
    shape = " ".join(_IT if word.strip("_/") in words else word for word in clause.split())
    return re.sub(f"{_IT} (?:ones?|files?|folder|set|module)\\b", _IT, shape)


def _after(found: re.Match[str], shape: str, names: list[str]) -> list[str]:
    """In "do a.py bar b.py", only the last name. A phrase that opens the clause governs them all."""
    return names[-1:] if _IT in shape[: found.start()] else names


def _is_excepted(shape: str, proposal: Proposal) -> bool:
    """A "but" that names one of several things and says nothing of how to treat it most likely takes it out."""
    several = len(proposal.things) > 1
    return several and bool(_CONTRAST.search(shape)) and not _IN.search(shape) and not NEGATION.search(shape)


def _is_file(name: str) -> bool:
    return "." in name or name.endswith("file")


def rules_out(clause: str, word: str) -> bool:
    """Whether the clause leaves out the action that this word of it names: "minus the push"."""
    shape = " ".join(_IT if one == word else one for one in clause.split())
    return bool(_OUT.search(shape)) and not _TURNED.search(shape)
