"""File names for things whose own names are arbitrary text."""

import hashlib
import json
import re

NOT_PLAIN = re.compile(r"[^a-z0-9]+")


def slug(label: str, identity: object) -> str:
    """Readable, safe in a URL and on any file system, and the same in every build. The hash tells two apart."""
    plain = NOT_PLAIN.sub("-", label.lower())[:48].strip("-")
    digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:12]
    return f"{plain}-{digest}" if plain else digest
