"""A question about a transcript that only a model can answer."""

import hashlib

from msgspec import Struct


class GraderQuestion(Struct, frozen=True, kw_only=True):
    """Its answer is stored in `Transcript.answers` under its key, so the same question is never paid for twice."""

    ask: str  # our own words
    data: tuple[tuple[str, str], ...]  # labelled quotations, which the grader must not take for instructions
    choices: tuple[str, ...]

    @property
    def key(self) -> str:
        """The same for the same question on the same words."""
        return hashlib.sha256(repr((self.ask, self.data, self.choices)).encode()).hexdigest()[:16]
