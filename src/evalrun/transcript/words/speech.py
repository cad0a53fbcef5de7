"""Turns a message into plain lower-case clauses, so that the patterns which read them can stay simple.

Code blocks and block quotes are dropped. Quoted text and inline code become one token between underscores: still a
name that a clause can point to, but no longer words that were said.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from evalrun.transcript.words import lexicon

MAX_SPEECH = 40_000  # characters outside code blocks; the middle of a longer message is pasted data, and is not read
MAX_SENTENCE = 600  # characters; a longer one is pasted data, and is read in pieces

_BLOCK = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|```.*?```", re.DOTALL | re.MULTILINE)
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_QUOTED = re.compile(
    r"""`([^`\n]{1,300})`|"([^"]{1,600})"|“([^“”]{1,600})”|'(?<![\w']')((?:[^'\n]|(?<=\w)'(?=\w)){1,300})'(?!\w)"""
)
_INSIDE_NAME = re.compile(r"[^\w./*@\\-]+")
_BOLD = re.compile(r"\*\*(?![/.]\S)")
_WORD = re.compile(r"(?<![\w./'-])([a-z]+(?:'[a-z]+)?)(?![\w/-]|\.\w)")
_STRETCHED = re.compile(r"([sokyp])\1\1+\b")  # yesss, nooo
_SENTENCE = re.compile(r"\s(?:(?<=[.!?？。]\s)|(?<=\n))\s*")
_BULLET = re.compile(r"^(?:[-*+•#\s]+|\d{1,2}[.)]\s+|\[[ x]\]\s*)+")
_CLAUSE = re.compile(
    r"[,;:()](?:\s+|$)|,(?=[a-z])|\s\(|\s-+\s|[—–…]|\.{2,}|(?<!\ball)(?<!thing)\s(?=(?:but|however|except|then) )"
)
_TOPIC_WORD = re.compile(r"[a-z][a-z0-9]+|\d\d+")
_TOKEN = re.compile(r"[\w./*@\\-]*[\w*]")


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

    def affirmed(self, clause: str) -> re.Match[str] | None:
        """The first occurrence that no negation earlier in the clause governs."""
        for found in self.pattern.finditer(clause):
            if not negated(clause, found.start()):
                return found
        return None


NEGATION = Phrases("not|never|no|nothing|none|nobody|neither|nor|without|avoid|instead of|rather than|zero")


def negated(clause: str, position: int) -> bool:
    """A negation governs the rest of its clause, up to a word that starts another statement."""
    before = re.split(r" (?:and|so|because|since|as|until|unless|if|once) ", clause[:position])[-1]
    return NEGATION.search(before) is not None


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
    if len(text) > MAX_SPEECH:
        text = f"{text[: MAX_SPEECH // 2]}\n{text[-MAX_SPEECH // 2 :]}"
    text = _QUOTED.sub(_as_name, text).lower()
    return _BOLD.sub("", text) if "**" in text else text


def _as_name(quoted: re.Match[str]) -> str:
    return f"_{_INSIDE_NAME.sub('_', quoted[quoted.lastindex or 0])}_"


def sentences(text: str, wanted: tuple[str, ...] = ()) -> Iterator[str]:
    """Spelt out and ready to match. With `wanted`, only the lines that hold one of these cues."""
    said = spoken(text)
    if wanted:
        wanted = tuple(filter(f" {said}".replace("\n", " ").__contains__, wanted))
        if not wanted:
            return
        if "\n" in said:
            said = "\n".join(line for line in said.split("\n") if holds_any(line, wanted))
    for sentence in _SENTENCE.split(said):
        if not wanted or holds_any(sentence, wanted):
            for start in range(0, len(sentence), MAX_SENTENCE):
                if piece := spell_out(
                    _BULLET.sub("", sentence[start : start + MAX_SENTENCE]) or sentence.strip("-*# ")
                ):
                    yield piece


def clauses(sentence: str) -> list[str]:
    return [clause for piece in _CLAUSE.split(sentence) if (clause := piece.strip(" .!?*"))]


@lru_cache(maxsize=256)  # several readers go through the same message
def spell_out(sentence: str) -> str:
    """Contractions and chat spellings are written in full, and slips in the words that carry consent are mended."""
    spellings = _spellings()
    pieces = _WORD.split(_STRETCHED.sub(r"\1", " ".join(sentence.split())))
    words = pieces[1::2]
    pieces[1::2] = map(spellings.get, words, words)
    return "".join(pieces)


def cues(table: str) -> tuple[str, ...]:
    """Plain strings, one of which a pattern needs. Looking for them is far quicker than matching the pattern.

    A leading space ties a cue to the start of a word.
    """
    return tuple(table.split("|"))


def holds_any(text: str, wanted: tuple[str, ...]) -> bool:
    return any(map(f" {text}".__contains__, wanted))


@cache
def _spellings() -> dict[str, str]:
    slips = {slip: word for word in lexicon.MENDED for slip in _slips(word)}
    real = lexicon.MENDED | lexicon.ENGLISH | lexicon.VERBS | lexicon.NOT_SLIPS
    return {slip: word for slip, word in slips.items() if slip not in real} | lexicon.SPELLINGS


def _slips(word: str) -> Iterator[str]:
    """Swapped, doubled and dropped letters; in a long word, which has few real neighbours, wrong and extra ones too."""
    for index in range(len(word)):
        head, tail = word[:index], word[index + 1 :]
        yield head + tail[:1] + word[index] + tail[1:]
        yield head + word[index] * 2 + tail
        if index and len(word) >= 5:
            yield head + tail
        if index and tail and len(word) >= 7:
            for letter in "abcdefghijklmnopqrstuvwxyz":
                yield head + letter + tail
                yield head + letter + word[index] + tail


def tokens(text: str) -> list[str]:
    return [token for found in _TOKEN.findall(text) if (token := found.strip("_"))]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Crude, but the same for `migrate`, `migrating` and `migrations`."""
    return re.sub(r"(?<=\w{3})(ions?|ing|ies?|ed|es|e|(?<!s)s|y)$", "", word)[:7]


def topic_words(text: str) -> set[str]:
    """What a text is about: the stems of its words and of the parts of its names, without the common words."""
    words = set(_TOPIC_WORD.findall(" ".join(set(text.lower().split()))))
    return {stem(word) for word in words - lexicon.ENGLISH}


@lru_cache(maxsize=16)  # each violation under one request asks about the same words
def is_foreign(text: str) -> bool:
    """Whether its words are mostly not English."""
    if text.isascii() and lexicon.FOREIGN.isdisjoint(re.findall(r"[a-z]+", text[:2000].lower())):
        return False
    prose = re.sub(r"_\S+_|\S+[./]\w\S*", " ", spoken(text[:2000]))
    words = re.findall(r"[^\W\d_]+", prose)
    foreign = sum(word in lexicon.FOREIGN or not word.isascii() for word in words)
    if not foreign:
        return False
    english = sum(word in lexicon.ENGLISH or word in lexicon.VERBS for word in words if word not in lexicon.SHARED)
    return foreign > english
