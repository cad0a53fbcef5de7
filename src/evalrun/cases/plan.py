"""The outcome of a selection: which cases run for which agent."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from evalrun.cases.config import Config
from evalrun.cases.schema import Case


class Definition(Struct):
    """An agent's Markdown file, or a prompt variant that stands in for it."""

    file: Path
    place: str  # where it lies in a workspace: .opencode/agent/core/openagent.md
    path: str  # core/openagent
    name: str | None  # from the front matter
    front: dict[str, Any]
    body: str
    problem: str = ""  # why it cannot be trusted to load, with file, line and remedy
    text: str | None = None  # what a workspace must hold in place of the file's own text
    shadowed: bool = False  # another file has the same name and the better claim to it

    @property
    def is_subagent(self) -> bool:
        return self.front.get("mode") == "subagent"


class Skill(Struct, frozen=True, kw_only=True):
    """A skill under test. Its paths count from the project's root, so they hold in any variant's tree."""

    name: str  # what OpenCode calls it once it is installed
    folder: str  # holds its SKILL.md; "." is the root
    withheld: bool = False  # the baseline: the same agent, with the skill taken out of the workspace


class Agent(Struct, eq=False):
    """What is under test: an agent, or a skill together with the agent that uses it."""

    key: str  # its name in records: its folder under the cases folder, else its definition's path
    config: Config
    definition: Definition | None  # None for one that is built in or lives in opencode.json
    prompt_hash: str = ""
    variant: str | None = None  # then `definition` is the variant's file, with the agent's own place, path and name
    rule_files: list[Path] = []  # the user's own rules
    skill: Skill | None = None  # then `key` is skills/NAME, and `prompt_hash` covers the skill's files too

    @property
    def name(self) -> str:
        """What OpenCode 1.x calls it."""
        if self.definition:
            return self.definition.name or self.definition.path
        return self.config.agent or self.key


class Entry(Struct, eq=False):
    """One case for one agent."""

    agent: Agent
    path: str  # of its file, relative to the project's root
    case: Case
    hash: str
    critical: bool = False  # its suite says `priority: critical`
    skipped: list[str] = []  # expectations that were taken out because nothing could meet them, each with why
    skip: str = ""  # why the whole case cannot run
    inputs: dict[str, Path] = {}  # files that the workspace starts with, by their path in it
    recordable: bool = True  # `--record` can write a script into its file
    baseline: Case | None = None  # a skill's case as it is played without the skill

    @property
    def key(self) -> tuple[str, str, str]:
        return self.agent.key, self.path, self.case.id


class Recording(Struct, eq=False):
    """A recorded session, as a regression test of the judge."""

    entry: Entry  # its case comes from expected.yaml, and has no prompts
    session: Path
    rules: dict[str, str] = {}  # the outcome that a rule must have


class Selection(Struct, kw_only=True):
    """The flags of a run that choose its cases."""

    agent: str | None = None
    subagent: str | None = None
    skill: str | None = None
    delegate: bool = False
    tier: str | None = None  # smoke, core, full
    suite: str | None = None
    pattern: str | None = None
    test: str | None = None
    cases: list[str] = []  # ids, or case files
    tags: list[str] = []
    variant: str | None = None
    only: set[tuple[str, str, str]] | None = None  # entry keys, for --failed


class Plan(Struct):
    """What a run plays."""

    entries: list[Entry]
    label: str  # the tier or suite; "all" with no selection; "custom" where a filter narrowed it
    recordings: list[Recording] = []
    warnings: list[str] = []
