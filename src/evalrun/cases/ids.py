"""Ids for cases that their author gave none. They depend on the case alone, so adding another moves none."""

import hashlib
import re

LONGEST_SLUG = 32


def slug(text: str) -> str:
    """Keep the first words of a text, in a form that needs no quotes in a shell or a list of ids."""
    words = re.sub(r"\W+", "-", text.lower()).strip("-")
    if len(words) <= LONGEST_SLUG:
        return words
    whole_words, _, _ = words[: LONGEST_SLUG + 1].rpartition("-")
    return whole_words or words[:LONGEST_SLUG]


def id_from(words: str, identity: str) -> str:
    """Join the start of `words`, for the reader, and a digest of `identity`, which tells such ids apart."""
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:8]
    return f"{slug(words)}-{digest}".lstrip("-")
