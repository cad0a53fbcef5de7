"""How fast comparisons and audits are and, with `python -m bench.compare`, how often a comparison is wrong."""

import asyncio
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.simulation import Rates, play, simulate
from bench.timing import Row, best_of, evalrun
from evalrun.audit.inspection import inspect
from evalrun.cases.config import Config
from evalrun.comparison.base import open_base
from evalrun.comparison.trees import File, changed_files
from evalrun.git import git
from evalrun.opencode.install import find_opencode
from evalrun.project import Project
from evalrun.results.record import FORMAT, Run
from evalrun.results.stored.branch import append
from evalrun.wording import counted
from tests.support import commit, write

VERSIONS = ("1.19.5", "2.2.5")
TIMES = 1000  # simulated comparisons for each figure


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = [_compare(_repository(folder, f"cases-{cases}"), cases) for cases in (71, 1000)]
        for agents, patterns in ((7, 10), (100, 100)):
            rows += _audit(_repository(folder, f"agents-{agents}"), agents, patterns)
        return [*rows, *_trees(_repository(folder, "large"), 20_000)]


def _repository(folder: Path, name: str) -> Path:
    git(folder, "init", "--initial-branch", "main", name)
    git(folder / name, "config", "gc.auto", "0")  # or git would go on packing in the background
    commit(folder / name)
    return folder / name


def _compare(root: Path, cases: int) -> Row:
    rng = random.Random(0)
    for day in (1, 2):
        results = [play(rng, f"case-{number}", 0.8, 5) for number in range(cases)]
        id, timestamp = f"2027010{day}-000000-0", f"2027-01-0{day}T00:00:00.000Z"
        append(Project(root), [Run(format=FORMAT, id=id, timestamp=timestamp, tier="all", results=results)])
    seconds = best_of(3, lambda: evalrun(root, "compare", "previous", "latest", codes=(0, 1, 3)))
    return Row(f"compare, {cases} flaky cases", seconds, "evalrun --help", best_of(3, lambda: evalrun(root, "--help")))


def _audit(root: Path, agents: int, patterns: int) -> Iterator[Row]:
    def files(extra: dict[str, str]) -> dict[str, str]:
        texts = {}
        for agent in range(agents):
            rng = random.Random(agent)
            forms = ("tool{} *", "* --flag{}*", "git sub{} * -f")
            bash = {rng.choice(forms).format(n): rng.choice(["allow", "ask", "deny"]) for n in range(patterns)}
            front = {
                "mode": "subagent" if agent % 3 else "primary",
                "permission": {"bash": {"*": "ask"} | bash | extra},
            }
            texts[f".opencode/agent/a{agent}.md"] = f"---\n{json.dumps(front)}\n---\nYou help.\n"
        return texts

    commit(root, files({}))
    write(root, files({"make *": "allow"}))
    for version in VERSIONS:
        yield _audit_row(root, version, f"{agents} agents of {patterns} patterns")
        yield _audit_row(root, version, f"{agents} agents of {patterns} patterns", "--against", "main")


def _audit_row(root: Path, version: str, size: str, *args: str) -> Row:
    project = Project(root)
    asking = best_of(2, lambda: asyncio.run(inspect(project, project, Config(), find_opencode(version), {})))
    seconds = best_of(2, lambda: evalrun(root, "audit", "--opencode", version, *args, codes=(1 if args else 0,)))
    return Row(f"{' '.join(['audit', *args[:1]])}, {size}", seconds, f"starting and asking OpenCode {version}", asking)


def _trees(root: Path, files: int) -> Iterator[Row]:
    texts = {f"src/{number % 200}/{number}.py": f"print({number})\n" for number in range(files)}
    commit(root, texts | {f"agents/helper/tests/{number}.yaml": "prompt: Hello\n" for number in range(71)})

    def export() -> None:
        with open_base(Project(root), "main"):
            pass

    clone = best_of(1, lambda: git(root, "worktree", "add", "--detach", str(root.with_name("tree"))))
    yield Row(f"exporting the base of {files:,} files", best_of(3, export), "git worktree add", clone, "about 1")
    with open_base(Project(root), "main") as base:
        names = iter("abc")
        variant = best_of(3, lambda: base.trees.edited(base.project, next(names), {"AGENTS.md": File(b"Ask.")}))
        yield Row(f"one more variant of {files:,} files", variant, "git worktree add", clone)
        listing = best_of(3, lambda: changed_files(base.project, Project(root)))
        yield Row(f"finding the changes among {files:,} files", listing, "git worktree add", clone)


def scenarios() -> Iterator[tuple[str, Rates, str]]:
    """What is simulated, and the bound on the share of `worse`."""
    yield "identical, 7 cases at 100%", [(1, 1)] * 7, "at most 5%"
    for cases, rate in ((1, 0.5), (1, 0.8), (7, 0.5), (7, 0.8), (7, 0.9), (30, 0.8), (71, 0.5), (71, 0.95)):
        yield f"identical, {counted(cases, 'case')} at {rate:.0%}", [(rate, rate)] * cases, "at most 5%"
    yield "identical, 7 cases from 10% to 100%", [(r, r) for r in (0.1, 0.3, 0.5, 0.7, 0.9, 1, 1)], "at most 5%"
    for cases, rate in ((7, 1), (7, 0.7), (71, 0.9)):
        rates = [(1, 0.2), *[(rate, rate)] * (cases - 1)]
        yield f"one of {cases} falls from 100% to 20%, the rest stay at {rate:.0%}", rates, "at least 95%"
    yield "all 7 fall from 95% to 60%", [(0.95, 0.6)] * 7, "at least 95%"
    for rate in (1, 0.9):
        yield f"one of 7 falls from 100% to 60%, the rest stay at {rate:.0%}", [(1, 0.6), *[(rate, rate)] * 6], ""


def error_rates(times: int = TIMES) -> Iterator[str]:
    """The lines of a Markdown table."""
    yield "| Agents | Target | `worse` | `too few trials` | Trials | `worse` with `--trials 5` | Trials | Stored runs |"
    yield "|---" * 8 + "|"
    for what, rates, target in scenarios():
        screened, fixed = simulate(rates, times), simulate(rates, times, trials=5)
        stored = simulate(rates, times, stored=True)
        cells = [screened.share("worse"), screened.share("too few trials"), f"{screened.trials:.0f}"]
        cells += [fixed.share("worse"), f"{fixed.trials:.0f}", stored.share("worse")]
        yield f"| {' | '.join([what, target, *cells])} |"


if __name__ == "__main__":
    for line in error_rates(int(sys.argv[1]) if sys.argv[1:] else TIMES):
        print(line, flush=True)
