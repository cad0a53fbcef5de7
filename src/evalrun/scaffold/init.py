"""Sets a user's repository up."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent
from evalrun.cases.problems import errors_in, refuse, shown
from evalrun.cases.reading.loading import read_cases
from evalrun.cases.reading.suites import find_suite, read_suite
from evalrun.git import try_git
from evalrun.project import Project
from evalrun.scaffold.files import Outcome, make_folder, render
from evalrun.scaffold.source import UNKNOWN, is_local, workflows
from evalrun.scaffold.starters import TIERS, add_starters

# Each line, with a path that it must hide.
IGNORED = {"/results/": "results/latest.json", "/build/site/": "build/site/index.html", "__pycache__/": "__pycache__/x"}
SCOUT = "ContextScout"
MEANS_TO_FAIL = re.compile(r"negative|violation|wrong", re.IGNORECASE)


def initialise(project: Project, source: str) -> Outcome:
    outcome = Outcome()
    catalog = _catalog(project, outcome)
    refuse(problem for file in catalog.defaults for problem in file.found.problems)
    scout = SCOUT if catalog.lookup(SCOUT) else ""
    if catalog.defaults:
        outcome.kept.append(catalog.defaults[-1].found.file)
    else:
        outcome.create(project.cases / "config.yaml", render("config.yaml", scout=scout))
    if any(_case_files(catalog, key) for key in catalog.folders):
        _complete_tiers(catalog, outcome)
    else:
        _start(catalog, outcome)
    outcome.create(project.root / "noxfile.py", render("noxfile.py"))
    if not _ignored(project, "site/mkdocs.yml"):  # then site/ is some other tool's output
        title = json.dumps(f"{project.root.name} agents", ensure_ascii=False)
        outcome.create(project.root / "site" / "mkdocs.yml", render("mkdocs.yml", title=title))
    _add_workflows(project, source, outcome)
    _add_ignore_lines(project, outcome)
    outcome.notes += _proposals(catalog, scout)
    return outcome


def _catalog(project: Project, outcome: Outcome) -> Catalog:
    """Where agents/ is the user's own code, the cases go to evals/agents/."""
    catalog = Catalog(project)
    other = project.root / "evals" / "agents"
    if project.cases == other or not project.cases.exists() or _holds_cases(catalog):
        return catalog
    make_folder(other)
    outcome.notes.append("agents/ holds something else, so the cases are in evals/agents/.")
    return Catalog(project)


def _holds_cases(catalog: Catalog) -> bool:
    files = (file for key in (*catalog.folders, layout.SHARED) for file in _case_files(catalog, key))
    configs = [*catalog.defaults, *(file for files in catalog.configs.values() for file in files)]
    return (
        (catalog.project.cases.is_dir() and not any(catalog.project.cases.iterdir()))
        or any(loaded.case.prompts for file in files for loaded in read_cases(file).cases)
        or any(file.options and not errors_in(file.found.problems) for file in configs)
    )


def _case_files(catalog: Catalog, key: str) -> list[Path]:
    return [file for root in catalog.test_roots(key) for file in layout.yaml_files(root)]


def _start(catalog: Catalog, outcome: Outcome) -> None:
    agents = [agent for agent in catalog.agents.values() if not _disabled(catalog, agent)]
    if not agents:
        agents = [catalog.find("build")]
        outcome.notes.append(
            "There is no agent in .opencode/agent/ or opencode.json, so the cases are for OpenCode's own, build. "
            "`evalrun new agent NAME` makes one of yours."
        )
    for agent in agents:
        add_starters(catalog, agent, outcome)


def _disabled(catalog: Catalog, agent: Agent) -> bool:
    configured = catalog.workspace(agent.config).configured.get(agent.name, {})
    return bool(configured.get("disable") or (agent.definition and agent.definition.front.get("disable")))


def _complete_tiers(catalog: Catalog, outcome: Outcome) -> None:
    """A repository that has cases gets only enough for each tier to run without a model."""
    tested = [catalog.agents[key] for key in catalog.folders]
    tested.sort(key=lambda agent: (not catalog.is_primary(agent), -len(_case_files(catalog, agent.key))))
    for tier in TIERS:
        suites = {agent.key: find_suite(catalog.folders[agent.key], tier) for agent in tested}
        if any(file and _has_a_script(catalog, key, file) for key, file in suites.items()):
            continue
        if agent := next((agent for agent in tested if not suites[agent.key]), None):
            add_starters(catalog, agent, outcome, (tier,))
        else:
            outcome.notes.append(f"No case in the {tier} tier has a script, so run it with --model.")
    if untested := [key for key in catalog.agents if key not in catalog.folders]:
        outcome.notes.append(f"These have no cases: {', '.join(untested)}. `evalrun new agent NAME` writes some.")


def _has_a_script(catalog: Catalog, key: str, suite: Path) -> bool:
    members = read_suite(suite, catalog.suite_roots(key), catalog.project.root).members
    return any(loaded.case.script for file in members for loaded in read_cases(file).cases)


def _add_workflows(project: Project, source: str, outcome: Outcome) -> None:
    before = len(outcome.written)
    for name, text in workflows(source).items():
        outcome.create(project.root / ".github" / "workflows" / name, text)
    if is_local(source) and len(outcome.written) > before:
        cause = "does not know where it was installed from" if source == UNKNOWN else f"was installed from {source}"
        outcome.notes.append(
            f"evalrun {cause}, so GitHub's machines cannot install it. Put it where they can reach it, and set "
            "EVALRUN_SOURCE in .github/workflows/evalrun-*.yml to that place, as in git+https://HOST/evalrun@COMMIT."
        )


def _ignored(project: Project, path: str) -> bool:
    return try_git(project.root, "check-ignore", "--no-index", path) is not None


def _add_ignore_lines(project: Project, outcome: Outcome) -> None:
    file = project.root / ".gitignore"
    before = file.read_bytes() if file.is_file() else b""
    lines = [
        line
        for line, path in IGNORED.items()
        if line.encode() not in before.split()
        # A folder with tracked files is the user's own, and their new files in it must not vanish from git's sight.
        if not try_git(project.root, "ls-files", "--", line.strip("/"))
        if line == "/results/" or not _ignored(project, path)
    ]
    if lines:
        gap = [] if not before else [""] if before.endswith(b"\n") else ["", ""]
        outcome.append(file, ("\r\n" if b"\r\n" in before else "\n").join([*gap, "# evalrun", *lines, ""]).encode())


def _proposals(catalog: Catalog, scout: str) -> Iterator[str]:
    if scout and not any(agent.config.exempt_subagents for agent in catalog.agents.values()):
        yield (
            f"Starting a subagent needs approval. If your agents may call {scout} before they ask, set "
            f"`exempt_subagents: [{scout}]` in {shown(catalog.project.cases / 'config.yaml')}."
        )
    places = []
    for file in (file for key in (*catalog.folders, layout.SHARED) for file in _case_files(catalog, key)):
        for loaded in read_cases(file).cases:
            case = loaded.case
            if not case.script and not MEANS_TO_FAIL.search(" ".join([file.stem, case.id, case.name, *case.tags])):
                places += [
                    f"  {shown(file)}:{loaded.node.at('expectedViolations', index, 'shouldViolate').line} ({it.rule})"
                    for index, it in enumerate(case.expected_violations)
                    if it.should_violate is True
                ]
    if places:
        advice = "`shouldViolate: true` fails an agent that keeps the rule. These seem to mean `shouldViolate: any`:"
        yield "\n".join([advice, *places])
