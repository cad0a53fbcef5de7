"""Where the workflows install evalrun from. Never by its name, which is not ours on any registry."""

import json
from importlib import metadata
from importlib.resources import files
from typing import Any
from urllib.parse import quote, urlsplit

PLACEHOLDER = "@EVALRUN_SOURCE@"
UNKNOWN = "./set-EVALRUN_SOURCE-to-a-git-url"  # a path, so that no registry is asked for it


def installed_source() -> str:
    try:
        record = metadata.distribution("evalrun").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        record = None
    return source_of(json.loads(record)) if record else UNKNOWN


def source_of(record: dict[str, Any]) -> str:
    """From an installer's direct_url.json. A token in the address must not reach a committed file."""
    url = urlsplit(record["url"])
    user, _, host = url.netloc.rpartition("@")
    login = f"{user.partition(':')[0]}@" if user and "ssh" in url.scheme else ""
    source = f"{url.scheme}://{login}{host}{url.path}"
    if vcs := record.get("vcs_info"):
        source = f"{vcs['vcs']}+{source}@{vcs['commit_id']}"
    return source + (f"#subdirectory={record['subdirectory']}" if record.get("subdirectory") else "")


def is_local(source: str) -> bool:
    return source.removeprefix("git+").startswith(("file:", "/", "~", "../")) or source == UNKNOWN


def source_advice(source: str) -> str:
    """What must hold for a runner to install from this source, and how to mend it."""
    url = urlsplit(source.removeprefix("git+"))
    setting = "EVALRUN_SOURCE in .github/workflows/evalrun-*.yml"
    mend = f"Push evalrun where they can read it, and set {setting} to that, as in git+https://HOST/evalrun@COMMIT."
    if source == UNKNOWN:
        return f"evalrun does not know where it was installed from, so the workflows cannot install it. {mend}"
    if is_local(source):
        return f"GitHub's runners cannot install evalrun from {source}, which is on this machine. {mend}"
    if "ssh" in url.scheme:
        return f"GitHub's runners have no SSH key for {source}. {mend}"
    if not url.scheme:
        return f"The workflows install evalrun from {source}, so that must be committed to this repository."
    return f"GitHub's runners install evalrun from {source}, with no login. If that is private: {mend}"


def workflows(source: str) -> dict[str, str]:
    """By file name. Percent signs keep quotes, line breaks and GitHub's ${{ }} out of the value."""
    value = quote(source, safe="/:@+#=%&?[]" if "://" in source else "/:@+#=%&?[] <>,!*")
    templates = sorted(files("evalrun.scaffold").joinpath("workflows").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text(encoding="utf-8").replace(PLACEHOLDER, value) for file in templates}
