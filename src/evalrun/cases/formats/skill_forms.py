"""The forms of evals.json and of trigger files: the agentskills.io guide's, skill-creator's, and people's own."""

from typing import Any

from msgspec import Struct

# The keys under which a file may hold its list, and what they say about each query's `should_trigger`.
LISTS = {
    "evals": None,
    "test_cases": None,
    "tests": None,
    "cases": None,
    "queries": None,
    "eval_queries": None,
    "should_trigger": True,
    "should_not_trigger": False,
}
DESCRIBE_THE_FILE = ("skill_name", "skill", "name", "description", "version", "notes", "$schema")


class Check(Struct, kw_only=True):
    """A sentence for the grader, written as an object."""

    text: str = ""
    description: str = ""
    name: str = ""
    id: str = ""
    type: str = ""
    value: Any = None


class SkillCase(Struct, kw_only=True):
    """A task with what is expected of it, or a query with whether it should load the skill."""

    id: str = ""
    name: str = ""
    description: str = ""
    category: str = ""
    tags: list[str] = []
    note: Any = None
    notes: Any = None
    split: str = ""  # such as train or validation; it becomes a tag

    prompt: str = ""
    query: str = ""
    prompt_baseline: str = ""  # the prompt for the run without the skill
    files: list[str] | str = []
    force_skill_invocation: bool = True  # the agent is told to use the skill

    should_trigger: bool | None = None
    assertions: list[Check | str] | str = []
    expectations: list[Check | str] | str = []
    expected_behavior: list[Check | str] | str = []
    expected_output: list[str] | str = []
    must_have: list[str] | str = []  # regular expressions, on the reply
    must_not_have: list[str] | str = []
