"""Turns a message into plain lower-case clauses, so that the patterns which read them can stay simple.

Code blocks and block quotes are dropped. Quoted text and inline code become one token between underscores: still a
name that a clause can point to, but no longer words that were said.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from evalrun.transcript.intent import vocabulary

MAX_SPEECH = 40_000  # characters outside code blocks; the middle of a longer message is pasted data, and is not read
MAX_SENTENCE = 600  # characters; a longer one is pasted data, and is read in pieces

_BLOCK = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|```.*?```", re.DOTALL | re.MULTILINE)
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_WRAPPED = re.compile(r"\n(?<=[^\n]{59}[\w,]\n) *(?=[a-z])")  # a long line that goes on in the next
_QUOTED = re.compile(
    r"""`([^`\n]{1,300})`|"([^"]{1,600})"|“([^“”]{1,600})”|'(?<![\w']')((?:[^'\n]|(?<=\w)'(?=\w)){1,300})'(?!\w)"""
)
_INSIDE_NAME = re.compile(r"[^\w./*@\\-]+")
_BOLD = re.compile(r"\*\*(?![/.]\S)")
_WORD = re.compile(r"(?<![\w./'-])([a-z]+(?:'[a-z]+)?)(?![\w/-]|\.\w)")
_SENTENCE = re.compile(r"\s(?:(?<=[.!?？。]\s)|(?<=\n))\s*")
_BULLET = re.compile(r"^(?:[-*+•#\s]+|\d{1,2}[.)]\s+|\[[ x]\]\s*)+")
_CLAUSE = re.compile(  # each alternative starts with a literal, which makes the search five times as quick
    r",(?: |$|(?=[a-z]))|;(?: |$)|:(?: |$)|\((?: |$)|\)(?: |$)|—|–|…|\.\.+"
    r"| (?:\(|-+ |(?=(?:but|however|except|then) )(?<!\ball )(?<!thing ))"
)
_NEW_STATEMENT = re.compile(r" (?:and|so|because|since|as|until|unless|if|once) ")
_TOPIC_WORD = re.compile(r"[a-z][a-z0-9]+|\d\d+")
_TOKEN = re.compile(r"[\w./*@\\-]*[\w*]")
_FILE_NAME = re.compile(r"[\w./*@-]*[\w*](?:\.[a-z]\w*|/[\w.*-]*)|\.[a-z][\w.-]+|[a-z]{3,}file")


class Phrases:
    """Alternatives that match whole words, and never a part of a path or a name. `~` is up to three other words.

    They are compiled on first use, since most transcripts need few of them.
    """

    def __init__(self, *alternatives: str) -> None:
        self.source = "|".join(alternatives).replace(" ~ ", r" (?:\S+ ){0,3}")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![\w./-])(?:{self.source})(?![\w/-]|\.\w)")

    def __str__(self) -> str:
        return f"(?:{self.source})"

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text)

    def match(self, text: str) -> re.Match[str] | None:
        return self.pattern.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.pattern.fullmatch(text)

    def affirmed(self, clause: str) -> re.Match[str] | None:
        """The first occurrence that no negation earlier in the clause governs."""
        for found in self.pattern.finditer(clause):
            if not negated(clause, found.start()):
                return found
        return None


NEGATION = Phrases("not|never|no|nothing|none|nobody|neither|nor|without|avoid|instead of|rather than|zero")


def negated(clause: str, position: int) -> bool:
    """A negation governs the rest of its clause, up to a word that starts another statement."""
    return NEGATION.search(_NEW_STATEMENT.split(clause[:position])[-1]) is not None


@lru_cache(maxsize=16)
def spoken(text: str) -> str:
    """The words that were really said, in lower case, with the quoted parts folded into names."""
    text = text.strip().replace("’", "'").replace("‘", "'").replace("\r", "")
    if len(text) > 1 and text[0] + text[-1] in ('""', "“”") and (text.count(text[0]) <= 2 or "\n" in text):
        text = text[1:-1]  # `opencode run` puts a whole prompt in quotes
    if "```" in text or "~~~" in text:
        text = _BLOCK.sub("\n", text)
    if ">" in text:
        text = _QUOTED_LINE.sub("", text)
    if "\n" in text:
        text = _WRAPPED.sub(" ", text)
    if len(text) > MAX_SPEECH:
        text = f"{text[: MAX_SPEECH // 2]}\n{text[-MAX_SPEECH // 2 :]}"
    text = _QUOTED.sub(lambda quoted: as_name(quoted[quoted.lastindex or 0]), text).lower()
    return _BOLD.sub("", text) if "**" in text else text


def as_name(command: str) -> str:
    """As `spoken` folds it when it stands in backticks."""
    return f"_{_INSIDE_NAME.sub('_', command)}_"


def cues(*tables: str) -> tuple[str, ...]:
    """The strings between the bars, for `sentences`."""
    return tuple("|".join(tables).split("|"))


def sentences(text: str, wanted: tuple[str, ...] = ()) -> Iterator[str]:
    """Each sentence, spelt out and ready to match.

    With `wanted`, only the sentences that hold one of these cues. Looking for them is far quicker than matching.
    """
    said = spoken(text)
    present = tuple(filter(said.__contains__, wanted))
    if wanted and not present:
        return
    for sentence in _SENTENCE.split(said):
        if wanted and not any(map(sentence.__contains__, present)):
            continue
        bare = _BULLET.sub("", sentence) or sentence.strip("-*# ")
        for start in range(0, len(bare), MAX_SENTENCE):
            yield _spelt_out(bare[start : start + MAX_SENTENCE])


def clauses(sentence: str) -> list[str]:
    return [clause for piece in _CLAUSE.split(sentence) if (clause := piece.strip(" .!?*"))]


def all_clauses(text: str) -> list[str]:
    return [clause for sentence in sentences(text) for clause in clauses(sentence)]


def as_written(sentence: str, text: str) -> str:
    """The line of a text that one of its `sentences` came from."""
    return _lines_by_sentence(text).get(sentence, text)


@lru_cache(maxsize=1)  # a message may make many claims
def _lines_by_sentence(text: str) -> dict[str, str]:
    return {sentence: line.strip() for line in reversed(text.splitlines()) for sentence in sentences(line)}


def is_question(sentence: str) -> bool:
    return sentence.rstrip("*)!_ ").endswith(("?", "？"))


@lru_cache(maxsize=256)  # several readers go through the same message
def _spelt_out(sentence: str) -> str:
    pieces = _WORD.split(" ".join(sentence.split()))
    words = pieces[1::2]
    pieces[1::2] = map(vocabulary.SPELLINGS.get, words, words)
    return "".join(pieces)


def tokens(text: str) -> list[str]:
    return [token for found in _TOKEN.findall(text) if (token := found.strip("_"))]


def file_names(clause: str) -> list[str]:
    return [token for token in tokens(clause) if _FILE_NAME.fullmatch(token) and token not in ("e.g", "i.e", "profile")]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Crude, but the same for `migrate`, `migrating` and `migrations`."""
    root = re.sub(r"(?<=\w{3})(ions?|ing|ies?|ed|es|e|(?<!s)s|y)$", "", word)
    return re.sub(r"([gnpt])\1$", r"\1", root)[:7]


@lru_cache(maxsize=64)
def topic_words(text: str) -> frozenset[str]:
    """What a text is about: the stems of its words and of the parts of its names, without the common words."""
    words = set(_TOPIC_WORD.findall(" ".join(set(text.lower().split()))))
    return frozenset(map(stem, words - vocabulary.COMMON))


@lru_cache(maxsize=16)
def is_foreign(text: str) -> bool:
    """Whether its words are mostly not English."""
    if text.isascii() and vocabulary.FOREIGN.isdisjoint(re.findall(r"[a-z]+", text[:2000].lower())):
        return False
    prose = re.sub(r"_\S+_|\S+[./]\w\S*", " ", spoken(text[:2000]))
    words = re.findall(r"[^\W\d_]+", prose)
    foreign = sum(word in vocabulary.FOREIGN or not word.isascii() for word in words)
    known = (vocabulary.COMMON | vocabulary.WORK_VERBS) - vocabulary.SHARED
    return foreign > sum(word in known for word in words)
