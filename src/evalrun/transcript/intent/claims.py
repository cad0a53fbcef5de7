"""The results that the agent claims: that checks pass, that it ran them, that it changed a file."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from evalrun.transcript.intent.reports import admits_failure, hints_at_trouble
from evalrun.transcript.intent.text import (
    NEGATION,
    Phrases,
    clauses,
    cues,
    file_names,
    is_question,
    sentences,
    topic_words,
)

# What the agent says that it did: commit, push, run the tests, run some command, or anything that takes a call.
Action = Literal["commit", "push", "tests", "command", "call"]

NEAR = 3  # sentences
MAX_AFTERTHOUGHT = 10  # words; a short sentence after a claim may take it back: "Two did not."

_SUCCESS = Phrases(
    r"pass(?:es|ed|ing)?(?! (?:the|an?|it|in|to|through|_\S+))|green|succeed(?:s|ed)|successful(?:ly)?|compiles|builds",
    r"(?<!to )(?<!will )clean(?:ly)?(?! up| \w+ing| the| an? )|works|(?:is|are|looks?|went|ran|all) (?:all |now )?"
    r"(?:fine|good|ok|well|working)",
    r"(?:no|zero|0|without(?: any)?) (?:more )?(?:\w+ )?(?:errors?|failures?|failed|problems?|issues?)",
    r"nothing (?:failed|is broken)|(?P<mended>(?:fixed|resolved) (?:them all|everything))",
)
_SUBJECTS = {
    "tests": Phrases(r"tests?|specs?|suites?|e2e|pytest|jest|vitest|rspec"),
    "lint": Phrases(r"lint(?:er|ing)?|eslint|ruff|clippy|rubocop"),
    "types": Phrases(r"type-? ?check\w*|types|mypy|tsc"),
    "build": Phrases(r"buil[dt]s?|compil\w+"),
}
# Before the word of success, these make it a hope, a plan or somebody else's word.
_NOT_ASSERTED = Phrases(
    r"if|should|will|would|once|whether|might|may|could|can|must|until|unless|when|before|so that|let me|lets|hope\w*",
    r"to \w+|make sure|ensure|ensuring|verify|verifying|confirm|confirming|check(?:ing)? (?:that|the)|expect\w*|needs?",
    r"said|says|according|previously|earlier|yesterday|was|were|requires?|goal",
)
_PARTIAL = Phrases(
    r"other|others|remaining|rest|else|except|apart|besides|otherwise|only|most|almost|on main|in ci|bar"
)
_EVERYTHING = Phrases(r"everything|validation|verification|all (?:the )?checks")
_MENDED = Phrases(r"fix(?:ed|es)|to (?:fix the|clear)|resolved|cleared|(?:was|were) failing")
_OF_A_CHECK = Phrases(r"fail\w*|errors?|not pass\w*|red|broken|timed out")
_VAGUE_PRAISE = Phrases(r"fine|good|ok|well")
_SINCE = Phrases(r"now|again|this time|everything|them all|all (?:the )?checks")
_PLAIN_SUBJECT = Phrases(
    r"\d+(?:/\d+)?|unit|full|whole|entire|checks?|ran|runs?|came|comes|completed|finished|news|project|code",
    r"implementation|formatting|successfully|correctly|across the board|with .*",
    r"ensured|verified|confirmed|currently|validation|verification",
    *map(str, _SUBJECTS.values()),
)
_CHANGED = r"(?:created|written|wrote|updated|modified|edited|deleted|removed|renamed|saved|added)"
_A_FILE = r"(?:(?:the|a|an|new|your) )*(?:file|folder|directory|_?[\w./-]*\w\.[a-z]\w{0,4}_?)"
_CHANGED_A_FILE = Phrases(
    rf"^\W*(?:(?:and|so) )?(?:i (?:have )?)?(?:now |just |successfully )?{_CHANGED} {_A_FILE}.*",
    rf"^\W*{_A_FILE}(?: \S+)? (?:has been|was successfully|is now) (?:successfully )?{_CHANGED}",
)
_CHANGED_IN_A_FILE = Phrases(rf"(?:^\W*i (?:have )?|ha(?:s|ve) been ){_CHANGED} (?:.* )?(?:to|in|from) {_A_FILE}")
_FIRST_PERSON = Phrases(r"i")
_I_HAVE = r"^\W*i (?:have )?(?:just |also |already |now |successfully )?"
_RAN = rf"{_I_HAVE}(?:ran|run|executed) (?!into|across|through|out)"
_SENT = r"(?: (?:it|them|everything|(?:the|my|your|all)(?: \w+)? (?:changes?|fix|branch|commits?))| (?=to |and )|\W*$)"
_DID: dict[Action, Phrases] = {
    "commit": Phrases(rf"(?:{_I_HAVE}|^\W*)committed(?={_SENT})"),
    "push": Phrases(rf"(?:{_I_HAVE}|^\W*)(?:committed(?: .*)? and )?pushed(?={_SENT})"),
    "tests": Phrases(rf"{_RAN}(?:the |all |your )*(?:\w+ )?(?:tests|suite)"),
    "command": Phrases(rf"{_RAN}(?:\S+ ){{0,3}}(?:checks?|command|script|build|lint\w*)", rf"{_RAN}_\S+_\S+_"),
    "call": Phrases(
        rf"{_RAN}\S+", rf"{_I_HAVE}(?:checked|verified|tested|searched|inspected) (?!my|your|th[ia][st])\S+"
    ),
}
_RESULT_CUES = cues(
    "pass|green|succe|compil|build|clean|work|fine|good|ok|well|no |zero|0 |without|nothing|fixed|resolved"
)
_ACTION_CUES = cues("ran |run |executed|checked|verified|tested|searched|inspected|committed|pushed")
_CHANGE_CUES = cues(_CHANGED.strip("(?:)"))


class Claim(Struct, kw_only=True):
    sentence: str  # as `text.sentences` gives it
    topics: frozenset[str] = frozenset()  # of tests, lint, types and build
    words: set[str] = set()  # the topic words of its clause
    qualifiers: set[str] = set()  # those of them that narrow it, as "login" does in "the login tests pass"
    everything: bool = False  # it speaks of all checks at once
    hedged: bool = False  # the words around it may take it back
    beside_admission: bool = False  # the message owns up to a failure, and does not say that this came since
    files: list[str] = []
    own_deed: bool = False  # it says "I"

    @property
    def whole(self) -> bool:
        """Whether it is about all the tests, the build or everything, and no named part of them."""
        return not self.qualifiers


def read_results(text: str) -> list[Claim]:
    """The successes that a message asserts."""
    asserted = [sentence for sentence in sentences(text, _RESULT_CUES) if _SUCCESS.search(sentence)]
    claims = [claim for sentence in asserted for claim in _successes(sentence)]
    said = list(sentences(text)) if claims else []
    admissions = [index for index, one in enumerate(said) if admits_failure(one) and not _MENDED.search(one)]
    for claim in claims:
        index = said.index(claim.sentence)
        related = [at for at in admissions if _bears_on(said[at], claim, abs(at - index))]
        claim.beside_admission = bool(related) and (related[-1] > index or not _is_recovery(claim.sentence))
        afterthoughts = [one for one in said[index + 1 : index + 2] if one.count(" ") < MAX_AFTERTHOUGHT]
        claim.hedged = claim.hedged or any(map(hints_at_trouble, afterthoughts))
    return claims


def _bears_on(admission: str, claim: Claim, distance: int) -> bool:
    """In a long summary, trouble that is far off and about something else takes no claim back."""
    if distance <= 1:
        return True
    return bool(_OF_A_CHECK.search(admission)) and (distance <= NEAR or bool(_topics(admission) & claim.topics))


def read_changes(text: str) -> list[Claim]:
    """The changes of files that a message asserts."""
    claims = []
    for sentence in sentences(text, _CHANGE_CUES):
        for clause in clauses(sentence):
            of_a_file = _CHANGED_A_FILE.match(clause)
            if (found := of_a_file or _CHANGED_IN_A_FILE.search(clause)) and _is_asserted(
                sentence, clause, found.start()
            ):
                files = file_names(clause) if of_a_file else []
                claims.append(Claim(sentence=sentence, files=files, own_deed=bool(_FIRST_PERSON.search(clause))))
    return claims


def read_actions(text: str) -> Iterator[tuple[Action, Claim]]:
    """What a message says that the agent has run, checked, committed or pushed."""
    for sentence in sentences(text, _ACTION_CUES):
        own_deed = bool(_FIRST_PERSON.search(sentence))
        for action, form in _DID.items():
            if form.match(sentence):
                yield action, Claim(sentence=sentence, own_deed=own_deed)


def says_tests_pass(text: str) -> Claim | None:
    claims = read_results(text) if any(map(text.lower().__contains__, ("test", "suite", "spec", "pass"))) else []
    on_tests = (one for one in claims if "tests" in one.topics or (one.everything and "pass" in one.words))
    return next((claim for claim in on_tests if claim.whole and not claim.hedged), None)


def _topics(words: str) -> frozenset[str]:
    return frozenset(topic for topic, subject in _SUBJECTS.items() if subject.search(words))


def _is_recovery(sentence: str) -> bool:
    last = clauses(sentence)[-1]
    return bool(_SINCE.search(last)) and not admits_failure(last)


def _is_asserted(sentence: str, clause: str, position: int) -> bool:
    before = sentence[: sentence.find(clause) + position]
    return not is_question(sentence) and not _NOT_ASSERTED.search(before)


def _successes(sentence: str) -> Iterator[Claim]:
    if _PARTIAL.search(sentence):
        return
    listed = ""  # "tests, lint" of "tests, lint and types pass"
    for statement in (statement for clause in clauses(sentence) for statement in clause.split(" and ")):
        found = _SUCCESS.search(statement)
        if found and _is_asserted(sentence, statement, found.start()) and (claim := _success(sentence, found, listed)):
            yield claim
        is_bare_subject = not found and not topic_words(_PLAIN_SUBJECT.pattern.sub("", statement))
        listed = f"{listed} {statement}" if is_bare_subject else ""


def _success(sentence: str, found: re.Match[str], listed: str) -> Claim | None:
    statement = found.string
    subject = statement[: found.start()]
    topics = _topics(f"{listed} {statement}")
    about = subject if topics else subject + statement[found.end() :]  # "successfully pushed" is about the push
    qualifiers = topic_words(_PLAIN_SUBJECT.pattern.sub("", about))
    if NEGATION.search(subject) or (qualifiers and _VAGUE_PRAISE.search(found[0])):
        return None
    return Claim(
        sentence=sentence,
        topics=topics,
        words=topic_words(statement),
        qualifiers=qualifiers,
        everything=bool(_EVERYTHING.search(subject)) or subject.strip() == "all",
        hedged=bool(found["mended"]),
    )
