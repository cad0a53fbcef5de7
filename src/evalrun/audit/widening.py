"""What agents may do now that they could not do before: after a change, or on another OpenCode."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from msgspec import Struct

from evalrun.audit.survey import Survey
from evalrun.opencode.events import AgentInfo, Right
from evalrun.opencode.permissions.dialect import SHARED_TOOLS
from evalrun.opencode.permissions.ignored import mistaken_for
from evalrun.opencode.permissions.rights import OTHER_TOOLS, RANK, Widening, widenings
from evalrun.opencode.permissions.written import written_rules

# A new agent widens nothing if it has none of these, nor more than OpenCode's default.
ACTING = ("edit", "bash", "task")
RENAMED_FROM = 0.5  # the share of a prompt's words that must be the same
MOST_THROUGH = 5  # patterns of a tool; the subagent's own row has them all
DEFAULT = [Right(tool="*", pattern="*", action="allow"), Right(tool="external_directory", pattern="*", action="ask")]


class Gain(Struct, kw_only=True):
    """One right that an agent has gained."""

    agent: str
    widening: Widening
    through: list[str] = []  # the subagents that have the right, where the agent could not start them as freely before
    reached_by: list[str] = []  # the agents that can start this one


class Gone(Struct, kw_only=True):
    """An agent that OpenCode no longer loads."""

    agent: str
    file: Path | None = None  # where that is still there
    why: str = ""  # the cause and the fix


class Reconfigured(Struct, kw_only=True):
    """A changed setting of an MCP server or plug-in. Nothing tells whether it now does less or more."""

    extension: str
    setting: str
    before: str
    after: str


class Difference(Struct, kw_only=True):
    """All that changed between two surveys, as far as rights go."""

    gains: list[Gain]
    new: list[str]
    gone: list[Gone]
    extensions: list[str]  # new MCP servers, plug-ins and tools, whose code the agents can now run
    reconfigured: list[Reconfigured]
    renamed: dict[str, str]  # the earlier name of each
    contested: list[str]  # agents that a changed file now competes for, so that either file's rules may hold
    unreadable: list[str]  # files whose front matter no longer parses, where that can mean an agent without limits
    deeper: int | None = None  # how many levels of subagents there may be now, if that is more


def difference(before: Survey, after: Survey) -> Difference:
    """Compare each agent with its earlier self, or a new one with what `build` could do."""
    was = _earlier_ids(before, after)
    renamed = _renamed(before, after, was)
    was |= renamed
    replaced = [agent for id, agent in before.agents.items() if id not in was.values()]
    twins = [id for id, rivals in after.claims.items() if len(rivals) > 1 and id in after.agents]
    contested = [id for id in twins if not _claims(after, id) <= _claims(before, id)]
    if before.opencode.major != after.opencode.major:
        twins = contested = []
    gains = []
    for id, agent in after.agents.items():
        if id in twins and id not in contested and _place(before, id) != _place(after, id):
            continue  # nothing changed but which of its files OpenCode happened to read last
        if id in was:
            yardsticks = [before.agents[was[id]].permissions]
        else:  # it may stand in for one that is gone, under a new name and with a new prompt
            yardsticks = [
                _newcomer(before, after, agent),
                *(it.permissions for it in replaced if it.mode == agent.mode),
            ]
        widened = dict.fromkeys(
            found
            for earlier in yardsticks
            for found in widenings(earlier, agent.permissions, _tools(before, after, earlier, agent.permissions))
        )
        starters = [other for other, reach in after.reach.items() if id in reach]
        gains += [Gain(agent=id, widening=found, reached_by=starters) for found in widened]
        if id in was:
            gains += _through_subagents(id, before, after, was)
    return Difference(
        gains=gains,
        new=[id for id in after.agents if id not in was],
        gone=_gone(before, after, set(was.values())),
        extensions=sorted(after.extensions.keys() - before.extensions.keys()),
        reconfigured=list(_reconfigured(before, after)),
        renamed=renamed,
        contested=contested,
        unreadable=sorted(after.without_limits - before.without_limits),
        deeper=after.depth if after.depth > before.depth else None,
    )


def _reconfigured(before: Survey, after: Survey) -> Iterator[Reconfigured]:
    for name in sorted(after.extensions.keys() & before.extensions.keys()):
        old, new = before.extensions[name], after.extensions[name]
        for key in sorted(old.keys() | new.keys()):
            if old.get(key) != new.get(key):
                yield Reconfigured(
                    extension=name, setting=key, before=old.get(key, "unset"), after=new.get(key, "unset")
                )


def _renamed(before: Survey, after: Survey, was: dict[str, str]) -> dict[str, str]:
    """The earlier name of each new agent that has much the same prompt as one that is gone, as git finds renames."""
    gone = {id: agent.prompt.split() for id, agent in before.agents.items() if id not in was.values() and agent.prompt}
    renamed = {}
    for id in sorted(after.agents.keys() - was.keys()):
        words = after.agents[id].prompt.split()
        likeness = {old: SequenceMatcher(a=gone[old], b=words).ratio() for old in gone}
        closest = max(likeness, key=likeness.__getitem__, default=None)
        if closest and likeness[closest] >= RENAMED_FROM:
            renamed[id] = closest
            del gone[closest]
    return renamed


def _gone(before: Survey, after: Survey, kept: set[str]) -> list[Gone]:
    dropped = {it.place: it for id, rivals in after.claims.items() if id not in after.agents for it in rivals}
    gone = []
    for id in sorted(before.agents):
        files = [dropped[it.place] for it in before.claims.get(id, []) if it.place in dropped]
        if files:
            gone += [Gone(agent=id, file=it.file, why=after.why_missing(it)) for it in files]
        elif id not in kept:
            gone.append(Gone(agent=id))
    return gone


def _claims(survey: Survey, id: str) -> set[tuple[str, str]]:
    return {(it.place, repr([*written_rules(it.front)])) for it in survey.claims.get(id, [])}


def _place(survey: Survey, id: str) -> str | None:
    definition = survey.definition(id)
    return definition.place if definition else None


def _earlier_ids(before: Survey, after: Survey) -> dict[str, str]:
    """An agent is the same one if it has the same name, or else the same file: versions name files differently."""
    by_place = {it.place: id for id, rivals in before.claims.items() if id in before.agents for it in rivals}
    earlier = {id: id if id in before.agents else by_place.get(_place(after, id) or "") for id in after.agents}
    return {id: was for id, was in earlier.items() if was}


def _newcomer(before: Survey, after: Survey, agent: AgentInfo) -> list[Right]:
    """The rights that a new agent may have without widening anything."""
    usual = before.agents["build"].permissions if "build" in before.agents else DEFAULT
    acting = [tool for tool in ACTING if tool != "task" or after.reach[agent.id]]
    return [*usual, *(Right(tool=tool, pattern="*", action="deny") for tool in acting)]


def _through_subagents(id: str, before: Survey, after: Survey, was: dict[str, str]) -> Iterator[Gain]:
    """What a subagent gains, or has as a new one, is listed under its own name."""
    own = before.agents[was[id]].permissions
    could = before.reach[was[id]]
    through = defaultdict(list)
    for other, action in after.reach[id].items():
        if other in was and RANK[action] > RANK[could.get(was[other], "deny")]:
            tools = [tool for tool in SHARED_TOOLS if tool != "task"]
            for found in widenings(own, after.agents[other].permissions, tools, MOST_THROUGH):
                through[found].append(other)
    return (Gain(agent=id, widening=found, through=others) for found, others in through.items())


def _tools(before: Survey, after: Survey, *lists: Sequence[Right]) -> list[str]:
    """Those that both versions have, then those of MCP servers and plug-ins that the rules name."""
    built_in = [tool for tool in after.dialect.tools if tool in before.dialect.tools]
    if before.opencode.major != after.opencode.major:
        built_in.remove("question")  # each version has its own default, and asking harms nothing
    named = {right.tool for rights in lists for right in rights} - {*before.dialect.tools, *after.dialect.tools}
    real = [tool for tool in sorted(named - {OTHER_TOOLS}) if not mistaken_for(tool, after.dialect)]
    return [*built_in, *real, OTHER_TOOLS]
