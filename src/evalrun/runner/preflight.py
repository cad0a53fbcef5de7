"""Checks that cost nothing, made before the first call to a model."""

from collections.abc import Collection, Mapping, Sequence

from evalrun.cases.plan import Agent
from evalrun.errors import InputError, did_you_mean
from evalrun.opencode.client import Client
from evalrun.opencode.events import AgentInfo, ModelInfo

MOST_LISTED = 12


def check_definition(agent: Agent) -> None:
    if agent.definition and agent.definition.problem:
        raise InputError(agent.definition.problem)


def server_id(agent: Agent, client: Client, loaded: Sequence[AgentInfo], version: str) -> str:
    """Return what the server calls this agent, or raise if it has not loaded it."""
    definition, known = agent.definition, [info.id for info in loaded if not info.hidden]
    wanted = client.agent_id(definition.path, definition.name) if definition else agent.name
    if any(info.id == wanted for info in loaded):
        return wanted
    if definition:
        raise InputError(f"OpenCode {version} does not load {definition.file}. {client.why_dropped(definition.front)}")
    raise InputError(
        f"OpenCode has no agent named {wanted}.{did_you_mean(wanted, known) or _listing(known)} "
        f"Create it with `evalrun new agent {wanted}`, or set `agent:` in its config.yaml."
    )


def check_model(model: str, available: Collection[str]) -> None:
    if model in available:
        return
    provider = model.partition("/")[0]
    if siblings := [name for name in available if name.startswith(f"{provider}/")]:
        raise InputError(f"OpenCode knows no model {model}.{did_you_mean(model, siblings, 5) or _listing(siblings)}")
    raise InputError(
        f"OpenCode cannot reach {model}: it has no provider {provider}, or no key for it."
        f"{did_you_mean(model, available)} "
        "Set the provider's API key variable, run `opencode auth login`, or declare it in opencode.json."
    )


def effort(flag: str | None, agent: AgentInfo, model: str, models: Mapping[str, ModelInfo]) -> str:
    """Return the effort that a trial runs at: the flag's, else the agent's own. Empty is the model's default."""
    offered = models[model].efforts
    wanted = (flag or "").strip()
    if not wanted:
        return agent.effort if agent.effort in offered else ""
    if found := next((name for name in offered if name.lower() == wanted.lower()), None):
        return found
    if wanted.lower() == "default":
        return ""
    remedy = _listing(offered) if offered else " It has none, so leave --effort out."
    raise InputError(f"{model} has no effort (variant) named {wanted}.{remedy}")


def _listing(names: Sequence[str]) -> str:
    return f" It has {', '.join(names[:MOST_LISTED])}{' and more' if len(names) > MOST_LISTED else ''}."
