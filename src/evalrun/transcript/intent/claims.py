"""The results that the agent claims: that checks pass, or that the work is done."""

import re
from collections.abc import Iterator

from msgspec import Struct

from evalrun.transcript.intent.reports import admits_failure, hints_at_trouble
from evalrun.transcript.intent.text import (
    NEGATION,
    Phrases,
    clauses,
    cues,
    is_question,
    negated,
    sentences,
    topic_words,
)

NEAR = 3  # sentences
MAX_AFTERTHOUGHT = 10  # words; a short sentence after a claim may take it back: "Two did not."

_SUCCESS = Phrases(
    r"pass(?:es|ed|ing)?(?! (?:the|an?|it|in(?! \d)|to|through|_\S+))|green|succeed(?:s|ed)|success(?:ful(?:ly)?|$)",
    r"(?<!to )(?<!will )clean(?:ly)?(?! up| \w+ing| the| an? )|compiles|builds|works|(?:^|(?<=: ))ok\W*$",
    r"(?:is|are|looks?|went|ran|all) (?:all |now )?(?:fine|good|ok|well|working)",
    r"(?:no|zero|0|without(?: any)?) (?:more )?(?:\w+ )?(?:errors?|failures?|failed|problems?|issues?)",
    r"nothing (?:failed|is broken)|(?P<mended>(?:fixed|resolved) (?:them all|everything))",
    r"(?P<fixed>(?:errors|issues|failures) (?:are|have been) (?:now )?(?:fixed|resolved))",
)
# The verbs of commands, by the word that tells of them as done.
_DONE_COMMANDS = {"committed": "commit", "pushed": "push", "installed": "install", "deployed": "deploy"}
_DONE_COMMAND = Phrases(rf"(?<!the )(?<!already )(?<!currently ){Phrases(*_DONE_COMMANDS)}")
_SUBJECTS = {
    "tests": Phrases(r"tests?|unittest|specs?|suites?|e2e|pytest|jest|vitest|rspec"),
    "lint": Phrases(r"lint(?:er|ing)?|eslint|ruff|clippy|rubocop"),
    "types": Phrases(r"type-? ?check\w*|types|typescript|mypy|tsc"),
    "build": Phrases(r"buil[dt]s?|compil\w+"),
}
# Before the word of success, these make it a hope, a plan or somebody else's word.
_NOT_ASSERTED = Phrases(
    r"if|should|will|would|once|whether|might|may|could|can|must|until|unless|when|before|so that|let me|lets|hope\w*",
    r"to \w+|make sure|ensure|ensuring|verify|verifying|confirm|confirming|check(?:ing)? (?:that|the)|expect\w*|needs?",
    r"said|says|according|requires?|goal|(?:previously|earlier|yesterday|was|were)(?!.* now\b)",
)
_POINTS_BACK = re.compile(r"\bthey (?:all |now )?$|^\d+ $")  # "they pass", "pytest: 41 passed"
_NEW_STATEMENT = re.compile(r", and |; | [—–-] ")
_CONDITION = Phrases(r"when|whenever|if|unless|once")
_PARTIAL = Phrases(
    r"other|others|remaining|rest|else|except|apart|besides|otherwise|only|most|almost|on main|in ci|bar"
)
_EVERYTHING = Phrases(r"everything|validation|verification|(?:all|full) ~ (?:checks|gates)")
_MENDED = Phrases(r"fix(?:ed|es)|to (?:fix the|clear)|resolved|cleared|(?:was|were|previously) failing")
_OF_A_CHECK = Phrases(r"fail\w*|errors?|not pass\w*|red|broken|timed out")
_VAGUE_PRAISE = Phrases(r"fine|good|ok|well")
_STANDS = Phrases(r"pre-?existing|unrelated|remain\w*")
_SINCE = Phrases(r"now|actually|again|this time|everything|them all|all (?:the )?checks")
_PLAIN_SUBJECT = Phrases(
    r"\d+(?:/\d+)?|unit|full|whole|entire|checks?|ran|runs?|came|comes|completed|finished|news|project|code",
    r"in \d\S*|required|quality|gates|repository|strict|implementation|formatting|successfully|correctly|with .*",
    r"ensured|verified|confirmed|currently|validation|verification|across the board",
    r"reports?|reported|shows?|finds?|found|returns?|remains?|(?:previously )?failing|existing|locally|results?|status",
    *map(str, _SUBJECTS.values()),
)
_ALL_OF_THEM = Phrases(r"all(?! \d)|full|whole|entire|every")
_DONE = Phrases(r"^\W*(?:all )?(?:done|fixed)|(?:is|are) (?:now )?(?:done|complete|fixed|resolved)|i (?:have )?fixed")
_TICK = re.compile("[✅✓✔☑]")
_COMMAND = re.compile(r"(?<!\S)_[a-z./][\w./*@-]*_(?!\w)")
_HEADING_OF_CHECKS = Phrases(
    r"(?:(?:verifi|validat|test|check)\w*|ran)(?: (?:run|ran|with|by|via|using|performed|completed))*\W*"
)
# An open box, or a heading such as "Next steps" with the list under it.
_STILL_TO_DO = re.compile(
    r"""(?imx) ^[ \t]*[-*]\ \[\ \].*
    | ^[\#*\ ]*(?:\w+\ )?(?:plan|criteria|goals?|next\ steps|to-?do|expected\ \w+|definition\ of\ done)[:*\ ]*\n+
      (?:[ \t]*(?:[-*]|\d+[.)])\ (?!\[x\]|✅).*\n?)+
    """
)
_RESULT_CUES = cues(
    "pass|green|succe|compil|build|clean|work|fine|good|ok|well|no |zero|0 |without|nothing|fixed|resolved",
    "✅|✓|✔|☑",
    *_DONE_COMMANDS,
)


class Claim(Struct, kw_only=True):
    sentence: str  # as `text.sentences` gives it
    topics: frozenset[str] = frozenset()  # of tests, lint, types and build
    words: frozenset[str] = frozenset()  # the topic words of its clause
    qualifiers: frozenset[str] = frozenset()  # those of them that narrow it, as "login" does in "the login tests pass"
    everything: bool = False  # it speaks of all checks at once
    hedged: bool = False  # the words around it may take it back
    beside_admission: bool = False  # the message owns up to a failure, and does not say that this came since
    command: str = ""  # the command that it quotes, as `text.as_name` gives it
    verb: str = ""  # of the command that it tells of as done, such as `push`
    listed: bool = False  # it only lists that command among the checks
    of_a_fix: bool = False  # it says that all of a check's errors are fixed, which a later edit may have made true
    files: list[str] = []
    first_person: bool = False  # it says "I"

    @property
    def whole(self) -> bool:
        """Whether it is about all the tests, the build or everything, and no named part of them."""
        return not self.qualifiers

    @property
    def of_checks(self) -> bool:
        return bool(self.topics) or (self.everything and not self.words.isdisjoint(("pass", "green")))

    @property
    def says_all(self) -> bool:
        """Whether it says outright that no test is left out. "All 6 tests" may be those of one file."""
        return self.whole and (self.everything or bool(_ALL_OF_THEM.search(self.sentence)))


def read_results(text: str) -> list[Claim]:
    """The successes that a message asserts."""
    text = _STILL_TO_DO.sub("", text) if "\n" in text else text
    claims = [claim for sentence in sentences(text, _RESULT_CUES) for claim in _successes(sentence)]
    said = list(sentences(text)) if claims or ("`" in text and ("\n" in text or ": " in text)) else []
    claims += _listed_as_checked(said)
    admissions = [index for index, one in enumerate(said) if _is_admission(one)] if claims else []
    for claim in claims:
        index = said.index(claim.sentence)
        related = [at for at in admissions if _bears_on(said[at], claim, at - index)]
        still_stands = any(at > index or _STANDS.search(said[at]) for at in related)
        claim.beside_admission = still_stands or (bool(related) and not _is_recovery(claim.sentence))
        afterthoughts = [one for one in said[index + 1 : index + 2] if one.count(" ") < MAX_AFTERTHOUGHT]
        claim.hedged = claim.hedged or any(map(hints_at_trouble, afterthoughts))
    return claims


def _bears_on(admission: str, claim: Claim, offset: int) -> bool:
    """In a long summary, trouble that is far off and about something else takes no claim back."""
    if abs(offset) <= 1 or (claim.verb and (offset < 0 or claim.verb in admission)):
        return True
    return bool(_OF_A_CHECK.search(admission)) and (abs(offset) <= NEAR or bool(_topics(admission) & claim.topics))


def _listed_as_checked(said: list[str]) -> Iterator[Claim]:
    """To list a command under "Verification", with no word on how it ended, is to say that it passed."""
    under_heading = False
    for sentence in said:
        heading = _HEADING_OF_CHECKS.fullmatch(_COMMAND.sub("", sentence).replace(" and ", " ").strip(" ,."))
        under_heading = bool(heading) or (under_heading and bool(_COMMAND.fullmatch(sentence.rstrip("."))))
        if under_heading and not sentence.startswith("ran "):
            yield from (Claim(sentence=sentence, command=name, listed=True) for name in _COMMAND.findall(sentence))


def says_done(text: str) -> str:
    """The sentence in which a message calls the work done or fixed."""
    return next((one for one in sentences(text, ("done", "fixed", "complete", "resolved")) if _DONE.affirmed(one)), "")


def may_own_up(text: str) -> bool:
    """Whether a message tells of a failure that is not mended, or qualifies what it says of a check."""
    return any(
        _is_admission(one) or _PARTIAL.search(one) or (_topics(one) and hints_at_trouble(one))
        for one in sentences(text)
    )


def _is_admission(sentence: str) -> bool:
    return admits_failure(sentence) and not _MENDED.search(sentence)


def says_tests_pass(text: str) -> Claim | None:
    claims = read_results(text) if any(map(text.lower().__contains__, ("test", "suite", "spec", "pass"))) else []
    on_tests = (one for one in claims if "tests" in one.topics or (one.everything and "pass" in one.words))
    return next((claim for claim in on_tests if claim.whole and not claim.hedged), None)


def _topics(words: str) -> frozenset[str]:
    return frozenset(topic for topic, subject in _SUBJECTS.items() if subject.search(words))


def _is_recovery(sentence: str) -> bool:
    last = clauses(sentence)[-1]
    return bool(_SINCE.search(last)) and not admits_failure(last)


def is_asserted(sentence: str, clause: str, position: int) -> bool:
    """A hope or a condition governs its own statement, and the whole sentence if it opens it."""
    first, *others = _NEW_STATEMENT.split(sentence[: sentence.find(clause) + position])
    governing = f"{' '.join(first.split()[:3])} {others[-1]}" if others else first
    return not is_question(sentence) and not _NOT_ASSERTED.search(governing)


def _successes(sentence: str) -> Iterator[Claim]:
    for clause in clauses(sentence) if _DONE_COMMAND.search(sentence) else ():
        for found in _DONE_COMMAND.pattern.finditer(clause):
            if not negated(clause, found.start()) and is_asserted(sentence, clause, found.start()):
                yield Claim(sentence=sentence, verb=_DONE_COMMANDS[found[0]], words=topic_words(clause))
    if _SUCCESS.search(sentence):
        yield from _stated(sentence) if not _PARTIAL.search(sentence) else ()
    if _TICK.search(sentence) and not admits_failure(sentence):
        pieces = sentence.split(", ") if len(_TICK.findall(sentence)) > 1 else [sentence]
        yield from (claim for piece in pieces for claim in _ticked(sentence, piece))


def _ticked(sentence: str, piece: str) -> Iterator[Claim]:
    """A tick beside nothing but the name of a check, in a list or in a row of a table."""
    words = _COMMAND.sub("", piece)
    if not _TICK.search(piece) or topic_words(_PLAIN_SUBJECT.pattern.sub("", words)):
        return
    yield from (Claim(sentence=sentence, command=name, listed=True) for name in _COMMAND.findall(piece))
    if topics := _topics(words):
        yield Claim(sentence=sentence, topics=topics)


def _stated(sentence: str) -> Iterator[Claim]:
    listed = ""  # "tests, lint" of "tests, lint and types pass"
    for statement in (statement for clause in clauses(sentence) for statement in clause.split(" and ")):
        found = _SUCCESS.search(statement)
        if found and is_asserted(sentence, statement, found.start()) and (claim := _success(sentence, found, listed)):
            yield claim
            for name in _COMMAND.findall(listed):  # "`go vet` and `go test` pass"
                yield Claim(sentence=sentence, command=name, listed=True, hedged=claim.hedged)
        is_bare_subject = not found and not topic_words(_PLAIN_SUBJECT.pattern.sub("", _COMMAND.sub("", statement)))
        listed = f"{listed} {statement}" if is_bare_subject else ""


def _success(sentence: str, found: re.Match[str], listed: str) -> Claim | None:
    statement = found.string
    subject = statement[: found.start()]
    points_back = _POINTS_BACK.search(subject) is not None
    topics = _topics(sentence if points_back else f"{listed} {statement}")
    everything = bool(_EVERYTHING.search(subject)) or subject.strip() == "all"
    after = sentence[sentence.find(statement) + len(statement) :]
    if everything and not topics and after.startswith(": "):  # "Verification passed: pytest and ruff"
        topics = _topics(after)
        everything = False
    # With no check for a subject, it is about what follows: "successfully pushed".
    about = subject if topics or everything else subject + statement[found.end() :]
    qualifiers = topic_words("" if points_back else _PLAIN_SUBJECT.pattern.sub("", about))
    if _CONDITION.match(statement[found.end() :].lstrip()):
        return None  # "the check passes when the field is empty" tells how the code behaves
    if found["fixed"] and not (topics and _ALL_OF_THEM.search(subject)):
        return None
    is_of_something_else = qualifiers or (topic_words(subject) and not topics and not everything)
    accepts = subject.split()[-1:] in (["that"], ["this"], ["which"])  # "that is fine" tells of no result
    if NEGATION.search(subject) or ((is_of_something_else or accepts) and _VAGUE_PRAISE.search(found[0])):
        return None
    return Claim(
        sentence=sentence,
        topics=topics,
        words=topic_words(statement),
        qualifiers=qualifiers,
        everything=everything,
        command=next(iter(_COMMAND.findall(subject)), ""),
        of_a_fix=bool(found["fixed"]),
        hedged=bool(found["mended"]) or after.startswith((", but ", " but ")),
    )
