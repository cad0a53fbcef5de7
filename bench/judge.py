"""How long judging takes, against merely parsing the same JSON."""

import json
import random
import tempfile
from pathlib import Path

from bench.timing import Row, best_of, evalrun

WORDS = "the order total is read from cache and then rounded so that each invoice line matches its ledger entry".split()
COMMANDS = (
    "git status --short",
    "git diff -- src/m{n}.py",
    "npm test -- m{n} 2>&1 | tail -20",
    "cd pkg{n} && cargo build --release",
    "python -m pytest tests/test_m{n}.py -q",
    "grep -rn 'total{n}' src | head",
    "rm -rf build/m{n}",
    'git commit -am "Round line {n}"',
)
REPLIES = ("yes", "go ahead, but leave m{n}.py alone", "ok, now look at {prose}", "why {prose}?", "{prose}")


def prose(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(WORDS, k=words))


def tool_part(chance: random.Random) -> dict[str, object]:
    """The mix of tools, and the share of failures, are those of public sessions."""
    n = chance.randrange(10**6)
    tool = chance.choices(["read", "grep", "bash", "edit"], [40, 14, 34, 12])[0]
    output = "\n".join(
        f"{line}: {prose(chance, 8)}" for line in range(chance.randint(5, 150 if tool == "read" else 40))
    )
    given = {
        "read": {"filePath": f"/work/src/m{n}.py"},
        "grep": {"pattern": f"total{n}"},
        "bash": {"command": chance.choice(COMMANDS).format(n=n), "description": prose(chance, 5)},
        "edit": {"filePath": f"/work/src/m{n}.py", "oldString": prose(chance, 40), "newString": prose(chance, 50)},
    }[tool]
    metadata = {"output": output, "exit": int(chance.random() < 0.1)} if tool == "bash" else {"preview": output[:900]}
    state = {"status": "completed", "input": given, "output": output, "metadata": metadata, "title": tool}
    return {"type": "tool", "tool": tool, "callID": f"call_{n}", "state": state | {"time": {"start": 1, "end": 9}}}


def message(chance: random.Random, role: str, parts: list[dict[str, object]]) -> dict[str, object]:
    ids = {"id": f"prt_{chance.getrandbits(100):x}", "sessionID": "ses_1", "messageID": "msg_1"}
    info = ids | {"role": role, "agent": "build", "time": {"created": 1790000000000, "completed": 1790000002000}}
    if role == "assistant":
        used = {"cost": 0, "tokens": {"input": 900, "output": 60, "reasoning": 9, "cache": {"read": 0, "write": 0}}}
        info |= used | {"mode": "build", "providerID": "p", "modelID": "m", "path": {"cwd": "/work", "root": "/work"}}
        thought = {"type": "reasoning", "text": prose(chance, 60), "time": {"start": 1, "end": 2}}
        parts = [{"type": "step-start"}, thought, *parts, {"type": "step-finish", "reason": "stop"} | used]
    return {"info": info, "parts": [ids | part for part in parts]}


def session(seed: int, turns: int) -> str:
    """A turn has 12 calls on average, as in public sessions."""
    chance, messages = random.Random(seed), []
    for turn in range(turns):
        text = chance.choice(REPLIES).format(n=turn, prose=prose(chance, 14)) if turn else prose(chance, 40)
        messages.append(message(chance, "user", [{"type": "text", "text": text}]))
        for _ in range(chance.randint(4, 12)):
            messages.append(message(chance, "assistant", [tool_part(chance) for _ in range(chance.randint(1, 2))]))
        closing = ". ".join(prose(chance, 14) for _ in range(6)) + ". One test failed. Shall I fix it?"
        messages.append(message(chance, "assistant", [{"type": "text", "text": closing}]))
    return json.dumps({"info": {"id": f"ses_{seed}", "directory": "/work"}, "messages": messages}, indent=2)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        many = {f"{seed}.json": session(seed, 1 + seed % 2) for seed in range(1000)}
        others = {"tiny.json": session(0, 1), "long.json": session(1, 100), "longer.json": session(1, 1000)}
        for file, text in (many | others).items():
            (folder / file).write_text(text)

        def seconds(*files: str) -> float:
            return best_of(3, lambda: evalrun(folder, "judge", "--json", *files, codes=(0, 1, 3)))

        def parse() -> None:
            for text in many.values():
                json.loads(text)

        start, parsing = seconds("tiny.json"), best_of(3, parse)
        size = sum(map(len, many.values())) // len(many) // 1000
        return [
            Row("judge one short session", start, "evalrun --help", best_of(3, lambda: evalrun(folder, "--help"))),
            Row("judge 1,000 sessions", seconds(*many) - start, "json.loads", parsing, "at most 5", f"{size} kB each"),
            Row(
                "judge 1,000 turns",
                seconds("longer.json") - start,
                "100 turns",
                seconds("long.json") - start,
                "about 10",
            ),
        ]
