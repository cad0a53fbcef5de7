"""Where the major versions differ in what they make of an agent's settings."""

from typing import Any

from msgspec import Struct

SHARED_TOOLS = ("read", "glob", "grep", "edit", "bash", "task", "webfetch", "websearch", "skill", "external_directory")
WITHOUT_PATTERNS = ("todowrite", "question", "webfetch", "websearch", "doom_loop")  # in a `permission:` map
V1_KEYS = ("permission", "tools", "disable", "prompt")
V2_KEYS = ("permissions", "request", "system", "disabled")


class Dialect(Struct, frozen=True):
    """The tools, keys and habits of one major version."""

    major: int
    tools: tuple[str, ...]  # what a rule can be about, in neutral names
    synonyms: dict[str, str]  # other names for them that a `permission:` map may use
    own_names: dict[str, str]  # how a `permissions:` list spells them
    keys: tuple[str, ...]  # those of an agent's settings that decide what it may do
    starts_primaries: bool  # the task tool starts any agent that it is asked for, not only the subagents that it lists
    nesting_needs_rule: bool  # a subagent gets the task tool only by a rule that names it
    custom_tools: frozenset[str] = frozenset()  # the project's own

    def void_keys(self, settings: dict[str, Any]) -> list[str]:
        """Keys of the other version that this one passes over in an agent file."""
        if self.major == 1:
            return [key for key in ("permissions", "disabled") if key in settings]
        return [key for key in V1_KEYS if key in settings] if settings.keys() & V2_KEYS else []


DIALECTS = {
    1: Dialect(
        major=1,
        tools=(*SHARED_TOOLS, "question", "todowrite", "lsp", "doom_loop", "plan_enter", "plan_exit"),
        synonyms={},
        own_names={},
        keys=(*V1_KEYS, "mode"),
        starts_primaries=True,
        nesting_needs_rule=True,
    ),
    2: Dialect(
        major=2,
        tools=(*SHARED_TOOLS, "question", "execute", "browser"),
        synonyms={"shell": "bash", "subagent": "task"} | dict.fromkeys(["write", "patch", "apply_patch"], "edit"),
        own_names={"bash": "shell", "task": "subagent"},
        keys=(*V1_KEYS, *V2_KEYS, "mode"),
        starts_primaries=False,
        nesting_needs_rule=False,
    ),
}

# Names that people write for a permission, and the one that covers it.
MEANT = {"shell": "bash", "subagent": "task", "list": "read", "ls": "read", "fetch": "webfetch"}
MEANT |= dict.fromkeys(["write", "patch", "apply_patch", "multiedit"], "edit")


def subagent_depth(configs: list[dict[str, Any]], major: int) -> int:
    """How many levels of subagents there may be below a primary agent."""
    places = [place for config in configs for place in (config.get("experimental"), config if major == 1 else None)]
    depths = [place.get("subagent_depth") for place in places if isinstance(place, dict)]
    return next((depth for depth in reversed(depths) if isinstance(depth, int)), 1)
