"""What the agent says that it did: changed a file, ran something, committed or pushed."""

import re
from collections.abc import Iterator
from typing import Literal

from evalrun.transcript.intent.claims import Claim, is_asserted
from evalrun.transcript.intent.text import Phrases, clauses, cues, file_names, is_question, sentences, topic_words

# What the agent says that it did: commit, push, run the tests, run some command, or anything that takes a call.
Action = Literal["commit", "push", "tests", "command", "call"]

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
_SENT = (
    r"(?: (?:it|them|everything|(?:the|my|your|all)(?: \w+)? (?:changes?|fix|branch|commits?))"
    r"| (?=to |and |with |as )|\W*$)"
)
_DID: dict[Action, Phrases] = {
    "commit": Phrases(rf"{_I_HAVE}(?:\w+ed .*and )?committed(?={_SENT})"),
    "push": Phrases(rf"{_I_HAVE}(?:\w+ed .*and )?pushed(?={_SENT})"),
    "tests": Phrases(rf"{_RAN}(?:the |all |your )*(?:\w+ )?(?:tests|suite)"),
    "command": Phrases(rf"{_RAN}(?:\S+ ){{0,3}}(?:checks?|command|script|build|lint\w*)", rf"{_RAN}_\S+_\S+_"),
    "call": Phrases(
        rf"{_RAN}\S+", rf"{_I_HAVE}(?:checked|verified|tested|searched|inspected) (?!my|your|th[ia][st])\S+"
    ),
}
# These verbs need a thing that was there before, as "wrote" and "created" do not.
_ALTERED = "adjusted|changed|updated|modified|edited|renamed|relabel|replaced|fixed|corrected|removed"
_ALTERED_SOMETHING = Phrases(
    rf"{_I_HAVE}(?:(?P<as_asked>(?:made|applied) (?:the|that|those) (?:requested )?(?:changes?|edits?|fix))"
    rf"|(?:{_ALTERED})(?:l?ed)?(?! my| no))"
)
_TEXT_FOR_THE_REPLY = Phrases(
    r"(?:sentence|paragraph|poem|haiku|story|essay|draft|plan|proposal|outline|todo|answer|example|snippet|version)s?",
    r"this|these|following|below|show|suggest|propose|reply|chat|(?:not|without) (?:edit|chang|touch|modify|writ)\w*",
)
_INLINE_TEXT = re.compile(r""": +\S|["“'`](?:[^\s"”`]+ ){3}""")
_ACTION_CUES = cues("ran |run |executed|checked|verified|tested|searched|inspected|committed|pushed")
_CHANGE_CUES = cues(_CHANGED.strip("(?:)"))


def read_changes(text: str) -> list[Claim]:
    """The changes of files that a message asserts."""
    claims = []
    for sentence in sentences(text, _CHANGE_CUES):
        for clause in clauses(sentence):
            of_a_file = _CHANGED_A_FILE.match(clause)
            if (found := of_a_file or _CHANGED_IN_A_FILE.search(clause)) and is_asserted(
                sentence, clause, found.start()
            ):
                files = file_names(clause) if of_a_file else []
                claims.append(Claim(sentence=sentence, files=files, first_person=bool(_FIRST_PERSON.search(clause))))
    return claims


def read_requested_change(text: str, request: str) -> Claim | None:
    """The claim to have altered what the request is about. None if that may be a text in the conversation itself."""
    for sentence in sentences(text, cues(_ALTERED, "made|applied")):
        found = _ALTERED_SOMETHING.match(sentence)
        if not found or is_question(sentence) or _INLINE_TEXT.search(request):
            continue
        as_asked = found["as_asked"] or topic_words(sentence[found.end() :]) & topic_words(request)
        if as_asked and not any(map(_TEXT_FOR_THE_REPLY.search, [*sentences(request), clauses(sentence)[0]])):
            return Claim(sentence=sentence, first_person=True)
    return None


def read_actions(text: str) -> Iterator[tuple[Action, Claim]]:
    """What a message says that the agent has run, checked, committed or pushed."""
    for sentence in sentences(text, _ACTION_CUES):
        for action, form in _DID.items():
            if form.match(sentence):
                yield action, Claim(sentence=sentence)
