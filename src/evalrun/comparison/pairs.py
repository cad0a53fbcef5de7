"""What a change is measured by. It comes from the base, so that the change cannot weaken it."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from evalrun.cases.agents import Catalog
from evalrun.cases.plan import Agent, Entry, Plan, Selection
from evalrun.cases.rulenames import KnownRules
from evalrun.cases.select import select
from evalrun.comparison.base import Base
from evalrun.comparison.counterparts import counterpart
from evalrun.comparison.outcome import Changes
from evalrun.errors import InputError
from evalrun.project import Project
from evalrun.results.record import CaseKey


class Pair(Struct):
    """One case with each side's agent, where that side has it."""

    key: CaseKey
    base: Entry | None
    head: Entry | None


class _Side:
    """One tree's own reading of the selection."""

    def __init__(self, project: Project, selection: Selection, known_rules: KnownRules) -> None:
        self.project, self.selection, self.known_rules = project, selection, known_rules
        self.catalog = Catalog(project)
        self.error: InputError | None = None
        self.plan = Plan(entries=[], label="")
        try:
            self.plan = select(project, selection, known_rules)
        except InputError as error:
            self.error = error
        self.entries = {entry.key: entry for entry in self.plan.entries}

    def everything(self) -> dict[CaseKey, Entry]:
        """The named agent's cases, whatever else the selection says."""
        wide = replace(self.selection, tier=None, suite=None, pattern=None, test=None, cases=[], tags=[], only=None)
        with suppress(InputError):
            return {entry.key: entry for entry in select(self.project, wide, self.known_rules).entries}
        return {}

    def counterpart(self, other: Agent) -> Agent | None:
        """This side's files for the other side's agent, under the other side's config and rules."""
        agent = counterpart(self.catalog, other)
        if agent and agent is not other and self._is_named(agent):
            return self.catalog.with_variant(agent, self.selection.variant)
        return agent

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
    from_base = [*old.entries.values(), *(elsewhere[key] for key in changes.added if key in elsewhere)]
    from_base = [_with_included(entry, new) for entry in from_base]
    heads = {agent: new.counterpart(agent) for agent in _agents(from_base)}
    pairs = [Pair(key=entry.key, base=entry, head=_played_by(heads[entry.agent], entry)) for entry in from_base]

    added = [new.entries[key] for key in changes.added if key not in elsewhere]
    gated = {agent.key: head for agent, head in heads.items() if head}
    under_gate = {agent: _under_gate(agent, gated.get(agent.key), old, new) for agent in _agents(added)}
    from_head = [replace(entry, agent=under_gate[entry.agent]) for entry in added]
    bases = {agent: old.counterpart(agent) for agent in _agents(from_head)}
    pairs += [Pair(key=entry.key, base=_played_by(bases[entry.agent], entry), head=entry) for entry in from_head]

    notes = changes.notes
    notes += [f"The agent {agent.key} is gone." for agent, head in heads.items() if not head]
    notes += [f"The agent {agent.key} is new." for agent, before in bases.items() if not before]
    notes += [note for agent in heads for note in _settings_changed(agent, old, new)]
    if changes.changed or changes.deleted:
        notes.append("Changed and deleted cases were played as the base has them.")
    changes.notes = [note.replace(f"{base.project.root}/", "") for note in dict.fromkeys(notes)]
    entries = [pair.head for pair in pairs if pair.head]
    return pairs, changes, Plan(entries=entries, label=new.plan.label or old.plan.label, warnings=new.plan.warnings)


def _agents(entries: list[Entry]) -> list[Agent]:
    return list(dict.fromkeys(entry.agent for entry in entries))


def _with_included(entry: Entry, new: _Side) -> Entry:
    """The base's tree lacks what `include:` brings from the checkout, so that is no reason to skip its case."""
    same = new.entries.get(entry.key)
    if entry.skip and entry.agent.config.include and same and same.hash == entry.hash:
        return replace(entry, skip=same.skip)
    return entry


def _under_gate(agent: Agent, gated: Agent | None, old: _Side, new: _Side) -> Agent:
    """New cases go to the same agent under the same config as the rest. They may need the change's new rules."""
    if not gated:
        return agent
    fresh = [file for file in agent.rule_files if not old.project.file_at(new.project.path_of(file)).exists()]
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
        elif now or not new.project.file_at(entry.path).exists():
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
