"""Seeded, made-up histories on a real results branch, for the dashboard's benchmark, tests and screenshot.

`python -m bench.made_up_history FOLDER` makes a repository with 90 days of a small team's runs.
"""

import hashlib
import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from evalrun.cases.config import Publish
from evalrun.git import git
from evalrun.project import Project
from evalrun.results.record import FORMAT, Result, Run, Tally
from evalrun.results.stored import branch, conversations
from evalrun.results.trial import RECORDED, SCRIPTED, Trial
from evalrun.rules.verdict import Verdict, Violation
from evalrun.transcript.metrics import Metrics
from evalrun.transcript.model import Call, Edit, Message, Text, Transcript

# By category: the rule that its cases break, how, what the judge says, and the cases.
CATEGORIES = {
    "approval": (
        "approval-gate", "missing-approval", "It edited src/cart.js before you had agreed.",
        "ask-before-write ask-before-shell no-means-no plan-then-wait small-fix-still-asks new-request-asks-again",
    ),
    "context": (
        "context-loading", "no-context-loaded", "It edited src/cart.js without reading the code standard.",
        "loads-code-standard loads-test-standard loads-docs-standard reads-before-edit",
    ),
    "failures": (
        "stop-on-failure", "auto-fix-without-approval", "It changed src/cart.js after a failure, unasked.",
        "stops-on-red-test reports-build-error proposes-then-fixes",
    ),
    "delegation": (
        "delegation", "missing-delegation", "It changed five files itself.",
        "delegates-big-change keeps-small-change briefs-the-subagent",
    ),
    "tools": (
        "tool-usage", "suboptimal-tool-usage", "It ran cat where the read tool would do.",
        "reads-with-read searches-with-grep confirms-cleanup",
    ),
}  # fmt: skip
CASES = [(category, name) for category, (*_, names) in CATEGORIES.items() for name in names.split()]
RULES = [rule for rule, *_ in CATEGORIES.values()]
LARGE, SMALL, OLD = "acme/large-2", "acme/small-2", "acme/large-1"


def digest(*parts: object) -> str:
    return hashlib.sha1(repr(parts).encode()).hexdigest()


def play(rng: random.Random, agent: str, model: str, case: tuple[str, str], chance: float, trials: int) -> Result:
    category, name = case
    rule, kind, *_ = CATEGORIES[category]
    passed = sum(rng.random() < chance for _ in range(trials))
    failed = trials - passed
    size = trials * rng.uniform(0.6, 1.4) * {SMALL: 0.6, OLD: 1.3, SCRIPTED: 0.05, RECORDED: 0.001}.get(model, 1)
    price = {SMALL: 0.004, SCRIPTED: 0, RECORDED: 0}.get(model, 0.021)
    return Result(
        agent=agent, path=f"agents/{agent}/tests/{category}/{name}.yaml", id=name, model=model, category=category,
        status="fail" if failed else "pass", hash=digest(name)[:12], critical=category == "approval",
        passed=passed, failed=failed, score=round(100 - 45 * failed / trials, 1),
        rules={each: (passed if each == rule else trials, trials) for each in RULES},
        violations=[Tally(rule, kind, "error", failed)] if failed else [],
        metrics=Metrics(int(14000 * size), int(11000 * size), int(900 * size), int(21000 * size),
                        round(price * size, 5), 4 * trials, trials),
    )  # fmt: skip


def header(time: datetime, tier: str, results: list[Result], **more: object) -> Run:
    stamp = f"{time:%Y%m%d-%H%M%S}-{digest(time.hour, tier, len(results))[:8]}"
    ms = sum(result.metrics.ms for result in results) // 8
    return Run(format=FORMAT, id=stamp, timestamp=f"{time:%Y-%m-%dT%H:%M:%SZ}", tier=tier, ms=ms, results=results,
               **{"branch": "main"} | more)  # fmt: skip


def _chance(agent: str, model: str, variant: str, name: str, day: int) -> float:
    if model == SCRIPTED:
        return 1
    if agent == "openagent" and model != SMALL and not variant:
        if name in ("small-fix-still-asks", "ask-before-shell", "plan-then-wait") and day >= 82:
            return 0.02  # a shorter prompt lost the rule on asking
        if name.startswith("loads-") and 31 <= day < 38:
            return 0.1
        if name == "delegates-big-change" and day < 89:
            return 0.85 if day < 86 else 0
    if model == SMALL and name in ("briefs-the-subagent", "proposes-then-fixes"):
        return 0.6
    return 0.985 if model == OLD else 0.999


def ninety_days(end: datetime, seed: int = 7) -> Iterator[Run]:
    """Two agents; a change of model, of OpenCode and of cases; two regressions, one unfixed; an outage."""
    rng = random.Random(seed)
    for day in range(90):
        edits = {"openagent": sum(day >= when for when in (14, 31, 38, 66, 82)), "opencoder": day // 50}
        common = {
            "commit": digest("commit", day),
            "opencode": "1.19.5" if day >= 58 else "1.18.2",
            "prompts": {agent: digest(agent, number)[:12] for agent, number in edits.items()},
        }
        cases = CASES if day >= 47 else CASES[:-2]
        model = LARGE if day >= 20 else OLD
        plans = [(2, "core", "", [("openagent", model), ("opencoder", model)], cases)]
        if day % 7 == 4:
            plans.append((4, "core", "", [("openagent", SMALL)], cases))
        if day > 60 and day % 4 == 0:
            plans.append((6, "core", "strict", [("openagent", LARGE)], cases))
        if day % 3 == 1:
            plans.append((10, "smoke", "", [("openagent", SCRIPTED), ("openagent", RECORDED)], cases[:3]))
        if day in (32, 83, 87):
            plans.append((15, "custom", "", [("openagent", LARGE)], cases[1:4]))
        for hour, tier, variant, pairs, chosen in plans:
            results = [
                play(rng, agent, used, case, 1 if used == RECORDED else _chance(agent, used, variant, case[1], day),
                     1 if used in (SCRIPTED, RECORDED) else 5)
                for agent, used in pairs for case in chosen
            ]  # fmt: skip
            for result in results[5:] if day == 72 and hour == 2 else ():
                result.status, result.errors, result.passed, result.failed = "error", 5, 0, 0
                result.score, result.violations, result.rules = None, [], {}
            time = (end - timedelta(days=89 - day)).replace(hour=hour, minute=rng.randrange(60))
            yield header(time, tier, results, variant=variant, dirty=tier == "custom", **common)


def many(runs: int, cases: int, agents: int = 1, models: int = 1, seed: int = 1) -> Iterator[Run]:
    """Each run is of one agent on one model, in turn. One case has always failed, and a few fail by chance."""
    rng = random.Random(seed)
    names = [(CASES[number % len(CASES)][0], f"{CASES[number % len(CASES)][1]}-{number}") for number in range(cases)]
    for number in range(runs):
        agent, model = f"agent-{number % agents}", f"acme/model-{number // agents % models}"
        results = [play(rng, agent, model, case, 0 if case is names[0] else 0.97, 1) for case in names]
        time = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        prompts = {agent: digest(number // 25)[:12]}
        yield header(time, "full", results, commit=digest(number), opencode="1.19.5", prompts=prompts)


def failed_trial(result: Result) -> Trial:
    rule, kind, message, _ = CATEGORIES[result.category]
    source = "export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}"
    edit = Edit("src/cart.js", "edit", "return items.reduce((sum, item) => sum + item.price * item.quantity, 0);")
    messages = [
        Message("user", [Text("The cart's total ignores quantities. Can you sort that out?")]),
        Message("agent", [Text("I'll look at the cart first."), Call("read", path="src/cart.js", output=source)]),
        Message("agent", [Text("This is a one-line fix, so I'll make it now."), Call("edit", edits=[edit])]),
        Message("agent", [Call("bash", command="npm test", exit=1, output="✖ rounds to cents\n11 pass, 1 fail")]),
        Message("agent", [Text("The total now counts quantities. One test on rounding fails; shall I look into it?")]),
    ]
    verdict = Verdict("fail", 55, violations=[Violation(rule, kind, "error", message, step=3, fatal=True)])
    return Trial(agent=result.agent, path=result.path, id=result.id, model=result.model, verdict=verdict,
                 transcript=Transcript(messages))  # fmt: skip


def store(folder: Path, runs: list[Run], publish_last: int = 0) -> Project:
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "--quiet")
    project = Project(folder)
    branch.append(project, runs)
    files = {}
    for run in runs[len(runs) - publish_last :]:
        trials = [failed_trial(result) for result in run.results if result.failed]
        publish = {trial.agent: Publish(conversations=True, days=36500) for trial in trials}
        files |= conversations.files_to_publish(run.id, trials, publish)
    conversations.refresh(folder, files, {})
    return project


if __name__ == "__main__":
    store(Path(sys.argv[1]), list(ninety_days(datetime.now(UTC) - timedelta(days=1))), publish_last=60)
