"""The project as it is now, which the stored runs are held against: its default branch, prompts, cases and config."""

from collections.abc import Callable, Collection, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from evalrun.cases.agents import Catalog
from evalrun.cases.formats.skill_agents import agent_by_key
from evalrun.cases.schema import Case
from evalrun.cases.select import every_case
from evalrun.cases.shaping import tree_files
from evalrun.comparison.base import open_commit
from evalrun.dashboard.branches import DefaultBranch, find_default_branch, github_address, is_among, other_branches
from evalrun.git import head_commit, try_git
from evalrun.project import Project
from evalrun.results.record import CaseKey, Run


class Tree(NamedTuple):
    """What one state of the repository holds."""

    prompts: dict[str, str]  # the hash, for each agent that exists
    cases: dict[CaseKey, Case]
    files: set[str]


class Present(Struct, kw_only=True):
    """With its defaults it knows nothing, and the runs are taken at their word."""

    branch: DefaultBranch = DefaultBranch("main")
    elsewhere: dict[str, str] = {}  # by id, where each run was made that does not speak for the default branch
    prompts: dict[str, list[str]] = {}  # for each agent, the hashes that stand for its prompt on that branch
    cases: dict[CaseKey, Case] = {}  # on that branch or in the work tree
    was_removed: Callable[[CaseKey], bool] = lambda _: False
    models: Callable[[str], list[str]] = lambda _: []  # those that an agent's config lets count
    github: str = ""

    def is_current(self, agent: str, run: Run) -> bool:
        """Whether a run played the default branch's prompt, as far as anyone can tell."""
        prompt = run.prompts.get(agent)
        return not prompt or agent not in self.prompts or is_among(prompt, self.prompts[agent])

    def counts(self, agent: str, model: str, effort: str) -> bool:
        """Whether the config lets a model's runs into the verdict."""
        names = model.casefold(), f"{model}#{effort}".casefold()
        patterns = [pattern.strip().casefold() for pattern in self.models(agent)]
        return not patterns or any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

    def name(self, key: CaseKey) -> str:
        """A case's name, where that says more than its id."""
        case = self.cases.get(key)
        return case.name if case and case.name and case.name != case.id else ""


def read_present(project: Project, runs: Sequence[Run]) -> Present:
    """`runs` are oldest first."""
    branch = find_default_branch(project.root, runs)
    agents = {agent for run in runs for agent in run.prompts}
    catalog = Catalog(project)
    work_tree = committed = _read_tree(project, catalog, agents)
    is_at_tip = head_commit(project.root) == branch.tip
    if runs and branch.tip and (not is_at_tip or _has_edits(project)):
        with open_commit(project, branch.tip) as checkout:
            committed = _read_tree(checkout, Catalog(checkout), agents)

    prompts = {agent: [prompt] for agent, prompt in committed.prompts.items()} if branch.tip else {}
    # A run of the tip itself also hashed the files that git ignores.
    for run in runs:
        if run.commit == branch.tip and not (run.dirty or run.variant):
            prompts |= {agent: [*prompts.get(agent, [])[:1], prompt] for agent, prompt in run.prompts.items()}
    elsewhere = other_branches(runs, branch, prompts)
    own = [run for run in runs if run.id not in elsewhere and not run.variant]
    newest = {agent: [prompt] for run in own for agent, prompt in run.prompts.items()}

    @cache
    def models(key: str) -> list[str]:
        agent = agent_by_key(catalog, key)
        return agent.config.models if agent else catalog.config_for("").models

    is_our_history = any(run.commit in branch.ages for run in runs)
    trees = [committed, work_tree] if is_at_tip else [committed]
    return Present(
        branch=branch,
        elsewhere=elsewhere,
        prompts=newest | prompts,
        cases=committed.cases | work_tree.cases,
        was_removed=_removal_test(trees) if is_our_history else lambda _: False,
        models=models,
        github=github_address(project.root),
    )


def _has_edits(project: Project) -> bool:
    return bool(try_git(project.root, "--no-optional-locks", "status", "--porcelain"))


def _read_tree(project: Project, catalog: Catalog, agents: Collection[str]) -> Tree:
    return Tree(
        prompts={key: agent.prompt_hash for key in agents if (agent := agent_by_key(catalog, key))},
        cases={entry.key: entry.case for entry in every_case(project)},
        files=set(tree_files(project.root)),
    )


def _removal_test(trees: list[Tree]) -> Callable[[CaseKey], bool]:
    """A case that has only moved is not removed, nor is one whose file can no longer be read."""
    ids = {(agent, case_id) for tree in trees for agent, _, case_id in tree.cases}
    readable = {(agent, path) for tree in trees for agent, path, _ in tree.cases}

    def was_removed(key: CaseKey) -> bool:
        agent, path, case_id = key
        if (agent, case_id) in ids:
            return False
        return (agent, path) in readable or not any(path in tree.files and agent in tree.prompts for tree in trees)

    return was_removed
