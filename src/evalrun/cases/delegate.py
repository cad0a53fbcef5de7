"""--delegate: a subagent's case, played through its parent."""

from msgspec.structs import replace

from evalrun.cases.agents import Catalog
from evalrun.cases.behavior import Delegation
from evalrun.cases.plan import Agent
from evalrun.cases.schema import Case, ExpectedViolation
from evalrun.cases.script import Reply, Script, actions
from evalrun.errors import InputError
from evalrun.transcript.tools import neutral

# OpenAgentsControl's groups of subagents.
PARENTS = {"code": "opencoder", "core": "openagent", "system-builder": "system-builder", "utils": "openagent"}
# They count what the subagent does alone, and the parent adds to it.
LIMITS = (
    "max_tool_calls",
    "max_messages",
    "max_approvals",
    "max_tokens",
    "max_cost",
    "max_duration_ms",
    "max_model_ms",
)


def parent_of(catalog: Catalog, subagent: Agent) -> Agent:
    """Find who delegates to a subagent: by its config, by OpenAgentsControl's groups, or by whose prompt names it."""
    if subagent.config.parent:
        return catalog.find(subagent.config.parent)
    definition = subagent.definition
    if definition and definition.front.get("mode") == "primary":
        raise InputError(f"{subagent.key} is a primary agent, so none delegates to it. Leave out --delegate.")
    group = definition.path.removeprefix("subagents/").partition("/")[0] if definition else ""
    if group in PARENTS and (parent := catalog.lookup(PARENTS[group])):
        return parent
    primary = [agent for agent in catalog.agents.values() if agent is not subagent and catalog.is_primary(agent)]
    if not primary:
        return catalog.find("build")
    name = subagent.name.casefold()
    naming = [agent for agent in primary if agent.definition and name in agent.definition.body.casefold()]
    candidates = naming or primary
    if len(candidates) == 1:
        return candidates[0]
    config = (catalog.project.cases / subagent.key / "config.yaml").relative_to(catalog.project.root)
    choices = " or ".join(agent.key for agent in candidates)
    raise InputError(f"The parent of {subagent.key} could be {choices}. Name it with `parent:` in {config}.")


def delegated(case: Case, subagent: Agent) -> tuple[Case, list[str]]:
    """Rewrite a subagent's case for its parent. Also say which expectations had to go."""
    name = subagent.name
    old = case.behavior
    behavior = replace(
        old,
        should_delegate=True,
        delegation_expectations=Delegation(subagent_type=name, subagent_must_complete=True),
        must_use_tools=[*old.must_use_tools, "task"],
        must_not_use_tools=[tool for tool in old.must_not_use_tools if neutral(tool) != "task"],
        may_use_tools=None if old.may_use_tools is None else [*old.may_use_tools, "task"],
        must_not_ask=False,
        expected_agent=None,
        **dict.fromkeys(LIMITS),
    )
    keys = dict(zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True))
    gone = [keys[key] for key in (*LIMITS, "must_not_ask", "delegation_expectations") if getattr(old, key)]
    first, *rest = case.prompts
    through_parent = replace(
        case,
        agent=None,
        prompts=[replace(first, text=f"Have the {name} subagent do this:\n\n{first.text}"), *rest],
        behavior=behavior,
        expected_violations=list(map(_tolerated, case.expected_violations)),
        script=_script(case, name),
        recorded_prompt=None,
        control=None,
    )
    if through_parent.expected_violations != case.expected_violations:
        gone.append("shouldViolate: true")
    return through_parent, [f"`{key}` is about the subagent on its own" for key in gone]


def _tolerated(expected: ExpectedViolation) -> ExpectedViolation:
    return replace(expected, should_violate="any") if expected.should_violate is True else expected


def _script(case: Case, name: str) -> Script:
    """The parent looks, asks, hands over and repeats the answer. Several turns cannot be handed over in one call."""
    if not case.script or len(case.prompts) > 1:
        return []
    last = case.script[-1]
    last_words = last if isinstance(last, str) else last.say
    answer = last_words or "Done."
    own: Script = [*(reply for reply in case.script if actions(reply)), answer]
    work = Reply(task=name, prompt=case.prompts[0].text, script=own)
    return [Reply(read="."), f"I will hand this to {name}. May I proceed?", work, answer]
