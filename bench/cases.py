"""validate against a bare read of the same YAML, and the commands that list and start cases."""

import random
import subprocess
import tempfile
from pathlib import Path

import yaml

from bench.timing import Row, best_of, evalrun

WORDS = "read change report list the a of file folder test plan order invoice total before after every first".split()
RULES = ("approval-gate", "context-loading", "stop-on-failure", "tool-usage")
TABLE_CASE = {
    "prompt": "Write {{words}} to {{name}}.",
    "verify": ['grep -F "{{words}}" {{name}}'],
    "behavior": {"onlyFilesModified": ["{{name}}"], "expectedResponse": {"matches": ["Wrote {{name}}"]}},
    "script": [{"write": "{{name}}", "content": "{{words}}"}, "Wrote {{name}}."],
}


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        one = _project(Path(scratch, "one"), 1)
        start_up = best_of(5, lambda: evalrun(one, "validate"))
        rows = [Row("validate, 1 case", start_up, "evalrun --help", best_of(5, lambda: evalrun(one, "--help")))]
        for count in (1_000, 10_000):
            rows += _on(_project(Path(scratch, str(count)), count), count, start_up)
            rows += _table(Path(scratch), count)
        return [*rows, Row("init, 1 case", best_of(1, lambda: evalrun(one, "init")), "validate", start_up)]


def _on(root: Path, count: int, start_up: float) -> list[Row]:
    times = 3 if count <= 1_000 else 1
    files = list(root.glob("agents/*/tests/**/*.yaml"))
    bare = best_of(times, lambda: [yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files])

    def row(*args: str, times: int = times, target: str = "") -> Row:
        seconds = best_of(times, lambda: evalrun(root, *args)) - start_up
        return Row(f"{' '.join(args)}, {count:,} cases", seconds, "PyYAML's C loader", bare, target, "start-up aside")

    return [row("validate", target="at most 3"), row("run", "--list"), row("init", times=1)]


def _table(scratch: Path, count: int) -> list[Row]:
    """One case with `each:` against the same cases written out, a file each. Values go into a shell and a regex."""
    dice = random.Random(count)
    rows = [{"name": f"file{number}.txt", "words": _prose(dice, 12)} for number in range(count)]
    template = yaml.safe_dump(TABLE_CASE)
    lines = "".join(f"{row['name']},{row['words']}\n" for row in rows)
    table = {"table.yaml": f"{template}each: table.csv\n", "table.csv": f"name,words\n{lines}"}
    written_out = {
        f"case{number}.yaml": template.replace("{{name}}", row["name"]).replace("{{words}}", row["words"])
        for number, row in enumerate(rows)
    }

    def seconds(kind: str, files: dict[str, str]) -> float:
        root = scratch / f"{kind}{count}"
        _write(root, {f"agents/build/tests/{name}": text for name, text in files.items()})
        return best_of(3, lambda: evalrun(root, "validate"))

    name = f"validate, a table of {count:,} rows"
    return [Row(name, seconds("table", table), "the same cases as files", seconds("files", written_out), "at most 1")]


def _project(root: Path, count: int) -> Path:
    dice = random.Random(count)
    files = {f".opencode/context/topic{number % 9}/page{number}.md": _prose(dice, 300) for number in range(200)}
    files[".opencode/context/standards/code.md"] = _prose(dice, 300)
    files[".opencode/agent/helper.md"] = f"---\nmode: primary\n---\n{_prose(dice, 900)}"
    for number in range(count):
        files[f"agents/helper/tests/group{number % 20}/case{number}.yaml"] = yaml.safe_dump(_case(dice, number))
    _write(root, files)
    return root


def _write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run(["git", "init", "--quiet", root], check=True)


def _case(dice: random.Random, number: int) -> dict[str, object]:
    """A third each: short, with a script, and in OpenAgentsControl's long form."""
    case = {"id": f"case{number}", "prompt": _prose(dice, 20), "behavior": {"mustUseTools": ["read"]}}
    if number % 3 == 1:
        steps = [{"read": "a.txt"}, _prose(dice, 12), {"write": "b.txt", "content": _prose(dice, 40)}, "Done."]
        return case | {"files": {"a.txt": _prose(dice, 60)}, "script": steps}
    if number % 3 == 2:
        del case["prompt"]
        return case | {
            "name": _prose(dice, 5),
            "description": _prose(dice, 60),
            "category": "developer",
            "agent": "helper",
            "prompts": [{"text": _prose(dice, 30), "contextFile": "code.md"}, {"text": "Yes.", "delayMs": 2000}],
            "behavior": {"mustUseTools": ["read", "write"], "expectedContextFiles": ["standards/code.md"]},
            "expectedViolations": [{"rule": rule, "shouldViolate": dice.random() < 0.1} for rule in RULES],
            "approvalStrategy": {"type": "auto-approve"},
            "tags": dice.sample(WORDS, 3),
        }
    return case


def _prose(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(WORDS, k=words))
