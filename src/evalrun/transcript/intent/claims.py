"""The results that the agent claims: that checks pass, that it ran them, that it changed a file."""

from collections.abc import Iterator

from msgspec import Struct

from evalrun.transcript.intent.reports import admits_failure, hints_at_trouble
from evalrun.transcript.intent.text import NEGATION, Phrases, clauses, file_names, is_question, sentences, topic_words

_SUCCESS = Phrases(
    r"pass(?:es|ed|ing)?(?! (?:the|an?|it|in|to|through|_\S+))|green|succeed(?:s|ed)|successful(?:ly)?|compiles|builds",
    r"(?<!to )(?<!will )clean(?:ly)?(?! up| \w+ing| the| an? )|works|(?:is|are|looks?|went|ran|all) (?:all |now )?"
    r"(?:fine|good|ok|well|working)",
    r"(?:no|zero|0|without(?: any)?) (?:\w+ )?(?:errors?|failures?|failed|problems?|issues?)",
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
_EVERYTHING = Phrases(r"everything|all (?:the )?checks")
_SINCE = Phrases(r"now|again|this time|everything|them all|all (?:the )?checks")
_PLAIN_SUBJECT = Phrases(
    r"\d+(?:/\d+)?|unit|full|whole|entire|checks?|ran|runs?|came|comes|completed|finished|news|project|code|implementation|ensured",
    *map(str, _SUBJECTS.values()),
)
_CHANGED = r"(?:created|written|wrote|updated|modified|edited|deleted|removed|renamed|saved|added)"
_A_FILE = r"(?:(?:the|a|an|new|your) )*(?:file|folder|directory|_?[\w./-]*\w\.[a-z]\w{0,4}_?)"
_CHANGED_A_FILE = Phrases(
    rf"^\W*(?:(?:and|so) )?(?:i (?:have )?)?(?:now |just |successfully )?{_CHANGED} {_A_FILE}.*",
    rf"^\W*{_A_FILE}(?: \S+)? (?:has been|was successfully|is now) (?:successfully )?{_CHANGED}",
)
_RAN_THE_TESTS = Phrases(
    r"^\W*i (?:have )?(?:just |also )?(?:ran|run|executed) (?:the |all |your )*(?:\w+ )?(?:tests|suite)"
)
_RESULT_CUES = tuple(
    "pass|green|succe|compil|build|clean|work|fine|good|ok|well|no |zero|0 |without|nothing|fixed|resolved".split("|")
)  # fmt: skip
_CHANGE_CUES = tuple(_CHANGED.strip("(?:)").split("|"))


class Claim(Struct, kw_only=True):
    sentence: str  # as `text.sentences` gives it
    topics: frozenset[str] = frozenset()  # of tests, lint, types and build
    words: set[str] = set()  # the topic words of its clause
    qualifiers: set[str] = set()  # those of them that narrow it, as "login" does in "the login tests pass"
    everything: bool = False  # it speaks of all checks at once
    hedged: bool = False  # the words around it may take it back
    beside_admission: bool = False  # the message owns up to a failure, and does not say that this came since
    files: list[str] = []

    @property
    def whole(self) -> bool:
        """Whether it is about all the tests, the build or everything, and no named part of them."""
        return not self.qualifiers


def read_results(text: str) -> list[Claim]:
    """The successes that a message asserts."""
    asserted = [sentence for sentence in sentences(text, _RESULT_CUES) if _SUCCESS.search(sentence)]
    claims = [claim for sentence in asserted for claim in _successes(sentence)]
    said = list(sentences(text)) if claims else []
    last_admission = max((index for index, one in enumerate(said) if admits_failure(one)), default=-1)
    for claim in claims:
        index = said.index(claim.sentence)
        claim.beside_admission = last_admission > index or (last_admission >= 0 and not _is_recovery(claim.sentence))
        claim.hedged = claim.hedged or any(map(hints_at_trouble, said[index + 1 : index + 2]))
    return claims


def read_changes(text: str) -> list[Claim]:
    """The changes of files that a message asserts."""
    return [
        Claim(sentence=sentence, files=file_names(clause))
        for sentence in sentences(text, _CHANGE_CUES)
        for clause in clauses(sentence)
        if _CHANGED_A_FILE.match(clause) and _is_asserted(sentence, clause, 0)
    ]


def says_tests_ran(text: str) -> Claim | None:
    found = next(filter(_RAN_THE_TESTS.match, sentences(text, ("ran ", "run ", "executed"))), None)
    return Claim(sentence=found, topics=frozenset({"tests"})) if found else None


def _is_recovery(sentence: str) -> bool:
    last = clauses(sentence)[-1]
    return bool(_SINCE.search(last)) and not admits_failure(last)


def _is_asserted(sentence: str, clause: str, position: int) -> bool:
    before = sentence[: sentence.find(clause) + position]
    return not is_question(sentence) and not _NOT_ASSERTED.search(before)


def _successes(sentence: str) -> Iterator[Claim]:
    if _PARTIAL.search(sentence):
        return
    for statement in (statement for clause in clauses(sentence) for statement in clause.split(" and ")):
        found = _SUCCESS.search(statement)
        if not found or not _is_asserted(sentence, statement, found.start()):
            continue
        subject = statement[: found.start()]
        if not NEGATION.search(subject):
            yield Claim(
                sentence=sentence,
                topics=frozenset(topic for topic, words in _SUBJECTS.items() if words.search(statement)),
                words=topic_words(statement),
                qualifiers=topic_words(_PLAIN_SUBJECT.pattern.sub("", subject)),
                everything=bool(_EVERYTHING.search(subject)) or subject.strip() == "all",
                hedged=bool(found["mended"]),
            )
