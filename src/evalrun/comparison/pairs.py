"""What a change is measured by. It comes from the base, so that the change cannot weaken it."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from evalrun.cases.agents import Catalog
from evalrun.cases.config import fold_name
from evalrun.cases.plan import Agent, Entry, Plan, Selection
from evalrun.cases.rulenames import KnownRules
from evalrun.cases.select import select
from evalrun.comparison.base import Base
from evalrun.comparison.findings import Changes
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.build import digest
from evalrun.results.record import CaseKey


class Pair(Struct):
    """One case with each side's agent, where that side has it."""

    key: CaseKey
    base: Entry | None
    head: Entry | None


class _Side:
    def __init__(self, project: Project, selection: Selection, known_rules: KnownRules) -> None:
        self.project, self.selection, self.known_rules = project, selection, known_rules
        self.catalog = Catalog(project)
        self.error: InputError | None = None
        self.plan = Plan([], "")
        try:
            self.plan = select(project, selection, known_rules)
        except InputError as error:
            self.error = error
        self.entries = {entry.key: entry for entry in self.plan.entries}

    def everything(self) -> dict[CaseKey, Entry]:
        """The named agent's cases, whatever else the selection says."""
        it = self.selection
        wide = Selection(agent=it.agent, subagent=it.subagent, delegate=it.delegate, variant=it.variant)
        with suppress(InputError):
            return {entry.key: entry for entry in select(self.project, wide, self.known_rules).entries}
        return {}

    def counterpart(self, other: Agent) -> Agent | None:
        """This side's files for the other side's agent, under the other side's config and rules."""
        workspace = self.catalog.workspace(other.config)
        config = replace(other.config, agent_names=other.config.agent_names | workspace.names)
        # The file comes before the key: a config must not be able to send the cases to some other agent.
        names = [other.definition.path, other.name] if other.definition else [other.name]
        if renamed := self.catalog.agents.get(other.key):
            names.append(renamed.definition.path if renamed.definition else renamed.name)
        if not (name := next(filter(workspace.knows, names), None)):
            from_a_plugin = not other.definition and fold_name(other.name) not in other.config.agent_names
            return other if from_a_plugin else None
        definition = workspace.definition(name)
        agent = Agent(other.key, config if definition else replace(config, agent=name), definition)
        agent.prompt_hash, agent.rule_files = digest(workspace.digest + agent.name.encode()), other.rule_files
        return self.catalog.with_variant(agent, self.selection.variant if self._is_named(agent) else None)

    def _is_named(self, agent: Agent) -> bool:
        """Whether the selection's variant is meant for this agent. It counts even where the head selects no case."""
        name = self.selection.subagent or self.selection.agent
        named = self.catalog.lookup(name) if name and self.selection.variant else None
        return bool(named and (self.selection.delegate or named.name == agent.name))


def pair_up(
    project: Project, base: Base, selection: Selection, known_rules: KnownRules
) -> tuple[list[Pair], Changes, Plan]:
    """The base's cases, then those that the change adds. The plan holds the head's side of each."""
    new = _Side(project, selection, known_rules)
    old = _Side(base.project, selection, known_rules)
    if old.error and selection.variant:  # a new variant is measured against the agent's own prompt
        old = _Side(base.project, replace(selection, variant=None), known_rules)
    if old.error and new.error:
        raise new.error

    changes = _changes(old, new)
    # A case that the base has, but that only the head's suite or tags select, is still taken from the base.
    elsewhere = old.everything() if changes.added else {}
    from_base = old.entries | {key: elsewhere[key] for key in changes.added if key in elsewhere}
    heads = {agent: new.counterpart(agent) for agent in dict.fromkeys(it.agent for it in from_base.values())}
    gated = {agent.key: head for agent, head in heads.items() if head}
    added = [new.entries[key] for key in changes.added if key not in elsewhere]
    agents = {agent: _under_gate(agent, gated.get(agent.key), old, new) for agent in {it.agent for it in added}}
    from_head = {entry.key: replace(entry, agent=agents[entry.agent]) for entry in added}
    bases = {agent: old.counterpart(agent) for agent in dict.fromkeys(it.agent for it in from_head.values())}
    pairs = [Pair(key, entry, _played_by(heads[entry.agent], entry)) for key, entry in from_base.items()]
    pairs += [Pair(key, _played_by(bases[entry.agent], entry), entry) for key, entry in from_head.items()]

    changes.notes += [f"The agent {agent.key} is gone." for agent, head in heads.items() if not head]
    changes.notes += [f"The agent {agent.key} is new." for agent, before in bases.items() if not before]
    changes.notes += [note for agent in heads for note in _settings_changed(agent, old, new)]
    if changes.changed or changes.deleted:
        changes.notes.append("Changed and deleted cases were played as the base has them.")
    changes.notes = [note.replace(f"{base.project.root}/", "") for note in dict.fromkeys(changes.notes)]
    entries = [pair.head for pair in pairs if pair.head]
    return pairs, changes, Plan(entries, new.plan.label or old.plan.label, warnings=new.plan.warnings)


def _under_gate(agent: Agent, gated: Agent | None, old: _Side, new: _Side) -> Agent:
    """New cases go to the same agent under the same config as the rest. They may need the change's new rules."""
    if not gated:
        return agent
    fresh = [it for it in agent.rule_files if not (old.project.root / it.relative_to(new.project.root)).exists()]
    return replace(gated, rule_files=gated.rule_files + fresh)


def _played_by(agent: Agent | None, entry: Entry) -> Entry | None:
    return replace(entry, agent=agent) if agent else None


def _changes(old: _Side, new: _Side) -> Changes:
    changes = Changes(added=[key for key in new.entries if key not in old.entries])
    now = new.everything() if new.error else new.entries
    for key, entry in old.entries.items():
        if key in now:
            if (entry.hash, entry.case.script) != (now[key].hash, now[key].case.script):
                changes.changed.append(key)
        elif now or not (new.project.root / entry.path).exists():
            changes.deleted.append(key)
    if old.error:
        said = str(old.error).splitlines()[0] if old.project.cases.is_dir() else "It has no cases folder."
        changes.notes.append(f"This selection finds nothing on the base, so the head's was used. {said}")
    if new.error:
        changes.notes.append(f"The head's own selection fails, so no new case ran. {str(new.error).splitlines()[0]}")
    return changes


def _settings_changed(agent: Agent, old: _Side, new: _Side) -> list[str]:
    if not (now := new.catalog.agents.get(agent.key)):
        return []
    before, after = asdict(agent.config), asdict(now.config)
    changed = [key for key in before if key != "agent_names" and before[key] != after[key]]
    rules = [
        {str(file.relative_to(side.project.root)): file.read_bytes() for file in its.rule_files}
        for side, its in ((old, agent), (new, now))
    ]
    changed += sorted({name for name, _ in rules[0].items() ^ rules[1].items()})
    listed = ", ".join(changed)
    return [f"The config or rules of {agent.key} changed ({listed}). The base's were used."] if changed else []
