"""From the flags of a run to the cases that it plays."""

from collections.abc import Iterator
from pathlib import Path

from evalrun.cases.agents import Catalog
from evalrun.cases.delegate import parent_of
from evalrun.cases.entries import make_entry
from evalrun.cases.formats.skill_agents import agent_by_key, skill_agent, skills_named
from evalrun.cases.formats.skill_cases import SKIPPED, read_skill_cases
from evalrun.cases.picking import CASE_FILE_ENDINGS, Pick, Picker, names_file
from evalrun.cases.plan import Agent, Entry, Plan, Recording, Selection
from evalrun.cases.plugins import plugin_warnings
from evalrun.cases.problems import Problem, Problems, errors_in, refuse, shown
from evalrun.cases.reading.loading import SESSION, CaseFile, Loaded, read_cases, read_expectation
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.rulenames import KnownRules, RuleNames
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project
from evalrun.wording import listed

TIERS = ("smoke", "core", "full")


def select(project: Project, selection: Selection, known_rules: KnownRules) -> Plan:
    """Plan a run. Raises InputError if a selected file is broken, or if nothing is selected."""
    _check_flags(selection)
    if selection.only == set():
        return Plan(entries=[], label="custom")
    return _Planner(Catalog(project), selection, known_rules).plan()


def every_case(project: Project) -> list[Entry]:
    """List all cases and recorded sessions of the project, but for those in broken files."""
    planner = _Planner(Catalog(project), Selection(tier="full"), known_rules=lambda _: {})
    entries: dict[tuple[str, str, str], Entry] = {}
    for pick in planner.picker.picks():
        try:
            entries |= {entry.key: entry for _, entry in planner.entries(pick)}
        except InputError:
            continue  # a case names an agent by a name that two have
    return list(entries.values())


def _check_flags(selection: Selection) -> None:
    if selection.tier not in (None, *TIERS):
        raise InputError(f"There is no tier {selection.tier!r}. Use smoke, core or full, or --suite for a suite.")
    if selection.skill and (selection.agent or selection.subagent):
        raise InputError(
            "--skill goes with no --agent or --subagent. Name its agent with `agent:` in the skill's config."
        )
    if selection.delegate and (selection.agent or not selection.subagent):
        raise InputError("--delegate goes with --subagent NAME and no --agent: the subagent's parent is the agent.")
    if selection.variant and not (selection.agent or selection.subagent):
        raise InputError("--prompt-variant needs --agent NAME, as variants belong to one agent.")


class _Planner:
    def __init__(self, catalog: Catalog, selection: Selection, known_rules: KnownRules) -> None:
        self.catalog = catalog
        self.selection = selection
        self.rules = RuleNames(known_rules)
        named = self._named()
        self.named = named[0] if named else None
        self.receiver = self._receiver()
        self.picker = Picker(catalog, selection, named)
        self.ids = set(_split(selection.cases))  # or file names
        self.ids_met: set[str] = set()  # those that a case answered to
        self.tags = {tag.casefold() for tag in _split(selection.tags)}
        self.files: dict[Path, CaseFile] = {}
        self.problems: list[Problem] = []
        self.warnings: list[str] = []

    def _named(self) -> list[Agent]:
        """Find the agent or the skills that the flags name."""
        catalog, selection = self.catalog, self.selection
        name = selection.subagent or selection.agent
        if selection.skill is not None:
            agents = [skill_agent(catalog, found) for found in skills_named(catalog, selection.skill)]
        elif name in catalog.skills:
            agents = [skill_agent(catalog, catalog.skills[name])]
        else:
            agents = [catalog.find(name)] if name else []
        return [catalog.sound(agent) for agent in agents]

    def _receiver(self) -> Agent | None:
        """Find who plays the named agent's cases."""
        if not self.named or self.named.skill:
            return None
        agent = parent_of(self.catalog, self.named) if self.selection.delegate else self.named
        return self.catalog.with_variant(agent, self.selection.variant)

    def plan(self) -> Plan:
        entries: dict[tuple[str, str, str], Entry] = {}
        recordings = []
        for pick in self.picker.picks():
            for loaded, entry in self.entries(pick):
                if pick.kind == "recording":
                    recordings.append(Recording(entry=entry, session=pick.file.with_name(SESSION), rules=loaded.rules))
                elif entry.key in entries:
                    entries[entry.key].critical |= entry.critical
                else:
                    entries[entry.key] = entry
        chosen = [*entries.values(), *(recording.entry for recording in recordings)]
        for agent in {entry.agent.key: entry.agent for entry in chosen}.values():
            for file in self.catalog.config_files(agent.key):
                self.problems += errors_in(file.found.problems)
            self.problems += self.rules.check_config(self.catalog, agent)
        problems = self.picker.problems + self.problems
        refuse(problems)
        self._check_ids_and_tags()
        if not chosen:
            raise InputError(self._why_nothing())
        if (lost := len(self.selection.only or ()) - len(chosen)) > 0:
            self.warnings.append(f"{lost} of the last run's failures are not selected, or no longer exist.")
        self.warnings += plugin_warnings(self.catalog, (entry.agent for entry in chosen))
        warnings = list(dict.fromkeys([*map(str, problems), *self.warnings]))
        return Plan(entries=list(entries.values()), label=self._label(), recordings=recordings, warnings=warnings)

    def entries(self, pick: Pick) -> Iterator[tuple[Loaded, Entry]]:
        """Give the selected cases of one file, once for each agent that plays them."""
        file = self._read(pick)
        wanted = [loaded for loaded in file.cases if self._is_wanted(loaded, pick)]
        if errors := errors_in(file.found.problems):
            if wanted or (not file.cases and self._may_be_wanted(pick)):
                self.problems += errors
            else:
                self.warnings.append(f"{errors[0]} The file is not among those selected.")
            return
        if pick.kind == "skill" and (wanted or not file.cases):
            # A key that is passed over may be a check that its author counts on. A skipped case says why itself.
            self.problems += [problem for problem in file.found.problems if not problem.message.startswith(SKIPPED)]
        elif wanted:
            self.problems += [problem for problem in file.found.problems if problem.file != pick.file]  # in a table
        subagent = self.named if self.selection.delegate else None
        for loaded in wanted:
            for agent in self._agents(loaded, pick):
                entry = make_entry(self.catalog, pick, loaded, agent, subagent)
                if self.selection.only is None or entry.key in self.selection.only:
                    self.rules.check_case(loaded, agent.rule_files, Problems(pick.file, self.problems))
                    yield loaded, entry

    def _read(self, pick: Pick) -> CaseFile:
        root = self.catalog.project.root
        if pick.file in self.files:
            return self.files[pick.file]
        if pick.kind == "recording":
            file = read_expectation(pick.file)
        elif pick.kind == "skill" and pick.home:
            file = read_skill_cases(pick.file, self.catalog.skills[pick.home.key], root)
        else:
            file = read_cases(pick.file, root)
        self.files[pick.file] = file
        return file

    def _is_wanted(self, loaded: Loaded, pick: Pick) -> bool:
        own_ids = (loaded.case.id, loaded.table_id)
        if self.ids:
            names = {name for name in self.ids if name in own_ids or names_file(name, pick.file)}
            if not names:
                return False
            self.ids_met |= names
        if self.tags and self.tags.isdisjoint(tag.strip().casefold() for tag in loaded.case.tags):
            return False
        return pick.in_group or self.selection.test in own_ids

    def _may_be_wanted(self, pick: Pick) -> bool:
        """Guess from the text of a file that is too broken to tell its ids and tags."""
        text = f"{pick.file.stem} {read_text(Problems(pick.file)) or ''}".casefold()
        ids = set() if any(names_file(name, pick.file) for name in self.ids) else self.ids
        group = set() if pick.in_group else {self.selection.test or ""}
        return all(any(word.casefold() in text for word in words) for words in (ids, self.tags, group) if words)

    def _agents(self, loaded: Loaded, pick: Pick) -> list[Agent]:
        name = None if pick.shared else loaded.case.agent
        if pick.home is None:
            return [self.receiver] if self.receiver else self._agents_for_shared(name, pick)
        own = self.catalog.receiver(name, pick.home)
        if self.receiver and (own is self.named or self.selection.delegate):
            return [self.receiver]
        if self.named and own is not pick.home:
            place = f"{shown(pick.file)}:{loaded.node.at('agent').line}"
            self.warnings.append(f"{place}: the case names {name}, so it is not sent to {self.named.key}.")
        return [own]

    def _agents_for_shared(self, name: str | None, pick: Pick) -> list[Agent]:
        catalog = self.catalog
        if self.selection.only is not None:
            keys = {key for key, path, _ in self.selection.only if catalog.project.file_at(path) == pick.file}
            return [agent for key in sorted(keys) if (agent := agent_by_key(catalog, key) or catalog.lookup(key))]
        return [catalog.receiver(name, None)] if name else catalog.sharing()

    def _check_ids_and_tags(self) -> None:
        cases = [loaded.case for file in self.files.values() for loaded in file.cases]
        for name in sorted(self.ids - self.ids_met):
            if name.lower().endswith(CASE_FILE_ENDINGS):
                hint = did_you_mean(Path(name).name, (file.name for file in self.files))
                raise InputError(f"No selected case is in a file {name}.{hint or ' Cases go in AGENT/tests/.'}")
            raise InputError(f"No selected case has the id {name!r}.{did_you_mean(name, (case.id for case in cases))}")
        tags = {tag.strip().casefold() for case in cases for tag in case.tags}
        for name in sorted(self.tags - tags):
            hint = did_you_mean(name, tags) or f" Their tags are: {listed(sorted(tags), 20) or 'none'}."
            raise InputError(f"No selected case has the tag {name!r}.{hint}")

    def _why_nothing(self) -> str:
        selection = self.selection
        if selection.test:
            groups = {part for file in self.files for part in (file.stem, file.parent.name)}
            return f"--test {selection.test} selects no case.{did_you_mean(selection.test, groups)}"
        if selection.only:
            return (
                "The last run's failures are gone, or not among those selected. If it had --delegate, give that again."
            )
        if self._label() == "custom":
            return "No case meets all of the selection. `evalrun run --list` shows every case."
        if self.named and self.named.skill:
            example = shown(self.catalog.project.root / self.named.skill.folder / "evals" / "evals.json")
            return "\n".join([*map(str, self.problems), f"{self.named.key} has no cases. Write them in {example}."])
        whose = f"{self.named.key} has no cases" if self.named else "There are no cases"
        return f"{whose} under {shown(self.catalog.project.cases)}/. `evalrun init` writes some to start from."

    def _label(self) -> str:
        selection = self.selection
        filters = (selection.pattern, selection.test, selection.cases, selection.tags, selection.delegate)
        if any(filters) or selection.only is not None:
            return "custom"
        return selection.suite or selection.tier or "all"


def _split(values: list[str]) -> list[str]:
    return [word.strip() for value in values for word in value.split(",") if word.strip()]
