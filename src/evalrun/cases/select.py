"""From the flags of a run to the cases that it plays."""

from collections.abc import Iterator
from pathlib import Path

from evalrun.cases import layout
from evalrun.cases.agents import Catalog
from evalrun.cases.delegate import delegated, parent_of
from evalrun.cases.hashing import case_hash
from evalrun.cases.picking import Pick, Picker, names_file
from evalrun.cases.plan import Agent, Entry, Plan, Recording, Selection
from evalrun.cases.problems import Problem, Problems, errors_in, refuse, shown
from evalrun.cases.reading.loading import SESSION, CaseFile, Loaded, read_cases, read_expectation
from evalrun.cases.reading.nodes import read_text
from evalrun.cases.rulenames import KnownRules, RuleNames
from evalrun.cases.schema import Case
from evalrun.cases.unmeetable import missing_attachments, prune
from evalrun.errors import InputError, did_you_mean
from evalrun.project import Project
from evalrun.wording import listed

TIERS = ("smoke", "core", "full")


def select(project: Project, selection: Selection, known_rules: KnownRules) -> Plan:
    """Raises InputError if a selected file is broken, or if nothing is selected."""
    _check_flags(selection)
    if selection.only == set():
        return Plan([], "custom")
    return _Planner(project, selection, known_rules).plan()


def _check_flags(selection: Selection) -> None:
    if selection.tier not in (None, *TIERS):
        raise InputError(f"There is no tier {selection.tier!r}. Use smoke, core or full, or --suite for a suite.")
    if selection.delegate and (selection.agent or not selection.subagent):
        raise InputError("--delegate goes with --subagent NAME and no --agent: the subagent's parent is the agent.")
    if selection.variant and not (selection.agent or selection.subagent):
        raise InputError("--prompt-variant needs --agent NAME, as variants belong to one agent.")


class _Planner:
    def __init__(self, project: Project, selection: Selection, known_rules: KnownRules) -> None:
        self.project, self.selection = project, selection
        self.catalog = catalog = Catalog(project)
        self.rules = RuleNames(known_rules)
        name = selection.subagent or selection.agent
        self.named = catalog.sound(catalog.find(name)) if name else None
        # Who receives the named agent's cases.
        self.receiver = self.named and catalog.with_variant(
            parent_of(catalog, self.named) if selection.delegate else self.named, selection.variant
        )
        self.picker = Picker(catalog, selection, self.named)
        self.ids = set(_split(selection.cases))  # or file names
        self.met: set[str] = set()  # those of them that a case answered to
        self.tags = {tag.casefold() for tag in _split(selection.tags)}
        self.files: dict[Path, CaseFile] = {}
        self.problems: list[Problem] = []
        self.warnings: list[str] = []

    def plan(self) -> Plan:
        entries: dict[tuple[str, str, str], Entry] = {}
        recordings = []
        for pick in self.picker.picks():
            for loaded, entry in self._entries(pick):
                if pick.recorded:
                    recordings.append(Recording(entry, pick.file.with_name(SESSION), loaded.rules))
                else:
                    entries.setdefault(entry.key, entry).critical |= entry.critical
        chosen = [*entries.values(), *(recording.entry for recording in recordings)]
        for agent in {entry.agent.key: entry.agent for entry in chosen}.values():
            self.problems += [
                it for file in self.catalog.config_files(agent.key) for it in errors_in(file.found.problems)
            ]
            self.problems += self.rules.check_config(self.catalog, agent)
        problems = self.picker.problems + self.problems
        refuse(problems)
        self._check_found(chosen)
        warnings = dict.fromkeys([*map(str, problems), *self.warnings])
        return Plan(list(entries.values()), self._label(), recordings, list(warnings))

    def _entries(self, pick: Pick) -> Iterator[tuple[Loaded, Entry]]:
        if pick.file not in self.files:
            self.files[pick.file] = (
                read_expectation(pick.file) if pick.recorded else read_cases(pick.file, self.project.root)
            )
        file = self.files[pick.file]
        wanted = [loaded for loaded in file.cases if self._wanted(loaded.case, pick)]
        if errors := errors_in(file.found.problems):
            if wanted or (not file.cases and self._may_be_wanted(pick)):
                self.problems += errors
            else:
                self.warnings.append(f"{errors[0]} The file is not among those selected.")
            return
        for loaded in wanted:
            for agent in self._agents(loaded, pick):
                found = Problems(pick.file)
                self.rules.check_case(loaded, agent.rule_files, found)
                entry = self._entry(loaded, agent, pick)
                if self.selection.only is None or entry.key in self.selection.only:
                    self.problems += found.problems
                    yield loaded, entry

    def _wanted(self, case: Case, pick: Pick) -> bool:
        if self.ids:
            names = {name for name in self.ids if name == case.id or names_file(name, pick.file)}
            if not names:
                return False
            self.met |= names
        if self.tags and self.tags.isdisjoint(tag.strip().casefold() for tag in case.tags):
            return False
        return pick.in_group or case.id == self.selection.test

    def _may_be_wanted(self, pick: Pick) -> bool:
        """For a file too broken to tell its ids and tags."""
        text = f"{pick.file.stem} {read_text(Problems(pick.file)) or ''}".casefold()
        ids = set() if any(names_file(name, pick.file) for name in self.ids) else self.ids
        filters = [ids, self.tags, set() if pick.in_group else {self.selection.test or ""}]
        return all(any(word.casefold() in text for word in words) for words in filters if words)

    def _agents(self, loaded: Loaded, pick: Pick) -> list[Agent]:
        name, home = None if pick.shared else loaded.case.agent, pick.home
        if home is None:
            return [self.receiver] if self.receiver else self._agents_for_shared(name, pick)
        own = self.catalog.receiver(name, home)
        if self.receiver and (own is self.named or self.selection.delegate):
            return [self.receiver]
        if self.named:
            place = f"{shown(pick.file)}:{loaded.node.at('agent').line}"
            self.warnings.append(f"{place}: the case names {name}, so it is not sent to {self.named.key}.")
        return [own]

    def _agents_for_shared(self, name: str | None, pick: Pick) -> list[Agent]:
        if self.selection.only is not None:
            keys = {key for key, path, _ in self.selection.only if self.project.root / path == pick.file}
            return [agent for key in sorted(keys) if (agent := self.catalog.lookup(key))]
        return [self.catalog.receiver(name, None)] if name else self.catalog.sharing()

    def _entry(self, loaded: Loaded, agent: Agent, pick: Pick) -> Entry:
        path = pick.file.relative_to(self.project.root).as_posix()
        case, skipped = loaded.case, list[str]()
        if pick.recorded:
            return Entry(agent, path, case, case_hash(case))
        if self.selection.delegate and self.named:
            case, skipped = delegated(case, self.named)
        workspace = self.catalog.workspace(agent.config)
        pruned, defects = prune(case, agent, workspace)
        missing = missing_attachments(case, agent, workspace)
        skip = loaded.skip or (f"the attachment {missing[0]} is not in the workspace" if missing else "")
        skipped = [f"Not checked: {reason}." for reason in (*skipped, *(defect.message for defect in defects))]
        return Entry(agent, path, pruned, case_hash(case), pick.critical, skipped, skip)

    def _check_found(self, chosen: list[Entry]) -> None:
        selection = self.selection
        cases = [loaded.case for file in self.files.values() for loaded in file.cases]
        for name in sorted(self.ids - self.met):
            if name.lower().endswith(layout.YAML):
                hint = did_you_mean(Path(name).name, (file.name for file in self.files))
                raise InputError(f"No selected case is in a file {name}.{hint or ' Cases go in AGENT/tests/.'}")
            raise InputError(f"No selected case has the id {name!r}.{did_you_mean(name, (it.id for it in cases))}")
        tags = {tag.strip().casefold() for case in cases for tag in case.tags}
        for name in sorted(self.tags - tags):
            hint = did_you_mean(name, tags) or f" Their tags are: {listed(sorted(tags), 20) or 'none'}."
            raise InputError(f"No selected case has the tag {name!r}.{hint}")
        if selection.only and chosen and (left := len(selection.only) - len(chosen)) > 0:
            self.warnings.append(f"{left} of the last run's failures are not selected, or no longer exist.")
        if chosen:
            return
        if selection.test:
            groups = {part for file in self.files for part in (file.stem, file.parent.name)}
            raise InputError(f"--test {selection.test} selects no case.{did_you_mean(selection.test, groups)}")
        if selection.only:
            raise InputError(
                "The last run's failures are gone, or not among those selected. If it had --delegate, give that again."
            )
        if self._label() == "custom":
            raise InputError("No case meets all of the selection. `evalrun run --list` shows every case.")
        whose = f"{self.named.key} has no cases" if self.named else "There are no cases"
        raise InputError(f"{whose} under {shown(self.project.cases)}/. `evalrun init` writes some to start from.")

    def _label(self) -> str:
        it = self.selection
        if it.pattern or it.test or it.cases or it.tags or it.only is not None or it.delegate:
            return "custom"
        return it.suite or it.tier or "all"


def _split(values: list[str]) -> list[str]:
    return [word.strip() for value in values for word in value.split(",") if word.strip()]
