"""A model catalogue with only the models of a run.

OpenCode copies its whole catalogue for each directory, which is most of what a new directory costs.
"""

import functools
import json
import mmap
import os
import re
import time
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import pyjson5

from evalrun.errors import InputError, did_you_mean
from evalrun.opencode.account import user_folder
from evalrun.opencode.install import CACHE, OpenCode

SOURCE = "https://models.opencode.ai"  # where OpenCode gets it
FRESH_SECONDS = 300
DOWNLOAD_SECONDS = 10
_ENTRIES = msgspec.json.Decoder(dict[str, msgspec.Raw])

# A string in any of JavaScript's quotes, a brace, or a minified boolean.
TOKEN = re.compile(rb""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|[{}]|![01]""", re.DOTALL)
ENTRY_BYTES = 4_000_000


def small_catalogue(opencode: OpenCode, models: Collection[str], declared: dict[str, Any]) -> dict[str, Any] | None:
    """Return the entries of these models, or None when one is not found and OpenCode must use its whole catalogue."""
    catalogue: dict[str, Any] = {}
    for name in models:
        provider, _, model = name.partition("/")
        own = declared.get(provider, {})
        settings = (own.get("models") or {}).get(model)
        # An alias takes its price and its limits from the model that it stands for.
        known_as = (settings or {}).get("id") or (settings or {}).get("modelID") or model
        is_complete = settings is not None and ("npm" in own or "package" in own)
        entry = _provider_entry(opencode, provider, known_as, may_download=not is_complete)
        if not entry and is_complete:
            continue
        found = (entry or {}).get("models", {}).get(known_as)
        if not found and not (entry and settings is not None):
            return None
        if found and found.get("status") == "deprecated" and settings is None:
            raise InputError(_deprecated(name, entry))
        kept = catalogue.setdefault(provider, entry | {"models": {}})
        kept["models"] |= {known_as: found} if found else {}
    return catalogue


def whole_catalogue() -> Path | None:
    """Return a file with the current catalogue, if one can be had.

    OpenCode would download it itself, but only in the background, and call a new model unknown until then.
    """
    if os.environ.get("OPENCODE_DISABLE_MODELS_FETCH", "").lower() in ("1", "true"):
        return None
    source = os.environ.get("OPENCODE_MODELS_URL") or SOURCE
    file = CACHE / f"catalogue-{zlib.crc32(source.encode()):08x}.json"
    if not file.exists() or time.time() - file.stat().st_mtime > FRESH_SECONDS:
        _download(f"{source}/api.json", file)
    return file if file.exists() else None


@functools.cache  # a source that cannot be reached is tried once in a run
def _download(url: str, file: Path) -> None:
    import httpx

    with suppress(httpx.HTTPError, msgspec.DecodeError):
        content = httpx.get(url, timeout=DOWNLOAD_SECONDS, follow_redirects=True).raise_for_status().content
        _ENTRIES.decode(content)
        file.parent.mkdir(parents=True, exist_ok=True)
        staged = file.with_suffix(f".{os.getpid()}")
        staged.write_bytes(content)
        staged.replace(file)


def _provider_entry(opencode: OpenCode, provider: str, model: str, *, may_download: bool) -> Any:
    """The provider's entry in the nearest catalogue that has this model, else in the newest that has the provider."""
    sources: list[Callable[[], Any]] = [
        lambda: _entry_in(user_folder("CACHE") / "models.json", provider),
        lambda: _built_in(opencode, provider),
    ]
    if may_download:
        sources.append(lambda: _entry_in(whole_catalogue(), provider))
    entry = None
    for source in sources:
        entry = source() or entry
        if entry and model in entry.get("models", {}):
            break
    return entry


def _entry_in(file: Path | None, provider: str) -> Any:
    try:
        return msgspec.json.decode(_ENTRIES.decode(file.read_bytes())[provider]) if file else None
    except (OSError, KeyError, msgspec.DecodeError):
        return None


def _deprecated(name: str, entry: Any) -> str:
    provider = name.partition("/")[0]
    current = [f"{provider}/{id}" for id, model in entry["models"].items() if model.get("status") != "deprecated"]
    return f"{name} is deprecated, so OpenCode no longer offers it. Choose another model.{did_you_mean(name, current)}"


def _built_in(opencode: OpenCode, provider: str) -> Any:
    """From the copy inside the program, a JavaScript literal that no command prints. 2.x has none that we can read."""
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
