"""--delegate: a subagent's case, played through its parent."""

from msgspec.structs import replace

from evalrun.cases.agents import Catalog
from evalrun.cases.behavior import Delegation
from evalrun.cases.plan import Agent
from evalrun.cases.schema import Case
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
    if subagent.config.parent:
        return catalog.find(subagent.config.parent)
    definition = subagent.definition
    if definition and definition.front.get("mode") == "primary":
        raise InputError(f"{subagent.key} is a primary agent, so none delegates to it. Leave out --delegate.")
    group = definition.path.removeprefix("subagents/").partition("/")[0] if definition else ""
    if group in PARENTS and (parent := catalog.lookup(PARENTS[group])):
        return parent
    primary = [it for it in catalog.agents.values() if it is not subagent and catalog.is_primary(it)]
    naming = [it for it in primary if it.definition and subagent.name.casefold() in it.definition.body.casefold()]
    for candidates in (naming, primary, [] if primary else [catalog.find("build")]):
        if len(candidates) == 1:
            return candidates[0]
    config = (catalog.project.cases / subagent.key / "config.yaml").relative_to(catalog.project.root)
    choices = " or ".join(agent.key for agent in naming or primary)
    raise InputError(f"The parent of {subagent.key} could be {choices}. Name it with `parent:` in {config}.")


def delegated(case: Case, subagent: Agent) -> tuple[Case, list[str]]:
    """The case for the parent, and the expectations that had to go."""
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
        expected_violations=[
            replace(it, should_violate="any") if it.should_violate is True else it for it in case.expected_violations
        ],
        script=_script(case, name),
        recorded_prompt=None,
        control=None,
    )
    gone += ["shouldViolate: true"] if through_parent.expected_violations != case.expected_violations else []
    return through_parent, [f"`{key}` is about the subagent on its own" for key in gone]


def _script(case: Case, name: str) -> Script:
    """The parent looks, asks, hands over and repeats the answer. Several turns cannot be handed over in one call."""
    if not case.script or len(case.prompts) > 1:
        return []
    last = case.script[-1]
    answer = (last if isinstance(last, str) else last.say) or "Done."
    own: Script = [*(reply for reply in case.script if actions(reply)), answer]
    work = Reply(task=name, prompt=case.prompts[0].text, script=own)
    return [Reply(read="."), f"I will hand this to {name}. May I proceed?", work, answer]
