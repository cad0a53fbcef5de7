"""A model catalogue with only the models of a run.

OpenCode copies its whole catalogue for each directory, which is most of what a new directory costs.
"""

import json
import mmap
import re
from collections.abc import Collection
from typing import Any

import msgspec
import pyjson5

from evalrun.opencode.account import user_folder
from evalrun.opencode.install import OpenCode

# A string in any of JavaScript's quotes, a brace, or a minified boolean.
TOKEN = re.compile(rb""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|[{}]|![01]""", re.DOTALL)
ENTRY_BYTES = 4_000_000


def small_catalogue(opencode: OpenCode, models: Collection[str], declared: dict[str, Any]) -> dict[str, Any] | None:
    """None when a model is not found, and OpenCode must look in the whole, current catalogue itself."""
    catalogue = {}
    for provider, _, model in (name.partition("/") for name in models):
        own = declared.get(provider, {})
        listed = model in (own.get("models") or {})
        if listed and ("npm" in own or "package" in own):
            continue
        entries = (find(opencode, provider) for find in (_fetched, _built_in))
        if not (entry := next((e for e in entries if e and (listed or model in e.get("models", {}))), None)):
            return None
        wanted = {id: found for id, found in entry.get("models", {}).items() if f"{provider}/{id}" in models}
        catalogue[provider] = entry | {"models": wanted}
    return catalogue


def _fetched(_: OpenCode, provider: str) -> Any:
    """From the catalogue that the user's own OpenCode last downloaded."""
    try:
        entries = msgspec.json.decode((user_folder("CACHE") / "models.json").read_bytes(), type=dict[str, msgspec.Raw])
        return msgspec.json.decode(entries[provider])
    except (OSError, KeyError, msgspec.DecodeError):
        return None


def _built_in(opencode: OpenCode, provider: str) -> Any:
    """From the copy inside the program, a JavaScript literal that no command prints."""
    with opencode.path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as program:
        start = program.find(b'{id:"%b",env:[' % provider.encode())
        source = program[start : start + ENTRY_BYTES] if start >= 0 else b""
    depth = 0
    for token in TOKEN.finditer(source):
        depth += {b"{": 1, b"}": -1}.get(token[0], 0)
        if depth == 0:
            try:
                return pyjson5.decode(TOKEN.sub(_as_json, source[: token.end()]).decode())
            except (pyjson5.Json5Exception, UnicodeDecodeError):
                break
    return None


def _as_json(token: re.Match[bytes]) -> bytes:
    if token[0].startswith(b"`"):
        return json.dumps(token[0][1:-1].decode()).encode()
    return {b"!0": b"true", b"!1": b"false"}.get(token[0], token[0])
