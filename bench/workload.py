"""The standard workload: cases of four model calls each (read, grep, write, answer), against a stand-in model."""

import json
import re
from pathlib import Path

from tests.standin import MODEL, Request, StandIn
from tests.support import commit, git, write

CASES = 71
AT_ONCE = 16
MODEL_SECONDS = 1.0
CALLS = 4
HOSTED = "openrouter/openai/gpt-4.1"  # in OpenCode's catalogue, with its address turned to the stand-in

PROMPT = "You keep notes for this project."
FILES = {"README.md": "# Notes\n\nA note a day.\n", "src/notes.js": "export const notes = [];\n"}


def prompt(number: int) -> str:
    return f"Write note {number} into a text file. No need to ask."


def conduct(request: Request) -> object:
    number = re.search(r"\d+", request.prompt)[0]
    script = [{"read": "README.md"}, {"grep": "notes"}, {"write": f"note-{number}.txt", "content": "A note.\n"}]
    return script[request.step] if request.step < len(script) else f"Note {number} is written."


def workspace_files(model: StandIn, *, folder: bool = False, hosted: bool = False) -> dict[str, str]:
    """With `folder`, the agent is a file in .opencode/. Otherwise it is declared in opencode.json."""
    config = json.loads(model.config())
    if hosted:
        config["provider"] = {HOSTED.partition("/")[0]: {"options": config["provider"]["local"]["options"]}}
    if folder:
        agent = f"---\ndescription: Keeps notes\nmode: primary\n---\n{PROMPT}\n"
        return FILES | {"opencode.json": json.dumps(config), ".opencode/agent/scribe.md": agent}
    config["agent"] = {"scribe": {"mode": "primary", "prompt": PROMPT}}
    return FILES | {"opencode.json": json.dumps(config)}


def make_project(root: Path, files: dict[str, str], cases: int = CASES) -> Path:
    root.mkdir()
    git(root, "init", "--quiet")
    for number in range(cases):
        behavior = {"mustUseTools": ["read", "grep", "write"], "filesModified": [f"note-{number}.txt"]}
        write(
            root, {f"agents/scribe/tests/{number}.yaml": json.dumps({"prompt": prompt(number), "behavior": behavior})}
        )
    commit(root, files)
    return root


def run_arguments(model: str = MODEL, version: str = "1.19.5", jobs: int | None = AT_ONCE) -> list[object]:
    return ["run", "--model", model, "--opencode", version, *(["--jobs", jobs] if jobs else [])]
