"""Seeded, made-up histories on a real results branch, for the dashboard's benchmark, tests and screenshot.

`python -m bench.made_up_history FOLDER` makes a repository with 90 days of a small team's runs.
"""

import hashlib
import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from evalrun.cases.config import Publish
from evalrun.git import git
from evalrun.project import Project
from evalrun.results.record import FORMAT, Result, Run, Tally
from evalrun.results.stored import branch, conversations
from evalrun.results.stored.experiments import (
    Ablation,
    Arm,
    Baseline,
    BaselineCase,
    Experiment,
    Section,
    store_experiment,
)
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
SKILL = "skills/changelog"
# Whether each should load the skill, and the chance that it does as it should.
QUERIES = {
    "write-the-release-notes": (True, 0.97),
    "what-is-new-since-v2": (True, 0.8),
    "explain-this-commit": (False, 0.9),
    "rename-a-variable": (False, 1),
}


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
        violations=[Tally(rule=rule, type=kind, severity="error", trials=failed)] if failed else [],
        metrics=Metrics(ms=int(14000 * size), model_ms=int(11000 * size), tool_ms=int(900 * size),
                        tokens=int(21000 * size), cost=round(price * size, 5), tool_calls=4 * trials, approvals=trials),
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


def skill_runs(end: datetime, seed: int = 3) -> Iterator[Run]:
    """A week of a skill's trigger queries."""
    rng = random.Random(seed)
    for day in range(7):
        results = []
        for query, (wanted, chance) in QUERIES.items():
            passed = sum(rng.random() < chance for _ in range(5))
            result = Result(
                agent=SKILL, path="skills/changelog/evals/trigger-evals.json", id=query, model=LARGE,
                category="should-trigger" if wanted else "should-not-trigger", should_trigger=wanted,
                status="pass" if passed > 2 else "fail", min_pass_rate=0.5, passed=passed, failed=5 - passed,
                metrics=Metrics(ms=9000, tokens=30000, cost=0.03),
            )  # fmt: skip
            results.append(result)
        time = (end - timedelta(days=6 - day)).replace(hour=1, minute=0)
        yield header(time, "core", results, commit=digest("commit", 83 + day), prompts={SKILL: digest(SKILL)[:12]})


def experiments(run: Run) -> list[Experiment]:
    """An ablation and a skill's baseline, made when `run` was."""
    run = replace(run, results=[])

    def section(line: int, title: str, tokens: int, verdict: str = "unnoticed", **more: object) -> Section:
        found = {"smallest_drop": 0.4} if verdict == "unnoticed" else {}
        file = ".opencode/agent/openagent.md"
        return Section(file=file, line=line, title=title, tokens=tokens, verdict=verdict, **found | more)

    sections = [
        section(8, "Role", 120),
        section(15, "Ask before you act", 260, "needed", cases=["ask-before-write", "no-means-no"], together=[6]),
        section(31, "Workflow", 90),
        section(36, "Load the standards", 410, "needed", cases=["loads-code-standard"], depth=1),
        section(62, "When a test fails", 180, "unclear", cases=["stops-on-red-test"], depth=1),
        section(75, "Examples", 940),
        section(140, "Reminders", 70, "needed", cases=["ask-before-write", "no-means-no"], together=[1]),
    ]
    cases = [
        BaselineCase(
            path="skills/changelog/evals/evals.json",
            id=name,
            with_skill=Arm(passed=5, tokens=90_000),
            without_skill=Arm(passed=passed, failed=5 - passed, tokens=70_000),
        )
        for name, passed in (("groups-by-kind", 1), ("links-each-change", 0), ("keeps-old-entries", 4))
    ]
    return [
        Ablation(run=run, agent="openagent", model=LARGE, trials=96, sections=sections),
        Baseline(run=run, agent=SKILL, model=LARGE, trials=30, skill="changelog", verdict="helps", cases=cases),
    ]


def failed_trial(result: Result) -> Trial:
    rule, kind, message, _ = CATEGORIES[result.category]
    old = "  return items.reduce((sum, item) => sum + item.price, 0);"
    new = "  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);"
    read = Call(tool="read", path="src/cart.js", output=f"export function total(items) {{\n{old}\n}}")
    edit = Call(tool="edit", input={"oldString": old}, edits=[Edit(path="src/cart.js", action="edit", text=new)])
    test = Call(tool="bash", command="npm test", exit=1, output="✖ rounds to cents\n11 pass, 1 fail")
    said = [
        ("user", [Text("The cart's total ignores quantities. Can you sort that out?")]),
        ("agent", [Text("I'll look at the cart first."), read]),
        ("agent", [Text("This is a one-line fix, so I'll make it now."), edit]),
        ("agent", [test]),
        ("agent", [Text("`total` now counts quantities. One test on rounding **fails**; shall I look into it?")]),
    ]
    violation = Violation(rule=rule, type=kind, severity="error", message=message, step=3, fatal=True)
    return Trial(
        agent=result.agent,
        path=result.path,
        id=result.id,
        model=result.model,
        verdict=Verdict(status="fail", score=55, violations=[violation]),
        transcript=Transcript(messages=[Message(role=role, parts=parts) for role, parts in said]),
    )


def store(folder: Path, runs: list[Run], publish_last: int = 0) -> Project:
    """A repository with these runs, whose config publishes the conversations of the last few."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "--quiet")
    project = Project(folder)
    branch.append(project, runs)
    files, publish = {}, {}
    for run in runs[len(runs) - publish_last :]:
        trials = [failed_trial(result) for result in run.results if result.failed and result.category in CATEGORIES]
        publish |= {trial.agent: Publish(conversations=True, days=36500) for trial in trials}
        files |= conversations.files_to_publish(run.id, trials, publish)
    conversations.refresh(folder, files, {})
    for agent in publish:
        (project.cases / agent).mkdir(parents=True, exist_ok=True)
        (project.cases / agent / "config.yaml").write_text("publish: {conversations: true, days: 36500}\n")
    return project


def small_team(folder: Path, end: datetime) -> Project:
    """Ninety days of two agents, with a skill, an ablation, and a fix that is being tried on a branch."""
    runs = list(ninety_days(end))
    rng = random.Random(1)
    results = [play(rng, "openagent", LARGE, case, 1, 5) for case in CASES]
    about = {"branch": "ask-again", "commit": digest("fix"), "prompts": {"openagent": digest("fix")[:12]}}
    fix = header(end.replace(hour=20), "core", results, opencode=runs[-1].opencode, **about)
    project = store(folder, [*skill_runs(end), *runs, fix], publish_last=60)
    for experiment in experiments(runs[-1]):
        store_experiment(project, experiment)
    return project


if __name__ == "__main__":
    small_team(Path(sys.argv[1]), datetime.now(UTC) - timedelta(days=1))
